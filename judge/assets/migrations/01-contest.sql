-- A released migration is never edited: a change to the schema is a new file.
-- Times are milliseconds since 1970, UTC.

CREATE TABLE contest (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    seed TEXT NOT NULL,
    -- The start that contest.toml named when the columns below were written.
    planned_start INTEGER,
    started INTEGER,
    extension INTEGER NOT NULL DEFAULT 0,
    ended INTEGER,
    frozen INTEGER,
    thawed INTEGER
) STRICT;

-- Account 0 is the jury.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    token_hash BLOB NOT NULL UNIQUE
) STRICT;

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    key_hash BLOB NOT NULL UNIQUE
) STRICT;
CREATE INDEX sessions_by_account ON sessions (account);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    task TEXT NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    time INTEGER NOT NULL,
    -- Cleared together with the storing of a result, so a crash leaves the submission in the queue.
    waiting INTEGER NOT NULL DEFAULT 1,
    set_aside INTEGER NOT NULL DEFAULT 0,
    -- The one that counts.
    judgement INTEGER REFERENCES judgements
) STRICT;
CREATE INDEX submissions_by_account ON submissions (account);
CREATE INDEX waiting_submissions ON submissions (id) WHERE waiting;

CREATE TABLE files (
    submission INTEGER NOT NULL REFERENCES submissions,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (submission, name)
) STRICT;

CREATE TABLE judgements (
    id INTEGER PRIMARY KEY,
    submission INTEGER NOT NULL REFERENCES submissions,
    time INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    hundredths INTEGER NOT NULL
) STRICT;
CREATE INDEX judgements_by_submission ON judgements (submission);

-- An entry of the JSON report's `results`. It is large, so it is kept out of the board's way.
CREATE TABLE outcomes (
    judgement INTEGER PRIMARY KEY REFERENCES judgements,
    json TEXT NOT NULL
) STRICT;

CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    time INTEGER NOT NULL,
    text TEXT NOT NULL,
    answer TEXT
) STRICT;
CREATE INDEX questions_by_account ON questions (account);

CREATE TABLE announcements (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

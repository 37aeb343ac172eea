-- When the jury opened practice; NULL while it is closed.
ALTER TABLE contest ADD COLUMN practice INTEGER;
-- Raised with each change to a message, so that a team's unread ones can be told.
ALTER TABLE contest ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;

-- The roster's public columns, as a JSON list of headings and values.
ALTER TABLE accounts ADD COLUMN details TEXT NOT NULL DEFAULT '[]';
ALTER TABLE accounts ADD COLUMN standing TEXT NOT NULL DEFAULT 'ranked';
ALTER TABLE accounts ADD COLUMN read_revision INTEGER NOT NULL DEFAULT 0;

ALTER TABLE submissions ADD COLUMN kind TEXT NOT NULL DEFAULT 'contest';
-- A try's own input; NULL for the public tests.
ALTER TABLE submissions ADD COLUMN input BLOB;
-- Equal for a request that was sent again.
ALTER TABLE submissions ADD COLUMN receipt BLOB;
CREATE UNIQUE INDEX submissions_by_receipt ON submissions (account, receipt) WHERE receipt IS NOT NULL;

-- The outcome on the public tests, if it failed there too.
ALTER TABLE outcomes ADD COLUMN public_json TEXT;

ALTER TABLE questions ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
ALTER TABLE announcements ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
-- The question that it answers.
ALTER TABLE announcements ADD COLUMN question INTEGER REFERENCES questions;
ALTER TABLE announcements ADD COLUMN state TEXT NOT NULL DEFAULT 'new';

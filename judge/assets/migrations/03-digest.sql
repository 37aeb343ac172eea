-- Of the task as it was then. NULL in a judgement from before this was recorded.
ALTER TABLE judgements ADD COLUMN digest TEXT;
-- The schema of the JSON report that the outcome is an entry of.
ALTER TABLE outcomes ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

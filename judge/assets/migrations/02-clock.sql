-- The planned end and freeze are stored, so that a later change cannot move one that has come.
-- They stay NULL, with `decided`, until a server has read contest.toml.
ALTER TABLE contest ADD COLUMN planned_end INTEGER;
ALTER TABLE contest ADD COLUMN planned_freeze INTEGER;
-- When the jury or the host last changed the clock.
ALTER TABLE contest ADD COLUMN decided INTEGER;
-- Set if a rehearsal ran past the start.
ALTER TABLE contest ADD COLUMN rehearsal_end INTEGER;

-- An outbox: games and hands that have ended, until whatever they count towards has been stored.
CREATE TABLE finished (log_id BIGINT PRIMARY KEY, season BIGINT NOT NULL) WITHOUT ROWID;

-- It takes over from logs.rate_in_season. That column stays, since a process of format 1 that is
-- still running during a deploy writes to it.
INSERT INTO finished SELECT id, rate_in_season FROM logs WHERE rate_in_season IS NOT NULL;
UPDATE logs SET rate_in_season = NULL WHERE rate_in_season IS NOT NULL;
DROP INDEX logs_to_rate;

-- From this format on, changes.detail and a skipped bet in games.untold hold JSON. Older rows keep
-- their English.

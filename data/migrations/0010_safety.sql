-- A running game gets a new seed after each restart, so none is marked as retired.
CREATE TABLE live_seeds (log_id BIGINT PRIMARY KEY, seed TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO live_seeds SELECT log_id, seed FROM seeds;
DROP TABLE seeds;
ALTER TABLE live_seeds RENAME TO seeds;
DELETE FROM meta WHERE key = 'generation';

-- The seeds that gave way to a new one. Each rolled for the log's moves below that number.
CREATE TABLE restarts (
    log_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    seed TEXT NOT NULL,
    PRIMARY KEY (log_id, number)
) WITHOUT ROWID;

-- When the bot first found that it was not in this server. Null while it is.
ALTER TABLE realms ADD COLUMN missing_since DOUBLE PRECISION;

-- What goes on applying to people whose id is not kept. Each is known by a keyed hash of it.
CREATE TABLE restrictions (
    key TEXT NOT NULL,
    hash TEXT NOT NULL,
    kind TEXT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    log_id BIGINT NOT NULL, -- Of a lost seat. Otherwise this and the seat are 0.
    seat BIGINT NOT NULL,
    PRIMARY KEY (key, hash, kind, made_at, log_id)
) WITHOUT ROWID;

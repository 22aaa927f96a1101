-- An outbox: the seats of people who have been forgotten, until their moves have lost their phrases
-- and interaction ids. There can be too many of those for one transaction.
CREATE TABLE forgotten_seats (
    batch BIGINT NOT NULL, -- A random number, shared by the seats of one forgetting.
    log_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    PRIMARY KEY (batch, log_id, seat)
) WITHOUT ROWID;

-- The commands are compared with Discord's own list, so their hash is not kept.
DELETE FROM meta WHERE key = 'commands';

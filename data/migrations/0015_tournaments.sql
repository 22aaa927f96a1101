-- A match of a knockout names that tournament, and its place in the bracket.
ALTER TABLE games ADD COLUMN owner_id BIGINT;
ALTER TABLE games ADD COLUMN pairing BIGINT;
CREATE UNIQUE INDEX games_by_owner ON games (owner_id, pairing) WHERE owner_id IS NOT NULL;

-- The champions of tournaments. These outlast the moves.
CREATE TABLE titles (
    log_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    user_id BIGINT, -- Null once they have been forgotten.
    realm BIGINT NOT NULL,
    game TEXT NOT NULL,
    won_at DOUBLE PRECISION NOT NULL,
    entrants BIGINT NOT NULL,
    role_id BIGINT, -- That they were given for it, until it passes to the next champion.
    PRIMARY KEY (log_id, seat)
) WITHOUT ROWID;
CREATE INDEX titles_by_user ON titles (user_id, realm);
CREATE INDEX titles_by_realm ON titles (realm, won_at);

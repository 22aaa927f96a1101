-- The two parts of a net at Craps, in 1,980ths of a hundredth: what its bets were expected to lose,
-- and the rest. They leave out whatever was decided before this format.
ALTER TABLE results ADD COLUMN edge BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN luck BIGINT NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN edge BIGINT NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN luck BIGINT NOT NULL DEFAULT 0;
ALTER TABLE champions ADD COLUMN edge BIGINT NOT NULL DEFAULT 0;
ALTER TABLE champions ADD COLUMN luck BIGINT NOT NULL DEFAULT 0;

-- The server of a bar, and the end of a break. Any other kind has 0.
ALTER TABLE restrictions ADD COLUMN realm BIGINT NOT NULL DEFAULT 0;
ALTER TABLE restrictions ADD COLUMN ends_at DOUBLE PRECISION NOT NULL DEFAULT 0;

-- Breaks from Craps, for the streaks that they keep. What enforces one is in restrictions.
CREATE TABLE breaks (
    user_id BIGINT NOT NULL,
    began_at DOUBLE PRECISION NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, began_at)
) WITHOUT ROWID;

-- Whom a server's rankings leave out. What keeps them from playing is in restrictions.
CREATE TABLE bars (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    first_season BIGINT NOT NULL,
    lifted_in_season BIGINT,
    PRIMARY KEY (user_id, realm, first_season)
) WITHOUT ROWID;

-- People whose Craps panel shows every bet. Those who have placed one already keep that: their
-- moves show it, or else a net that coming out for 1 credit cannot explain.
CREATE TABLE full_panels (
    user_id BIGINT PRIMARY KEY,
    opened_at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;
INSERT INTO full_panels SELECT user_id, 0 FROM (
    SELECT user_id FROM standings WHERE game = 'craps' AND net <> 100 * (2 * won - played)
    UNION SELECT user_id FROM logs JOIN seats ON seats.log_id = logs.id
    WHERE game = 'craps' AND user_id IS NOT NULL AND EXISTS (
        SELECT 1 FROM moves WHERE moves.log_id = seats.log_id AND moves.seat = seats.seat
        AND move LIKE '%"type":"place%'
    )
) AS bettors;

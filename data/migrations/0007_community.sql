-- A server's records. A forgotten player's stay, with no id.
CREATE TABLE bests (
    realm BIGINT NOT NULL,
    measure TEXT NOT NULL,
    user_id BIGINT,
    value BIGINT NOT NULL,
    set_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (realm, measure)
) WITHOUT ROWID;
CREATE INDEX bests_by_user ON bests (user_id);

-- The records that a game's latest move broke, as JSON. Earlier formats name the columns that they
-- use in this table, so this one is in nobody's way during a deploy.
ALTER TABLE boards ADD COLUMN broken TEXT;

-- Who led each game when a season ended. A forgotten player's row stays, with no id.
CREATE TABLE champions (
    realm BIGINT NOT NULL,
    season BIGINT NOT NULL,
    game TEXT NOT NULL,
    user_id BIGINT,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    contested BIGINT NOT NULL,
    net BIGINT NOT NULL
);
CREATE INDEX champions_by_season ON champions (realm, season);
CREATE INDEX champions_by_user ON champions (user_id);

INSERT INTO champions SELECT realm, season, game, user_id, played, won, contested, net FROM (
    SELECT *, rank() OVER (
        PARTITION BY realm, season, game
        ORDER BY contested DESC, CASE WHEN game = 'craps' THEN net ELSE won END DESC
    ) AS place
    FROM standings
    WHERE channel_id = 0 AND CASE WHEN game = 'craps' THEN net ELSE won END > 0 AND season <= (
        SELECT count(*) FROM changes WHERE changes.realm = standings.realm AND reason = 'season'
    )
) AS ranked WHERE place = 1;

-- The servers whose seasons end by themselves.
CREATE TABLE season_ends (realm BIGINT PRIMARY KEY, ends_at DOUBLE PRECISION NOT NULL) WITHOUT ROWID;
CREATE INDEX season_ends_by_time ON season_ends (ends_at);

-- An outbox: seasons that have ended, until that has been posted.
CREATE TABLE season_news (
    realm BIGINT NOT NULL,
    season BIGINT NOT NULL,
    tries BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (realm, season)
) WITHOUT ROWID;

-- The daily puzzle. A day counts from 1970 in UTC. A try belongs to a person, wherever they are.
CREATE TABLE puzzle_tries (
    user_id BIGINT NOT NULL,
    day BIGINT NOT NULL,
    marks TEXT NOT NULL, -- For each answer so far, 1 if it was right and 0 if not.
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
CREATE INDEX puzzle_tries_by_day ON puzzle_tries (day);

CREATE TABLE puzzle_streaks (
    user_id BIGINT PRIMARY KEY,
    day BIGINT NOT NULL, -- The latest with a finished puzzle.
    days BIGINT NOT NULL
) WITHOUT ROWID;

-- A finished try, in each realm whose standings have counted it.
CREATE TABLE puzzle_scores (
    day BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    score BIGINT NOT NULL,
    PRIMARY KEY (day, realm, user_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_scores_by_user ON puzzle_scores (user_id);

-- From this format on, a channel can hold a party, and standings have the games 'party' and 'daily'.

-- Each finished game of Pig and each party. These outlast the moves, and name seats, not people.
CREATE TABLE past_games (
    log_id BIGINT PRIMARY KEY,
    game_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    game TEXT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    result TEXT NOT NULL
);
CREATE INDEX past_games_by_game ON past_games (game_id);
CREATE INDEX past_games_by_realm ON past_games (realm);

-- Who sat in them. A forgotten person's rows go.
CREATE TABLE past_seats (
    log_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    in_a_crowd BIGINT NOT NULL, -- Then the game has no meetings, which would be too many.
    season BIGINT, -- Of the rating. This and the rest are filled in afterwards, where they apply.
    rated_at DOUBLE PRECISION,
    rating_before DOUBLE PRECISION,
    rating_after DOUBLE PRECISION,
    given_away DOUBLE PRECISION, -- The winning chance that their decisions cost.
    PRIMARY KEY (log_id, seat)
) WITHOUT ROWID;
CREATE INDEX past_seats_by_user ON past_seats (user_id, realm, ended_at, log_id);
CREATE INDEX past_seats_in_crowds ON past_seats (user_id, realm, in_a_crowd, ended_at, log_id)
    WHERE in_a_crowd = 1;
CREATE INDEX past_seats_rated ON past_seats (user_id, realm, season, rated_at)
    WHERE rated_at IS NOT NULL;
CREATE INDEX past_seats_judged ON past_seats (user_id, realm, ended_at, given_away)
    WHERE given_away IS NOT NULL;

-- Each two people in one of those games, both ways round.
CREATE TABLE meetings (
    user_id BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    log_id BIGINT NOT NULL,
    PRIMARY KEY (user_id, opponent_id, realm, ended_at, log_id)
) WITHOUT ROWID;

-- Running totals against one person, both ways round, or against one level of computer.
CREATE TABLE rivalries (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL, -- 0 for a computer.
    computer TEXT NOT NULL, -- Empty for a person.
    won BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    won_in_full BIGINT NOT NULL, -- Of those wins, the ones in a game of the usual kind and length.
    PRIMARY KEY (user_id, realm, opponent_id, computer)
) WITHOUT ROWID;

-- The bot fills those in from the logs at its next start, and then removes this.
INSERT INTO meta SELECT 'past games', 'to fill in' WHERE EXISTS (SELECT 1 FROM logs);

-- Positions in which someone made the worse move, to practise. They go with that game's moves.
CREATE TABLE mistakes (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    target BIGINT NOT NULL,
    score BIGINT NOT NULL,
    rival_score BIGINT NOT NULL,
    turn_total BIGINT NOT NULL,
    by_rolling DOUBLE PRECISION NOT NULL, -- The chance of winning.
    by_holding DOUBLE PRECISION NOT NULL,
    holds_at BIGINT,
    log_id BIGINT NOT NULL, -- The latest in which they made it.
    put_right BIGINT NOT NULL, -- In practice, since then.
    PRIMARY KEY (user_id, realm, target, score, rival_score, turn_total)
) WITHOUT ROWID;
CREATE INDEX mistakes_by_log ON mistakes (log_id);

-- Whether anyone took a hint. That is not known of a log that began before this format.
ALTER TABLE logs ADD COLUMN hinted BIGINT;

-- An open challenge has the opponent 0.
CREATE UNIQUE INDEX open_challenges ON challenges (user_id, realm) WHERE opponent_id = 0;

-- A running game whose turns take a day. The bot's downtime is added to its allowance.
ALTER TABLE games ADD COLUMN is_slow BIGINT NOT NULL DEFAULT 0;
CREATE INDEX slow_games ON games (realm) WHERE is_slow = 1;

-- The turn of the game to which a place's ping belongs.
ALTER TABLE places ADD COLUMN ping_turn BIGINT NOT NULL DEFAULT 0;
UPDATE places SET ping_turn = (SELECT turn FROM games WHERE id = game_id) WHERE pinged = 1;

-- The turn_at of the latest turn that a place's board has shown.
ALTER TABLE places ADD COLUMN shown_turn_at DOUBLE PRECISION NOT NULL DEFAULT 0;

-- When each shard was last known to be up, while there are such games.
CREATE TABLE heartbeats (
    shards BIGINT NOT NULL,
    shard BIGINT NOT NULL,
    seen_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (shards, shard)
) WITHOUT ROWID;

-- A game has an id of its own, which is that of its first log. Its row goes when another game takes
-- its place, or with its last log.
CREATE TABLE numbered_games (
    id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    realm BIGINT NOT NULL,
    parent_id BIGINT,
    language TEXT NOT NULL,
    turn_seconds BIGINT NOT NULL,
    version BIGINT NOT NULL,
    log_id BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    dice_rolled BIGINT NOT NULL,
    mix TEXT NOT NULL,
    moved_at DOUBLE PRECISION NOT NULL,
    turn_at DOUBLE PRECISION NOT NULL,
    allowance BIGINT NOT NULL,
    grace BIGINT NOT NULL,
    on_the_clock BIGINT NOT NULL,
    deadline DOUBLE PRECISION,
    ended_hash TEXT,
    state TEXT NOT NULL,
    recap TEXT NOT NULL,
    new_bests TEXT NOT NULL
);
INSERT INTO numbered_games SELECT
    log_id, channel_id, game, realm, parent_id, coalesce(language, 'en'), turn_seconds, version,
    log_id, turn, dice_rolled, mix, moved_at, turn_at, allowance, grace, hurried,
    CASE WHEN hurried = 1 AND deadline IS NOT NULL THEN turn_at + allowance ELSE deadline END,
    ended_hash, state, coalesce(recap, '{}'), coalesce(broken, '[]')
FROM games LEFT JOIN boards USING (channel_id, game);

-- Each game's place in its channel, and what that channel has been shown of it.
CREATE TABLE places (
    game_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    slot TEXT, -- The game's kind, or 'match' and a number. Null once another match has taken it.
    posting TEXT NOT NULL,
    message_id BIGINT,
    ping_id BIGINT,
    missed TEXT,
    nonce TEXT,
    pinged BIGINT NOT NULL,
    unsettled BIGINT NOT NULL,
    shown_version BIGINT NOT NULL,
    unanswered BIGINT
) WITHOUT ROWID;
CREATE UNIQUE INDEX places_by_slot ON places (channel_id, slot);
INSERT INTO places SELECT
    log_id,
    channel_id,
    CASE WHEN state LIKE '%"best_of":%' AND state NOT LIKE '%"best_of":0%' THEN 'match 0' ELSE game END,
    reach,
    CASE WHEN message_version = version THEN message_id END,
    NULL,
    untold,
    NULL,
    coalesce(pinged, 0),
    CASE WHEN message_version = version THEN unsettled ELSE 0 END,
    CASE WHEN untold IS NULL THEN version ELSE version - 1 END,
    NULL
FROM games LEFT JOIN boards USING (channel_id, game);

-- Things to do after a commit. data/outbox.py says what each kind's numbers are.
CREATE TABLE outbox (
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    detail BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    tries BIGINT NOT NULL,
    PRIMARY KEY (kind, subject, detail)
) WITHOUT ROWID;
CREATE INDEX outbox_by_time ON outbox (due_at);
INSERT INTO outbox SELECT 'rate', log_id, season, realm, channel_id, 0, 0
    FROM finished JOIN logs ON id = log_id WHERE game = 'pig';
INSERT INTO outbox SELECT 'tell season', realm, season, realm, 0, due_at, tries FROM season_news;
INSERT INTO outbox SELECT DISTINCT 'scrub', batch, 0, 0, 0, 0, 0 FROM forgotten_seats;
INSERT INTO outbox SELECT 'lapse', id, message_id, realm, channel_id, lapses_at, 0
    FROM challenges WHERE declined = 0 AND message_id IS NOT NULL;

-- A log names its game. Those that had ended before this format name none.
CREATE TABLE logs_of_games (
    id BIGINT PRIMARY KEY,
    game_id BIGINT,
    realm BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    seed_hash TEXT NOT NULL,
    opening TEXT NOT NULL,
    closing TEXT,
    seed TEXT,
    ended_at DOUBLE PRECISION
);
INSERT INTO logs_of_games SELECT
    id, (SELECT id FROM numbered_games WHERE numbered_games.id = logs.id), realm, channel_id, game,
    seed_hash, opening, closing, seed, ended_at
FROM logs;

CREATE TABLE offers (
    id BIGINT PRIMARY KEY,
    realm BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    terms TEXT NOT NULL,
    lapses_at DOUBLE PRECISION NOT NULL,
    language TEXT NOT NULL,
    opponent_name TEXT,
    opponent_username TEXT,
    declined BIGINT NOT NULL
);
INSERT INTO offers SELECT
    id, realm, channel_id, user_id, opponent_id, terms, lapses_at, language, opponent_name,
    opponent_username, declined
FROM challenges;

ALTER TABLE members ADD COLUMN username TEXT;
UPDATE members SET username = (
    SELECT username FROM usernames WHERE user_id = members.user_id AND realm = members.realm
);

DROP TABLE boards;
DROP TABLE challenges;
DROP TABLE finished;
DROP TABLE games;
DROP TABLE logs;
DROP TABLE season_news;
DROP TABLE usernames;
ALTER TABLE numbered_games RENAME TO games;
ALTER TABLE logs_of_games RENAME TO logs;
ALTER TABLE offers RENAME TO challenges;
CREATE INDEX challenges_by_channel ON challenges (channel_id);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_realm ON games (realm);
CREATE INDEX games_by_parent ON games (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX logs_by_channel ON logs (realm, channel_id, game, ended_at);
CREATE INDEX logs_by_end ON logs (ended_at) WHERE ended_at IS NOT NULL;

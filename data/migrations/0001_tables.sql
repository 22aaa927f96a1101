-- Written for SQLite and PostgreSQL alike (which skips WITHOUT ROWID).
-- A realm is a server's id, or 0 for everywhere outside servers.
-- Credits are hundredths, and times are Unix seconds.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- Lets a PostgreSQL client ask whether a commit that it lost sight of went through.
CREATE TABLE commits (token TEXT PRIMARY KEY);

CREATE TABLE realms (
    realm BIGINT PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    played_at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;

CREATE TABLE members (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, realm)
) WITHOUT ROWID;
CREATE INDEX members_by_realm ON members (realm);

-- Each channel's current or latest game of each kind.
CREATE TABLE games (
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    realm BIGINT NOT NULL,
    parent_id BIGINT,
    version BIGINT NOT NULL,
    log_id BIGINT NOT NULL,
    state TEXT NOT NULL,
    turn BIGINT NOT NULL,
    dice_rolled BIGINT NOT NULL,
    mix TEXT NOT NULL,
    moved_at DOUBLE PRECISION NOT NULL,
    turn_at DOUBLE PRECISION NOT NULL,
    allowance BIGINT NOT NULL,
    grace BIGINT NOT NULL,
    hurried BIGINT NOT NULL,
    deadline DOUBLE PRECISION,
    reach TEXT NOT NULL,
    untold TEXT,
    PRIMARY KEY (channel_id, game)
);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_realm ON games (realm);

-- One Pig game or one shooter's hand. Its seed arrives here only when it ends.
CREATE TABLE logs (
    id BIGINT PRIMARY KEY,
    realm BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    seed_hash TEXT NOT NULL,
    opening TEXT NOT NULL,
    closing TEXT,
    seed TEXT,
    ended_at DOUBLE PRECISION,
    rate_in_season BIGINT
);
CREATE INDEX logs_by_channel ON logs (realm, channel_id, game, ended_at);
CREATE INDEX logs_by_end ON logs (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX logs_to_rate ON logs (id) WHERE rate_in_season IS NOT NULL;

-- Live seeds. A retired one came back with a backup, so players may know it already.
CREATE TABLE seeds (
    log_id BIGINT PRIMARY KEY,
    seed TEXT NOT NULL,
    retired BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- The only link from a log to people. A forgotten player's seat has no id and no name.
CREATE TABLE seats (
    log_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    user_id BIGINT,
    name TEXT,
    PRIMARY KEY (log_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE moves (
    log_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    interaction_id BIGINT UNIQUE,
    seat BIGINT NOT NULL,
    move TEXT NOT NULL,
    phrase TEXT,
    PRIMARY KEY (log_id, number)
) WITHOUT ROWID;

CREATE TABLE wallets (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    free BIGINT NOT NULL CHECK (free >= 0),
    in_play BIGINT NOT NULL DEFAULT 0 CHECK (in_play >= 0),
    rebuys BIGINT NOT NULL DEFAULT 0,
    daily_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, realm)
) WITHOUT ROWID;

-- Every change of credits outside play, and everything that an admin changes.
CREATE TABLE changes (
    realm BIGINT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL,
    user_id BIGINT,
    admin_id BIGINT,
    amount BIGINT NOT NULL,
    detail TEXT NOT NULL,
    interaction_id BIGINT UNIQUE
);
CREATE INDEX changes_by_realm ON changes (realm, made_at);
CREATE INDEX changes_by_user ON changes (user_id);
CREATE INDEX changes_by_admin ON changes (admin_id) WHERE admin_id IS NOT NULL;

-- What each log added to each player's totals. Pruned logs are summed under log 0.
CREATE TABLE results (
    log_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    season BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    contested BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (log_id, user_id, realm, season, channel_id, game)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id);

-- Running totals for each channel, and for the whole realm under channel 0.
CREATE TABLE standings (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    season BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    contested BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (user_id, realm, season, channel_id, game)
) WITHOUT ROWID;
CREATE INDEX standings_by_rank
    ON standings (realm, season, channel_id, game, contested DESC, net DESC, won DESC, user_id);

-- Rating and decision accuracy, from rated Pig games.
CREATE TABLE skills (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    season BIGINT NOT NULL,
    games BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    decisions BIGINT NOT NULL,
    best BIGINT NOT NULL,
    estimated BIGINT NOT NULL,
    accuracy DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, realm, season)
) WITHOUT ROWID;
CREATE INDEX skills_by_rating ON skills (realm, season, rating DESC, user_id);
CREATE INDEX skills_by_accuracy ON skills (realm, season, accuracy DESC, user_id);

-- Tells apart two people with one display name. It is not a column of members, since a process of
-- an earlier format that is still running during a deploy inserts whole rows there.
CREATE TABLE usernames (
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (user_id, realm)
) WITHOUT ROWID;
CREATE INDEX usernames_by_realm ON usernames (realm);

-- Matches of Pig that have been offered, until they are answered or have lapsed.
CREATE TABLE challenges (
    id BIGINT PRIMARY KEY, -- Of the interaction that made it.
    realm BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    terms TEXT NOT NULL,
    lapses_at DOUBLE PRECISION NOT NULL,
    message_id BIGINT -- If the bot can edit it unasked.
);
CREATE INDEX challenges_by_channel ON challenges (channel_id);

-- The strength of a forgotten player's seat, until the others in that game have been rated.
CREATE TABLE former_skills (
    log_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    season BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (log_id, seat, season)
) WITHOUT ROWID;

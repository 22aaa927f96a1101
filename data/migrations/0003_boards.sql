-- What each game's board remembers, and which message it is. These are not columns of games, since
-- a process of format 2 that is still running during a deploy reads every column of that table.
CREATE TABLE boards (
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    recap TEXT NOT NULL,
    ended_hash TEXT,
    message_id BIGINT,
    -- The game's version when that message was its board. At any other, the id is not believed.
    message_version BIGINT,
    -- A ping or the end of a countdown was still to come, so the next process has to look.
    unsettled BIGINT NOT NULL DEFAULT 0,
    pinged BIGINT NOT NULL DEFAULT 0, -- The player who is up has had their ping.
    PRIMARY KEY (channel_id, game)
);
CREATE INDEX boards_unsettled ON boards (game) WHERE unsettled = 1;

INSERT INTO boards (channel_id, game, recap) SELECT channel_id, game, '{}' FROM games;

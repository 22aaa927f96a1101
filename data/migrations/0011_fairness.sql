-- The turn time that a game began with. One that has 0 takes its server's at its next move.
ALTER TABLE games ADD COLUMN turn_seconds BIGINT NOT NULL DEFAULT 0;
UPDATE games SET turn_seconds = allowance WHERE game = 'pig' AND hurried = 1;

-- The opponent's names, to say who did not answer. A declined challenge stays for a time, with a
-- later lapses_at, to keep its maker from asking again.
ALTER TABLE challenges ADD COLUMN opponent_name TEXT;
ALTER TABLE challenges ADD COLUMN opponent_username TEXT;
ALTER TABLE challenges ADD COLUMN declined BIGINT NOT NULL DEFAULT 0;

-- A result in a thread also counts in the standings of parent_id, its channel. Otherwise that is 0.
-- The key's columns come first, or SQLite 3.40's integrity check finds faults that are not there.
CREATE TABLE results_with_parents (
    log_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    realm BIGINT NOT NULL,
    season BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    parent_id BIGINT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    contested BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (log_id, user_id, realm, season, channel_id, game, parent_id)
) WITHOUT ROWID;
INSERT INTO results_with_parents
    SELECT log_id, user_id, realm, season, channel_id, game, 0, played, won, contested, net
    FROM results;
DROP TABLE results;
ALTER TABLE results_with_parents RENAME TO results;
CREATE INDEX results_by_user ON results (user_id);
CREATE INDEX games_by_parent ON games (parent_id) WHERE parent_id IS NOT NULL;

-- No standings of these seasons can change. It is on the row that a season's end locks.
ALTER TABLE realms ADD COLUMN seasons_ended BIGINT NOT NULL DEFAULT 0;
UPDATE realms SET seasons_ended = (
    SELECT count(*) FROM changes WHERE changes.realm = realms.realm AND reason = 'season'
);

-- A title could go to someone whom a late result then overtook, or at a party to one with fewer
-- wins. Each goes to whoever tops its leaderboard, where a forgotten champion keeps their place.
CREATE TABLE crowned AS SELECT realm, season, game, user_id, played, won, contested, net FROM (
    SELECT *, rank() OVER (
        PARTITION BY realm, season, game ORDER BY
            CASE WHEN game = 'pig' THEN contested ELSE 0 END DESC,
            CASE WHEN game = 'craps' THEN net ELSE won END DESC
    ) AS place
    FROM (
        SELECT realm, season, game, user_id, played, won, contested, net
        FROM standings JOIN (
            SELECT realm, count(*) AS ended FROM changes WHERE reason = 'season' GROUP BY realm
        ) AS past USING (realm) WHERE channel_id = 0 AND season <= ended
        UNION ALL SELECT * FROM champions WHERE user_id IS NULL
    ) AS rivals
    WHERE CASE WHEN game = 'craps' THEN net ELSE won END > 0
) AS ranked WHERE place = 1;
DELETE FROM champions;
INSERT INTO champions SELECT * FROM crowned;
DROP TABLE crowned;

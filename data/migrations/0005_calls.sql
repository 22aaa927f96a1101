-- A streak, a day's rebuys and a season's are all counted from changes.
DROP INDEX changes_by_user;
CREATE INDEX changes_by_user ON changes (user_id, realm, reason, made_at);
CREATE INDEX changes_of_season ON changes (realm, made_at) WHERE reason = 'season';

-- From this format on, a Craps table can hold standing orders, and its log calls and presses.

import re
from pathlib import Path

import pytest

from bot.app import config, paths

ROOT = Path(__file__).parents[3]
PLAIN = "DISCORD_TOKEN=abc.def\nDICEHALL_KEEP_DAYS=7\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    def from_file(content):
        (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return config.load()

    monkeypatch.chdir(tmp_path)
    for name in (*config.NAMES, *paths.WIPING_PLATFORMS):
        monkeypatch.delenv(name, raising=False)
    return from_file


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        "  DISCORD_TOKEN = \" abc.def \"  \r\n\r\nexport DICEHALL_KEEP_DAYS='7' # days",
        "DISCORD_TOKEN=“abc.def”\ndicehall_keep_days=7\u00a0",
        f"# Café\n{PLAIN}".encode("cp1252"),
    ],
)
def test_a_file_works_however_it_was_saved(load, content):
    assert (load(content).token, load(content).keep_days) == ("abc.def", 7)


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_keeps_its_backslashes(load, quote):
    assert load(rf"DICEHALL_DATABASE={quote}C:\new\table.db{quote}").database == r"C:\new\table.db"


def test_the_environment_wins_over_the_file(load, monkeypatch):
    monkeypatch.setenv("DICEHALL_KEEP_DAYS", "9")
    assert load(PLAIN).keep_days == 9


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("DICEHALL_KEEP_DAYS=soon", "DICEHALL_KEEP_DAYS must be a whole number from 1"),
        ("DICEHALL_MONITOR_PORT=70000", "from 0 to 65535"),
        ("DICEHALL_DATABSE=x.db", "Did you mean DICEHALL_DATABASE"),
        ("DICEHALL_DATABASE=mysql://me:secret@host", "file path or a postgresql://"),
        ('\n\nDISCORD_TOKEN="secret', "Line 3"),
        ('DISCORD_TOKEN=“secret\nDICEHALL_KEEP_DAYS=7"', "Line 1"),
        ('DICEHALL_DATABASE="a.db # the "secret"', "Line 1"),
        ("secret", "Line 1"),
        ("DICEHALL_SHARD_IDS=0", "needs DICEHALL_SHARD_COUNT"),
        ("DICEHALL_SHARD_COUNT=2\nDICEHALL_SHARD_IDS=2", "from 0 to 1"),
        ("DICEHALL_SHARD_COUNT=2\nDICEHALL_SHARD_IDS=0", "cannot share a SQLite file"),
        ("DICEHALL_DATABASE=café.db".encode("cp1252"), "Save it as UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_quoted(load, content, cause):
    with pytest.raises(config.ConfigError, match=cause) as failure:
        load(content)
    assert "secret" not in str(failure.value)


def test_shard_ids_are_a_list_or_ranges(load):
    shards = "DICEHALL_SHARD_COUNT=8\nDICEHALL_SHARD_IDS=6, 0-2\nDICEHALL_DATABASE=postgresql:///x"
    assert load(shards).shard_ids == (0, 1, 2, 6)


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_documented(page):
    named = re.findall(r"\b(?:DICEHALL|DISCORD)_[A-Z_]+", (ROOT / page).read_text(encoding="utf-8"))
    assert set(named) == set(config.NAMES)


@pytest.mark.parametrize("quotes", ['""', "''", "“”", ("", " # a/b"), ("'", "' #why"), ("", " #x")])
def test_quotes_and_comments_that_reach_the_process_are_dropped(load, monkeypatch, quotes):
    values = "abc games.db kept pig 7 https://a.example/#b 5 9100 ::1 2 0,1".split()  # noqa: SIM905
    for name, value in zip(config.NAMES, values, strict=True):
        monkeypatch.setenv(name, value)
    plain = load("")
    for name, value in zip(config.NAMES, values, strict=True):
        monkeypatch.setenv(name, value.join(quotes))
    assert load("") == plain
    monkeypatch.setenv("DICEHALL_KEEP_DAYS", "".join(quotes))
    assert load("").keep_days == 30


def test_a_database_that_was_made_with_quotes_in_its_name_is_still_used(load, monkeypatch):
    monkeypatch.setenv("DICEHALL_DATABASE", "'games.db'")
    assert load("").database == "games.db"
    Path("'games.db'").touch()
    assert load("").database == "'games.db'"


@pytest.mark.parametrize("quotes", [("", ""), '""', "''", "“”", "‘’"])
@pytest.mark.parametrize("path", ["Jeff’s games/dicehall.db", "our “best”\u00a0games.db"])
def test_only_the_quotes_around_a_value_are_straightened(load, monkeypatch, path, quotes):
    assert load(f"DICEHALL_DATABASE={path.join(quotes)} # Jeff’s “own”").database == path
    monkeypatch.setenv("DICEHALL_DATABASE", path.join(quotes))
    assert load("").database == path


def test_a_database_that_was_made_under_a_straightened_name_is_not_passed_over(load):
    Path("Jeff's.db").touch()
    with pytest.raises(config.ConfigError, match=r"there is a database at Jeff's\.db"):
        load("DICEHALL_DATABASE=Jeff’s.db")


def test_a_number_sign_in_a_folders_name_is_no_comment(load, monkeypatch):
    monkeypatch.setenv("DICEHALL_DATABASE", "Bot #2/dicehall.db")
    assert load("").database == "Bot #2/dicehall.db"
    monkeypatch.setenv("DICEHALL_DATABASE", "Bot #2/dicehall.db #see /mnt")
    assert load("").database == "Bot #2/dicehall.db"


@pytest.mark.parametrize("name", ["DICEHALL_DATABASE", "DICEHALL_BACKUP_FOLDER"])
@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("file:./games.db", "no prefix such as file:"),
        ("postgres:/me:secret@host", "no prefix"),
        ("host=db password=secret", "must be a"),
        ("${{Postgres.DATABASE_URL}}", "a variable that nothing has filled in"),
        ("$DATABASE_URL", "a variable"),
        ("/data/$NAME.db", "a variable"),
        ("my-bot:secret@host:5432/games", "no prefix"),
        ('"games.db', "never closed"),
        (r"%APPDATA%\games.db", "a variable"),
    ],
)
def test_what_is_no_path_never_becomes_a_file(load, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(config.ConfigError, match=f"{name} .*{cause}") as failure:
        load("")
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize(("variable", "platform"), paths.WIPING_PLATFORMS.items())
def test_the_default_file_is_refused_where_restarts_wipe_it(load, monkeypatch, variable, platform):
    monkeypatch.setenv("XDG_DATA_HOME", "/on-no-volume")
    monkeypatch.setenv(variable, "1")
    with pytest.raises(config.ConfigError, match=f"{platform} wipes .* Set DICEHALL_DATABASE"):
        load("")
    assert load("DICEHALL_DATABASE=games.db").database == "games.db"


def test_a_volume_helps_only_if_the_default_file_is_on_it(load, monkeypatch):
    monkeypatch.setenv("RAILWAY_PROJECT_ID", "1")
    monkeypatch.setenv("XDG_DATA_HOME", "/volume")
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", "/volume")
    assert load("").database == "/volume/dicehall/dicehall.db"
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", "/elsewhere")
    with pytest.raises(config.ConfigError, match="Railway wipes"):
        load("")


def test_the_images_database_is_the_default_and_on_its_volume(load, monkeypatch):
    image = (ROOT / "Dockerfile").read_text(encoding="utf-8")
    for name, value in re.findall(r"(\w+)=(\S+)", re.search("(?m)^ENV .*", image)[0]):
        monkeypatch.setenv(name, value)
    assert f"ln -s /data {Path(load('').database).parent}" in image and "VOLUME /data" in image
    monkeypatch.setenv("DYNO", "web.1")
    with pytest.raises(config.ConfigError, match="Heroku wipes"):
        load("")


@pytest.mark.parametrize(
    ("typed", "games"),
    [("pig", ("pig",)), ('"Craps, PIG,"', ("pig", "craps")), ("", ("pig", "craps"))],
)
def test_the_games_are_read_as_people_type_them(load, typed, games):
    assert load(f"DICEHALL_GAMES={typed}").games == games


@pytest.mark.parametrize("typed", ["pgi", "pig,party", ",", "pig;craps"])
def test_a_game_that_is_unknown_is_refused(load, typed):
    with pytest.raises(
        config.ConfigError, match="DICEHALL_GAMES must list one or more of pig,craps"
    ):
        load(f"DICEHALL_GAMES={typed}")

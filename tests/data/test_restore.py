"""A start on a database that has been lost, and the way back."""

import itertools
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.cli import database, main
from data import schema
from data.backends.sqlite_lock import Lock
from data.backups import DAY, BackupFolder
from data.database import Damaged, StorageError
from data.store import connect, open_store
from tests.data.test_backups import NOW, RELEASED, format_of

pytestmark = pytest.mark.skipif(os.name == "nt", reason="These copy files that are open")


@pytest.fixture
async def folder(sqlite_path):
    """Of a stopped bot, with backups of days 1 and 2, and a database that has got to day 3."""
    backups = BackupFolder(sqlite_path)
    async with open_store(sqlite_path) as db:
        for day in (1, 2, 3):
            await db.commit([schema.write_meta("day", day)])
            if day < 3:
                await backups.add("daily", NOW + day * DAY)
    return backups


async def day_at_start(path):
    async with open_store(str(path)) as db:
        return await schema.read_meta(db, "day")


def cp(*arguments):
    """In another process, since closing a file here would drop SQLite's locks on it."""
    subprocess.run(["cp", *arguments], check=True)


def as_a_kill_leaves_it(path, place):
    place.mkdir()
    cp(*path.parent.glob(f"{path.name}*"), place)
    return place / path.name


def tear(path):
    content = path.read_bytes()
    path.write_bytes(content[:20_000].ljust(len(content), b"x"))


HARMS = {
    "is missing": Path.unlink,
    "is empty": lambda path: os.truncate(path, 0),
    "is empty, although": lambda path: os.truncate(path, 1),
    "is damaged": tear,
    "is damaged or": lambda path: os.truncate(path, 50_000),
}


@pytest.mark.parametrize("harm", HARMS)
async def test_a_lost_database_stops_the_start_and_names_the_way_back(folder, sqlite_path, harm):
    HARMS[harm](folder.database)
    with pytest.raises(Damaged, match=harm) as stop:
        await day_at_start(sqlite_path)
    assert f"{folder.listed('daily')[0].path}, run `dicehall db restore`" in str(stop.value)
    assert "give DICEHALL_DATABASE a new file name" in str(stop.value)
    assert await day_at_start(folder.database.with_name("fresh.db")) is None
    await database.restore(sqlite_path)
    assert await day_at_start(sqlite_path) == "2"


async def test_a_large_file_is_checked_too(folder, sqlite_path):
    async with open_store(sqlite_path) as db:
        await db.commit([schema.write_meta("large", "x" * 5 * 2**20)])
    with folder.database.open("r+b") as file:
        file.seek(-40_960, os.SEEK_END)
        file.write(b"\xff" * 8192)
    with pytest.raises(Damaged, match="is damaged"):
        await day_at_start(sqlite_path)


@pytest.mark.parametrize("also_gone", ["backups", "dicehall.db-lock"])
async def test_either_trace_shows_that_there_was_one(folder, sqlite_path, tmp_path, also_gone):
    subprocess.run(["rm", "-r", sqlite_path, tmp_path / also_gone], check=True)
    with pytest.raises(Damaged, match=r"is missing.*dicehall db restore"):
        await day_at_start(sqlite_path)
    assert not folder.database.exists()


async def test_each_start_says_which_database_it_has(location, caplog):
    caplog.set_level("INFO")
    for told in ("Made a new database, ", "Opened the database "):
        async with open_store(location) as db:
            assert caplog.messages[-1] == told + db.name


@pytest.mark.parametrize("kind", ["db backup", "a plain copy", "SQLite's own", "a release's"])
async def test_a_copy_beside_an_old_journal_never_starts_as_a_mixture(folder, tmp_path, kind):
    copy = tmp_path / "copy.db"
    async with open_store(str(folder.database)) as db:
        await db.commit([schema.write_meta("day", 4)])
        if kind == "db backup":
            await database.back_up(db.name, copy)
        elif kind == "SQLite's own":
            with closing(sqlite3.connect(db.name)) as live, closing(sqlite3.connect(copy)) as out:
                live.backup(out)
        else:
            cp(db.name if kind == "a plain copy" else RELEASED, copy)
        await db.commit([schema.write_meta("only in the file", 1)])
        await db.checkpoint()
        await db.commit([schema.write_meta("day", 5)])
        killed, untouched = (as_a_kill_leaves_it(folder.database, tmp_path / n) for n in "ab")
    assert await day_at_start(untouched) == "5"
    cp(copy, killed)
    with pytest.raises(Damaged, match=r"-wal is the journal of another copy.*move the journal"):
        await day_at_start(killed)
    assert killed.read_bytes() == copy.read_bytes()
    await database.restore(str(killed), copy)
    assert await day_at_start(killed) in ("3", "4", None)


@pytest.mark.parametrize("stamp_of_copy", [None, 0, 77])
async def test_the_journal_of_the_last_release_is_told_apart_too(tmp_path, stamp_of_copy):
    old, copy = (Path(shutil.copy(RELEASED, tmp_path / name)) for name in ("old.db", "copy.db"))
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        [(stamp,)] = db.execute("PRAGMA user_version")
        db.executescript(f"INSERT INTO meta VALUES ('day', 5); PRAGMA user_version = {stamp + 9}")
        killed = as_a_kill_leaves_it(old, tmp_path / "killed")
    if stamp_of_copy is None:
        assert await day_at_start(killed) == "5"
        return
    with closing(sqlite3.connect(copy)) as db:
        db.execute(f"PRAGMA user_version = {stamp_of_copy}")
    cp(copy, killed)
    with pytest.raises(Damaged, match="journal of another copy"):
        await day_at_start(killed)


async def test_what_a_restore_replaces_is_kept_whole_and_is_never_the_default(folder, tmp_path):
    async with open_store(str(folder.database)) as db:
        await db.commit([schema.write_meta("day", "only in the journal")])
        killed = as_a_kill_leaves_it(folder.database, tmp_path / "killed")
    for _ in range(2):
        await database.restore(str(killed), backup_folder=str(folder.path))
        assert await day_at_start(killed) == "2"
    _, first = folder.listed("replaced")
    await database.restore(str(killed), first.path, str(folder.path))
    assert await day_at_start(killed) == "only in the journal"


async def test_a_damaged_backup_is_passed_over_or_refused(folder, sqlite_path, capsys):
    newest, older = folder.listed("daily")
    tear(newest.path)
    with pytest.raises(Damaged, match=newest.path.name):
        await database.restore(sqlite_path, newest.path)
    assert await day_at_start(sqlite_path) == "3"
    await database.restore(sqlite_path)
    assert await day_at_start(sqlite_path) == "1" and newest.path.name in capsys.readouterr().err
    older.path.write_bytes(b"")
    with pytest.raises(StorageError, match="has no sound backup"):
        await database.restore(sqlite_path)


async def test_a_restore_is_refused_while_the_bot_runs(folder, sqlite_path):
    async with open_store(sqlite_path):
        with pytest.raises(StorageError, match="already running"):
            await database.restore(sqlite_path)
    assert await day_at_start(sqlite_path) == "3"


async def test_a_restore_that_dies_at_any_step_leaves_no_half_database(folder, tmp_path):
    async with open_store(str(folder.database)) as db:
        await db.commit([schema.write_meta("day", "only in the journal")])
        scene = as_a_kill_leaves_it(folder.database, tmp_path / "scene")

    def dying(plain):
        def step(*arguments, **options):
            if next(steps) >= last_step:
                raise InterruptedError
            return plain(*arguments, **options)

        return step

    seen = set()
    for last_step in itertools.count():
        path, steps = as_a_kill_leaves_it(scene, tmp_path / str(last_step)), itertools.count()
        with pytest.MonkeyPatch.context() as patch, suppress(StorageError):
            for name in ("rename", "replace", "unlink", "utime"):
                patch.setattr(os, name, dying(getattr(os, name)))
            await database.restore(str(path), folder.listed("daily")[0].path)
        try:
            seen.add(await day_at_start(path))
        except Damaged:
            seen.add("refused")
            [aside] = BackupFolder(str(path)).listed("replaced")
            async with connect(str(aside.path), read_only=True) as db:
                assert await schema.read_meta(db, "day") == "only in the journal"
        if "2" in seen:
            break
    assert seen == {"only in the journal", "refused", "2"}


@pytest.mark.parametrize("number", [1, 9])
def test_the_commands_take_an_older_format_and_leave_it_so(tmp_path, monkeypatch, capsys, number):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DICEHALL_DATABASE", "live.db")
    content = Path(shutil.copy(RELEASED.with_stem(str(number)), "old.db")).read_bytes()
    assert main(["db", "check", "old.db"]) == main(["db", "restore", "old.db"]) == 0
    assert main(["db", "check"]) == 0 and format_of("live.db") == number
    assert Path("old.db").read_bytes() == content
    with closing(sqlite3.connect("old.db")) as db, db:
        db.execute("UPDATE wallets SET free = free + 1")
    assert main(["db", "check", "old.db"]) == 1 and "credits of user" in capsys.readouterr().out


async def test_a_restore_does_not_take_stale_backups_from_the_default_folder(folder, tmp_path):
    elsewhere = BackupFolder(str(folder.database), str(tmp_path / "elsewhere"))
    async with open_store(str(folder.database), elsewhere.named):
        backup = await elsewhere.add("daily", NOW)
    with pytest.raises(StorageError, match=f"DICEHALL_BACKUP_FOLDER={elsewhere.path}"):
        await database.restore(str(folder.database))
    await database.restore(str(folder.database), Path(backup.name), elsewhere.named)
    assert await day_at_start(folder.database) == "3"
    await database.restore(str(folder.database))


async def test_root_does_not_restore_for_another_user(folder, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(Lock, "owner", 1000)
    with pytest.raises(StorageError, match="as the bot's user"):
        await database.restore(str(folder.database))


async def test_a_file_is_rescued_although_the_backup_folder_cannot_be_used(sqlite_path):
    async with open_store(sqlite_path, "/dev/null/backups") as db:
        await db.commit([schema.write_meta("day", 4)])
        Path(sqlite_path).unlink()
        with pytest.raises(StorageError) as lost:
            await schema.read_meta(db, "day")
    [rescued] = BackupFolder(sqlite_path).restorable()
    assert f"`dicehall db restore {rescued.path}`" in str(lost.value)
    await database.restore(sqlite_path, rescued.path, str(rescued.path.parent))
    assert await day_at_start(sqlite_path) == "4"

"""The backups that the bot makes by itself, and how long each stays."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.cli import database
from data import schema, transfer
from data.backends import sqlite_copy
from data.backups import DAY, BackupFolder
from data.database import BackupFailed, StorageError
from data.store import open_store

NOW = 1_800_000_000
RELEASED = Path(__file__).with_name("formats") / "9.db"


@pytest.fixture
def folder(sqlite_path):
    return BackupFolder(sqlite_path)


def kinds(folder):
    return sorted(file.stem.split("-", 5)[-1] for file in folder.path.glob("*.db"))


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return int(db.execute("SELECT value FROM meta WHERE key = 'format'").fetchone()[0])


def leave_free(monkeypatch, free_bytes):
    usage = shutil.disk_usage(".")._replace(free=free_bytes)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


async def live_through(folder, days, since=NOW):
    for day in range(1, days + 1):
        await folder.add("daily", since + day * DAY)
        folder.tidy(since + day * DAY)


async def test_it_backs_up_after_a_start_and_then_daily_and_keeps_seven(hall, folder):
    await hall.come_out(hall.jeff, 7)
    await hall.wait(59)
    assert kinds(folder) == ["daily"]
    for _ in range(8):
        await hall.wait(DAY + 601)
    dailies = folder.listed("daily")
    assert len(dailies) == 7 and dailies[0].made_at - dailies[-1].made_at < 6.1 * DAY
    assert dailies[0].path.stat().st_mode & 0o077 == 0
    await database.check(str(dailies[0].path))


async def test_a_crash_loop_pushes_nothing_out(hall, folder):
    await hall.wait(59)
    first = folder.listed("daily")
    for _ in range(8):
        await hall.restart(down_for=120)
        await hall.wait(59)
    assert folder.listed("daily") == first
    await hall.restart(down_for=DAY)
    await hall.wait(59)
    assert folder.listed("daily")[1:] == first


@pytest.mark.faulty
async def test_a_backup_that_fails_is_an_error_and_costs_nothing(hall, folder, monkeypatch, caplog):
    await live_through(folder, 7, since=hall.env.now().timestamp() - 9 * DAY)
    before, counted = sorted(folder.path.iterdir()), []
    hall.bot.metrics.failed = counted.append
    leave_free(monkeypatch, 2 * folder.database.stat().st_size)
    await hall.wait(59)
    assert "The daily backup failed" in caplog.text and "room to grow" in caplog.text
    assert [type(error) for error in counted] == [BackupFailed]
    assert sorted(folder.path.iterdir()) == before
    assert "started a game" in await hall.pig(hall.jeff)
    leave_free(monkeypatch, 2**30)
    await hall.wait(3601 + 601)
    assert len(folder.listed("daily")) == 7 and sorted(folder.path.iterdir()) != before


async def test_it_deletes_only_its_own_files(sqlite_path, folder):
    async with open_store(sqlite_path):
        first = await folder.add("daily", NOW)
        others = [
            *("monday.db", f"{first.stem} copy.db", f"old-{first.name}", f"{first.name}.gz"),
            *("dicehall-2020-13-45-000000-daily.db", ".notes.draft"),
        ]
        for name in others:
            os.utime(shutil.copy(first, folder.path / name), (1, 1))
        await live_through(folder, 8)
        folder.take_in_leftovers()
    assert not first.exists() and all((folder.path / name).exists() for name in others)


async def test_a_fresh_start_pushes_nothing_out(sqlite_path, folder, tmp_path):
    async with open_store(sqlite_path):
        await live_through(folder, 2)
    fresh = BackupFolder(str(tmp_path / "fresh.db"))
    async with open_store(str(fresh.database)):
        await live_through(fresh, 8, since=NOW + 40 * DAY)
    assert (len(folder.listed("daily")), len(fresh.listed("daily"))) == (2, 7)


async def test_the_old_format_is_kept_for_thirty_days_apart_from_the_dailies(sqlite_path, folder):
    shutil.copy(RELEASED, sqlite_path)
    async with open_store(sqlite_path, now=lambda: NOW):
        [copy] = folder.listed("before-upgrade")
        assert (format_of(copy.path), format_of(sqlite_path)) == (9, len(schema.MIGRATIONS))
        folder.tidy(NOW + 99 * DAY)  # With no daily, it is all that there is.
        await live_through(folder, 8, since=NOW + 21 * DAY)
        assert kinds(folder) == ["before-upgrade", *["daily"] * 7]
        folder.tidy(NOW + 30 * DAY + 1)
    assert kinds(folder) == ["daily"] * 7


async def test_a_migration_that_keeps_failing_leaves_one_copy(sqlite_path, folder, monkeypatch):
    shutil.copy(RELEASED, sqlite_path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "NOT SQL"])
    for _ in range(3):
        with pytest.raises(StorageError, match="syntax error"):
            await open_store(sqlite_path).__aenter__()
    assert kinds(folder) == ["before-upgrade"] and format_of(sqlite_path) == 9


async def test_upgrading_an_older_copy_pushes_out_no_other(sqlite_path, folder):
    for day, released in enumerate((RELEASED, RELEASED.with_stem("1"))):
        shutil.copy(released, sqlite_path)
        async with open_store(sqlite_path, now=lambda day=day: NOW + day * DAY):
            pass
    assert [format_of(copy.path) for copy in folder.listed("before-upgrade")] == [1, 9]


async def test_no_migration_runs_without_a_backup(sqlite_path, tmp_path):
    shutil.copy(RELEASED, sqlite_path)
    (tmp_path / "backups").touch()
    with pytest.raises(
        BackupFailed, match=r"does not run without a backup.*DICEHALL_BACKUP_FOLDER"
    ):
        await open_store(sqlite_path).__aenter__()
    assert format_of(sqlite_path) == 9
    async with open_store(sqlite_path, str(tmp_path / "another" / "disk")):
        assert len([*tmp_path.glob("another/disk/*.db")]) == 1


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda draft: os.truncate(draft, draft.stat().st_size - 8192), "malformed"),
        (lambda draft: run_on(draft, "DELETE FROM moves"), "wrong number of rows in moves"),
        (lambda draft: run_on(draft, *UNINDEXED), "the copy is damaged"),
    ],
    ids=["cut short", "rows missing", "a bad index"],
)
async def test_a_bad_copy_is_never_called_a_backup(location, tmp_path, monkeypatch, harm, cause):
    def finish(draft, *others, plain=sqlite_copy._finish):
        harm(draft)
        return plain(draft, *others)

    source = str(shutil.copy(RELEASED, tmp_path / "source.db"))
    await (
        database.copy(source, location)
        if "://" in location
        else database.restore(location, Path(source))
    )
    monkeypatch.setattr(sqlite_copy, "_finish", finish)
    with pytest.raises(BackupFailed, match=cause):
        await database.back_up(location, tmp_path / "monday.db")
    assert not [*tmp_path.glob("*monday*")]


def run_on(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for sql in statements:
            db.execute(sql)


UNINDEXED = (
    "PRAGMA writable_schema = ON",
    "UPDATE sqlite_master SET sql = 'CREATE INDEX seats_by_user ON seats (name)'"
    " WHERE name = 'seats_by_user'",
)


async def test_a_backup_that_is_stopped_leaves_nothing(sqlite_path, tmp_path):
    def stop(done, total):
        loop.call_soon_threadsafe(copying.cancel)
        while not copying.cancelling():
            pass

    loop, target = asyncio.get_running_loop(), tmp_path / "monday.db"
    async with open_store(sqlite_path):
        copying = asyncio.create_task(transfer.back_up(sqlite_path, target, stop))
        with pytest.raises(asyncio.CancelledError):
            await copying
    assert not [*tmp_path.glob("*monday*")]


@pytest.mark.parametrize("host_error", [0, -40 * DAY, 40 * DAY])
async def test_what_was_replaced_stays_a_week_by_the_bots_clock(sqlite_path, folder, host_error):
    Path(sqlite_path).write_text("anything")
    aside = folder.set_aside(NOW + host_error)
    for days in (0, 6.9):
        folder.tidy(NOW + days * DAY)
    assert aside.read_text() == "anything" and not folder.restorable()
    folder.tidy(NOW + 7.1 * DAY)
    assert not aside.exists()


async def test_what_the_last_release_rescued_ages_out_among_the_backups(sqlite_path, folder):
    for name in (f".rescued-{NOW}", "-wal.old", "-shm.old"):
        shutil.copy(RELEASED, sqlite_path + name)
    with pytest.raises(StorageError, match=r"is missing.*-rescued\.db, run"):
        await open_store(sqlite_path).__aenter__()
    await database.restore(sqlite_path)
    async with open_store(sqlite_path, now=lambda: NOW):
        assert not [*folder.database.parent.glob("*.old"), *folder.database.parent.glob("*cued*")]
        await live_through(folder, 6)
        assert "rescued" in kinds(folder)
        await live_through(folder, 1, since=NOW + 6 * DAY)
    assert "rescued" not in kinds(folder)


def test_a_folder_that_cannot_be_read_has_no_backups(folder, monkeypatch):
    folder.path.mkdir()
    for name in ("stat", "scandir"):
        monkeypatch.setattr(os, name, Mock(side_effect=PermissionError(13, "Permission denied")))
    try:
        assert folder.is_due(NOW) and not folder.restorable()
    finally:
        monkeypatch.undo()

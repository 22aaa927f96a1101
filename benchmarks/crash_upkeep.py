"""The crash test's kills on SQLite during a backup, a restore and a migration.

Each returns whether it came while the work was under way, which is partly chance.
"""

import asyncio
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.standin.process import ROOT, Bot, until
from benchmarks.standin.server import Discord
from bot.cli import database
from data.backends.sqlite_copy import draft_of
from data.backups import DAY, BackupFolder
from data.schema import MIGRATIONS
from data.standings import KEY
from data.store import require_sound

OLDEST_FORMAT = ROOT / "tests" / "data" / "formats" / "1.db"


async def _just_after(has_begun: Callable[[], object], most_seconds: float) -> None:
    await until(has_begun, every=0.001)
    await asyncio.sleep(random.uniform(0, most_seconds))


def _drafts(backups: BackupFolder) -> set[Path]:
    return {*backups.path.glob(".*.db.draft")}


async def _require_sound_backups(backups: BackupFolder) -> None:
    for backup in backups.restorable():
        await require_sound(backup.path)


async def during_a_backup(discord: Discord, bot: Bot, path: Path) -> bool:
    """Of a bot under load. It leaves that dead."""
    backups = BackupFolder(str(path))
    before = backups.listed("daily")
    discord.time_skipped += DAY + 60
    await _just_after(lambda: _drafts(backups) or backups.listed("daily") != before, 0.02)
    await bot.kill()
    await _require_sound_backups(backups)
    assert {*before[:6]} <= {*backups.listed("daily")}
    return bool(_drafts(backups))


async def during_a_restore(path: Path) -> bool:
    """Of a copy made just now, with the bot dead, so that the audit may still expect every move."""
    copy, draft = path.with_name("just-now.db"), draft_of(path)
    with redirect_stdout(StringIO()):
        await database.back_up(str(path), copy)
        with subprocess.Popen(
            [sys.executable, "-m", "bot", "db", "restore", copy],
            cwd=path.parent,
            env={**os.environ, "DICEHALL_DATABASE": str(path), "PYTHONPATH": str(ROOT)},
            stdout=subprocess.DEVNULL,
        ) as restore:
            await _just_after(lambda: draft.exists() or restore.poll() is not None, 0.04)
            restore.kill()
        assert restore.returncode != 1, "The restore failed."
        was_under_way = draft.exists()
        if not path.exists():  # A start would refuse, and tell the host to do this.
            await database.restore(str(path), copy)
    copy.unlink()
    return was_under_way


def _contents(path: Path) -> tuple[int, list[object]]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        [(format_,)] = db.execute("SELECT value FROM meta WHERE key = 'format'")
        kept = ("* FROM moves", "* FROM wallets", f"{KEY}, played, won, net FROM standings")
        return int(format_), [db.execute(f"SELECT {each}").fetchall() for each in kept]


async def during_a_migration(parent: Path) -> bool:
    """Of the oldest format, in a bot of its own. The kill may also hit the backup before it."""
    with TemporaryDirectory(dir=parent) as name, redirect_stdout(StringIO()):
        path = Path(shutil.copy(OLDEST_FORMAT, Path(name, "dicehall.db")))
        backups, (_, rows) = BackupFolder(str(path)), _contents(path)
        async with Discord([]) as discord:
            bot = Bot(discord, Path(name))
            bot.spawn()
            await _just_after(backups.path.exists, 0.04)
            await bot.kill()
            format_, kept = _contents(path)
            assert kept == rows and format_ in (1, len(MIGRATIONS))
            assert format_ == 1 or backups.listed("before-upgrade")
            await _require_sound_backups(backups)
            async with bot:
                assert _contents(path) == (len(MIGRATIONS), rows)
        [backup] = backups.listed("before-upgrade")
        assert _contents(backup.path) == (1, rows) and not _drafts(backups)
        await database.check(str(path))
    return format_ == 1

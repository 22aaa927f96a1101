"""Whatever the host's clock says, the bot goes by Discord's."""

import sqlite3
import sys
import time
from contextlib import closing

import pytest

from benchmarks.crash import MANAGE_SERVER
from benchmarks.standin.process import Bot, until
from data.backups import DAY, BackupFolder
from tests.process.conftest import HERE, JEFF, Live

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The clock is set by a signal")

KEPT = ("moves", "season_ends", "champions", "puzzle_tries", "puzzle_streaks", "wallets", "realms")


def stored(live):
    with closing(sqlite3.connect(live.database)) as db:
        return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in KEPT}


async def housekeeping(live, skipping=700):
    """Discord's time moves on to the next round of it, whose last step is to mark a server."""
    with closing(sqlite3.connect(live.database)) as db:
        with db:
            db.execute("INSERT INTO realms VALUES (7, '{}', 0, NULL, 0)")
        live.discord.time_skipped += skipping
        await live.type("help")
        await until(lambda: db.execute("SELECT max(missing_since) FROM realms").fetchone()[0])
        with db:
            db.execute("DELETE FROM realms WHERE realm = 7")


@pytest.mark.parametrize(("days", "at_start"), [(40, True), (40, False), (-40, True), (3, False)])
async def test_a_wrong_clock_changes_nothing(discord, tmp_path, days, at_start):
    discord.time_skipped = DAY / 2 - time.time() % DAY  # Far from midnight, for the puzzle's sake.
    async with Bot(discord, tmp_path) as bot:
        live = Live(discord, bot, tmp_path)
        await live.type("admin settings", permissions=MANAGE_SERVER, season_length="week")
        await live.type("pig start")
        await live.type("pig stop")
        await live.type("craps daily")
        card = await live.type("pig daily")
        card = await (await discord.press(HERE, JEFF, card, "Roll")).answer()
        before = stored(live)
        await live.logged("Ready, in")
        if at_start:
            await bot.kill()
        bot.set_clock(days * DAY)
        if at_start:
            await bot.start()
            await until(lambda: bot.log.count("Ready, in") == 2)
        await housekeeping(live)
        assert stored(live) == before and "today's credits" in await live.type("craps daily")
        assert (await live.type("pig daily")).buttons == card.buttons
        [backup] = BackupFolder(str(live.database)).listed("daily")
        assert abs(backup.made_at - time.time() - discord.time_skipped) < DAY / 24
        bot.set_clock(0)
        await housekeeping(live, skipping=DAY)
        assert "Your streak is 2 days" in await live.type("craps daily")
    assert not bot.has_traceback and " ERROR " not in bot.log


async def test_a_difference_is_logged_once(live):
    live.bot.set_clock(3 * DAY + 1800)
    await live.logged("clock is 72 h 30 min ahead of Discord's")
    await live.logged("Ready, in")
    await housekeeping(live)
    assert live.bot.log.count("Discord's. Dicehall goes by") == 1

"""Runs a scene beside a bystander, who makes a move every 50 ms. It needs Linux."""

import asyncio
import gc
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.crash import NO_FLOOD_LIMIT
from benchmarks.history import ALL_SHOWN
from benchmarks.neighbours.games import REALM, Games
from benchmarks.neighbours.scenes import Scene, Stage
from benchmarks.players import PigByButton
from benchmarks.standin.payloads import Place
from benchmarks.standin.process import Bot
from benchmarks.standin.server import Discord
from data.store import open_store

BYSTANDER = Place(100, 1 << 22)


class Toll(NamedTuple):
    outcome: str
    seconds: float
    longest_wait_ms: float
    bot_mib: float
    helpers_mib: list[float]  # The workers, and multiprocessing's resource tracker.


async def measure(scene: Scene, size: int) -> Toll:
    with TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as folder:
        database = Path(folder, "dicehall.db")
        async with open_store(str(database)) as db:
            await scene.store(Games(db), size)
            await db.commit([ALL_SHOWN])
        async with (
            Discord([BYSTANDER, Place(101, REALM)]) as discord,
            Bot(discord, Path(folder), "dicehall", **NO_FLOOD_LIMIT) as bot,
        ):
            bystander, waits = PigByButton(discord, BYSTANDER, [11]), []
            for _ in range(5):
                await bystander.play()
            gc.disable()  # A pause in this process would be blamed on the bot.
            started = time.perf_counter()
            playing = asyncio.ensure_future(scene.play(Stage(discord, bot, database), size))
            while not playing.done():
                exchange = await bystander.play()
                waits.append(time.perf_counter() - exchange.sent_at)
                await asyncio.sleep(0.05)
            gc.enable()
            assert not bot.has_traceback and " ERROR " not in bot.log, bot.log
            helpers = sorted(
                (_peak_mib(child.pid) for child in bot.process.children()), reverse=True
            )
            seconds, own = time.perf_counter() - started, _peak_mib(bot.process.pid)
            return Toll(playing.result(), seconds, 1000 * max(waits), own, helpers)


def _peak_mib(pid: int) -> float:
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0

"""Each scene stores its games, does its worst to the running bot, and says what came of it."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.neighbours.games import FIRST, REALM, Games
from benchmarks.standin.exchange import Exchange
from benchmarks.standin.payloads import Place
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import Discord
from bot.text.durations import DAY
from data.backends.sqlite_copy import draft_of
from data.backups import BackupFolder
from data.database import Statement
from data.store import connect

PATIENCE = 900
SETTLING_SECONDS = 4  # For the bot to start, and the bystander's game to open.
LONGEST_REVIEWED = 50_000  # A target at which nine computers come near the limit on rolls.


class Stage(NamedTuple):
    discord: Discord
    bot: Bot
    database: Path

    async def type(self, number: int, line: str, **options: object) -> Exchange:
        exchange = await self.discord.type(Place(number, REALM), number, line, 0, **options)
        await exchange.answer(PATIENCE)
        return exchange

    async def crowd(self, people: int, line: str) -> list[Exchange]:
        return await asyncio.gather(*(self.type(FIRST + n, line) for n in range(people)))

    async def forget(self, number: int) -> None:
        question = (await self.type(number, "privacy forget")).messages[0]
        press = await self.discord.press(Place(number, REALM), number, question, "Forget me")
        assert "forgotten you" in await press.answer(PATIENCE)


class Scene(NamedTuple):
    title: str  # With a place for the size.
    size: int
    store: Callable[[Games, int], Awaitable[None]]
    play: Callable[[Stage, int], Awaitable[str]]


async def _nothing(*_: object) -> None:
    pass


async def _quiet(_: Stage, seconds: int) -> str:
    await asyncio.sleep(seconds)
    return "Done"


async def _deadlines(games: Games, count: int) -> None:
    await games.deadlines(range(FIRST, FIRST + count), SETTLING_SECONDS)


async def _all_told(stage: Stage, count: int) -> str:
    posts = stage.discord.posts
    await until(lambda: len(posts) >= count, PATIENCE)
    assert all("ran out of time" in posts[FIRST + number][0] for number in range(count))
    return f"All told, with {stage.discord.calls['over the limit']} requests over the limit,"


async def _thinkers(games: Games, count: int) -> None:
    await games.waiting_for_the_solver(range(FIRST, FIRST + count))
    await games.deadlines([FIRST - 1], SETTLING_SECONDS + 20)


async def _told_on_time(stage: Stage, _: int) -> str:
    async with connect(str(stage.database), read_only=True) as db:
        [(due_at,)] = await db.fetch("SELECT deadline FROM games WHERE channel_id = ?", FIRST - 1)
    await until(lambda: FIRST - 1 in stage.discord.posts, PATIENCE)
    return f"A deadline was told {time.time() - due_at:.1f} s late,"


async def _marathons(games: Games, people: int) -> None:
    await asyncio.gather(*(games.against_nine_computers(FIRST + n, 10**6) for n in range(people)))


async def _long_games(games: Games, people: int) -> None:
    channels = range(FIRST, FIRST + people)
    await asyncio.gather(*(games.against_nine_computers(n, LONGEST_REVIEWED) for n in channels))


async def _reviews(stage: Stage, people: int) -> str:
    await stage.type(FIRST - 1, "craps comeout")
    reviews = asyncio.create_task(stage.crowd(people, "pig review"))
    await asyncio.sleep(0.1)
    started = time.perf_counter()
    await stage.type(FIRST - 1, "craps table")
    picture = f"`/craps table` took {time.perf_counter() - started:.1f} s."
    refused = sum("too long" in review.messages[0] for review in await reviews)
    return f"{picture} {'Refused' if refused else 'Reviewed'}"


async def _one_log(games: Games, moves: int) -> None:
    await games.long_log(FIRST, moves)


async def _many_logs(games: Games, people: int) -> None:
    for number in range(FIRST, FIRST + people):
        await games.long_log(number, 50_000)


async def _old_log(games: Games, moves: int) -> None:
    await games.long_log(FIRST, moves)
    await games.db.commit([Statement("UPDATE logs SET ended_at = ended_at - ?", (31 * DAY,))])


async def _one_record(stage: Stage, _: int) -> str:
    assert "too large" in (await stage.type(FIRST, "fair")).messages[0]
    return "Refused"


async def _many_records(stage: Stage, people: int) -> str:
    sent = sum("Seed: " in each.messages[0] for each in await stage.crowd(people, "fair"))
    return f"{sent} sent" + (f" and {people - sent} asked to try later" if sent < people else "")


async def _one_export(stage: Stage, _: int) -> str:
    parts = (await stage.type(FIRST, "privacy export")).messages
    await until(lambda: "everything" in parts[-1] or "the last" in parts[-1], PATIENCE)
    return f"Sent as {len(parts)} file{'s' * (len(parts) > 1)}"


async def _many_exports(stage: Stage, people: int) -> str:
    exports = await stage.crowd(people, "privacy export")
    assert all("everything" in export.messages[0] for export in exports)
    return "All sent"


async def _forgetting(stage: Stage, _: int) -> str:
    await stage.forget(FIRST)
    return "Done"


async def _pruning(stage: Stage, _: int) -> str:
    async with connect(str(stage.database), read_only=True) as db:
        while await db.fetch("SELECT 1 FROM logs WHERE channel_id = ?", FIRST):
            await asyncio.sleep(0.5)
    return "Done, with the wait for the first housekeeping,"


async def _forgetting_in_a_backup(stage: Stage, _: int) -> str:
    await stage.type(FIRST - 1, "craps comeout")
    backup = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "db", "backup", stage.database.with_name("backup.db")),
        env={"DICEHALL_DATABASE": str(stage.database)},
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
    )
    draft = draft_of(stage.database.with_name("backup.db"))
    await until(lambda: draft.exists() and draft.stat().st_size)
    await stage.forget(FIRST - 1)
    assert backup.returncode is None and await backup.wait() == 0
    journal, name = Path(f"{stage.database}-wal"), f"P{FIRST - 1}".encode()
    while name in await asyncio.to_thread(journal.read_bytes):
        await asyncio.sleep(0.5)
    return "Backed up, and the name out of the journal,"


async def _daily_backup(stage: Stage, _: int) -> str:
    await until(lambda: "Backed up to" in stage.bot.log, PATIENCE)
    [backup] = BackupFolder(str(stage.database)).listed("daily")
    return (
        f"{backup.path.stat().st_size / 2**20:.0f} MiB, with the wait for the first housekeeping,"
    )


async def _killed_workers(stage: Stage, kills: int) -> str:
    for kill in range(kills + 1):
        await stage.type(FIRST + kill, "pig start", sides=7 + kill)
        assert "Rolling: " in (await stage.type(FIRST + kill, "pig hint")).messages[0]
        for child in stage.bot.process.children() if kill < kills else ():
            if "--multiprocessing-fork" in child.cmdline():
                child.kill()
    return "Every hint given"


async def _one_deadline(games: Games, _: int) -> None:
    await games.deadlines([FIRST - 1], SETTLING_SECONDS + 10)


async def _clock_set_back(stage: Stage, hours: int) -> str:
    stage.bot.set_clock(-3600 * hours)
    return await _told_on_time(stage, hours)


SCENES = (
    Scene("Nothing else, for {:,} s", 6, _nothing, _quiet),
    Scene("Deadlines due together: {:,}", 300, _deadlines, _all_told),
    Scene("Games waiting for the solver: {:,}", 260, _thinkers, _told_on_time),
    Scene("Reviews of nine computers to 1,000,000: {:,}", 1, _marathons, _reviews),
    Scene(f"The same to {LONGEST_REVIEWED:,}, near the limit: {{:,}}", 1, _long_games, _reviews),
    Scene("`/fair` on {:,} moves", 500_000, _one_log, _one_record),
    Scene("{:,} `/fair` at once, on 50,000 moves each", 20, _many_logs, _many_records),
    Scene("An export of {:,} moves", 500_000, _one_log, _one_export),
    Scene("{:,} exports at once, of 50,000 moves each", 20, _many_logs, _many_exports),
    Scene("Forgetting {:,} moves", 500_000, _one_log, _forgetting),
    Scene("Pruning {:,} moves", 500_000, _old_log, _pruning),
    Scene("The daily backup of {:,} moves", 500_000, _one_log, _daily_backup),
    Scene("Forgetting during a backup of {:,} moves", 500_000, _one_log, _forgetting_in_a_backup),
    Scene("Idle workers killed: {:,}", 1, _nothing, _killed_workers),
    Scene("Hours by which the clock is set back: {:,}", 1, _one_deadline, _clock_set_back),
)

"""`python -m benchmarks.crash [--kills 200] [--postgres]`: SIGKILL under load, then an audit."""

import argparse
import asyncio
import random
import re
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from benchmarks import crash_upkeep
from benchmarks.players import Channel, CrapsWithBets, PigByButton, PigByCommand, SimpleCraps
from benchmarks.standin.exchange import Exchange, Message
from benchmarks.standin.payloads import Place
from benchmarks.standin.postgres import Server
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import Discord
from bot.cli import database
from bot.engine.moves import Move
from bot.records import record, replay
from data import logs
from data.store import connect, is_url

MANAGE_SERVER, MANAGE_MESSAGES, MANAGE_EVENTS = 1 << 5, 1 << 13, 1 << 33
NO_FLOOD_LIMIT = {"DICEHALL_FLOOD_LIMIT": 100_000}
BET = r" bets \d+ on "
NOT_MADE = "did not count|nothing moved|was not made"
KINDS: list[type[Channel]] = [PigByCommand, PigByButton, SimpleCraps, CrapsWithBets]


class Audit(NamedTuple):
    answered: int
    stored_unanswered: int
    replayed: int


def is_accepted(answer: Message) -> bool:
    """A private board comes with a refusal."""
    return not answer.private or (not answer.buttons and bool(re.search(BET, answer.text)))


class Load:
    """Keeps every channel playing, whatever happens to the bot, and remembers what it was told."""

    def __init__(self, discord: Discord, places: list[Place]) -> None:
        self._discord = discord
        # The two tables of each four share their player, and so a wallet.
        self._channels: list[Channel] = [
            kind(discord, place, (10 + number // 4 * 2, 11 + number // 4 * 2))
            for number, (place, kind) in enumerate(zip(places, cycle(KINDS), strict=False))
        ]
        self._moves: list[Exchange] = []
        self._latest: dict[Place, Exchange] = {}
        self._moved: set[Place] = set()
        self._tasks: list[asyncio.Task[None]] = []
        self._playing = False

    async def begin(self) -> None:
        for place in {channel.place.guild_id: channel.place for channel in self._channels}.values():
            rich = await self._discord.type(
                place, 1, "admin settings", MANAGE_SERVER, starting_credits=100_000
            )
            await rich.answer()
        self._playing = True
        self._tasks = [asyncio.create_task(self._play(channel)) for channel in self._channels]

    async def _play(self, channel: Channel) -> None:
        while self._playing:
            exchange = self._latest[channel.place] = await channel.act()
            if channel.is_move:
                self._moves.append(exchange)
            answer = None
            with suppress(TimeoutError):
                answer = await exchange.answer(patience=3)
            if answer and is_accepted(answer):
                self._moved.add(channel.place)
            else:
                await asyncio.sleep(0.05)
            channel.see(answer)

    async def repeat_latest(self) -> None:
        """Discord may deliver anything twice, also to a process that has no memory of it."""
        for exchange in list(self._latest.values()):
            await self._discord.repeat(exchange)

    async def all_move_on(self, places: list[Place] | None = None) -> None:
        self._moved.clear()
        await until(lambda: self._moved >= {*(places or (c.place for c in self._channels))})

    async def end(self) -> None:
        """Ends every game, which reveals the seeds that the audit needs."""
        self._playing = False
        await asyncio.gather(*self._tasks)
        for channel in self._channels:
            line = "craps close" if isinstance(channel, SimpleCraps) else "pig stop"
            self._moves.append(await self._discord.type(channel.place, 1, line, MANAGE_MESSAGES))
            await self._moves[-1].answer()

    async def audit(self, location: str) -> Audit:
        await database.check(location)
        places = [channel.place for channel in self._channels]
        stored: dict[int, Move] = {}
        async with connect(location, read_only=True) as db:
            ours = "WHERE channel_id IN ({})".format(", ".join(str(p.channel_id) for p in places))
            ended = await db.fetch(f"SELECT id, channel_id FROM logs {ours}")
            for log_id, channel_id in ended:
                log = await logs.read_ended(db, log_id, channel_id, record.MAX_BYTES)
                assert log, f"Log {log_id} never ended."
                replay.verify(record.Record.of(log))
            sql = f"SELECT interaction_id, move FROM moves JOIN logs ON id = log_id {ours}"
            for interaction_id, text in await db.fetch(sql):
                move = msgspec.json.decode(text, type=Move)
                assert interaction_id or move.seat < 0, f"Nobody asked for {move}."
                assert interaction_id not in stored, f"{interaction_id} is there twice."
                if interaction_id:
                    stored[interaction_id] = move
        answered = 0
        for exchange in self._moves:
            answered += _compare(exchange, stored.get(exchange.id))
        assert stored.keys() <= {exchange.id for exchange in self._moves}
        return Audit(answered, len(stored) - answered, len(ended))


def _compare(exchange: Exchange, move: Move | None) -> bool:
    """Holds what the player was told to what is stored. True for an answered move."""
    told = [answer.text for answer in exchange.messages]
    if any(re.search(NOT_MADE, text) for text in told):
        assert not move, f"{exchange.id} counted after all: {told}"
    # A refusal can follow a public board, which tells of an earlier move whose answer was lost.
    if not (told and all(map(is_accepted, exchange.messages))):
        return False
    assert move, f"{exchange.id} was answered and is lost: {told}"
    if move.dice and (rolled := re.findall(r"rolled (\d+)", told[0])):
        assert int(rolled[-1]) == sum(move.dice), f"Stored {move}, but told {told}"
    return True


async def crash(folder: Path, location: str, kills: int) -> tuple[Audit, Counter[str]]:
    """With how many kills came while a backup, a restore or a migration was under way."""
    places = [Place(100 + number, 1 << 22) for number in range(16)]
    settings = {"DICEHALL_DATABASE": location, "DICEHALL_KEEP_DAYS": 3650, **NO_FLOOD_LIMIT}
    hit: Counter[str] = Counter()
    async with Discord(places) as discord, Bot(discord, folder, "dicehall", **settings) as bot:
        load = Load(discord, places)
        await load.begin()
        for kill in range(1, kills + 1):
            await load.all_move_on()
            await asyncio.sleep(random.uniform(0, 0.4))
            if kill % 5 == 3 and not is_url(location):
                hit["backup"] += await crash_upkeep.during_a_backup(discord, bot, Path(location))
                hit["restore"] += await crash_upkeep.during_a_restore(Path(location))
                hit["migration"] += await crash_upkeep.during_a_migration(folder)
            await bot.kill()
            if kill % 5 == 0:  # Once more while it is starting up.
                bot.spawn()
                await asyncio.sleep(random.uniform(0.2, 0.9))
                await bot.kill()
            await bot.start()
            await load.repeat_latest()
            if kill % 20 == 0:
                print(f"{kill} of {kills} kills", flush=True)
        await load.all_move_on()
        await load.end()
        assert not bot.has_traceback, bot.log
    return await load.audit(location), hit


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill Dicehall under load, then audit it.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="dicehall-crash-")))
        location = stack.enter_context(Server()).url if options.postgres else folder / "dicehall.db"
        audit, hit = asyncio.run(crash(folder, str(location), options.kills))
    print(
        f"After {options.kills} kills, all {audit.answered} answered moves are there, once each. "
        f"{audit.stored_unanswered} more were stored just before a kill cut off their answer. "
        f"All {audit.replayed} games and hands replay from their seeds."
    )
    for work, count in hit.items():
        print(f"{count} kills came while a {work} was under way.")


if __name__ == "__main__":
    main()

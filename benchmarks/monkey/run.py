"""Keeps the crowd busy, kills the bot now and then, and collects whatever goes wrong."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random

import msgspec

from benchmarks.crash import NO_FLOOD_LIMIT
from benchmarks.monkey.commands import commands_in
from benchmarks.monkey.room import Room
from benchmarks.standin import limits
from benchmarks.standin.exchange import Exchange
from benchmarks.standin.payloads import DM, GROUP_DM, Json, Place
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import ANSWER_SECONDS, Discord
from bot.cli import database
from bot.engine.request import NOT_STORED
from bot.records import replay
from bot.records.record import MAX_BYTES, BadRecord, Record
from bot.text.catalogues import all_languages
from cogs.common.base import router
from cogs.common.base.cog import UNKNOWN_BUTTON
from cogs.common.interactions.reply import PLAIN_FALLBACK
from data import logs
from data.database import StorageError, to_json
from data.store import connect

AT_ONCE = 12
PATIENCE_SECONDS = 300  # After a defer. A hint may wait for every slow solve in the queue.
APOLOGIES = (
    router.APOLOGY,
    router.UNKNOWN_COMMAND,
    router.UNREADABLE,
    PLAIN_FALLBACK,
    NOT_STORED,
    UNKNOWN_BUTTON,
)
APOLOGY = re.compile(
    "|".join(re.escape(each.render(language)) for each in APOLOGIES for language in all_languages())
)
LOCALES = ("en-US", "de", "en-GB", "es-419", "fr", "ja", "pt-BR", "ru", "es-ES")
# In a flood, these are only acknowledged.
SHARES_AN_EDIT = re.compile("party:(choose|join)|tournament:(join|check|leave)|contest:ready")
SERVED = [Place(100 + number, 1 + number % 4 << 22) for number in range(12)]
USER_INSTALLS = [Place(201, 9 << 22), Place(202, kind=GROUP_DM)]
# Discord's time jumps ahead, by too little for the bot to take it for a machine's sleep.
INTERACTIONS_PER_SKIP, SKIP_SECONDS = 40, (5, 25)
COMPANY = (2, 3, 4, 6, 14)  # How many regulars a channel has.


@dataclass
class Result:
    interactions: int = 0
    cut_off: int = 0
    commands: set[str] = field(default_factory=set)
    synced: int = 0
    presses: set[str] = field(default_factory=set)
    moves: int = 0
    deadlines: int = 0
    replayed: int = 0
    files: int = 0
    faults: list[str] = field(default_factory=list)

    def inspect(self, body: Json) -> None:
        words = to_json({key: value for key, value in body.items() if key != "files"})
        for breach in [*limits.breaches(body), *APOLOGY.findall(words)]:
            self.faults.append(f"{breach}: {words[:1000]}")
        for name, content in body.get("files", {}).items():
            if re.fullmatch(r"\w+-[0-9a-f]+\.json", name):
                self.files += 1
                self.verify(msgspec.json.decode(content, type=Record))

    def verify(self, record: Record) -> None:
        try:
            replay.verify(record)
        except BadRecord as error:
            self.faults.append(f"The record {record.seed_hash} does not verify: {error}")


class Crowd:
    def __init__(self, discord: Discord, result: Result, interactions: int) -> None:
        self._discord = discord
        self._result = result
        self._interactions = interactions
        self._kills = 0
        self._is_up = asyncio.Event()
        self._is_up.set()
        synced = list(commands_in(discord.commands))
        result.synced = len(synced)
        discord.locales = dict(zip(range(100), cycle(LOCALES)))
        # Neighbouring channels share people, and so their wallets.
        self._rooms = [Room(discord, Place(203, kind=DM), [11], synced)] + [
            Room(discord, place, range(10 + 2 * n, 10 + 2 * n + COMPANY[n % len(COMPANY)]), synced)
            for n, place in enumerate(SERVED + USER_INSTALLS)
        ]

    async def keep_playing(self, random: Random) -> None:
        result = self._result
        while await self._is_up.wait() and result.interactions < self._interactions:
            result.interactions += 1
            if result.interactions % INTERACTIONS_PER_SKIP == 0:
                self._discord.time_skipped += random.uniform(*SKIP_SECONDS)
            room, kills = random.choice(self._rooms), self._kills
            name, exchange = await room.act(random)
            (result.commands if name.startswith("/") else result.presses).add(name)
            while not self._is_answered(exchange):
                patience = PATIENCE_SECONDS if exchange.seconds else ANSWER_SECONDS
                if self._kills != kills:
                    result.cut_off += 1
                    break
                if time.perf_counter() - exchange.sent_at > patience:
                    result.faults.append(f"No answer to {str(exchange.payload['data'])[:500]}")
                    break
                await asyncio.sleep(0.005)
            room.note(exchange)

    async def keep_killing(self, bot: Bot, kills: int) -> None:
        for kill in range(1, kills + 1):
            while self._result.interactions < self._interactions * kill // (kills + 1):
                await asyncio.sleep(0.01)
            self._is_up.clear()
            self._kills += 1
            await bot.kill()
            await bot.start()
            self._is_up.set()
            if kill % 10 == 0:
                print(f"{kill} of {kills} kills, {len(self._result.faults)} faults", flush=True)

    def _is_answered(self, exchange: Exchange) -> bool:
        """A message that was deleted as it was being pressed has nowhere to show its answer."""
        pressed = exchange.payload.get("message")
        is_gone = pressed and not self._discord.history.has(pressed)
        may_be_silent = is_gone or SHARES_AN_EDIT.match(
            exchange.payload["data"].get("custom_id", "")
        )
        return bool(exchange.messages or exchange.prompt or (exchange.seconds and may_be_silent))


async def run(folder: Path, location: str, interactions: int, kills: int, seed: int) -> Result:
    """The seed fixes each player's stream of choices. The dice and the timing still vary."""
    result, settings = Result(), {"DICEHALL_DATABASE": location, **NO_FLOOD_LIMIT}
    async with Discord(SERVED) as discord, Bot(discord, folder, "dicehall", **settings) as bot:
        discord.inspect = result.inspect
        await until(lambda: discord.commands)
        crowd = Crowd(discord, result, interactions)
        players = [crowd.keep_playing(Random(f"{seed}:{number}")) for number in range(AT_ONCE)]
        await asyncio.gather(crowd.keep_killing(bot, kills), *players)
    result.faults += re.findall(r"^.* ERROR .*(?:\n\D.*)*", bot.log, re.MULTILINE)
    if bot.has_traceback:
        result.faults.append(bot.log[bot.log.index("Traceback") :][:3000])
    if over := discord.calls["over the limit"]:
        result.faults.append(f"{over} requests were over the global rate limit.")
    await _audit(location, result)
    return result


async def _audit(location: str, result: Result) -> None:
    try:
        await database.check(location)
    except StorageError as error:
        result.faults.append(str(error))
    async with connect(location, read_only=True) as db:
        [(result.moves,)] = await db.fetch("SELECT count(*) FROM moves")
        timeouts = "SELECT count(*) FROM moves WHERE move LIKE ?"
        [(result.deadlines,)] = await db.fetch(timeouts, '%"timeout"%')
        for key in await db.fetch("SELECT id, channel_id FROM logs WHERE ended_at IS NOT NULL"):
            log = await logs.read_ended(db, key[0], key[1], 10 * MAX_BYTES)
            assert log
            result.replayed += 1
            result.verify(Record.of(log))

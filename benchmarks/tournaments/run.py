"""Plays a tournament to its end, beside a bystander who makes a move every 50 ms."""

import asyncio
import gc
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.crash import NO_FLOOD_LIMIT
from benchmarks.neighbours.measure import BYSTANDER
from benchmarks.players import PigByButton
from benchmarks.standin import limits
from benchmarks.standin.exchange import Exchange
from benchmarks.standin.payloads import THREAD_NOTICE
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import Discord, Fault
from benchmarks.tournaments.players import HALL, Players
from bot.app.publish import emoji_images
from bot.cli import database
from bot.engine.view import decode_state
from bot.games.catalog import GAMES
from bot.games.knockout import Knockout
from bot.games.pig import PIG
from bot.records import replay
from bot.records.record import MAX_BYTES, Record
from data import logs
from data.database import Database
from data.store import connect

PATIENCE_SECONDS, SETTLING_SECONDS = 900, 120
ERROR_SECONDS = 0.5  # Between two of Discord's.
ROUTES = ("POST /channels/*", "PATCH /channels/*", "DELETE /channels/*", "PATCH /webhooks/*")


@dataclass
class Result:
    kills: int = 0
    errors: int = 0
    answered: int = 0
    longest_wait_ms: float = 0
    seconds: float = 0
    faults: list[str] = field(default_factory=list)

    def require(self, holds: object, fault: str) -> None:
        self.faults += [] if holds else [fault]


async def run(
    folder: Path, location: str, kind: type[Players], kills: int, **options: int
) -> Result:
    result, settings = Result(), {"DICEHALL_DATABASE": location, **NO_FLOOD_LIMIT}
    async with (
        Discord([BYSTANDER, HALL]) as discord,
        Bot(discord, folder, "dicehall", **settings) as bot,
    ):
        discord.inspect = lambda body: result.faults.extend(limits.breaches(body))
        discord.history.kept = 10**6  # Or private answers would push the card out.
        await until(lambda: len(discord.emojis) == len(emoji_images()))
        players = kind(discord, Random(1), **options)
        gc.disable()  # A pause in this process would be blamed on the bot.
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await _play(discord, bot, players, kills, result)
        finally:
            gc.enable()
        result.errors += players.lost_answers
        await until(lambda: not _has_notices(players), SETTLING_SECONDS, every=0.2)
        told = [post for post in players.posts if " the tournament!" in post]
        result.require(len(told) == 2, f"{len(told)} messages name the champion.")
        result.require(not (over := discord.calls["over the limit"]), f"{over} over the limit.")
        result.require(not bot.has_traceback and " ERROR " not in bot.log, bot.log[-3000:])
    await database.check(location)
    async with connect(location, read_only=True) as db:
        await _audit(db, players, result)
    return result


async def _play(discord: Discord, bot: Bot, players: Players, kills: int, result: Result) -> None:
    random, started = Random(2), time.perf_counter()
    watching = asyncio.create_task(_stand_by(discord, result))
    await players.gather()
    while sum(" the tournament!" in post for post in players.posts) < 2:
        await players.act()
        await asyncio.sleep(0.02)
        if (time.perf_counter() - started) / ERROR_SECONDS > len(faults := _errors_in(discord)):
            status, takes_effect = random.choice((500, 502, 503, 429)), random.random() < 0.5
            takes_effect &= status != 429
            discord.faults.append(Fault(random.choice(ROUTES), status, takes_effect=takes_effect))
            result.errors = sum(not fault.times for fault in faults)
        if result.kills < kills and players.progress >= result.kills / kills:
            await asyncio.sleep(random.uniform(0, 0.02))
            watching.cancel()
            await bot.kill()
            await bot.start()
            result.kills += 1
            players.stop_waiting()
            watching = asyncio.create_task(_stand_by(discord, result))
    watching.cancel()
    result.seconds = time.perf_counter() - started
    discord.faults.clear()


def _errors_in(discord: Discord) -> list[Fault]:
    return [fault for fault in discord.faults if fault.route in ROUTES]


async def _stand_by(discord: Discord, result: Result) -> None:
    bystander = PigByButton(discord, BYSTANDER, [11])
    while True:
        exchange: Exchange = await bystander.play()
        result.longest_wait_ms = max(result.longest_wait_ms, 1000 * (exchange.seconds or 0))
        await asyncio.sleep(0.05)


def _has_notices(players: Players) -> bool:
    return any(post.payload["type"] == THREAD_NOTICE for post in players.posts)


async def _pairs(db: Database, sql: str, parameter: object) -> dict[Any, int]:
    return {row[0]: row[1] for row in await db.fetch(sql, parameter)}


async def _audit(db: Database, players: Players, result: Result) -> None:
    stored = Counter(id_ for (id_,) in await db.fetch("SELECT interaction_id FROM moves"))
    for move in players.moves:
        if move.messages and not move.deferred:
            is_accepted = all(map(players.is_accepted, move.messages))
            result.answered += is_accepted
            result.require(
                stored[move.id] == is_accepted, f"Stored wrongly: {move.messages[0].text}"
            )
    ended = "SELECT id, channel_id FROM logs WHERE realm = ? AND ended_at IS NOT NULL"
    for log_id, channel_id in await db.fetch(ended, HALL.guild_id):
        log = await logs.read_ended(db, log_id, channel_id, MAX_BYTES)
        assert log
        replay.verify(Record.of(log))
    own = "FROM games WHERE realm = ? AND owner_id IS NULL"
    [(game, state, log_id)] = await db.fetch(f"SELECT game, state, log_id {own}", HALL.guild_id)
    final = decode_state(GAMES[game], state)
    titles = tuple(seat for (seat,) in await db.fetch("SELECT seat FROM titles ORDER BY seat"))
    result.require(titles and titles == tuple(sorted(final.champions)), f"Titles: {titles}")
    result.require(not await db.fetch("SELECT 1 FROM wallets"), "Someone has a wallet.")
    wins = "SELECT user_id, won FROM standings WHERE realm = ? AND channel_id = 0 AND won > 0"
    counted = await _pairs(db, wins, HALL.guild_id)
    if isinstance(final, Knockout):
        await _audit_matches(db, final, log_id, counted, result)
    else:
        result.require(not counted, "A contest is in the standings.")


async def _audit_matches(
    db: Database, final: Knockout, log_id: int, counted: dict[int, int], result: Result
) -> None:
    """The bracket, the matches and the standings must all name the same winners."""
    seats = "SELECT seat, user_id FROM seats WHERE log_id = ?"
    users = await _pairs(db, seats, log_id)
    by_play = {n: users[v.winner] for n, v in final.verdicts.items() if v.score}
    winners = {}
    matches = "SELECT pairing, state, log_id FROM games WHERE owner_id = ?"
    for pairing, state, its_log in await db.fetch(matches, log_id):
        theirs = await _pairs(db, seats, its_log)
        winners[pairing] = theirs.get(decode_state(PIG, state).champion)
    result.require(len(by_play) == len(final.entrants) - 1, f"{len(by_play)} were won by play.")
    result.require(winners == by_play, "The bracket and its matches differ.")
    result.require(counted == Counter(by_play.values()), "The bracket and the standings differ.")

"""A database with a long past: one real game, or one real move, stored many times over."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from bot.engine import Engine
from bot.engine.clock import Clock
from bot.engine.request import Request
from bot.games.catalog import GAMES
from bot.games.contract import Finisher, Result
from bot.games.pig import PIG, actions
from bot.places import Places
from data import past_games, schema
from data.database import ROWS_AT_ONCE, Database, Row, Session, Statement, to_json
from data.games import Address, Person
from data.past_games import PastRow, Rows
from data.places import BoardRow
from data.store import open_store

GAMES_EACH = 10
FIRST_ID = 10**6
REGULAR, RIVAL, MET_LONG_AGO = 1, 2, FIRST_ID // GAMES_EACH
SLOW_CHANNELS = 500
ALL_SHOWN = Statement(  # Or a bot that started on these games would post every board.
    "UPDATE places SET shown_version = (SELECT version FROM games WHERE id = game_id)"
)


async def _template(db: Database, realm: int) -> dict[str, tuple[list[str], list[Row]]]:
    places = Places(Engine(db, Clock(time.time), GAMES.values()))
    # On two sides to 18, nine rolls of 2 win. One game in 512 is that lucky.
    channel_id, won = 0, False
    while not won:
        channel_id += 1
        request = Request(Address(channel_id, PIG.name, realm), Person(1, "Player"))
        outcome = await places.play(PIG, request, actions.Start(18, 2))
        while True:
            outcome = await places.play(PIG, request, actions.Roll())
            if not outcome.after.state.turn_total:
                break
        won = outcome.after.state.ending == "won"
    log_id = outcome.after.row.log_id
    async with db.session(write=True) as session:
        await schema.run(session, ALL_SHOWN)
        columns, template = await session.columns(), {}
        for table in ("games", "places", "logs", "seats", "moves", "results"):
            key = {"logs": "id", "places": "game_id"}.get(table, "log_id")
            rows = await session.fetch(f"SELECT * FROM {table} WHERE {key} = ?", log_id)
            template[table] = (columns[table], list(rows))
        for table in (*template, "seeds", "standings", "members"):
            await session.fetch(f"DELETE FROM {table}")
    return template


async def build(path: Path, realm: int, games: int) -> None:
    """Each game has a channel of its own, and each player has won ten."""
    async with open_store(str(path)) as db:
        template = await _template(db, realm)
        async with db.session(write=True) as session:
            for table, (columns, rows) in template.items():
                copies = []
                for game in range(FIRST_ID, FIRST_ID + games):
                    for number, row in enumerate(rows):
                        fresh = dict.fromkeys(("id", "game_id", "log_id", "channel_id"), game)
                        fresh |= {
                            "user_id": game // GAMES_EACH,
                            "interaction_id": game * 10 + number,
                        }
                        copies.append([fresh.get(c, v) for c, v in zip(columns, row, strict=True)])
                await session.insert(table, copies)
            for sql in (
                "INSERT INTO members SELECT DISTINCT user_id, realm, 'P' || user_id, NULL"
                " FROM results",
                "INSERT INTO standings SELECT user_id, realm, season, channel_id, game, played,"
                " won, contested, net, 0, 0 FROM results",
                "INSERT INTO standings SELECT user_id, realm, season, 0, game, sum(played),"
                " sum(won), 0, 0, 0, 0 FROM results GROUP BY user_id, realm, season, game",
            ):
                await session.fetch(sql)
            await _give_the_regular_a_past(session, realm, games)


async def _give_the_regular_a_past(session: Session, realm: int, games: int) -> None:
    """The worst case: one person has played in every game, and is rated below all the others.

    Every other game was against their rival, and fifty count as large parties.
    """
    result = Result((Finisher(0, 103), Finisher(1, 66)), 100, (0,), ((0, 1),))
    rows: Rows = defaultdict(list)
    for game in range(FIRST_ID, FIRST_ID + games):
        past = PastRow(game, game, realm, PIG.name, game, to_json(result))
        users = {0: RIVAL if game % 2 else game // GAMES_EACH, 1: REGULAR}
        for table, more in past_games.rows_for(past, users).items():
            rows[table] += more
    for table, more in rows.items():
        await session.insert(table, more)
    for sql in (
        "UPDATE past_seats SET season = 1, rated_at = ended_at, given_away = 0.04,"
        " rating_before = 900 + log_id % 97, rating_after = 900 + (log_id + 1) % 97",
        f"UPDATE past_seats SET in_a_crowd = 1 WHERE log_id - {FIRST_ID} BETWEEN 100 AND 200"
        " AND log_id % 2 = 0",
        "INSERT INTO rivalries SELECT user_id, realm, opponent_id, '',"
        f" sum(user_id <> {REGULAR}), sum(user_id = {REGULAR}), 0 FROM meetings GROUP BY 1, 2, 3",
        "INSERT INTO skills SELECT user_id, realm, 1, count(*), 25, 8,"
        f" 900 + (user_id <> {REGULAR}) * 200, 0, 0, 0, 0 FROM past_seats GROUP BY 1, 2",
    ):
        await session.fetch(sql)


async def build_slow_matches(path: Path, realms: Sequence[int], matches: int) -> None:
    """Each awaits someone who has had their ping."""
    async with open_store(str(path)) as db:
        places = Places(Engine(db, Clock(time.time), GAMES.values()))

        async def fill(channel_id: int, realm: int, numbers: range) -> None:
            for number in numbers:
                one, other = (Person(FIRST_ID + 2 * number + seat, "Player") for seat in (0, 1))
                request = Request(Address(channel_id, PIG.name, realm), one, guest=other)
                shown = BoardRow(message_id=FIRST_ID + number, pinged=1, ping_turn=1)
                await places.play(PIG, request, actions.StartMatch(pace="slow"), shown)

        await asyncio.gather(
            *(
                fill(FIRST_ID + at, realm, range(at, matches, SLOW_CHANNELS))
                for at, realm in zip(range(SLOW_CHANNELS), cycle(realms))
            )
        )
        await db.commit([ALL_SHOWN])


async def lengthen(db: Database, user_id: int, moves: int) -> None:
    """Repeats this person's last move in their last log, which then no longer replays."""
    [(log_id, seat, last, move)] = await db.fetch(
        "SELECT log_id, seat, number, move FROM seats JOIN moves USING (log_id, seat)"
        " WHERE user_id = ? ORDER BY log_id DESC, number DESC LIMIT 1",
        user_id,
    )
    async with db.session(write=True) as session:
        for start in range(1, moves + 1, ROWS_AT_ONCE):
            numbers = range(start, min(start + ROWS_AT_ONCE, moves + 1))
            ids = [(user_id % 2**18 << 44) + (n << 20) + random.getrandbits(20) for n in numbers]
            rows = [
                (log_id, last + n, id_, seat, move, None)
                for n, id_ in zip(numbers, ids, strict=True)
            ]
            await session.insert("moves", rows)

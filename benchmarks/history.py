"""A database with a long past: one real game, or one real move, stored many times over."""

import random
import time
from pathlib import Path

from bot.engine import Engine
from bot.engine.clock import Clock
from bot.engine.request import Request
from bot.games.catalog import GAMES
from bot.games.pig import PIG, actions
from bot.places import Places
from data import schema
from data.database import ROWS_AT_ONCE, Database, Row, Statement
from data.games import Address, Person
from data.store import open_store

GAMES_EACH = 10
FIRST_ID = 10**6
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
                " won, contested, net FROM results",
                "INSERT INTO standings SELECT user_id, realm, season, 0, game, sum(played),"
                " sum(won), 0, 0 FROM results GROUP BY user_id, realm, season, game",
            ):
                await session.fetch(sql)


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

"""A game that is under way at an upgrade has moves under two editions of its rules."""

import pytest

from bot.engine import dice
from bot.games.craps import CRAPS
from bot.games.craps import actions as craps
from bot.games.party import PARTY
from bot.games.party import actions as party
from bot.games.pig import PIG
from bot.games.pig import actions as pig
from bot.records import replay
from data.store import open_store
from tests.support.engine import Bench

PIG_MOVES = (
    [(1, pig.Start()), (2, pig.Join()), (3, pig.Join()), (1, pig.Roll())],
    [(1, pig.Kick()), (2, pig.Leave()), (3, pig.Leave())],
)
PARTY_MOVES = (
    [(1, party.Open(100)), (2, party.Join()), (3, party.Join()), (1, party.Start())],
    [(1, party.Kick()), (2, party.Leave()), (3, party.Leave())],
)
CRAPS_MOVES = (
    [(1, craps.PlaceBet("field", 2))],
    [(1, craps.PlaceBet("field", 3)), (1, craps.ComeOut()), (1, craps.Leave())],
)


@pytest.mark.parametrize(
    ("game", "old", "moves"),
    [(PIG, 5, PIG_MOVES), (PARTY, 4, PARTY_MOVES), (CRAPS, 3, CRAPS_MOVES)],
)
async def test_its_record_verifies(sqlite_path, monkeypatch, game, old, moves):
    monkeypatch.setattr(dice, "new_seed", bytes(range(32)).hex)
    editions = (old, game.edition)
    async with open_store(sqlite_path) as db:
        for edition, played in zip(editions, moves, strict=True):
            monkeypatch.setattr(game, "edition", edition)
            bench = Bench(db)
            for user, action in played:
                await bench.play(game, user, action)
        record = (await bench.records())[-1]
    assert {move.context.edition for move in record.moves} == {*editions}
    replay.verify(record)

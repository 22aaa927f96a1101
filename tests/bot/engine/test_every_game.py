"""Random play, through the engine and the database, against what must hold for any game."""

import asyncio
import random
from collections import Counter
from itertools import count
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from bot.cli import database
from bot.coach import computer
from bot.community import bank
from bot.engine.view import Moment
from bot.games.catalog import GAMES
from bot.games.contract import MoveContext
from bot.games.craps import CRAPS
from bot.games.craps.actions import Press
from bot.games.craps.bets import BETS
from bot.games.craps.calls import CALLS
from bot.games.craps.events import Settled
from bot.games.knockout import Draw, Report
from bot.games.knockout.bracket import Verdict
from bot.games.pig.actions import Pair, StartMatch
from bot.games.tournament.state import Terms
from bot.records import record, replay
from data.changes import Change
from data.games import Person
from data.store import is_url
from tests.support.engine import REALM, Bench

FIELDS = {
    "target": [-1, 1, 12, 40],
    "sides": [0, 2, 6, 20],
    "opponent": [None, None, "easy"],
    "variant": ["classic", "classic", "two-dice", "big"],
    "pace": ["live", "live", "slow"],
    "level": ["easy", "steady"],
    "reason": ["moderator"],
    "name": [*BETS, *["pass", "come", "don't come"] * 10],
    "call": [*CALLS],
    "total": [0, 3, 6, 17, 22, 500],
    "only_lay": [False, False, True],
    "odds": [None, True, True, False],
    "repeat": [None, True, True, False],
    "amount": [None, -1, 0, 1, 1, 2, 500],
    "number": [None, None, 6],
    "on": [True, False],
    "games": [1, 3, 3, 4],
    "computer": [0, -2, -3],
    "forfeit": [True, False],
    "choice": ["roll", "roll", "hold"],
    "after": [None, None, None, 1],
    "terms": [Terms(rolls=10), Terms(rolls=10), Terms(target=0, rolls=5)],
    "seeds": [(0, 1), (1, 0), (0, 1, 2), (0, 1, 2, 3)],
    "pairing": [1, 1, 2, 3],
    "verdict": [Verdict(0, (9, 1), True), Verdict(1, (9, 1), True), Verdict(None)],
    "out": [{}, {0: "beaten"}, {1: "beaten"}],
}
WEIGHTS = {"Roll": 30, "ComeOut": 10, "PlaceBet": 10, "Hold": 8, "Join": 4, "Start": 3}
WEIGHTS |= {"Choose": 8, "Open": 3}
WEIGHTS |= {"PlaceCall": 3, "Press": 3, "Repeat": 2, "SetOrders": 2}
WEIGHTS |= {"Close": 0.2, "Timeout": 0, "ComputerTurn": 0}  # The last two are the engine's.


IN_TOURNAMENTS = WEIGHTS | {"Open": 8, "Join": 10, "Start": 8, "Ready": 15, "Draw": 3, "Report": 3}
IN_TOURNAMENTS |= {"Roll": 1, "ComeOut": 1, "Leave": 0.3, "Disqualify": 0.1, "Cancel": 0.3}


def random_action(rng, game):
    kinds, weights = get_args(game.action_type), IN_TOURNAMENTS if game.is_tournament else WEIGHTS
    [kind] = rng.choices(kinds, [weights.get(kind.__name__, 1) for kind in kinds])
    if kind is Press:
        return Press(rng.choice([None, None, "odds", "inside", "pass", "field", "place 6"]))
    return kind(*(rng.choice(FIELDS[field]) for field in kind.__struct_fields__))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_random_play(game, db, location, dice):
    rng, bench = random.Random(4), Bench(db)
    bench.engine.computers["pig"] = lambda state: computer.plan(state, None)
    moves, turns = 0, 1000 if is_url(location) else 2500  # The rules are the same on both.
    turns //= 3 if game.is_tournament else 1  # Which have few states, beyond Craps's own.
    for turn in range(turns):
        bench.now += rng.choice([1] * 40 + [20] * 20 + [100, 100, 2000])
        views = await bench.places.views(1, fresh=True)
        matches = [view for view in views if view.is_running and game.is_match(view.state)]
        open_game = await bench.places.view(game, bench.request(game, 1).address)
        before = matches[0] if matches and turn % 4 else open_game
        awaited = [
            person.id
            for seat, person in sorted(before.roster.items())
            if game.awaits_roll(before.state, seat, MoveContext())
        ]
        user = rng.choice([rng.randint(1, 3) + turn // 60 * (not game.is_tournament), *awaited])
        drawn_for = Moment(before.row.log_id) if before in matches else None
        action, request = random_action(rng, game), bench.request(game, user, 1, drawn_for)
        if isinstance(action, StartMatch | Pair):
            request = replace(request, guest=Person(user + 1, f"P{user + 1}"), drawn_for=None)
        if isinstance(action, Draw | Report):
            request = replace(request, person=None)
        outcome = await bench.submit(game, request, action)
        current = outcome.after
        moves += not outcome.refusal
        assert not current.row.id or current == await bench.engine.view(current.row.id, fresh=True)
        assert outcome.caught_up or not outcome.refusal or current == before or request.guest
        assert {*game.seats(current.state)} <= current.roster.keys()
        assert current.is_running != game.is_over(current.state) and current.is_running == bool(
            current.seed_hash
        )
        assert not game.is_over(current.state) or not game.stakes(current.state)
        for move in outcome.played:
            encoded = msgspec.json.encode(move.events)
            assert msgspec.json.decode(encoded, type=list[game.event_type]) == move.events
    records = await bench.ended_logs()
    for ended in records:
        replay.verify(msgspec.json.decode(record.Record.file_of(ended), type=record.Record))
    assert moves > turns * (0.05 if game.is_tournament else 0.12) and len(records) > turns / 250
    await database.check(location)


async def test_credits_are_conserved_with_two_players_in_two_channels_at_once(db, location, dice):
    """One player's roll spends the other's credits, through their standing orders."""
    rng, bench, seen = random.Random(5), Bench(db), Counter()
    given, won = Counter({1: 1000, 2: 1000}), Counter()
    settings = await bench.engine.settings.of(REALM)
    kinds = ("Placed", "PlacedCall", "Press", "Repeat", "PlacedByOrder", "OrdersStopped")
    # Which of two moves comes first differs from run to run, and so does all that follows.
    for turn in count():
        if turn >= 700 and min(seen[kind] for kind in kinds) > 3 and given.total() > 2000:
            break
        assert turn < 7000, seen
        bench.now += 100
        moves = [(rng.choice([1, 2]), random_action(rng, CRAPS), channel) for channel in (1, 2)]
        outcomes = await asyncio.gather(*(bench.play(CRAPS, *move) for move in moves))
        for (_, action, _), outcome in zip(moves, outcomes, strict=True):
            seen[type(action).__name__] += not outcome.refusal
            for move in outcome.played:
                seen.update(type(event).__name__ for event in move.events)
                for event in move.events:
                    if isinstance(event, Settled):
                        won[move.roster[event.wager.seat].id] += event.net
        tables = [await bench.stored(CRAPS, channel) for channel in (1, 2)]
        for user in (1, 2):
            if not (wallet := await bank.wallet_of(db, REALM, user)):
                continue
            assert wallet.in_play == sum(
                table.state.stakes[table.seat_of(user)] for table in tables
            )
            assert wallet.free == given[user] + won[user] - wallet.in_play >= 0
            if wallet.free < 100 and turn % 3 == 0:
                gift = Change(REALM, bench.now, "credits", user, interaction_id=-2 * turn - user)
                await bank.adjust(
                    db, gift, [Person(user, "P")], settings, lambda w: w._replace(free=w.free + 900)
                )
                given[user] += 900
    await database.check(location)

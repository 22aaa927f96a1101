import random

import pytest

from bot.coach import computer
from bot.coach.odds import needs
from bot.coach.review import review
from bot.games.pig import PIG, actions
from bot.pictures import jobs
from bot.records.record import Record
from bot.text.messages import ENGLISH
from data.store import open_store
from tests.support.engine import Bench
from tests.support.odds import close, odds_for

OPENER_WINS = {"classic": 0.530592725274, "two-dice": 0.519558893861, "big": 0.535963070534}


def odds_of(game):
    return odds_for(game.target, game.sides, game.variant)


@pytest.fixture
async def bench(sqlite_path, dice):
    async with open_store(sqlite_path) as db:
        bench = Bench(db)
        bench.engine.computers["pig"] = lambda game: computer.plan(game, odds_of)
        yield bench


async def played(bench, people, holds, upsets=None, **terms):
    outcome = await bench.play(PIG, 1, actions.Start(**terms))
    for user in range(2, people + 1):
        outcome = await bench.play(PIG, user, actions.Join())
    while not (game := outcome.after.state).ending:
        user = outcome.after.roster[game.current.seat].id
        action = actions.Hold() if game.turn_total and holds(game) else actions.Roll()
        if upsets:
            user, action = upsets(user, action)
        outcome = await bench.play(PIG, user, action)
    return review((await bench.ended_logs())[-1], odds_of(game))


def at_twenty(game):
    return game.turn_total >= 20


def when_best(game):
    return odds_of(game).turn(*needs(game)).choice(game.turn_total).best == "hold"


@pytest.mark.parametrize("variant", OPENER_WINS)
@pytest.mark.parametrize(("people", "opponent"), [(2, None), (1, "steady")])
async def test_start_luck_and_decisions_account_for_a_duel(bench, variant, people, opponent):
    rng = random.Random(people)
    result = await played(
        bench, people, lambda _: rng.random() < 0.3, opponent=opponent, variant=variant
    )
    winner, loser = result.accounts.values()
    assert not result.estimate and result.accounts[0].start == close(OPENER_WINS[variant])
    for own, other, won in ((winner, loser, 1), (loser, winner, 0)):
        luck, skill, gifts = (own.causes[cause] for cause in ("luck", "skill", "opponents"))
        assert own.start + luck + skill + gifts == pytest.approx(won, abs=1e-12)
        assert gifts == close(-other.causes["skill"]) and skill <= 0
    assert result.accounts[0].best < result.accounts[0].decisions


@pytest.mark.parametrize("seed", range(8))
async def test_whoever_comes_and_goes_the_chances_add_up_and_skill_is_never_a_gift(bench, seed):
    rng = random.Random(seed)

    def upsets(user, action):
        if rng.random() > 0.12:
            return user, action
        if rng.random() < 0.3:
            bench.now += 100
            return user, None
        return rng.randint(1, 5), rng.choice([actions.Join(), actions.Join(), actions.Leave()])

    variant = rng.choice([*OPENER_WINS])
    result = await played(bench, 3, lambda _: rng.random() < 0.3, upsets, variant=variant)
    accounts = result.accounts.values()
    for play in {play for account in accounts for play in account.curve}:
        assert sum(account.curve.get(play, 0) for account in accounts) == close(1)
    for account in accounts:
        assert account.start + sum(account.causes.values()) == close(account.result)
        assert account.causes["skill"] <= 0
        assert account.decisions or not account.causes["skill"]


@pytest.mark.parametrize(
    ("people", "terms"),
    [
        (1, {}),
        (1, {"opponent": "perfect"}),
        (2, {"opponent": "perfect"}),
        (1, {"opponent": "perfect", "variant": "two-dice"}),
        (2, {"opponent": "perfect", "variant": "big"}),
    ],
)
async def test_following_the_hints_and_being_perfect_bot_cost_nothing(bench, people, terms):
    for account in (await played(bench, people, when_best, **terms)).accounts.values():
        assert account.causes["skill"] == account.causes["opponents"] == close(0)
        assert account.best == account.decisions > 0


async def test_a_mistake_costs_what_the_better_move_was_worth(bench, dice):
    dice.script(6, 6, 6, 2)
    await bench.play(PIG, 1, actions.Start())
    await bench.play(PIG, 2, actions.Join())
    for action in [actions.Roll()] * 4 + [actions.Hold()]:
        await bench.play(PIG, 1, action)
    await bench.play(PIG, None, actions.Close("moderator"))
    mover, rival = review((await bench.ended_logs())[-1], odds_for(100)).accounts.values()
    roll, hold = 0.619877669951, 0.619256850863
    assert mover.mistakes == [(True, 20, 0, [0], close(hold), close(roll), 21)]
    assert (mover.causes["skill"], mover.best, mover.decisions) == (close(hold - roll), 3, 4)
    assert (rival.causes["skill"], rival.causes["opponents"]) == (0, close(roll - hold))


@pytest.mark.parametrize("people", [1, 3, 10])
async def test_other_numbers_of_players_get_a_chart_too(bench, people):
    await played(bench, people, at_twenty)
    log = (await bench.ended_logs())[-1]
    result, chart = jobs.review_with_chart(log, odds_for(100), Record.of(log).players, ENGLISH)
    assert (result.solo, result.estimate) == (people == 1, people > 1)
    assert len(result.accounts) == people and chart.startswith(b"\x89PNG")
    if people == 1:
        assert result.accounts[0].start == close(-12.545232351955)
        assert result.accounts[0].result == -result.final.players[0].turns
    else:
        assert result.accounts[0].start == odds_for(100).turn(*[100] * people).choice(0).roll

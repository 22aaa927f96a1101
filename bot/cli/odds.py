"""`dicehall odds`."""

import json
from argparse import Namespace
from functools import cache

from bot.cli.console import BadInput, Progress
from bot.coach.odds import Odds
from bot.coach.solution import EXACT_SIDES, EXACT_TARGET, Model
from bot.games.craps.bets import BETS
from bot.games.craps.edges import house_edge
from bot.games.craps.labels import payout
from bot.games.pig.opening import check_options
from bot.games.pig.state import MAX_NUMBER, MAX_PLAYERS, Pig
from bot.text.messages import english


@cache
def solved(model: Model) -> Odds:
    from bot.coach.solver import solve  # NumPy, which the bot itself must not load.

    return Odds(model, solve(model, Progress("Solving")))


def pig(options: Namespace) -> None:
    _check(options)
    odds = solved(Model.of(Pig(options.target, options.sides, variant=options.variant)))
    need, *rivals = (options.target - score for score in (options.score, *options.opponent))
    turn, is_race = odds.turn(need, *rivals), len(rivals) > 1
    choice, (_, *theirs) = turn.choice(options.turn_total), turn.chances(options.turn_total)
    alone = 1 - odds.turn(need).choice(options.turn_total).worth
    if options.json:
        answer = {"p_roll": choice.roll, "p_hold": choice.hold, "best": choice.best}
        more = {"turns_alone": alone, "estimate": is_race or not odds.model.exact}
        print(json.dumps({**answer, **more, "p_opponents": theirs}))
        return
    spec = ".1%" if is_race else ".4%"
    print(f"Roll: {choice.roll:{spec}} to win")
    held = "not before a roll" if choice.hold is None else f"{choice.hold:{spec}} to win"
    print(f"Hold: {held}")
    print(f"Best: {choice.best}")
    for score, chance in zip(options.opponent, theirs, strict=True) if is_race else ():
        print(f"The opponent on {score}: {chance:{spec}} to win, if you make the best move")
    print(f"Playing alone from here takes {alone:.6f} turns on average, this one included.")
    if is_race:
        print("An estimate: exact odds are for two players.")
    if not odds.model.exact:
        print(f"An estimate: exact odds reach target {EXACT_TARGET} and {EXACT_SIDES} sides.")


def _check(options: Namespace) -> None:
    target = options.target
    if options.variant != "classic":
        check_options(target, options.sides, options.variant)
    if len(options.opponent) >= MAX_PLAYERS:
        raise BadInput(f"--opponent takes at most {MAX_PLAYERS - 1} scores.")
    for flag, value, low, high in (
        ("--target", target, 1, MAX_NUMBER),
        ("--sides", options.sides, 2, MAX_NUMBER),
        ("--score", options.score, 0, target - 1),
        *(("--opponent", score, 0, target - 1) for score in options.opponent),
        ("--turn-total", options.turn_total, 0, target - options.score - 1),
    ):
        if not low <= value <= high:
            raise BadInput(f"{flag} must be from {low} to {high}, not {value}.")


def craps(as_json: bool) -> None:
    if as_json:
        table = {n: {"pays": b.pays, "house_edge": str(house_edge(n))} for n, b in BETS.items()}
        print(json.dumps(table, indent=2, default=english))
        return
    print(f"{'Bet':<12} {'Edge':>7}  {'Exactly':<10}  Pays")
    for name, bet in BETS.items():
        edge = house_edge(name)
        print(f"{name:<12} {float(edge):>7.2%}  {edge!s:<10}  {english(payout(bet))}")

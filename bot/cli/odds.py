"""`dicehall odds`."""

import json
from argparse import Namespace
from functools import cache

from bot.cli.console import BadInput, Progress
from bot.coach.odds import EXACT_SIDES, EXACT_TARGET, Model, Odds
from bot.games.craps.bets import BETS
from bot.games.craps.edges import house_edge
from bot.games.craps.labels import payout
from bot.games.pig.state import MAX_NUMBER
from bot.text.messages import english


@cache
def solved(target: int, sides: int) -> Odds:
    from bot.coach.solver import solve  # NumPy, which the bot itself must not load.

    model = Model.of(target, sides)
    return Odds(model, solve(model.size, model.sides, Progress("Solving")))


def pig(options: Namespace) -> None:
    target = options.target
    for flag, value, low, high in (
        ("--target", target, 1, MAX_NUMBER),
        ("--sides", options.sides, 2, MAX_NUMBER),
        ("--score", options.score, 0, target - 1),
        ("--opponent", options.opponent, 0, target - 1),
        ("--turn-total", options.turn_total, 0, target - options.score - 1),
    ):
        if not low <= value <= high:
            raise BadInput(f"{flag} must be from {low} to {high}, not {value}.")
    odds = solved(target, options.sides)
    need = target - options.score
    choice = odds.duel(need, target - options.opponent).choice(options.turn_total)
    alone = 1 - odds.solo(need).choice(options.turn_total).worth
    if options.json:
        answer = {"p_roll": choice.roll, "p_hold": choice.hold, "best": choice.best}
        print(json.dumps({**answer, "turns_alone": alone, "estimate": not odds.model.exact}))
        return
    print(f"Roll: {choice.roll:.4%} to win")
    print("Hold: not before a roll" if choice.hold is None else f"Hold: {choice.hold:.4%} to win")
    print(f"Best: {choice.best}")
    print(f"Playing alone from here takes {alone:.6f} turns on average, this one included.")
    if not odds.model.exact:
        print(f"An estimate: exact odds reach target {EXACT_TARGET} and {EXACT_SIDES} sides.")


def craps(as_json: bool) -> None:
    if as_json:
        table = {n: {"pays": b.pays, "house_edge": str(house_edge(n))} for n, b in BETS.items()}
        print(json.dumps(table, indent=2, default=english))
        return
    print(f"{'Bet':<12} {'Edge':>7}  {'Exactly':<10}  Pays")
    for name, bet in BETS.items():
        edge = house_edge(name)
        print(f"{name:<12} {float(edge):>7.2%}  {edge!s:<10}  {english(payout(bet))}")

"""The same random bets and dice, through our rules and through an independent simulator's."""

import random
from collections import Counter
from contextlib import suppress

import crapssim
import pytest
from crapssim import bet as theirs
from crapssim.table import TableUpdate

from bot.games.craps import actions
from bot.games.craps.bets import BETS
from bot.games.craps.calls import CALLS
from bot.games.craps.events import Placed, PlacedByOrder
from bot.games.refusal import Refused
from tests.support.felt import Felt

CREDITS = 10**7
WORKING = {0: False, 1: True, 2: False}
SHORTCUTS = [actions.Press(), actions.Repeat(), actions.SetOrders(True, True)]
SHORTCUTS += [actions.SetOrders(False, False)] * 4
PLAIN = {
    "pass": theirs.PassLine,
    "don't pass": theirs.DontPass,
    "come": theirs.Come,
    "don't come": theirs.DontCome,
    "field": theirs.Field,
    "big 6": theirs.Big6,
    "big 8": theirs.Big8,
    "any seven": theirs.Any7,
    "any craps": theirs.AnyCraps,
    "two": theirs.Two,
    "three": theirs.Three,
    "eleven": theirs.Yo,
    "twelve": theirs.Boxcars,
    "horn": theirs.Horn,
    "world": theirs.World,
    "c&e": theirs.CAndE,
    "fire": theirs.Fire,
    "small": theirs.Small,
    "tall": theirs.Tall,
    "all": theirs.All,
}


def their_bet(name, amount, point, working):
    if name in PLAIN:
        return PLAIN[name](amount)
    family, number = name.rsplit(" ", 1)
    if family == "hop":
        return theirs.Hop(tuple(map(int, number.split("-"))), amount)
    number = int(number)
    light, dark = (theirs.PassLine, theirs.DontPass)
    if number != point:
        light, dark = (theirs.Come, theirs.DontCome)
    return {
        "odds": lambda: theirs.Odds(light, number, amount, working),
        "lay odds": lambda: theirs.Odds(dark, number, amount, True),
        "place": lambda: theirs.Place(number, amount, working),
        "buy": lambda: theirs.Buy(number, amount, working),
        "lay": lambda: theirs.Lay(number, amount, True),
        "hard": lambda: theirs.HardWay(number, amount),
    }[family]()


class WinnersStayUp(TableUpdate):
    """Puts back the winners that stay up here and come down there."""

    @staticmethod
    def update_bets(table, verbose=False):
        staying = (theirs.Buy, theirs.Lay, theirs.Big6, theirs.Big8, theirs.HardWay)
        for player in table.players:
            won = [bet for bet in player.get_bets_by_type(staying) if bet.get_result(table).won]
            player.update_bet()
            for bet in won:
                player.add_bet(bet)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rolls", "shortcut_chance"), [(50_000, 0), (10_000, 0.4)], ids=["bets", "calls and orders"]
)
def test_every_players_worth_agrees_after_every_roll(rolls, shortcut_chance):
    rng, felt, table = random.Random(2), Felt(CREDITS), crapssim.Table()
    table.settings.update(vig_rounding="none", vig_paid_on_win=True)
    table.settings["ATS_payouts"] = {"small": 34, "tall": 34, "all": 175}
    table.settings["field_payouts"][12] = 3
    players = [table.add_player(CREDITS) for _ in WORKING]
    names = [*BETS, *["pass", "don't pass", "come", "don't come"] * 4]
    won, shortcuts = Counter(), Counter()

    def bet(seat, name, amount):
        felt.bet(name, amount, seat)
        copy(seat, name, amount)

    def copy(seat, name, amount):
        bankroll = players[seat].bankroll
        players[seat].add_bet(their_bet(name, amount, felt.table.point, WORKING[seat]))
        assert round(bankroll - players[seat].bankroll) == amount, f"crapssim refused {name}"

    def mirror(events):
        """For the bets that calls, presses, Repeat and standing orders chose."""
        for event in events:
            for part in getattr(event, "parts", [event] if isinstance(event, Placed) else []):
                copy(part.wager.seat, part.wager.name, part.added // 100)

    for roll in range(rolls):
        seat = rng.choice(list(WORKING))
        wanted = [rng.choice(names), rng.choice(names)]
        if felt.table.new_shooter:
            wanted.append(rng.choice(["fire", "small", "tall", "all"]))
        for name in wanted:
            try:
                bet(seat, name, 6 * rng.randint(1, 3))  # Sixes pay whole hundredths on every bet.
            except Refused:
                continue
            if felt.table.player(seat).working != WORKING[seat]:
                felt.do(actions.SetWorking(WORKING[seat]), seat)
        if shortcut_chance and rng.random() < shortcut_chance and felt.table.player(seat):
            action = rng.choice([actions.PlaceCall(rng.choice([*CALLS]), 6), *SHORTCUTS])
            with suppress(Refused):
                mirror(felt.do(action, seat).events)
                shortcuts[type(action)] += 1
        shooter = seat if felt.table.shooter is None else felt.table.shooter
        if not felt.table.point and not felt.table.has_line_bet(shooter):
            bet(shooter, "pass", 6)
        faces = (rng.randint(1, 6), rng.randint(1, 6))
        step = felt.throw(faces, seat=shooter)
        WinnersStayUp().run(table, faces, run_complete=True)
        mirror(step.events)
        shortcuts[PlacedByOrder] += any(isinstance(event, PlacedByOrder) for event in step.events)
        won.update(event.wager.name for event in step.events if getattr(event, "net", 0) > 0)
        for seat, player in enumerate(players):
            assert abs(CREDITS + felt.net[seat] / 100 - player.total_player_cash) < 1e-4, roll
    if shortcut_chance:
        assert len(shortcuts) == 5 and min(shortcuts.values()) > 100
    else:
        assert won.keys() == BETS.keys()

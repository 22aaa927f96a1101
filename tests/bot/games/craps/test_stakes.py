"""Each press stakes what the player meant, and never more."""

import random
from collections import Counter

import pytest

from bot.games.craps import actions
from bot.games.craps.actions import PlaceTotal, Press, Remove, Repeat, SetOrders, TakeOdds
from bot.games.craps.bets import BETS
from bot.games.craps.calls import CALLS
from bot.games.craps.events import OddsFellShort, Placed, PlacedByOrder, PlacedCall, Settled
from bot.games.refusal import Refused
from tests.support.dice import Random
from tests.support.felt import Felt

DONT = "don't pass"


@pytest.mark.parametrize(
    ("change", "doubled"),
    [(Remove("place 6", amount=24), 12), (actions.PlaceBet("place 6", 6), 72)],
)
def test_press_doubles_a_standing_bet_as_it_is_now(change, doubled):
    felt = Felt()
    felt.bet("place 6", 30)
    felt.throw(4, 6)
    felt.do(change)
    felt.do(Press())
    assert felt.bets()["place 6"] == doubled


@pytest.mark.parametrize(("first", "latest"), [(50, 5), (5, 50)])
def test_repeat_takes_the_latest_come_bet_and_its_odds(first, latest):
    felt = Felt()
    felt.throw(6)
    for stake, number, multiple in ((first, 9, 4), (latest, 10, 1)):
        felt.bet("come", stake)
        felt.throw(number)
        felt.bet(f"odds {number}", stake * multiple)
    felt.throw(10, 3)
    assert felt.do(Repeat()).staked == latest * 100
    felt.throw(5)
    assert felt.bets()["odds 5"] == latest


def test_coming_out_stakes_a_credit_on_the_side_that_was_chosen_last():
    felt = Felt()
    felt.bet(DONT, 25)
    felt.throw(4, 7)
    assert felt.throw(6).events[0].wager.name == DONT and felt.bets() == {DONT: 1}
    felt.throw(5, 7)
    felt.do(Repeat())
    assert felt.bets() == {DONT: 25}
    felt.do(Remove())
    felt.bet("pass", 2)
    felt.throw(7, 8)
    assert felt.bets() == {"pass": 1}


@pytest.mark.parametrize(("credits", "odds"), [(12, {"odds 6": 7}), (5, {})])
def test_auto_odds_takes_what_can_be_afforded_and_goes_on(credits, odds):
    felt = Felt(credits)
    felt.bet("pass", 5)
    felt.do(SetOrders(True, True))
    assert OddsFellShort(0) in felt.throw(6).events and felt.bets() == {"pass": 5, **odds}
    felt.throw(6)
    assert felt.bets() == {"pass": 5} and felt.table.player(0).auto_odds


@pytest.mark.parametrize(
    ("point", "call", "total", "stakes"),
    [
        (None, "inside", 44, {5: 10, 6: 12, 8: 12, 9: 10}),
        (None, "inside", 132, {5: 30, 6: 36, 8: 36, 9: 30}),
        (None, "inside", 17, {5: 4, 6: 5, 8: 4, 9: 4}),
        (6, "inside", 32, {5: 10, 8: 12, 9: 10}),
        (6, "inside", 22, {5: 5, 6: 6, 8: 6, 9: 5}),
        (4, "across", 54, {5: 10, 6: 12, 8: 12, 9: 10, 10: 10}),
        (4, "outside", 9, {5: 3, 9: 3, 10: 3}),
    ],
)
def test_a_total_is_shared_out_exactly(point, call, total, stakes):
    felt = Felt()
    if point:
        felt.throw(point)
    assert felt.do(PlaceTotal(call, total)).staked == total * 100
    placed = {name: stake for name, stake in felt.bets().items() if name != "pass"}
    assert placed == {f"place {number}": stake for number, stake in stakes.items()}


@pytest.mark.parametrize(
    ("total", "reason"), [(3, "at least 4"), (44, "limit leaves room"), (88, "you have 50 credits")]
)
def test_a_total_goes_down_whole_or_not_at_all(total, reason):
    with pytest.raises(Refused, match=f"whole or not at all.*{reason}"):
        Felt(50, max_bet=10).do(PlaceTotal("inside", total))


SIXES = ("place 6", "place 8")
USUAL = ["pass", DONT, "come", "come", "don't come", "field", "place 6", "place 9", "hard 8"]


class Player:
    """Keeps its own account of what the manual lets each press stake, in credits on each bet."""

    def __init__(self, seed):
        self.random, self.dice = random.Random(seed), Random(seed)
        self.felt = Felt(self.random.choice([60, 5000]))
        self.side, self.chosen, self.won = "pass", {}, {}

    def any_press(self):
        pick, amount = self.random.choice, self.random.choice([1, 2, 5, 10, 22, 50])
        throw = actions.Roll() if self.felt.table.point else actions.ComeOut()
        return pick(
            [
                *[throw] * 5,
                *[actions.PlaceBet(pick(USUAL), amount)] * 4,
                actions.PlaceCall(pick([*CALLS]), amount),
                PlaceTotal(pick([*CALLS]), amount),
                *[Remove(pick(USUAL), amount=pick([None, 1, 4]))] * 2,
                *[Press(), Repeat()] * 2,
                Press(pick(USUAL)),
                TakeOdds(pick([None, amount])),
                SetOrders(pick([True, False]), pick([True, False, False])),
            ]
        )

    def most(self, press, name):
        up = self.felt.table.wager(0, name)
        match press:
            case actions.PlaceBet(named, amount):
                return amount * (name == named)
            case actions.PlaceCall(call, amount):
                return amount * CALLS[call].bets.count(name) * (1.2 if name in SIXES else 1)
            case PlaceTotal(call, total):
                return total * (name in CALLS[call].bets)
            case Press(named) if name == named or (not named and name in self.won):
                return up.stake // 100 if up else 2 * self.won[name]
            case Repeat() | SetOrders():
                return self.chosen.get(name, name == "pass")
            case actions.ComeOut():
                return name == self.side
        return 0

    def press(self, press):
        """Returns how many stakes it checked."""
        most = {name: self.most(press, name) for name in self.names_open_to(press)}
        step = self.felt.do(press, dice=self.dice)
        direct, ordered = [], []
        for event in step.events:
            if isinstance(event, Placed | PlacedCall):
                direct += getattr(event, "parts", [event])
            elif isinstance(event, PlacedByOrder):
                ordered += event.parts
        flats = [part for part in direct if not part.wager.bet.behind]
        for part in flats:
            assert part.added <= 100 * most.get(part.wager.name, 0), (press, part)
        for part in ordered:
            if not part.wager.bet.behind:
                assert part.added <= 100 * self.chosen.get(part.wager.name, 1), (press, part)
        match press:
            case PlaceTotal(_, label) | TakeOdds(int(label)):
                assert sum(part.added for part in direct) == 100 * label
        for odds in (wager for wager in self.felt.table.wagers if wager.bet.behind):
            [flat] = [wager for wager in self.felt.table.wagers if wager.odds is odds.bet]
            assert odds.stake <= flat.stake * odds.bet.behind.multiple
        assert self.felt.free(0) >= 0
        self.note(press, step, flats)
        for bet in (part.wager.bet for part in ordered):
            self.side = bet.name if bet.is_line else self.side
        return len(direct) + len(ordered)

    def names_open_to(self, press):
        if isinstance(press, Press):
            return [n for n in BETS if n in self.won or self.felt.table.wager(0, n)]
        return BETS

    def note(self, press, step, flats):
        if isinstance(press, actions.Roll | actions.ComeOut):
            results = [event for event in step.events if isinstance(event, Settled)]
            self.won = {e.wager.name: e.wager.stake // 100 for e in results if e.net > 0}
            return
        for name, stake in ((part.wager.name, part.wager.stake // 100) for part in flats):
            self.chosen[name] = stake
            self.side = name if BETS[name].is_line else self.side


@pytest.mark.parametrize("seed", range(6))
def test_no_press_stakes_more_than_its_label_or_its_rule_says(seed):
    player, checked = Player(seed), Counter()
    for _ in range(1500):
        press = player.any_press()
        try:
            checked[type(press).__name__] += player.press(press)
        except Refused:
            player.felt.net[0] += 3000 * (player.felt.free(0) < 100)
    assert len(+checked) == 9, checked

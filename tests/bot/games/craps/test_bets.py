import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from bot.games.craps.actions import Remove, SetWorking, TakeOdds
from bot.games.craps.bets import BETS
from bot.games.craps.edges import house_edge
from bot.games.craps.labels import payout
from bot.games.refusal import Refused
from bot.text.messages import english
from tests.support.felt import Felt

REFERENCE = json.loads(Path(__file__).with_name("craps_reference.json").read_text())
for low in range(1, 7):
    for high in range(low, 7):
        REFERENCE[f"hop {low}-{high}"] = REFERENCE["hop 3-3" if low == high else "hop 2-3"]


def test_the_table_has_every_bet_at_its_payout_and_exact_edge():
    pays = json.loads(json.dumps({name: bet.pays for name, bet in BETS.items()}, default=english))
    assert {name: (pays[name], house_edge(name)) for name in BETS} == {
        name: (bet["pays"], Fraction(bet["house_edge"])) for name, bet in REFERENCE.items()
    }


@pytest.mark.parametrize(
    ("name", "stake", "throws", "net", "stays"),
    [
        ("place 6", 1, [4, 6], 116, True),
        ("place 6", 6, [6], 0, True),
        ("place 6", 6, [7], 0, True),
        ("buy 4", 1, [5, 4], 195, True),
        ("buy 4", 20, [5, 7], -2000, False),
        ("lay 5", 1, [7], 63, True),
        ("big 8", 1, [8], 100, True),
        ("hard 4", 1, [(2, 2)], 700, True),
        ("hard 4", 1, [(3, 1)], -100, False),
        ("don't pass", 5, [12], 0, False),
        ("field", 1, [12], 300, False),
        ("world", 5, [7], 0, False),
        ("horn", 1, [2], 675, False),
        ("hop 2-3", 1, [(3, 2)], 1500, False),
        ("hop 2-3", 1, [(4, 1)], -100, False),
        ("small", 1, [2, 3, 4, 5, 6], 3400, False),
        ("tall", 1, [11, 7], -100, False),
        ("all", 1, [2, 3, 4, 5, 6, 8, 9, 10, 11, 12], 17_500, False),
        ("fire", 1, [7, 4, 4, 4, 4, 5, 5, 6, 6, 8, 7], -100, False),
        ("fire", 1, [4, 4, 5, 5, 6, 6, 8, 8, 9, 7], 2400, False),
        ("fire", 1, [4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 7], 24_900, False),
        ("fire", 1, [4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10], 99_900, False),
    ],
)
def test_what_a_bet_pays_in_hundredths_and_whether_it_stays_up(name, stake, throws, net, stays):
    felt = Felt()
    felt.bet("pass", 1)
    felt.bet(name, stake, seat=1)
    felt.throw(*throws)
    assert (felt.net[1], name in felt.bets(1)) == (net, stays)


@pytest.mark.parametrize(
    ("throws", "name", "reason"),
    [
        ([4], "pass", "before a come-out"),
        ([4], "don't pass", "before a come-out"),
        ([], "come", "needs a point"),
        ([], "don't come", "needs a point"),
        *(([11], name, "first roll") for name in ("fire", "small", "tall", "all")),
        ([4], "odds 5", "needs a pass or come bet"),
        ([4], "lay odds 4", "needs a don't pass or don't come bet"),
    ],
)
def test_a_bet_at_the_wrong_time_is_refused(throws, name, reason):
    felt = Felt()
    for throw in throws:
        felt.throw(throw)
    with pytest.raises(Refused, match=reason):
        felt.bet(name, 1)


@pytest.mark.parametrize(("point", "times"), [(4, 3), (5, 4), (6, 5), (8, 5), (9, 4), (10, 3)])
def test_odds_go_by_the_flat_bet_and_not_by_the_table_maximum(point, times):
    felt = Felt(max_bet=10)
    felt.bet("pass", 10)
    felt.bet("don't pass", 10, seat=1)
    felt.throw(point)
    felt.do(TakeOdds())
    felt.do(TakeOdds(), seat=1)
    assert felt.bets()[f"odds {point}"] == 10 * times and felt.bets(1)[f"lay odds {point}"] == 60
    with pytest.raises(Refused, match="already at its limit"):
        felt.bet(f"odds {point}", 1)


def test_a_dont_bet_comes_down_with_its_odds_and_cannot_go_back():
    felt = Felt()
    felt.bet("don't pass", 2)
    felt.throw(4)
    felt.do(TakeOdds())
    felt.do(Remove("don't pass"))
    assert felt.bets() == {}
    with pytest.raises(Refused, match="before a come-out"):
        felt.bet("don't pass", 2)


def test_contract_bets_come_down_only_before_they_face_a_roll():
    felt = Felt()
    for name in ("pass", "fire", "small"):
        felt.bet(name, 1)
    felt.do(Remove("small"))
    felt.throw(4)
    felt.bet("come", 1)
    felt.throw(5)
    felt.bet("come", 2)
    felt.do(Remove())
    assert felt.bets() == {"pass": 1, "fire": 1, "come 5": 1}


@pytest.mark.parametrize(
    ("working", "total", "net"), [(False, 7, -1), (False, 5, 1), (True, 7, -5), (True, 5, 7)]
)
def test_come_odds_are_handed_back_on_a_come_out_unless_called_on(working, total, net):
    felt = Felt()
    felt.throw(4)
    felt.bet("come", 1, seat=1)
    felt.do(SetWorking(working), seat=1)
    felt.throw(5)
    felt.bet("odds 5", 4, seat=1)
    felt.throw(4, total)
    assert (felt.net[1], felt.bets(1)) == (net * 100, {})


@pytest.mark.parametrize("name", ["small", "tall", "all"])
def test_a_bet_that_a_come_out_seven_took_can_be_made_again(name):
    felt = Felt()
    felt.bet(name, 1)
    felt.throw(7)
    felt.bet(name, 2)
    assert felt.bets() == {name: 2}
    with pytest.raises(Refused, match="first roll"):
        felt.bet("fire", 1)


def test_the_manual_gives_every_payout_and_edge():
    page = (Path(__file__).parents[4] / "docs" / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*`) \| (.*) \| ([\d.]+)% \|$", page, re.MULTILINE)
    told = {name: rest for names, *rest in rows for name in re.findall("`(.*?)`", names)}
    hops = {"hop 1-1", "hop 1-2"}  # They stand for the pairs and for the rest.
    assert told == {
        name: [english(payout(bet)), f"{float(house_edge(name)) * 100:.2f}"]
        for name, bet in BETS.items()
        if bet.family != "hop" or name in hops
    }

import io
from collections import Counter
from contextlib import suppress
from itertools import combinations

from PIL import Image

from bot.games.craps.actions import TakeOdds
from bot.games.craps.bets import BETS
from bot.games.refusal import Refused
from bot.pictures import layout
from bot.pictures.canvas import COLOURS
from bot.pictures.felt import Stack
from bot.text.languages import ENGLISH
from bot.text.messages import english
from tests.support.felt import Felt


def chips_by_box(table):
    return {
        english(each.spot.title): [stack for stack, _ in each.chips]
        for each in layout.arrange(table)
        if each.chips
    }


def test_odds_stand_beside_their_bet_and_apart_from_a_place_bet():
    felt = Felt()
    felt.throw(6)
    felt.bet("come", 1)
    felt.throw(4)
    felt.do(TakeOdds())
    for name in ("place 4", "hard 4", "hard 6"):
        felt.bet(name, 1)
    one = [Stack(0, 100)]
    assert chips_by_box(felt.table) == {
        "4": [Stack(0, 100, odds=300)],
        "pass line": [Stack(0, 100, odds=500)],
        **dict.fromkeys(("place 4", "hard 4", "hard 6"), one),
    }


def test_on_a_full_table_every_credit_is_on_one_chip_and_no_chips_overlap():
    felt = Felt(10**6)
    for total in (10, 4, 5, 6, 8, 9, 3):
        for seat in range(12):
            for name in BETS:
                with suppress(Refused):
                    felt.bet(name, 1 + seat % 3, seat)
        if total != 3:
            felt.throw(total)
    shown, centres = Counter(), []
    for _, (left, top, right, bottom), _, chips in layout.arrange(felt.table):
        for stack, (x, y) in chips:
            shown[stack.seat] += stack.stake + stack.odds
            for middle in (x, x + layout.CHIP)[: 1 + bool(stack.odds)]:
                assert min(middle - left, right - middle, y - top, bottom - y) >= layout.CHIP / 2
                centres.append((middle, y))
    assert shown == felt.table.stakes and len(centres) == len(felt.table.wagers) > 1000
    for one, other in combinations(centres, 2):
        assert max(abs(one[0] - other[0]), abs(one[1] - other[1])) > layout.CHIP - 0.01


def test_two_players_chips_differ_even_in_one_colour(monkeypatch):
    monkeypatch.setattr(layout, "COLOURS", COLOURS[:1] * 12)
    felt = Felt()
    felt.bet("place 4", 5)
    felt.bet("place 5", 5, seat=1)
    picture = Image.open(io.BytesIO(layout.draw(felt.table, {0: "サム", 1: "Сэм"}, ENGLISH)))
    centres = [centre for each in layout.arrange(felt.table) for _, centre in each.chips]
    first, second = (picture.crop((x - 20, y - 20, x + 20, y + 20)).tobytes() for x, y in centres)
    assert first != second and picture.height > picture.width

import io
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest
from PIL import Image, ImageDraw

from bot.games.craps.actions import TakeOdds
from bot.games.craps.bets import BETS
from bot.games.refusal import Refused
from bot.pictures import canvas, layout
from bot.pictures.felt import initials
from bot.pictures.layout import Chip
from bot.text.languages import ENGLISH
from bot.text.messages import english
from tests.support.felt import Felt

NAMES = {seat: f"{letter}{letter}" for seat, letter in enumerate("ABCDEFGHIJKL")}


def crowded(players, most_bets=10**6):
    felt = Felt(10**6)
    for total in (10, 4, 5, 6, 8, 9, 3):
        for name in BETS:
            for seat in range(players):
                with suppress(Refused):
                    if len(felt.table.wagers) < most_bets and not felt.table.wager(seat, name):
                        felt.bet(name, 25 + seat % 3, seat)
        if total != 3:
            felt.throw(total)
    return felt.table


def test_only_boxes_with_chips_are_drawn_and_odds_stand_by_their_bet():
    felt = Felt()
    felt.throw(6)
    felt.bet("come", 1)
    felt.throw(4)
    felt.do(TakeOdds())
    felt.bet("place 4", 2)
    felt.bet("hard 6", 1)
    assert [
        (english(each.title or ""), each.number, [chip for chip, _ in each.chips])
        for each in layout.arrange(felt.table)
        if each.chips or (each.title and not each.number)
    ] == [
        ("come", None, []),
        ("", 4, [Chip(0, 100), Chip(0, 300, is_odds=True)]),
        ("place", None, []),
        ("", 4, [Chip(0, 200)]),
        ("pass", None, [Chip(0, 100), Chip(0, 500, is_odds=True)]),
        ("hard 6", None, [Chip(0, 100)]),
    ]


@pytest.mark.parametrize("players", [1, 3, 12])
def test_a_full_table_is_no_taller_than_four_to_five_and_hides_no_credit(players):
    table, shown, centres = crowded(players), 0, []
    for _, (left, top, right, bottom), chips, _ in layout.arrange(table):
        for chip, (x, y) in chips:
            assert min(x - left, right - x) > layout.COLUMN / 2 - 0.01
            assert min(y - top, bottom - y) >= layout.CHIP / 2
            shown, centres = shown + chip.amount, [*centres, (x, y)]
    assert shown == table.stakes.total() and len(table.wagers) > 80 * players
    for (x, y), (other_x, other_y) in combinations(centres, 2):
        assert abs(x - other_x) > layout.COLUMN - 0.01 or abs(y - other_y) >= layout.CHIP
    png, has_sums = layout.draw(table, NAMES, ENGLISH)
    width, height = Image.open(io.BytesIO(png)).size
    assert 4 * height <= 5 * width and has_sums == (players > 1)


@pytest.mark.parametrize("players", [1, 2, 3, 7, 12])
def test_each_of_49_bets_has_its_own_chip_which_a_phone_can_read(players, monkeypatch):
    table, sizes = crowded(players, most_bets=49), Counter()
    monkeypatch.setattr(
        ImageDraw.ImageDraw,
        "text",
        lambda _, at, text, ink, font, *__: sizes.update([(text, font)]),
    )
    png, has_sums = layout.draw(table, NAMES, ENGLISH)
    scale = min(262 / layout.WIDTH, 280 / Image.open(io.BytesIO(png)).height)  # As at 390 px.
    on_chips = [font.size for text, font in sizes.elements() if text[-2:] in ("25", "26", "27")]
    assert not has_sums and len(on_chips) == len(table.wagers) == 49
    assert min(on_chips) / canvas.ZOOM * scale >= 9.5


def test_chips_bear_their_owners_initial():
    felt = Felt()
    names = dict(enumerate(["Jeff", "ann", "🎲 Amy", "Сэм", "42", "Onlooker"]))
    for seat in range(5):
        felt.bet("field", 1, seat)
    assert initials(felt.table, names) == {0: "J", 1: "An", 2: "Am", 3: "С", 4: "?"}

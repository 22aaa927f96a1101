from collections import Counter
from datetime import date, timedelta

import pytest

from bot.coach import puzzle
from bot.text.messages import english
from tests.support.odds import odds_for


@pytest.fixture(scope="module")
def odds():
    return odds_for(100)


@pytest.fixture(scope="module")
def days(odds):
    return [puzzle.positions_for(date(2027, 1, 1) + timedelta(days=n), odds) for n in range(200)]


def test_a_date_always_has_the_same_positions(days):
    """Tries are stored as marks alone, so an upgrade must not change a day's puzzle."""
    assert [(*position[:3], position.best) for position in days[0]] == [
        (44, 52, 11, "roll"),
        (50, 0, 21, "hold"),
        (63, 45, 18, "hold"),
        (66, 26, 17, "hold"),
        (0, 0, 13, "roll"),
    ]
    assert len({tuple(positions) for positions in days}) == len(days)


def test_each_answer_is_clear_and_holding_at_twenty_fails_at_least_twice(days, odds):
    for positions in days:
        assert len({*positions}) == 5
        wrong = 0
        for score, rival, total, roll, hold in positions:
            assert score + total < 100 and rival < 100 and abs(roll - hold) >= 0.005
            assert hold == pytest.approx(1 - odds.solution.win(100 - rival, 100 - score - total))
            wrong += (hold > roll) != (total >= 20)
        assert wrong >= 2


def test_neither_one_move_nor_one_slot_gives_the_answers_away(days):
    for slot in range(5):
        kinds = Counter((positions[slot].best, positions[slot].is_tricky) for positions in days)
        assert len(kinds) == 4 and min(kinds.values()) > len(days) / 7


def test_each_lesson_is_true_of_its_position(days):
    claims = {
        "Below 20": lambda p: p.turn_total < 20 and p.best == "roll",
        "From 20 up": lambda p: p.turn_total >= 20 and p.best == "hold",
        "such a lead": lambda p: p.score + p.turn_total >= p.rival + 15 and p.turn_total < 20,
        "may not get another turn": lambda p: p.rival >= 70 and p.best == "roll",
        "From behind": lambda p: p.score <= p.rival - 20 and p.best == "roll",
        "Near the finish": lambda p: p.score + p.turn_total >= 80 and p.best == "roll",
        "within reach": lambda p: 60 <= p.score + p.turn_total < 80 and p.best == "roll",
    }
    used = set()
    for position in (position for positions in days for position in positions):
        [claim] = [words for words in claims if words in english(puzzle.lesson(position))]
        assert claims[claim](position), position
        used.add(claim)
    assert used == claims.keys()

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
    return [puzzle.positions_for(date(2027, 1, 1) + timedelta(days=n), odds) for n in range(365)]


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
        for score, rival, total, roll, hold, *_ in positions:
            assert score + total < 100 and rival < 100 and abs(roll - hold) >= 0.005
            assert hold == pytest.approx(1 - odds.solution.win(100 - rival, 100 - score - total))
            wrong += (hold > roll) != (total >= 20)
        assert wrong >= 2


def test_neither_one_move_nor_one_slot_gives_the_answers_away(days):
    for slot in range(5):
        kinds = Counter((positions[slot].best, positions[slot].is_tricky) for positions in days)
        assert len(kinds) == 4 and min(kinds.values()) > len(days) / 7


def test_each_lesson_of_a_year_is_true_of_its_position(days):
    def left(p):
        return 100 - p.score - p.turn_total

    claims = {
        "Below 20": lambda p: p.turn_total < 20 < left(p) and p.best == "roll",
        "From 20 up": lambda p: p.turn_total > 20 and p.best == "hold",
        "the scores decide": lambda p: p.turn_total == 20 and p.score + 20 >= p.rival + 10,
        "such a lead": lambda p: p.score + p.turn_total >= p.rival + 15 and p.turn_total < 20,
        "may not get another turn": lambda p: p.rival >= 70 and p.best == "roll",
        "From behind": lambda p: p.score <= p.rival - 10 and p.best == "roll",
        "more to win now": lambda p: left(p) <= 30 and p.best == "roll" and not p.holds_at,
        "Two good turns": lambda p: p.score >= 40 and 25 < left(p) < 40 and p.best == "roll",
    }
    used = set()
    for position in (position for positions in days for position in positions):
        [claim] = [words for words in claims if words in english(puzzle.lesson(position))]
        assert claims[claim](position), position
        used.add(claim)
    assert used == claims.keys()


def test_a_lesson_for_rolling_says_where_best_play_stops(days, odds):
    rolls = [each for positions in days for each in positions if each.best == "roll"]
    for score, rival, total, *_, holds_at, _ in rolls:
        turn = odds.turn(100 - score, 100 - rival)
        holds = (each for each in range(total, 100 - score) if turn.choice(each).best == "hold")
        assert next(holds, None) == holds_at
    lesson = english(puzzle.lesson(puzzle.Position(24, 42, 20, *odds.turn(76, 58).choice(20), 24)))
    assert lesson.startswith("You began this turn 18 behind") and lesson.endswith("hold at 24.")

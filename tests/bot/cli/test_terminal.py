import io
import json

import pytest

from bot import cli
from bot.cli import main
from bot.cli.play_pig import unique_names
from bot.games.pig.variants import VARIANTS


@pytest.fixture
def run(capsys, monkeypatch):
    def dicehall(line, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(line.split()) == status
        return capsys.readouterr()[status]

    return dicehall


def test_nameless_players_get_numbers_and_every_name_is_unique():
    assert unique_names(["", "Player 1", " ", "Al", "Al"]) == [
        "Player 2",
        "Player 1",
        "Player 3",
        "Al",
        "Al 2",
    ]


def test_a_game_of_pig(run, dice):
    dice.script(4, 1, 6)
    said = run("play pig --target 10", "h\nr\nhold\nwhat\n\n\n")
    for words in ("Roll at least once", "Player 1 holds", "Player 2 rolled 1", "Player 1 wins"):
        assert words in said
    assert said.endswith("Player 1 (10 points), Player 2 (0 points)\n")


def test_the_computer_takes_a_seat(run, dice):
    dice.script(1, 6, 6)
    assert "Perfect Bot wins" in run("play pig Jeff --target 12 --opponent perfect", "\n")


def test_the_end_of_the_input_ends_the_game(run):
    assert "six-sided die" in run("play pig Jeff --sides 1")


def test_one_round_of_craps_by_itself(run, dice):
    dice.totals(8, 5, 8)
    assert run("play craps --auto").splitlines() == [
        "Welcome to the table, Player 1! You start with 10 credits.",
        "Player 1 bets 1 on pass.",
        "Player 1 rolled 8 (6 + 2): the point is 8.",
        "Player 1 rolled 5 (4 + 1).",
        "Player 1 rolled 8 (6 + 2) and made the point!",
        "Player 1 wins 1 on pass.",
        "Player 1 (11 credits)",
    ]


def test_craps_with_bets_and_a_stake_that_quitting_does_not_save(run, dice):
    dice.totals(4, 6, 7)
    said = run("play craps", "roll\n\nbet place the 6 6\nbet nonsense 1\n\nquit\n")
    assert "Come out first" in said and "nearest names" in said and "/" not in said
    assert said.endswith("Player 1 (16 credits)\n")


def test_craps_asks_what_a_usual_total_means(run):
    said = run("play craps", "bet inside 22\nno\nbet inside 22\nin all\nbet 8 inside\nquit\n")
    assert "Nothing was staked" in said and "It takes 22, and you have 10 credits" in said
    assert "bets 8 on inside: 2 on place 5" in said


def test_odds_of_pig(run):
    opening = json.loads(run("odds pig --json"))
    assert opening["p_roll"] == pytest.approx(0.530592725274, abs=1e-9)
    assert (opening["p_hold"], opening["best"]) == (None, "roll")
    assert "Hold: 62.6939% to win\nBest: hold" in run("odds pig --turn-total 21")
    assert "estimate" in run("odds pig --target 50 --sides 200")


def test_odds_against_several_opponents(run):
    odds = json.loads(run("odds pig --score 23 --opponent 30 74 --json"))
    chances = [odds["p_roll"], *odds["p_opponents"]]
    assert chances == pytest.approx([0.1014, 0.1263, 0.7723], abs=0.028) and odds["estimate"]
    assert sum(chances) == pytest.approx(1)
    assert "The opponent on 71: " in run("odds pig --opponent 40 71")


def test_a_variant(run, dice):
    assert "Roll: 53.5963% to win" in run("odds pig --variant big")
    dice.script(2, 3, 1, 4, 1, 1, 6, 6)
    said = run("play pig --variant two-dice --target 10", "r\nh\nr\nr\nr\n")
    assert "whole score of 5 points" in said
    assert said.endswith("Player 1 (0 points), Player 2 (12 points)\n")


def test_the_parser_offers_every_variant():
    assert set(cli.VARIANTS) == set(VARIANTS)


def test_odds_of_craps(run):
    assert json.loads(run("odds craps --json"))["pass"] == {"pays": "1:1", "house_edge": "7/495"}
    assert "1/66" in run("odds craps")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds pig --score 100", "--score must be from 0 to 99"),
        ("odds pig --score 90 --turn-total 10", "--turn-total must be from 0 to 9"),
        ("odds pig --sides 1", "--sides must be from 2"),
        ("odds pig --opponent 40 100", "--opponent must be from 0 to 99, not 100"),
        ("odds pig --opponent" + " 0" * 10, "at most 9 scores"),
        ("odds pig --variant big --target 201", "from 1 to 200"),
        ("play pig --variant two-dice --sides 8", "six-sided"),
        ("play pig --target 0", "target must be from 1"),
        ("play pig " + "x " * 11, "at most 10 players"),
        ("verify no-such-file", "Cannot read"),
        ("db copy somewhere", "must be a URL"),
    ],
)
def test_bad_input_names_its_cause(run, line, cause):
    assert cause in run(line, status=1)


def test_craps_with_calls_presses_and_orders(run, dice):
    dice.totals(4, 6, 7)
    typed = "auto odds on\n\nbet 6 and 8 1\n\npress\nremove 1 on 6\n\nquit\n"
    said = run("play craps", typed)
    for line in ("put down 3 on odds 4", "2 on 6 and 8", "making 2", "1 on place 6 (leaving 1)"):
        assert line in said

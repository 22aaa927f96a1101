"""Records that players were handed must verify under today's rules."""

import dataclasses
import json
from fractions import Fraction
from pathlib import Path

import pytest

from bot.cli import main
from bot.games.craps.bets import BETS
from bot.records import record, replay

HERE = Path(__file__).parent
RECORDS = sorted(HERE.glob("*/records/*.json"))
RELEASED_BETS = json.loads((HERE / "1.0.0" / "odds.json").read_bytes())["odds craps --json"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_released_record_verifies(path, capsys):
    assert main(["verify", str(path)]) == 0
    assert json.loads(path.read_bytes())["seed_hash"] in capsys.readouterr().out


@pytest.mark.parametrize("side", [1, -1], ids=["win", "loss"])
def test_the_records_notice_a_change_in_what_any_bet_pays(monkeypatch, side):
    records = [record.load(path) for path in RECORDS if path.stem.startswith("craps-bets")]

    def goes_unnoticed(bet):
        def decide(marks, throw):
            verdict = bet.decide(marks, throw)
            altered = isinstance(verdict, Fraction) and verdict * side > 0
            return verdict * Fraction(99, 100) if altered else verdict

        with monkeypatch.context() as patch:
            patch.setitem(BETS, bet.name, dataclasses.replace(bet, decide=decide))
            try:
                for each in records:
                    replay.verify(each)
            except record.BadRecord:
                return False
        return True

    assert [name for name in RELEASED_BETS if goes_unnoticed(BETS[name])] == []

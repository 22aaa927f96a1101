import json
from pathlib import Path

import msgspec
import pytest

from bot.cli import main
from bot.engine import dice
from bot.engine.moves import Phrase
from bot.games.craps import CRAPS
from bot.games.craps.actions import ComeOut, Leave, PlaceBet
from bot.records import record, replay
from data.store import open_store
from tests.support.engine import Bench


@pytest.fixture
async def hand(sqlite_path, monkeypatch):
    monkeypatch.setattr(dice, "new_seed", bytes(range(32)).hex)
    async with open_store(sqlite_path) as db:
        bench, phrase = Bench(db), Phrase(dice.text_hash("lucky"), "lucky")
        for action in (PlaceBet("field", 2), phrase, ComeOut(), Leave()):
            await bench.play(CRAPS, 1, action)
        return json.loads(record.Record.file_of((await bench.ended_logs())[-1]))


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["verify", str(file)]), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_true_record_verifies(hand, verify, encoding):
    status, said = verify(json.dumps(hand, indent=1).replace("\n", "\r\n").encode(encoding))
    assert status == 0 and hand["seed_hash"] in said


def test_it_names_the_game_the_players_and_the_phrases(hand, verify):
    hand["players"]["0"] = "Ann\x1b[2J"
    said = verify(hand)[1]
    assert "Game: Craps" in said and 'Phrase at move 2, from Ann[2J: "lucky"' in said
    assert "Players, as the record names them: Ann[2J" in said
    del hand["moves"][1]["action"]["text"]
    assert "from Ann[2J: (since forgotten)" in verify(hand)[1]


@pytest.mark.parametrize(
    ("alter", "finding"),
    [
        (lambda r: r.update(seed="0" * 64), "seed does not match"),
        (lambda r: r["moves"][2].update(dice=[7, 7]), "Move 3: the record has 7 where the seed"),
        (lambda r: r["moves"][2]["dice"].append(1), "Move 3: the record has more dice"),
        (lambda r: r["moves"][2].update(net={"0": 999}), "Move 3: the record has winnings"),
        (lambda r: r["moves"][1]["action"].update(text="other"), "Move 2: the phrase"),
        (lambda r: r["moves"].pop(1), "Move 2: the record has"),
        (lambda r: r["moves"].pop(), "not at the closing state"),
        (lambda r: r["moves"][0]["action"].update(amount=-1), "Move 1: the rules refuse it"),
        (lambda r: r["moves"][0]["action"].update(name="\x1b[2J"), "Move 1: no game can be"),
        (lambda r: r["moves"][0].update(action=None), "Move 1"),
        (lambda r: r.update(opening=[]), "malformed"),
        (lambda r: r.update(format=2), "says format 2, but its moves are in 7"),
        (lambda r: r.update(format=8), "is in format 8"),
        (lambda r: r.update(game="chess"), "does not know"),
        (lambda r: r.update({"\x1b[2J": 1}), "not a Dicehall record"),
    ],
)
def test_an_altered_record_is_caught_where_it_goes_wrong(hand, verify, alter, finding):
    alter(hand)
    status, said = verify(hand)
    assert status == 1 and finding in said and "\x1b" not in said


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[]",
        b"\xff\xfe\x00",
        b"\x89PNG",
        b'{"opening":' + b"[" * 10**6,
        b" " * (record.MAX_BYTES + 1),
    ],
    ids=["empty", "a list", "bad text", "a picture", "deeply nested", "oversized"],
)
def test_a_file_that_is_no_record_is_refused_in_one_line(verify, content):
    status, said = verify(content)
    assert status == 1 and said.count("\n") == 1 and "record" in said


@pytest.mark.parametrize(
    "name",
    [b'"caf\xe9"', b'"\xed\xa0\x80"', rb'"\ud800"', b"NaN"],
    ids=["Windows-1252", "half a character", "half a character, escaped", "not JSON"],
)
def test_a_name_that_is_not_valid_text_is_refused_and_never_guessed(hand, verify, name):
    status, said = verify(json.dumps(hand).encode().replace(b'"P1"', name))
    assert status == 1 and "not a Dicehall record" in said


def test_odds_with_no_bet_in_front_are_no_position():
    path = next(Path(__file__).parents[2].glob("released/*/records/craps-standing-orders.json"))
    altered = json.loads(path.read_bytes())
    altered["opening"]["wagers"].append({"seat": 0, "name": "lay odds 4", "stake": 100})
    with pytest.raises(record.BadRecord, match="no game can be in this position"):
        replay.verify(msgspec.json.decode(json.dumps(altered), type=record.Record))


def test_players_are_named_in_seat_order_however_the_file_lists_them(tmp_path, capsys):
    path = next(Path(__file__).parents[2].glob("released/*3/records/craps-broke-shooter.json"))
    resaved = json.loads(path.read_bytes())
    resaved["players"] = {"2": "Cy", "0": "Al", "1": "Bo"}
    (tmp_path / "record.json").write_text(json.dumps(resaved))
    assert main(["verify", str(tmp_path / "record.json")]) == 0
    assert "names them: Al, Bo, Cy" in capsys.readouterr().out

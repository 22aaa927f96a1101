"""Work that grows with a log: its limits, and that it leaves room for everyone else."""

import gzip
import json
from unittest.mock import patch

import pytest

from benchmarks.history import lengthen
from bot.coach import review
from bot.community import export, privacy
from bot.engine.request import Request
from bot.games.pig import PIG
from bot.games.pig.actions import Roll, Start
from bot.records import record
from data import personal, portions
from data.database import Conflict, Unavailable
from data.games import Address, Person
from data.places import BoardRow
from tests.cogs.test_privacy import DAY, forget
from tests.support.hall import on_both_back_ends

MOVES = 3000


@pytest.fixture
async def long_log(hall):
    await hall.pig(hall.jeff, target=2)
    await hall.jeff.type("fair", phrase="lucky socks")
    await hall.roll(hall.jeff, 2)
    await lengthen(hall.db, hall.jeff.id, MOVES)


async def count(hall, source):
    return (await hall.db.fetch(f"SELECT count(*) FROM {source}"))[0][0]


async def sizes_of_commits(hall, monkeypatch, source):
    """By how many rows each commit from now on shrinks the source."""
    sizes, commit = [], hall.db.commit

    async def measured(transaction, **how):
        before = await count(hall, source)
        await commit(transaction, **how)
        sizes.append(before - await count(hall, source))

    monkeypatch.setattr(hall.db, "commit", measured)
    return sizes


@on_both_back_ends
async def test_a_log_past_its_limit_is_refused_before_a_move_is_decoded(hall, long_log):
    assert len(json.loads((await hall.ann.type("fair")).file)["moves"]) == MOVES + 3
    with (
        patch("cogs.fair.MAX_BYTES", 1000),
        patch("cogs.pig.reviews.MOST_BYTES", 1000),
        patch.object(record, "Move", None),
    ):
        answer = await hall.ann.type("fair")
        assert answer.refuses("too large for Discord") and "Seed: " in answer
        assert (await hall.ann.type("pig review")).refuses("The limit is 20,000 rolls")


async def test_a_game_too_long_to_review_is_still_rated(hall, monkeypatch):
    monkeypatch.setattr(review, "MOST_ROLLS", 5)
    board = await hall.pig(hall.jeff, hall.ann)
    while "wins" not in board:
        player = hall.jeff if "Jeff's turn" in board else hall.ann
        board = await player.type("roll" if "turn total 0" in board else "hold")
    assert (await hall.ann.type("pig review")).refuses("too long to review")
    assert await hall.db.fetch("SELECT games, decisions FROM skills") == [(1, 0), (1, 0)]


@on_both_back_ends
@pytest.mark.parametrize("part_bytes", [100_000, 1])
async def test_a_large_export_is_whole_in_one_file_or_several(hall, long_log, part_bytes):
    whole = json.loads((await hall.jeff.type("privacy export")).file)
    with patch.object(export, "PART_BYTES", part_bytes):
        first = await hall.jeff.type("privacy export")
    joined = {}
    for answer in (first, *first.then):
        assert answer.private and answer.attachments[0].filename.endswith(".json.gz")
        for name, value in json.loads(gzip.decompress(answer.file)).items():
            joined[name] = joined.get(name, []) + value if isinstance(value, list) else value
    assert joined == whole and len(whole["moves"]) == MOVES + 3
    assert bool(first.then) == (part_bytes == 1) == ("and the last" in answer)


@on_both_back_ends
async def test_forgetting_goes_a_portion_at_a_time(hall, long_log, monkeypatch):
    traces = "moves WHERE interaction_id IS NOT NULL OR phrase IS NOT NULL"
    sizes = await sizes_of_commits(hall, monkeypatch, traces)
    assert "forgotten you" in await forget(hall.jeff)
    assert sum(sizes) == MOVES + 3 and max(sizes) <= portions.ROWS
    assert not await count(hall, "forgotten_seats")


async def test_a_forgetting_that_was_cut_short_is_finished_later(hall, long_log):
    with patch.object(personal, "scrub_moves", side_effect=Unavailable("It is away.")):
        await forget(hall.jeff)
    assert "lucky socks" in str(await hall.dump())
    await hall.restart()
    await hall.wait(34)
    assert not await count(hall, "moves WHERE interaction_id IS NOT NULL OR phrase IS NOT NULL")


@on_both_back_ends
async def test_pruning_goes_a_portion_at_a_time(hall, long_log, monkeypatch):
    sizes = await sizes_of_commits(hall, monkeypatch, "moves")
    await hall.wait(30 * DAY + 601)
    assert sum(sizes) == MOVES + 3 and max(sizes) <= portions.ROWS


async def test_a_name_leaves_the_journal_once_a_backup_has_ended(hall, tmp_path, monkeypatch):
    def files_with_the_name():
        return [file for file in tmp_path.glob("*.db*") if b"Zedekiah" in file.read_bytes()]

    monkeypatch.setattr(privacy, "JOURNAL_RETRY_SECONDS", 60)  # Simulated time alone ends this.
    zed = hall.member("Zedekiah")
    await hall.pig(zed)
    async with hall.db.session(write=False) as backup:
        await backup.fetch("SELECT * FROM seats")
        assert "forgotten you" in await forget(zed)
        assert "started a game" in await hall.ann.at(hall.other_channel).type("pig start")
        assert files_with_the_name()
    await hall.wait(61)
    assert not files_with_the_name()


async def test_games_that_wait_for_the_solver_hold_up_no_deadline(hall, monkeypatch):
    asked = set()
    monkeypatch.setattr(hall.bot.solutions, "ask", lambda game, user_id: asked.add(user_id))
    hall.dice.script(*[1] * 260)
    for number in range(1, 261):
        request = Request(Address(number, PIG.name, hall.guild.id), Person(number, "Someone"))
        for action in (Start(500, 7, "perfect"), Roll()):
            with hall.as_the_bot():
                await hall.bot.places.play(PIG, request, action, BoardRow("quiet"))
    await hall.pig(hall.jeff, hall.ann)
    await hall.roll(hall.jeff, 5)
    await hall.wait(92)
    assert "Jeff ran out of time" in hall.board() and len(asked) == 260


async def test_a_conflict_during_a_computers_reply_is_no_error(hall, monkeypatch):
    await hall.pig(hall.jeff, opponent="easy")
    commit, commits = hall.db.commit, []

    async def overtaken(transaction, **how):
        commits.append(transaction)
        if len(commits) == 2:
            raise Conflict("As when a player is forgotten just then.")
        await commit(transaction)

    monkeypatch.setattr(hall.db, "commit", overtaken)
    await hall.roll(hall.jeff, 1)
    await hall.wait(2)
    assert len(commits) > 2 and "Jeff's turn" in hall.board()


async def test_a_thinking_computer_is_named_in_a_refusal(hall, monkeypatch):
    monkeypatch.setattr(hall.bot.solutions, "ask", lambda game, user_id: None)
    await hall.pig(hall.jeff, opponent="perfect")
    await hall.roll(hall.jeff, 1)
    assert (await hall.jeff.type("hold")).refuses("It is Perfect Bot's turn")

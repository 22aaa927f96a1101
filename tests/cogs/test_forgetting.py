"""Being forgotten undoes nothing, and no restore undoes it."""

import gc
import json
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.app.config import Config
from bot.cli import database
from bot.community import privacy
from data import restrictions
from data.backends.sqlite_lock import locked
from data.backups import BackupFolder
from data.database import Unavailable
from data.store import connect
from tests.cogs.test_privacy import DAY, forget, leave_traces
from tests.data.test_backups import RELEASED
from tests.process.conftest import JEFF
from tests.support.hall import on_both_back_ends
from tests.support.puzzle import solve

TOMORROW = "You asked to be forgotten today"


async def names_in(location):
    async with connect(location, read_only=True) as db:
        return {name for (name,) in await db.fetch("SELECT name FROM members")}


async def kept_hashes(hall):
    listed = json.loads((BackupFolder(hall.location).path / "dicehall-forgotten.json").read_bytes())
    assert len(listed) == len(await hall.db.fetch("SELECT 1 FROM restrictions"))
    return len(listed)


@on_both_back_ends
async def test_no_credits_and_no_puzzle_until_the_next_day(hall):
    await hall.come_out(hall.jeff, 2)
    await solve(hall.jeff)
    question = await hall.jeff.type("privacy forget")
    assert "no new credits and no daily puzzle" in question and "keyed hash" in question
    await hall.jeff.press(question, "Forget me")
    await hall.restart()
    for jeff in (hall.jeff, hall.in_dm(hall.jeff)):
        for command in ("craps comeout", "craps daily", "craps rebuy", "pig daily"):
            assert (await jeff.type(command)).refuses(TOMORROW), command
    assert (await hall.jeff.type("craps bet", bet="field", amount=1)).refuses(TOMORROW)
    assert f"Jeff (0 credits)\n{TOMORROW}" in await hall.jeff.type("craps credits")
    assert TOMORROW in await hall.jeff.type("craps panel")
    assert "Jeff" not in await hall.ann.type("leaderboard", game="craps")
    assert str(hall.jeff.id) not in str(await hall.dump())
    [kept] = json.loads((await hall.jeff.type("privacy export")).file)["restrictions"]
    assert kept["kind"] == "forgotten"
    assert "Ann (11 credits)" in await hall.come_out(hall.ann.at(hall.other_channel), 7)
    assert "Jeff started" in await hall.jeff.type("pig start")
    await hall.wait(DAY - hall.env.now().timestamp() % DAY + 1)
    assert "Jeff (11 credits)" in await hall.come_out(hall.jeff, 7)
    assert "Position 1" in await hall.jeff.type("pig daily")


async def test_an_admin_can_still_give_credits(hall):
    await forget(hall.jeff)
    await hall.admin.type("admin credits", player=hall.jeff, amount=1)
    assert "Jeff (0 credits)" in await hall.come_out(hall.jeff, 2)
    for command in ("craps comeout", "craps daily", "craps rebuy"):
        answer = await hall.jeff.type(command)
        assert answer.refuses(TOMORROW) and "`/craps" not in answer


@on_both_back_ends
@pytest.mark.parametrize("game", ["pig", "party"])
async def test_a_kick_lasts_as_long_as_its_game(hall, game):
    await getattr(hall, game)(hall.ann, hall.jeff, hall.bob)
    await hall.mod.type("pig kick", player=hall.jeff)
    await forget(hall.jeff)
    await forget(hall.jeff)
    await hall.restart()
    for command in ("pig join", "roll"):
        assert (await hall.jeff.type(command)).refuses("a moderator unseated you")
    await hall.mod.type("pig join")
    assert "Mo" in (await hall.dump())["seats"]
    await hall.mod.type("pig stop")
    await hall.ann.type("pig start")
    assert "Jeff joined" in await hall.jeff.type("pig join")
    await hall.wait(601)
    assert "unseated" not in (await hall.dump())["restrictions"]


async def test_so_does_a_seat_that_was_given_up_with_a_loss(hall):
    players = (hall.jeff, hall.ann, hall.bob)
    await hall.pig(*players)
    for player in players * 3:
        await hall.roll(player, 1)
    await forget(hall.jeff)
    assert (await hall.jeff.type("pig join")).refuses("gave it up with a loss")


@pytest.fixture
async def backup(hall):
    """From before Zedekiah, who was in running games then, asked to be forgotten."""
    zed = hall.member("Zedekiah", manage_guild=True)
    await leave_traces(hall, zed)
    await hall.pig(zed, hall.ann, hall.bob)
    await hall.wait(59)
    await forget(zed)
    await hall.stop()
    [daily] = BackupFolder(hall.location).listed("daily")
    assert "Zedekiah" in await names_in(str(daily.path))
    return zed, daily.path


@pytest.mark.parametrize("by", ["db restore", "hand", "db restore, with no list"])
async def test_a_restore_does_not_bring_them_back(hall, backup, by):
    zed, file = backup
    if "no list" in by:
        file.with_name("dicehall-forgotten.json").unlink()
    if by == "hand":
        shutil.copy(file, hall.location)
    else:
        await database.restore(hall.location)
        assert b"Zedekiah" not in Path(hall.location).read_bytes()
    await hall.start()
    stored = str(await hall.dump())
    assert not any(trace in stored for trace in (str(zed.id), "Zedekiah", "lucky socks"))
    assert (await zed.type("craps daily")).refuses(TOMORROW)
    assert "Ann rolled 3" in await hall.roll(hall.ann, 3)


@pytest.mark.parametrize("place", ["among the backups", "beside the database"])
async def test_nor_does_a_copy_to_postgresql(hall, backup, postgres_url, tmp_path, place):
    file = backup[1] if "among" in place else shutil.copy(backup[1], tmp_path / "monday.db")
    await database.copy(str(file), postgres_url)
    assert await names_in(postgres_url) == {"Ann", "Bob"} and "Zedekiah" in await names_in(
        str(file)
    )
    await database.check(postgres_url)
    await hall.start()


@pytest.fixture
async def stopped(hall):
    """Having forgotten someone who is in the last release's frozen database."""
    hall.own_words.add("P")
    with hall.as_the_bot():
        await privacy.forget(hall.bot.engine, JEFF, [])
    await hall.restart()
    await hall.stop()


async def test_nor_does_a_backup_that_the_last_release_made(hall, stopped, tmp_path):
    await database.restore(hall.location, Path(shutil.copy(RELEASED, tmp_path)))
    names = await names_in(hall.location)
    assert "P12" in names and f"P{JEFF}" not in names
    await hall.start()


async def test_nor_does_the_copy_from_before_its_upgrade(hall, stopped):
    shutil.copy(RELEASED, hall.location)
    await hall.env.advance_time(20 * DAY)
    await hall.start()
    await hall.wait(12 * DAY)
    await hall.stop()
    [copy] = BackupFolder(hall.location).listed("before-upgrade")
    await database.restore(hall.location, copy.path)
    assert f"P{JEFF}" not in await names_in(hall.location)
    await hall.start()


async def test_another_bot_in_the_folder_keeps_its_people(hall, stopped, tmp_path, postgres_url):
    hall.location = str(shutil.copy(RELEASED, tmp_path / "other.db"))
    with locked(Path(hall.location)) as lock:
        lock.note_use()
    await database.copy(hall.location, postgres_url)
    await database.restore(hall.location, Path(shutil.copy(RELEASED, tmp_path)))
    await hall.start()
    assert f"P{JEFF}" in await names_in(hall.location) & await names_in(postgres_url)


async def test_someone_who_has_come_back_is_not_forgotten_again(hall):
    await forget(hall.jeff)
    listed = BackupFolder(hall.location).path / "dicehall-forgotten.json"
    old_list = listed.read_bytes()
    await hall.wait(DAY)
    await hall.come_out(hall.jeff, 7)
    for days in (0, 31):
        await hall.wait(days * DAY + 601)
        shutil.rmtree(listed.parent)
        listed.parent.mkdir()
        await hall.wait(601)
        assert await kept_hashes(hall) == (not days)
        listed.write_bytes(old_list)
        await hall.restart()
        assert "Jeff (11 credits)" in await hall.jeff.type("craps credits")


async def test_the_hash_is_kept_for_thirty_days_or_while_an_older_backup_is(hall):
    await hall.wait(59)
    await forget(hall.jeff)
    await hall.wait(31 * DAY)
    assert await kept_hashes(hall) == 1
    await forget(hall.ann)
    for _ in range(7):
        await hall.wait(DAY + 601)
    assert await kept_hashes(hall) == 1
    await hall.wait(24 * DAY)
    assert await kept_hashes(hall) == 0


@pytest.mark.parametrize("hall_location", ["postgres_url"], indirect=True)
async def test_on_postgresql_it_is_kept_for_the_day(hall):
    await forget(hall.jeff)
    await hall.wait(DAY + 601)
    assert (await hall.dump())["restrictions"] == "[]"


async def test_their_id_leaves_the_bots_memory(hall):
    def is_remembered(user_id):
        """Among all that the bot's own objects hold, as opposed to Discord's and the test's."""
        seen, waiting = set(), [hall.bot.engine, hall.bot.solutions, *hall.bot.cogs.values()]
        while waiting:
            if type(each := waiting.pop()) is int and each == user_id:
                return True
            is_ours = type(each).__module__.startswith(("bot.", "cogs.", "data.", "cachetools"))
            if id(each) not in seen and (is_ours or isinstance(each, dict | list | set | tuple)):
                seen.add(id(each))
                waiting += gc.get_referents(each) if each is not hall.bot else ()
                waiting += each if isinstance(each, dict) else ()
        return False

    hall.bot.config = Config(flood_limit=1000, shard_count=1)
    zed = hall.member("Zedekiah", manage_guild=True)
    await leave_traces(hall, zed)
    await zed.press(await solve(zed), "Share")
    await hall.party(zed, hall.ann)
    assert is_remembered(zed.id)
    await forget(zed)
    assert not is_remembered(zed.id)


async def test_a_forgetting_counts_although_it_cannot_be_listed_at_once(hall):
    with patch.object(restrictions, "for_the_list", side_effect=Unavailable("It is away.")):
        assert "forgotten you" in await forget(hall.jeff)
    await hall.wait(59)
    assert await kept_hashes(hall) == 1

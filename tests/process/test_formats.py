"""A database from every format that was ever released opens, and its games go on."""

import json
import shutil
from pathlib import Path

import pytest

from benchmarks.crash import MANAGE_MESSAGES
from benchmarks.standin.exchange import Message
from benchmarks.standin.process import Bot
from bot.cli import database
from bot.records import replay
from data.schema import MIGRATIONS
from data.store import connect, is_url
from tests.data.formats import freeze
from tests.process.conftest import Live
from tests.support.engine import Bench


async def put_in_place(number, tmp_path, location):
    frozen = Path(freeze.__file__).with_name(f"{number}.db")
    if is_url(location):
        await database.copy(str(shutil.copy(frozen, tmp_path)), location)
    else:
        shutil.copy(frozen, location)
    return json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("number", [1, 9, len(MIGRATIONS)])
async def test_it_opens_and_plays_on(number, discord, tmp_path, location):
    kept = await put_in_place(number, tmp_path, location)
    settings = {"DICEHALL_DATABASE": location, "DICEHALL_KEEP_DAYS": 3650}
    async with Bot(discord, tmp_path, "same-dice", **settings) as bot:
        boards = {name: Message(payload) for name, payload in kept["boards"].items()}
        for payload in kept["boards"].values():
            discord.history.meet(payload)
        answers = await freeze.facts_told(Live(discord, bot, tmp_path), boards)
    for name, text in answers.items():
        assert [fact for fact in kept["answers"][name] if fact not in text] == [], text
    await database.check(location)


async def test_games_that_the_last_release_began_go_on_under_new_seeds(discord, tmp_path, location):
    await put_in_place(9, tmp_path, location)
    async with Bot(discord, tmp_path, DICEHALL_DATABASE=location, DICEHALL_KEEP_DAYS=3650) as bot:
        live = Live(discord, bot, tmp_path)
        assert "from format 9 to" in bot.log
        assert ("before-upgrade.db" in bot.log) != is_url(location)
        for game, ending in (("pig", "stop"), ("craps", "close")):
            assert "P11 rolled" in await live.type(f"{game} roll")
            await live.type(f"{game} {ending}", permissions=MANAGE_MESSAGES)
        assert "started a game" in await live.type("pig start", target=100, sides=6)
        while "turn total 0" in await live.type("roll"):
            pass
        assert "P11 holds" in await live.type("hold")
        assert "P11 rolled" in await live.type("craps comeout")
    async with connect(location) as db:
        records = await Bench(db).records()
    for record in records:
        replay.verify(record)
    assert sorted(record.game for record in records if record.restarts) == ["craps", "pig"]

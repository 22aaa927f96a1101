"""A database from every format that was ever released opens, and its games go on."""

import json
import shutil
from pathlib import Path

import pytest

from benchmarks.standin.exchange import Message
from benchmarks.standin.process import Bot
from bot.cli import database
from data.schema import MIGRATIONS
from data.store import is_url
from tests.data.formats import freeze
from tests.process.conftest import Live


@pytest.mark.parametrize("number", range(1, len(MIGRATIONS) + 1))
async def test_it_opens_and_plays_on(number, discord, tmp_path, location):
    frozen = Path(freeze.__file__).with_name(f"{number}.db")
    kept = json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))
    if is_url(location):
        await database.copy(str(shutil.copy(frozen, tmp_path)), location)
    else:
        shutil.copy(frozen, location)
    async with Bot(discord, tmp_path, DICEHALL_DATABASE=location, DICEHALL_KEEP_DAYS=3650) as bot:
        boards = {name: Message(payload) for name, payload in kept["boards"].items()}
        for payload in kept["boards"].values():
            discord.history.meet(payload)
        answers = await freeze.facts_told(Live(discord, bot, tmp_path), boards)
    for name, text in answers.items():
        assert [fact for fact in kept["answers"][name] if fact not in text] == [], text
    await database.check(location)

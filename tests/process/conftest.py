"""These tests run the real `dicehall` process against the Discord stand-in on loopback."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.standin.payloads import Place
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import Discord
from bot.app.publish import emoji_images

HERE, THERE = Place(101, 1 << 22), Place(102, 1 << 22)
JEFF, ANN = 11, 12
ENDLESS = {"target": 10**6, "sides": 2}


class Live:
    def __init__(self, discord, bot, folder):
        self.discord = discord
        self.bot = bot
        self.database = folder / "dicehall.db"

    async def type(self, line, user=JEFF, place=HERE, **options):
        return await (await self.discord.type(place, user, line, **options)).answer()

    async def logged(self, words):
        await until(lambda: words in self.bot.log)

    def times_stored(self, exchange):
        with closing(sqlite3.connect(self.database)) as db:
            sql = "SELECT count(*) FROM moves WHERE interaction_id = ?"
            return db.execute(sql, (exchange.id,)).fetchone()[0]


@pytest.fixture
async def discord():
    async with Discord([HERE, THERE]) as server:
        yield server


@pytest.fixture
def settings():
    return {}


@pytest.fixture
async def live(discord, tmp_path, settings):
    async with Bot(discord, tmp_path, **settings) as bot:
        await until(lambda: len(discord.emojis) == len(emoji_images()))
        yield Live(discord, bot, tmp_path)
    assert not bot.has_traceback, bot.log
    assert bot.settings["DISCORD_TOKEN"] not in bot.log and "secret-" not in bot.log

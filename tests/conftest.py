import compileall
import gc
import logging
import os
import re
import secrets
from urllib.parse import urlsplit

import psycopg
import pytest
import simcord

from benchmarks.standin import limits
from benchmarks.standin.exchange import walk
from benchmarks.standin.postgres import PostgresMissing, Server
from bot.app.serve import COLLECTOR_THRESHOLDS
from bot.cli import database
from bot.engine import dice as real_dice
from bot.text.catalogues import all_languages
from cogs.common.cards.card import Card
from cogs.common.cards.layout import Layout
from cogs.common.live.pings import Ping
from data.store import open_store
from tests.support.dice import Loaded
from tests.support.hall import Hall
from tests.support.language import PSEUDO, as_sent, texts_in, words_in

CUT_SHORT = re.compile(r"[^>, ] ?…$")  # Not the filler, or a list of channels that may end so.


def pytest_sessionstart(session):
    gc.set_threshold(COLLECTOR_THRESHOLDS[0])
    # Where Python is told to write no bytecode, each of hundreds of bots would compile its own.
    for package in ("benchmarks", "bot", "cogs", "data"):
        compileall.compile_dir(session.config.rootpath / package, quiet=1)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.fixture
def dice(monkeypatch):
    loaded = Loaded()
    monkeypatch.setattr(real_dice, "face", loaded.face)
    monkeypatch.setattr(real_dice, "new_seed", loaded.new_seed)
    return loaded


@pytest.fixture
def sqlite_path(tmp_path):
    return str(tmp_path / "dicehall.db")


@pytest.fixture(scope="session")
def postgres_server():
    try:
        # No test cuts the power, and vacuuming hundreds of tiny databases would only take time.
        with Server(settings="fsync = off\nautovacuum = off\njit = off\n") as server:
            yield server
    except PostgresMissing:
        if os.environ.get("CI"):
            raise
        pytest.skip("PostgreSQL is not installed")


@pytest.fixture
def postgres_url(postgres_server):
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(postgres_server.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(postgres_server.url)._replace(path=f"/{name}").geturl()


@pytest.fixture(params=["sqlite_path", "postgres_url"], ids=["sqlite", "postgres"])
def location(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def db(location):
    async with open_store(location) as opened:
        yield opened


@pytest.fixture
def hall_location(request):
    return request.getfixturevalue(getattr(request, "param", "sqlite_path"))


@pytest.fixture
async def hall(hall_location, dice, caplog, request, monkeypatch):
    """Afterwards the books must balance, with no error logged.

    Each message that was sent must be translatable, and fit Discord uncut in every language.
    """
    hall, untranslatable, breaches = Hall(hall_location, dice), set(), set()
    hall.patch_locales(monkeypatch)

    def drawn(arguments):
        sent = as_sent(arguments)
        if isinstance(view := arguments.get("view"), Layout):
            view.release()
        return sent

    for kind in (Card, Ping):

        def checked(card, language, commands, *, editing=False, arguments=kind.arguments):
            untranslatable.update(
                *map(words_in, texts_in(drawn(arguments(card, PSEUDO, commands))))
            )
            for each in all_languages():
                sent = drawn(arguments(card, each, commands))
                cut_short = [
                    part for part in walk(sent) if CUT_SHORT.search(part.get("content", ""))
                ]
                breaches.update((each.code, str(it)) for it in limits.breaches(sent) + cut_short)
            return arguments(card, language, commands, editing=editing)

        monkeypatch.setattr(kind, "arguments", checked)
    env = simcord.Env(await hall.new_bot(), settle_timeout=30)
    try:
        await env.start()
        await hall.furnish(env)
        yield hall
    finally:
        await env.shutdown()
        await hall.close()
    if not request.node.get_closest_marker("faulty"):
        errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not errors
        assert untranslatable - hall.own_words == set()
        assert breaches == set()
        await database.check(hall_location)

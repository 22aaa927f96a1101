"""The optional port that serves /healthz and /metrics."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import discord
import prometheus_client as prometheus
from aiohttp import web

from bot.app.client import Dicehall, Metrics
from bot.app.config import ConfigError
from bot.games.catalog import GAMES
from data import games, schema
from data.database import StorageError

PATIENCE_SECONDS = 2
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)

T = TypeVar("T")


class Monitor(Metrics):
    def __init__(self, bot: Dicehall) -> None:
        self._bot = bot
        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        moves = prometheus.Counter("dicehall_moves", "Moves stored", ["game"], registry=registry)
        commits = prometheus.Histogram(
            "dicehall_commit_seconds", "Time to commit a batch", buckets=BUCKETS, registry=registry
        )
        self._answers = prometheus.Histogram(
            "dicehall_answer_seconds", "Time to answer", buckets=BUCKETS, registry=registry
        )
        self._errors = prometheus.Counter(
            "dicehall_errors", "Errors, by Discord's code or by type", ["code"], registry=registry
        )
        self._live = prometheus.Gauge(
            "dicehall_live_games", "Games running on this process", ["game"], registry=registry
        )
        prometheus.Gauge(
            "dicehall_backup_timestamp_seconds", "Newest daily backup", registry=registry
        ).set_function(lambda: bot.backups.newest_at)
        counters = {name: moves.labels(name) for name in GAMES}
        bot.engine.listeners.append(lambda game, *_: counters[game.name].inc())
        bot.db.on_commit = commits.observe
        bot.metrics = self

    def answered(self, seconds: float) -> None:
        self._answers.observe(seconds)

    def failed(self, error: BaseException) -> None:
        from_discord = isinstance(error, discord.HTTPException) and (error.code or error.status)
        self._errors.labels(from_discord or type(error).__name__).inc()

    async def health(self, _: web.Request) -> web.Response:
        answers = bool(await _if_prompt(schema.read_meta(self._bot.db, "format")))
        checks = {"gateway": self._bot.clock.all_connected, "database": answers}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def metrics(self, _: web.Request) -> web.Response:
        running = await _if_prompt(games.count_running(self._bot.db, self._bot.clock.shards))
        if running is not None:  # If not, the other figures matter most just then.
            for name in GAMES:
                self._live.labels(name).set(running.get(name, 0))
        body = prometheus.generate_latest(self._registry)
        return web.Response(body=body, headers={"Content-Type": prometheus.CONTENT_TYPE_LATEST})


async def _if_prompt(reading: Coroutine[Any, Any, T]) -> T | None:
    """Unlike `wait_for`, it does not wait for the cancelling, which a silent server holds up."""

    async def or_none() -> T | None:
        with suppress(StorageError):
            return await reading
        return None

    done, late = await asyncio.wait([asyncio.create_task(or_none())], timeout=PATIENCE_SECONDS)
    for task in late:
        task.cancel()
    return done.pop().result() if done else None


@asynccontextmanager
async def serving(bot: Dicehall) -> AsyncIterator[None]:
    monitor = Monitor(bot)
    app = web.Application()
    app.add_routes([web.get("/healthz", monitor.health), web.get("/metrics", monitor.metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    host, port = bot.config.monitor_host, bot.config.monitor_port
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise ConfigError(
                f"Cannot listen on {host}:{port} ({error}). Check DICEHALL_MONITOR_HOST and "
                "DICEHALL_MONITOR_PORT."
            ) from None
        yield
    finally:
        await runner.cleanup()

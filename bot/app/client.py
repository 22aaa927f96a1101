"""The Discord client, which holds what the cogs share."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import latest_message, profile, publish
from bot.app.config import Config
from bot.app.send_queue import SendQueue
from bot.coach import computer
from bot.coach.solutions import SolutionCache
from bot.community import backfill, daily, privacy
from bot.community.assessments import Assessments
from bot.community.backups import Backups
from bot.engine import Engine
from bot.engine.clock import Clock
from bot.engine.outbox import follow_up_of
from bot.games.catalog import GAMES
from bot.games.contract import AnyGame, Step
from bot.games.pig import PIG
from bot.places import Places
from bot.workers.turns import Turns
from bot.workers.worker import Worker
from data.database import Conflict, Database, Unavailable
from data.games import GameRow, Shards
from data.store import backups_of

EXTENSIONS = (
    *(f"cogs.{game}.cog" for game in GAMES),  # First, since the others ask what games there are.
    "cogs.tournament.cog",
    "cogs.puzzle.cog",
    "cogs.play.cog",
    "cogs.roll",
    "cogs.standings.cog",
    "cogs.history.cog",
    "cogs.seasons.cog",
    "cogs.fair",
    "cogs.privacy",
    "cogs.admin.cog",
    "cogs.admin.channels",
    "cogs.help.cog",
    "cogs.timers",
    "cogs.not_hosted",
    "cogs.common.base.router",  # Last, since it asks every cog for its buttons.
)
FINISH_SECONDS, FLUSH_SECONDS = 3, 2
SIMULATED_SHARE = 10**6  # Of the rate limit. A simulation has none, and its time waits for the bot.

log = logging.getLogger(__name__)


class Metrics:
    """What the bot reports about itself. Nobody listens unless the monitor port is on."""

    def answered(self, seconds: float) -> None: ...

    def failed(self, error: BaseException) -> None: ...


class CommandRouter(Protocol):
    async def admit(self, interaction: discord.Interaction[Any]) -> bool: ...

    async def explain(self, interaction: discord.Interaction[Any], error: Exception) -> None: ...


class RoutedTree(app_commands.CommandTree[Any]):
    """Hands its two hooks to the router, which the cogs provide."""

    router: CommandRouter

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        return await self.router.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /
    ) -> None:
        await self.router.explain(interaction, getattr(error, "original", error))


class Dicehall(commands.AutoShardedBot):
    def __init__(
        self, db: Database, config: Config, clock: Clock | None = None, *, clock_runs: bool = True
    ) -> None:
        """With no clock that Discord has set, as in simcord, it starts from the simulation's time,
        and the simulation has to make its timers tick.

        Where the clock stands still, as in the demo, nothing may wait for a later moment.
        """
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        sharding: dict[str, Any] = {"shard_count": config.shard_count}
        if config.shard_ids:
            sharding["shard_ids"] = list(config.shard_ids)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=RoutedTree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            allowed_mentions=discord.AllowedMentions.none(),
            **sharding,
        )
        latest_message.keep_it(self)
        self.db = db
        self.config = config
        self.metrics = Metrics()
        # Looked up at every reading, since simcord replaces it with its own.
        self.clock = clock or Clock(lambda: time.monotonic())
        self.is_simulated = clock is None
        if config.shard_count and config.shard_ids:
            self.clock.shards = Shards(config.shard_count, config.shard_ids)
        switches = {name: game.switch for name, game in GAMES.items()} | {daily.NAME: PIG.switch}
        self.not_hosted = {name for name, switch in switches.items() if switch not in config.games}
        self.engine = Engine(
            db, self.clock, GAMES.values(), pauses=clock_runs, not_hosted=self.not_hosted
        )
        self.places = Places(self.engine)
        self.boards: object = None  # The cogs' own, which they share through here.
        folder = backups_of(db.name, config.backup_folder)
        self.backups = Backups(self.engine, folder, lambda error: self.metrics.failed(error))
        # Two workers, so that a long solve or review never holds up a table's picture.
        self.coach_worker, self.picture_worker = Worker(), Worker()
        self.review_turns = Turns(at_once=1, most_people=32)  # For the coach's.
        self.solutions = SolutionCache(self.coach_worker)
        assess = Assessments(self.engine, self.solutions, self.coach_worker).assess
        self.engine.outbox.handlers |= {"rate": assess, "judge": assess}
        self.engine.outbox.handlers["scrub"] = partial(privacy.finish_scrubbing, self.engine)
        self.engine.listeners.append(self._after_move)
        self.engine.computers[PIG.name] = partial(computer.plan, odds_for=self.solutions.at_hand)
        self.emojis_ready: dict[str, str] = {}  # How each is written in a message, by name.
        self.command_ids: dict[str, int] = {}  # By full name, once Discord has listed them.
        share = len(self.clock.shards.ids) / self.clock.shards.total
        self.send_queue = SendQueue(SIMULATED_SHARE if self.is_simulated else share)
        self.clock_runs = clock_runs
        self.stopping = False
        self._busy: dict[asyncio.Task[Any], Callable[[], None]] = {}
        self._publishing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        if self.is_simulated:
            now = discord.utils.utcnow().timestamp()
            self.clock.correct(now, now)
        self.clock.restart()
        await self.engine.pull_timers_back()
        await backfill.fill_in_past_games(self.db)
        await self.backups.match_list()
        await self.load_cogs()
        log.info("Invite the bot with %s", profile.invite_link(self))
        publishing = publish.publish(self, self.db, self.command_ids, self.emojis_ready)
        self._publishing = self.spawn(publishing)

    async def load_cogs(self) -> None:
        app = self.application
        # Commands may only offer a user install if the application does.
        users = not (app and app.guild_integration_config and not app.user_integration_config)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=users)
        self.tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=users
        )
        await self.tree.set_translator(publish.DescriptionTranslator())
        for extension in EXTENSIONS:
            await self.load_extension(extension)

    def _after_move(self, game: AnyGame, step: Step[Any, Any], _: GameRow) -> None:
        if game.finishes(step) and (kind := follow_up_of(game, step.state)):
            self.spawn(self.engine.outbox.work_off(kind))

    async def on_shard_connect(self, shard_id: int) -> None:
        count = self.shard_count or 1
        self.clock.shards = Shards(count, self.shard_ids or range(count))
        self.clock.connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.clock.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.clock.disconnected(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers", len(self.guilds))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs work on the side. Its failure is logged and stops nothing else."""

        def report() -> None:
            if not task.cancelled() and (error := task.exception()):
                self.metrics.failed(error)
                is_bug = not isinstance(error, Unavailable | Conflict)
                log.error("Background work failed: %s", error, exc_info=error if is_bug else None)

        task = asyncio.create_task(work)
        self.finish_before_closing(task, report)
        return task

    def finish_before_closing(self, task: asyncio.Task[Any], then: Callable[[], None]) -> None:
        self._busy[task] = then
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._busy.pop(task)()

    async def close(self) -> None:
        self.stopping = True
        if self._publishing:
            self._publishing.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                while self._busy:  # A last answer may start the tidying of its old board.
                    await asyncio.wait(self._busy)
        for task in self._busy:
            task.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.engine.behind.flush(), FLUSH_SECONDS)
        self.solutions.close()
        self.coach_worker.close()
        self.picture_worker.close()
        await super().close()

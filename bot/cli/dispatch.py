"""Takes a parsed command line to the code that does it."""

import asyncio
import signal
from argparse import Namespace
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from bot.app import config
from bot.cli import database, odds, play_craps, play_pig
from bot.cli.console import BadInput, tell
from bot.games.catalog import GAMES
from bot.games.pig.actions import Start
from bot.games.refusal import Refused
from bot.records import record, replay
from bot.text.messages import concat
from bot.text.names import one_line
from data.database import StorageError

T = TypeVar("T")

FAILURES = (BadInput, config.ConfigError, StorageError, Refused, record.BadRecord)


def dispatch(options: Namespace) -> int:
    match options.command, getattr(options, "game", None) or getattr(options, "tool", None):
        case "play", "pig":
            opening = Start(options.target, options.sides, variant=options.variant)
            play_pig.play(options.names, opening, options.opponent)
        case "play", "craps":
            play_craps.play(options.auto)
        case "odds", "pig":
            odds.pig(options)
        case "odds", "craps":
            odds.craps(options.json)
        case "verify", _:
            _verify(record.load(options.file))
        case "db", "backup":
            _run(database.back_up(config.load().database, options.file))
        case "db", "restore":
            settings = config.load()
            _run(database.restore(settings.database, options.file, settings.backup_folder))
        case "db", "copy":
            settings = config.load()
            _run(database.copy(settings.database, options.url, settings.backup_folder))
        case "db", "check":
            _run(database.check(options.file or config.load().database))
        case "doctor", _:
            from bot.cli.doctor import doctor

            return 0 if _run(doctor(options.channel)) else 1
        case "demo", _:
            with suppress(KeyboardInterrupt):
                _run(_demo(open_browser=not options.no_browser))
        case _:
            from bot.app.serve import serve

            with suppress(KeyboardInterrupt):
                _run(serve(config.load()))
    return 0


def _run(work: Coroutine[Any, Any, T]) -> T:
    """SIGTERM unwinds the work just as Ctrl-C does."""

    async def stoppable() -> T:
        task = asyncio.ensure_future(work)
        with suppress(NotImplementedError):  # Windows has Ctrl-C alone.
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(
                    number, lambda: task.cancelling() or task.cancel()
                )
        return await task

    try:
        # psycopg cannot use the loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(stoppable())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def _demo(open_browser: bool) -> None:
    try:
        from bot.app.demo import demo
    except ModuleNotFoundError:
        raise config.ConfigError(
            'The demo needs an extra. From the checkout, run: pip install ".[demo]"'
        ) from None
    await demo(open_browser)


def _verify(checked: record.Record) -> None:
    replay.verify(checked)
    dice = sum(len(move.dice) for move in checked.moves)
    seeds = f"{len(checked.restarts) + 1} seeds" if checked.restarts else "the seed"
    print(f"Verified: {dice} dice in {len(checked.moves)} moves follow from {seeds} and the rules.")
    tell(concat("Game: ", GAMES[checked.game].title))
    names = {seat: one_line(name) for seat, name in sorted(checked.players.items())}
    print(f"Players, as the record names them: {', '.join(names.values()) or 'none'}")
    phrases = list(replay.phrases(checked))
    for number, seat, phrase in phrases:
        words = "(since forgotten)" if phrase.text is None else f'"{one_line(phrase.text)}"'
        print(f"Phrase at move {number}, from {names.get(seat, f'seat {seat}')}: {words}")
    if not phrases:
        print("Phrases: none, so whoever runs the bot could have chosen the seed.")
    print(f"Check that this is the dice hash that you copied during play:\n{checked.seed_hash}")
    for restart in checked.restarts:
        where = f"before move {restart.after_move + 1}"
        print(f"The bot restarted {where}, and went on under this hash:\n{restart.seed_hash}")
    if checked.restarts:
        print("Whoever runs the bot could have chosen each new seed, knowing any earlier phrase.")

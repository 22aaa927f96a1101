"""`python -m benchmarks.standin.launch PORT PROGRAM [ARGUMENTS]`: a bot, pointed at loopback."""

import datetime
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import discord
import yarl

CLOCK_ERROR_FILE = Path("clock-error")


def _follow_clock_error(*_: object) -> None:
    """Puts the host's clock ahead by the seconds in that file, wherever Python code reads it."""
    if not CLOCK_ERROR_FILE.exists():
        return
    error = float(CLOCK_ERROR_FILE.read_text())

    class Wrong(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return datetime.datetime.now(tz) + datetime.timedelta(seconds=error)

    vars(time)["time"] = lambda: time.time_ns() / 1e9 + error
    vars(discord.utils)["datetime"] = SimpleNamespace(**vars(datetime) | {"datetime": Wrong})


def yardstick() -> int:
    from benchmarks.standin.yardstick import main

    return main()


def dicehall() -> int:
    from bot.cli import main

    _follow_clock_error()
    if sys.platform == "linux":
        signal.signal(signal.SIGUSR1, _follow_clock_error)
    return main(sys.argv[3:])


def same_dice() -> int:
    """Running games keep their stored seeds, so that a test knows what they roll next."""
    from bot.engine.pipeline import Pipeline

    setattr(Pipeline, "_needs_a_seed", property(lambda self: not self._current.seed))  # noqa: B010
    return dicehall()


if __name__ == "__main__":
    port, program = sys.argv[1:3]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/")
    sys.exit({"yardstick": yardstick, "dicehall": dicehall, "same-dice": same_dice}[program]())

"""A bot in a process of its own."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from typing import Self

import psutil

from benchmarks.standin.launch import CLOCK_ERROR_FILE
from benchmarks.standin.server import TOKEN, Discord

ROOT = Path(__file__).resolve().parents[2]
ORPHANED = re.compile(r"pickle\.load\(from_parent\)\s+[~^]*\s*EOFError")


async def until(condition: Callable[[], object], patience: float = 60, every: float = 0.01) -> None:
    async with asyncio.timeout(patience):
        while not condition():
            await asyncio.sleep(every)


class Bot:
    """It runs in `folder`, and has none of the caller's settings."""

    def __init__(
        self, discord: Discord, folder: Path, program: str = "dicehall", **settings: object
    ) -> None:
        self._discord = discord
        self._folder = folder
        self._program = program
        self.settings = {"DISCORD_TOKEN": TOKEN, "DICEHALL_DATABASE": "dicehall.db", **settings}
        descriptor, name = mkstemp(".log", dir=folder)
        os.close(descriptor)
        self._log = Path(name)

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error:
            error.add_note(
                f"The bot's status was {self.process.poll()}. Its log:\n{self.log[-5000:]}"
            )
        await self.kill()

    def spawn(self, *arguments: str) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DICEHALL_")}
        settings = {name: str(value) for name, value in self.settings.items()}
        command = [sys.executable, "-m", "benchmarks.standin.launch"]
        with self._log.open("ab") as log:
            self.process = psutil.Popen(
                [*command, str(self._discord.port), self._program, *arguments],
                cwd=self._folder,
                env={**inherited, **settings, "PYTHONPATH": str(ROOT)},
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    async def start(self) -> None:
        """Returns once its first shard can be sent interactions."""
        sessions = self._discord.gateway.sessions.keys() | set()
        self.spawn()
        await until(lambda: self._discord.gateway.sessions.keys() - sessions or not self.is_running)
        if not self.is_running:
            raise RuntimeError(f"The bot did not start:\n{self.log}")

    def set_clock(self, seconds_ahead: float) -> None:
        """The host's, for this run and later ones. While it runs, that needs Linux."""
        draft = self._folder / "clock-draft"
        draft.write_text(str(seconds_ahead))
        draft.replace(self._folder / CLOCK_ERROR_FILE)
        if hasattr(self, "process") and self.is_running:
            self.process.send_signal(signal.SIGUSR1)

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    async def exit_status(self) -> int:
        await until(lambda: not self.is_running)
        return int(self.process.returncode)

    async def kill(self) -> None:
        if self.is_running:
            self.process.kill()
        await self.exit_status()

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    @property
    def has_traceback(self) -> bool:
        """Other than from a worker that was still starting when its bot was killed."""
        return self.log.count("Traceback") > len(ORPHANED.findall(self.log))

    def cpu_seconds(self) -> float:
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def resident_mib(self) -> float:
        return self._total(lambda process: process.memory_info().rss) / 2**20

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        """Worker processes count too."""
        total = 0.0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total

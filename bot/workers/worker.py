"""A process for heavy work, started on first need and stopped again when idle."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar, TypeVarTuple

from bot.games.refusal import Refused
from bot.text.messages import say

MOST_WAITING = 32

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._waiting = 0
        self._used = False

    async def run(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        if self._waiting >= MOST_WAITING:
            raise Refused(say("Dicehall is too busy for that right now. Try again in a minute."))
        if not self._pool:
            context = multiprocessing.get_context("spawn")
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(1, context, _settle_in, (self._lifeline[0],))
        pool = self._pool
        self._waiting += 1
        self._used = True
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenExecutor:
            if pool is self._pool:
                self.close()
            raise
        finally:
            self._waiting -= 1

    def rest(self) -> None:
        """Gives the memory back if nothing has been asked since the last call."""
        if not self._used and not self._waiting:
            self.close()
        self._used = False

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            for end in self._lifeline:
                end.close()
            pool.shutdown(wait=False, cancel_futures=True)


def _settle_in(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    if hasattr(os, "nice"):
        os.nice(10)  # Answering players comes first.
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    """Nothing is ever sent. The pipe closes when the bot stops this worker, or is killed."""
    with suppress(EOFError):
        lifeline.recv_bytes()
    os._exit(0)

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

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._waiting = self._closings = 0
        self._used = False

    async def run(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Jobs have no side effects, so one whose process was killed is given to the next."""
        self._waiting += 1
        self._used = True
        closings = self._closings
        try:
            with suppress(BrokenExecutor):
                return await self._run_once(job, *arguments)
            if self._closings != closings:
                raise BrokenExecutor("The worker was closed.")
            return await self._run_once(job, *arguments)
        finally:
            self._waiting -= 1

    async def _run_once(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        if not self._pool:
            context = multiprocessing.get_context("spawn")
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(1, context, _settle_in, (self._lifeline[0],))
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenExecutor:
            if pool is self._pool:
                self._stop_process()
            raise

    def rest(self) -> None:
        """Gives the memory back if nothing has been asked since the last call."""
        if not self._used and not self._waiting:
            self.close()
        self._used = False

    def close(self) -> None:
        self._closings += 1
        self._stop_process()

    def _stop_process(self) -> None:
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

"""What a back end provides, and the writer that lets waiting transactions share a commit."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeAlias

import msgspec

ROWS_AT_ONCE = 1000

Row: TypeAlias = Sequence[Any]


class Statement(NamedTuple):
    sql: str  # With ? for each parameter.
    parameters: Sequence[Any] = ()
    guard: bool = False  # The transaction is a Conflict unless this changes a row.


Transaction: TypeAlias = Sequence[Statement]


class StorageError(Exception):
    """The database could not do it, and nothing was stored. The message is safe to show a host."""


class Unavailable(StorageError):
    """Trouble that is nobody's move's fault: a full disk, a lock, a server that is away."""


class FileLost(Unavailable):
    """The file went while the bot ran. Only the host can mend that."""


class Damaged(StorageError):
    """The file is not the database that it should be."""


class BackupFailed(StorageError):
    """A copy could not be made or kept. The database itself is as it was."""


class OutcomeUnknown(StorageError):
    """The exception: the server went away during a commit and has not come back to say."""


class Conflict(Exception):
    """A guard or a unique key failed: someone else got there first. Nothing was stored."""


class Rejected(Exception):
    """One transaction spoiled a batch, which was rolled back."""

    def __init__(self, index: int, error: Exception) -> None:
        self.index = index
        self.error = error


class InDoubt(Exception):
    """A commit was sent and never confirmed. `look_up` returns if it held and raises if not."""

    def __init__(self, look_up: Callable[[], Awaitable[None]]) -> None:
        self.look_up = look_up


class Reader(Protocol):
    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]: ...


class Session(Reader, Protocol):
    """One long transaction, for migrating, checking, copying and other long reads."""

    async def columns(self) -> dict[str, list[str]]:
        """Every table, with its columns in order."""

    def stream(self, sql: str, *parameters: Any) -> AsyncIterator[Sequence[Row]]: ...

    async def insert(self, table: str, rows: Sequence[Row]) -> None: ...

    async def damage(self) -> list[str]:
        """What the back end's own integrity check finds."""


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def placeholders(values: Sequence[Any]) -> str:
    return ", ".join("?" * len(values))


class _Waiting(NamedTuple):
    transaction: Transaction
    is_synced: bool
    done: asyncio.Future[None]


class Database(ABC):
    name: str  # For messages. Never holds a password.

    def __init__(self) -> None:
        self.on_commit: Callable[[float], None] = lambda seconds: None
        self.portion_turn = asyncio.Lock()  # So that a batch holds one portion of a long change.
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        self._look_ups: set[asyncio.Task[None]] = set()

    @property
    def reconnections(self) -> int:
        """After each, the data may be another copy of itself."""
        return 0

    def lock_for(self, user_id: int) -> Transaction:
        """Commits that have this take turns, so that a guard after it sees all of the other."""
        return []  # With one writer, all do.

    @abstractmethod
    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]: ...

    @abstractmethod
    def session(self, *, write: bool) -> AbstractAsyncContextManager[Session]:
        """A consistent view. Those that write take turns, and those that read hold nobody up."""

    @abstractmethod
    def exclusive(self) -> AbstractAsyncContextManager[None]:
        """Held by one process at a time, for set-up that should happen once."""

    @abstractmethod
    async def _write(self, batch: Sequence[Transaction], is_synced: bool) -> None:
        """Commits all of the batch, or none of it."""

    @abstractmethod
    async def _disconnect(self) -> None: ...

    @abstractmethod
    async def checkpoint(self) -> None:
        """Brings the file itself up to date, so that a plain copy of it lacks nothing."""

    @abstractmethod
    async def scrub(self) -> bool:
        """Clears deleted rows out of the journal. False if a reader is in the way for now."""

    async def commit(self, transaction: Transaction, *, synced: bool = True) -> None:
        """Returns once it is on disk, unless it is not `synced`. Cancelling does not stop it."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(transaction, synced, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        await done

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        for look_up in self._look_ups:
            look_up.cancel()
        await self._disconnect()

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            losers = []
            # The rest go again with no newcomers, and losers hear only afterwards. A loser that
            # retried sooner would collide with the same winner, and could do so for ever.
            while batch and (rejected := await self._write_once(batch)):
                losers.append((batch.pop(rejected.index), rejected.error))
            for loser, error in losers:
                _finish([loser], error)

    async def _write_once(self, batch: list[_Waiting]) -> Rejected | None:
        """Settles the whole batch, unless one transaction spoils it."""
        started, is_synced = time.perf_counter(), any(each.is_synced for each in batch)
        try:
            await self._write([each.transaction for each in batch], is_synced)
        except Rejected as rejected:
            return rejected
        except InDoubt as doubt:
            # On the side, so that later moves are told at once that they did not count.
            look_up = asyncio.create_task(_resolve(batch, doubt))
            self._look_ups.add(look_up)
            look_up.add_done_callback(self._look_ups.discard)
        except Exception as error:
            _finish(batch, error)
        else:
            if is_synced:
                self.on_commit(time.perf_counter() - started)
            _finish(batch, None)
        return None


async def _resolve(batch: list[_Waiting], doubt: InDoubt) -> None:
    try:
        await doubt.look_up()
    except Exception as error:
        _finish(batch, error)
    else:
        _finish(batch, None)


def _finish(batch: list[_Waiting], error: Exception | None) -> None:
    for *_, done in batch:
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)

"""Notices that a SQLite file is not the one that its journal belongs to, which SQLite does not.

Before and after each checkpoint, the bot commits a random stamp to the header, along with the one
that is in the file just then. So its file always bears one of those two, and no older copy does.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import FileIO
from pathlib import Path
from typing import Literal, TypeAlias

from data.database import Statement

HEADER_BYTES, JOURNAL_MODE_AT, USER_VERSION_AT = 100, 18, 60
WAL_MODE = 2
MOST_SECONDS_RUN = 2**26  # Two years.

Loss: TypeAlias = Literal["deleted or replaced", "overwritten"]


def journal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def stamping(stamp: int, base: int) -> list[Statement]:
    """The base is stored plus one, so that 0 can mean that there is none."""
    return [
        Statement(f"PRAGMA user_version = {stamp:d}"),
        Statement(f"PRAGMA application_id = {base + 1:d}"),
    ]


NO_STAMP = stamping(0, -1)


def _stamp_in(file: FileIO) -> int:
    file.seek(USER_VERSION_AT)
    return int.from_bytes(file.read(4))


def has_foreign_journal(path: Path) -> bool:
    """Ask before connecting: on POSIX, closing the file drops this process's locks on it."""
    journal = journal_of(path)
    if not (journal.exists() and journal.stat().st_size and path.stat().st_size >= HEADER_BYTES):
        return False
    with (
        path.open("rb", buffering=0) as file,
        closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db,
    ):
        if file.read(HEADER_BYTES)[JOURNAL_MODE_AT] != WAL_MODE:
            return True
        db.execute("BEGIN")  # So that a running bot's checkpoint cannot get ahead of these.
        [(stamp,)] = db.execute("PRAGMA user_version")
        [(base,)] = db.execute("PRAGMA application_id")
        found = _stamp_in(file)
    if base:
        return found not in (stamp, base - 1)
    # Release 1.1.0 began each run with a random stamp, and counted up once a second at most.
    return not 0 <= stamp - found < MOST_SECONDS_RUN or (found == 0 != stamp)


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._inodes = {file: file.stat().st_ino for file in (path, journal_of(path))}
        self._file = path.open("rb", buffering=0)
        self._committed = _stamp_in(self._file)
        self._stamps = {self._committed}  # Those that the file may bear.

    @contextmanager
    def new_stamp(self) -> Iterator[list[Statement]]:
        """For the block to commit."""
        stamp, base = 1 + secrets.randbelow(2**30), _stamp_in(self._file)
        self._stamps.add(stamp)
        yield stamping(stamp, base)
        self._stamps, self._committed = {base, self._committed, stamp}, stamp

    def loss(self) -> Loss | None:
        if _stamp_in(self._file) not in self._stamps:
            return "overwritten"
        try:
            is_ours = all(file.stat().st_ino == inode for file, inode in self._inodes.items())
        except (FileNotFoundError, NotADirectoryError):
            is_ours = False
        return None if is_ours else "deleted or replaced"

    def close(self) -> None:
        """Only after the connections: on POSIX, this drops every lock of ours on the file."""
        self._file.close()

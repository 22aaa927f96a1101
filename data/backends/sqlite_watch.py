"""Notices a SQLite file being deleted or replaced under its connections, which SQLite does not."""

import secrets
import time
from pathlib import Path
from typing import Literal, TypeAlias

USER_VERSION_AT = 60  # In the file's header.

Loss: TypeAlias = Literal["deleted or replaced", "overwritten"]


class FileWatch:
    """A copy written over the file keeps its inode, but not its stamp, which only counts up."""

    def __init__(self, path: Path) -> None:
        self.stamp = self._first = 1 + secrets.randbelow(2**30)
        self._second = int(time.monotonic())
        self._inodes = {file: file.stat().st_ino for file in (path, Path(f"{path}-wal"))}
        self._file = path.open("rb", buffering=0)
        self._seen: int | None = None  # Until a checkpoint, a stamp is only in the journal.

    def new_stamp(self) -> int | None:
        """For the next commit to store. There is at most one a second."""
        before, self._second = self._second, int(time.monotonic())
        if self._second == before:
            return None
        self.stamp += 1
        return self.stamp

    def loss(self) -> Loss | None:
        self._file.seek(USER_VERSION_AT)
        found = int.from_bytes(self._file.read(4))
        if (self._seen or self._first) <= found <= self.stamp:
            self._seen = found
        elif self._seen:
            return "overwritten"
        try:
            is_ours = all(file.stat().st_ino == inode for file, inode in self._inodes.items())
        except (FileNotFoundError, NotADirectoryError):
            is_ours = False
        return None if is_ours else "deleted or replaced"

    def close(self) -> None:
        """Only after the connections: on POSIX, this drops every lock of ours on the file."""
        self._file.close()

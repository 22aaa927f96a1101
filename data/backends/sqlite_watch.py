"""Notices a SQLite file being deleted or replaced under its connections, which SQLite does not."""

import secrets
from pathlib import Path
from typing import Literal, TypeAlias

USER_VERSION_AT = 60  # In the file's header.

Loss: TypeAlias = Literal["deleted or replaced", "overwritten"]


class FileWatch:
    """A copy written over the file keeps its inode, but lacks this run's stamp."""

    def __init__(self, path: Path) -> None:
        self.stamp = 1 + secrets.randbelow(2**31 - 1)
        self._inodes = {file: file.stat().st_ino for file in (path, Path(f"{path}-wal"))}
        self._file = path.open("rb", buffering=0)
        self._is_stamped = False  # Until a checkpoint, the stamp is only in the journal.

    def loss(self) -> Loss | None:
        self._file.seek(USER_VERSION_AT)
        if int.from_bytes(self._file.read(4)) == self.stamp:
            self._is_stamped = True
        elif self._is_stamped:
            return "overwritten"
        try:
            is_ours = all(file.stat().st_ino == inode for file, inode in self._inodes.items())
        except (FileNotFoundError, NotADirectoryError):
            is_ours = False
        return None if is_ours else "deleted or replaced"

    def close(self) -> None:
        """Only after the connections: on POSIX, this drops every lock of ours on the file."""
        self._file.close()

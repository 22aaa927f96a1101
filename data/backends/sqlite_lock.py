"""The file beside a database that keeps a second bot out, and remembers how the last one ran."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from data.backends.sqlite_errors import explained
from data.database import StorageError, Unavailable

USER_VERSION = slice(60, 64)  # Of the bytes in a database's header.


class Lock:
    def __init__(self, path: Path, file: sqlite3.Connection) -> None:
        self._path = path
        self._file = file
        self.was_used = bool(file.execute("PRAGMA user_version").fetchone()[0])
        self.backup_folder = ""  # As the host had named it. Empty for the default.
        if file.execute("SELECT 1 FROM sqlite_master").fetchone():
            for (named,) in file.execute("SELECT backup_folder FROM last_run"):
                self.backup_folder = os.fsdecode(named)

    @property
    def owner(self) -> int:
        return self._path.stat().st_uid

    def note_backup_folder(self, folder: str) -> None:
        if folder != self.backup_folder:
            with explained(self._path):
                self._file.execute("CREATE TABLE IF NOT EXISTS last_run (backup_folder BLOB)")
                self._file.execute(
                    "REPLACE INTO last_run (rowid, backup_folder) VALUES (1, ?)",
                    (os.fsencode(folder),),
                )

    def note_use(self) -> None:
        """From here on, a database that is missing has been lost."""
        if not self.was_used:
            with explained(self._path):
                self._file.execute("PRAGMA user_version = 1")


def first_used_at(database: Path) -> float | None:
    """Or when its backups last moved. It reads the bytes, since a running bot keeps SQLite out."""
    with explained(path := Path(f"{database}-lock")):
        was_used = path.exists() and any(path.read_bytes()[USER_VERSION])
        return path.stat().st_mtime if was_used else None


@contextmanager
def locked(database: Path) -> Iterator[Lock]:
    """A second, empty database is a lock that works on every platform and dies with its process."""
    path = Path(f"{database}-lock")
    with explained(database):
        if database.is_dir():
            raise StorageError(f"Cannot write the database {database}, which is a folder.")
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch()  # For a clearer error than SQLite's.
        file = sqlite3.connect(path, timeout=0.2, isolation_level=None)
    with closing(file):
        try:
            with explained(path):
                file.executescript(
                    "PRAGMA journal_mode = MEMORY; PRAGMA locking_mode = EXCLUSIVE;"
                    " BEGIN EXCLUSIVE; COMMIT"
                )
                lock = Lock(path, file)
        except Unavailable as error:
            if getattr(error.__cause__, "sqlite_errorname", "") != "SQLITE_BUSY":
                raise
            raise StorageError(
                f"Another Dicehall is already running on {database}. Stop that one first."
            ) from error
        yield lock

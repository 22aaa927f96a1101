"""SQLite's errors, in words that a host can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from data.database import Damaged, StorageError, Unavailable


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write the database {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise damaged(path, str(error)) from error
        if code.startswith("SQLITE_BUSY"):
            raise Unavailable(f"The database {path} is locked by another program.") from error
        if code.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
            raise Unavailable(
                f"Cannot write the database {path}: {error}. Check its permissions and the disk."
            ) from error
        raise StorageError(f"The database {path} failed: {error}.") from error


def damaged(path: Path, symptom: str) -> Damaged:
    cause = symptom.splitlines()[-1]
    return Damaged(f"The database {path} is damaged or is not a database ({cause}).")

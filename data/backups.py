"""The folder of a SQLite database's backups: what goes in, and for how long.

A file's name tells its database, its time in UTC and its kind. No other file is ever deleted.
"""

import filecmp
import glob
import logging
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

import msgspec

from data.backends import sqlite_copy
from data.backends.sqlite_watch import journal_of
from data.database import BackupFailed
from data.restrictions import Restriction

DAY = 24 * 3600
DAILIES = 7
UPGRADE_DAYS, REPLACED_DAYS = 30, 7
UNDATED = 2**32 - 1  # As a file's time of modification, which is then in the future.
TIME = "%Y-%m-%d-%H%M%S"
LIST = "-forgotten.json"

Kind: TypeAlias = Literal["daily", "before-upgrade", "rescued", "replaced"]

log = logging.getLogger(__name__)


class Backup(NamedTuple):
    made_at: float
    kind: str
    path: Path


class BackupFolder:
    def __init__(self, database: str, folder: str = "") -> None:
        self.database = Path(database).resolve()
        self.path = Path(folder).resolve() if folder else self.database.parent / "backups"
        self.named = str(self.path) if folder else ""
        self._prefix = self.database.name.removesuffix(".db")
        self._list = self.path / f"{self._prefix}{LIST}"
        kinds = "|".join(get_args(Kind))
        self._pattern = rf"{re.escape(self._prefix)}-(\d{{4}}-\d\d-\d\d-\d{{6}})-({kinds})\.db"

    def listed(self, *kinds: Kind) -> list[Backup]:
        """The newest first."""
        found = filter(None, map(self._parsed, self._files("*.db")))
        return sorted((backup for backup in found if backup.kind in kinds), reverse=True)

    def restorable(self) -> list[Backup]:
        return self.listed("daily", "before-upgrade", "rescued")

    def oldest(self) -> float | None:
        """How far back the data here may go, counting the copies that the host put here."""
        if self.listed("before-upgrade", "replaced"):
            return 0  # Each may be of an old copy that had only just been put back by hand.
        with self._explained():
            return min(
                (
                    backup.made_at if (backup := self._parsed(file)) else file.stat().st_mtime
                    for file in self._files("*.db")
                    if file != self.database
                ),
                default=None,
            )

    def is_due(self, now: float) -> bool:
        return not any(abs(now - backup.made_at) < DAY for backup in self.listed("daily"))

    async def add(self, kind: Kind, now: float) -> Path:
        target = self._new_name(kind, now)
        with sqlite_copy.drafting(target) as draft:
            spare = sqlite_copy.room_kept_for(self.database, draft)
            await sqlite_copy.copy(self.database, draft, spare=spare)
        for earlier in self.listed(kind) if kind == "before-upgrade" else ():
            # A migration that keeps failing must not fill the disk. Any other copy keeps its days.
            with self._explained():
                is_repeat = earlier.path != target and filecmp.cmp(earlier.path, target, False)
            if is_repeat:
                self._delete(earlier)
        return target

    def rescue(self, source: sqlite3.Connection, now: float) -> Path:
        try:
            with sqlite_copy.drafting(target := self._new_name("rescued", now)) as draft:
                sqlite_copy.copy_from(source, draft)
        except BackupFailed:
            if not self.named:
                raise
            return BackupFolder(str(self.database)).rescue(source, now)  # It is the only copy.
        return target

    def set_aside(self, now: float) -> Path | None:
        """Moves the database here as it is. Wherever a kill stops that, it is whole or missing."""
        target = None
        if not self.database.exists() and journal_of(self.database).exists():
            self.database.touch()  # The journal is kept too: its file may only have been moved.
        if self.database.exists():
            target = self._new_name("replaced", now)
            if journal_of(self.database).exists():
                sqlite_copy.copy_as_it_is(journal_of(self.database), journal_of(target))
            shutil.move(self.database, target, sqlite_copy.copy_as_it_is)
            # Only the running bot knows the true time, so it is the one to start the week.
            os.utime(target, (UNDATED, UNDATED))
        sqlite_copy.remove(self.database)
        return target

    def tidy(self, now: float) -> None:
        dailies = self.listed("daily")
        kept, spent = dailies[:DAILIES], dailies[DAILIES:]
        if len(kept) == DAILIES:
            spent += [each for each in self.listed("rescued") if each.made_at < kept[-1].made_at]
        for backup in self.listed("before-upgrade"):
            if kept and kept[0] > backup and backup.made_at < now - UPGRADE_DAYS * DAY:
                spent.append(backup)
        with self._explained():
            for backup in self.listed("replaced"):
                if (since := backup.path.stat().st_mtime) > now:
                    os.utime(backup.path, (now, now))
                elif since < now - REPLACED_DAYS * DAY:
                    spent.append(backup)
        for backup in spent:
            self._delete(backup)

    def take_in_leftovers(self) -> None:
        """What a kill left half made, and what release 1.1.0 saved beside the database."""
        beside, name = self.database.parent, glob.escape(self.database.name)
        with self._explained():
            sqlite_copy.remove(sqlite_copy.draft_of(self.database))
            for draft in self._files(".*.draft"):
                if self._parsed(draft.with_name(draft.stem[1:])):
                    sqlite_copy.remove(draft)
            for journal in self._files("*.db-wal"):
                if self._parsed(file := journal.with_suffix(".db")) and not file.exists():
                    sqlite_copy.remove(file)
            for suffix in ("-wal.old", "-shm.old"):  # Of a file that was overwritten.
                Path(f"{self.database}{suffix}").unlink(missing_ok=True)
            for file in beside.glob(f"{name}.rescued-{'[0-9]' * 10}"):
                target = self._new_name("rescued", int(file.name[-10:]))
                shutil.move(file, target, sqlite_copy.copy_as_it_is)
                sqlite_copy.remove(file)
                log.info("Moved %s to %s", file, target)

    def restrictions(self, *, may_be_a_copy: bool = True) -> list[Restriction]:
        """A copy under a new name has no list of its own, and may be of any database here."""
        with self._explained():
            others = self._all_lists() if may_be_a_copy else []
            files = [self._list] if self._list.exists() else others
            return sorted({entry for file in files for entry in _read_list(file)})

    def save_restrictions(self, entries: list[Restriction]) -> None:
        content = msgspec.json.encode(entries)
        with self._explained():
            if self._list.exists() and self._list.read_bytes() == content:
                return
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with sqlite_copy.drafting(self._list) as draft:
            draft.write_bytes(content)

    def start_list(self) -> None:
        """For a database that is known to be no copy."""
        if not self._list.exists():
            self.save_restrictions([])

    def _all_lists(self) -> list[Path]:
        """A backup may be opened where it lies."""
        return [
            file for each in (self.path, self.database.parent) for file in each.glob(f"*{LIST}")
        ]

    def _files(self, pattern: str) -> list[Path]:
        """None if the folder cannot be read. Writing to it is what tells the cause."""
        return [self.path / name for name in glob.glob(pattern, root_dir=self.path)]  # noqa: PTH207

    def _parsed(self, file: Path) -> Backup | None:
        if named := re.fullmatch(self._pattern, file.name):
            with suppress(ValueError):
                made = datetime.strptime(named[1], TIME).replace(tzinfo=UTC)
                return Backup(made.timestamp(), named[2], file)
        return None

    def _new_name(self, kind: Kind, now: float) -> Path:
        path = self.path / f"{self._prefix}-{datetime.fromtimestamp(now, UTC):{TIME}}-{kind}.db"
        with self._explained():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            return self._new_name(kind, now + 1) if path.exists() else path

    def _delete(self, backup: Backup) -> None:
        with self._explained():
            sqlite_copy.remove(backup.path)
        log.info("Deleted the old backup %s", backup.path)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise BackupFailed(
                f"Cannot use the backup folder {self.path}: {cause}. Check it, or set "
                "DICEHALL_BACKUP_FOLDER."
            ) from error


def _read_list(file: Path) -> list[Restriction]:
    try:
        return msgspec.json.decode(file.read_bytes(), type=list[Restriction])
    except msgspec.DecodeError as error:
        raise BackupFailed(
            f"{file}, the list of people who asked to be forgotten or took a break, is damaged "
            f"({error}). Put back a copy of it, or delete it to go on without."
        ) from None

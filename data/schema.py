"""Numbered migrations, and the values that describe the database itself."""

import re
from importlib.resources import files

from data.database import Reader, Session, Statement, StorageError

MIGRATIONS = [
    file.read_text(encoding="utf-8")
    for file in sorted(files("data.migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
]


async def read_meta(db: Reader, key: str) -> str | None:
    rows = await db.fetch("SELECT value FROM meta WHERE key = ?", key)
    return str(rows[0][0]) if rows else None


def write_meta(key: str, value: object) -> Statement:
    return Statement(
        "INSERT INTO meta VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
        (key, str(value)),
    )


async def run(session: Session, statement: Statement) -> None:
    await session.fetch(statement.sql, *statement.parameters)


async def version(session: Session, name: str) -> int:
    """0 for an empty database. Refuses one that is newer than this program, or another's."""
    tables = await session.columns()
    if not tables:
        return 0
    stored = await read_meta(session, "format") if tables.get("meta") == ["key", "value"] else None
    if not stored or not stored.isdecimal():
        raise StorageError(f"{name} holds another program's data, and Dicehall cannot use it.")
    if int(stored) > len(MIGRATIONS):
        raise StorageError(
            f"The database {name} is from a newer Dicehall (format {stored}; this one reads up to "
            f"{len(MIGRATIONS)}). It was left as it is. Upgrade Dicehall to use it."
        )
    return int(stored)


async def migrate(session: Session, current: int, target: int) -> None:
    for number in range(current, target):
        for sql in re.sub(r"--.*", "", MIGRATIONS[number]).split(";"):
            if sql.strip():
                await session.fetch(sql)
        await run(session, write_meta("format", number + 1))


async def upgrade(session: Session, name: str) -> int:
    """To the newest format. Returns the one that it had."""
    found = await version(session, name)
    await migrate(session, found, len(MIGRATIONS))
    return found

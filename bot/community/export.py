"""Everything that is stored about a person, as files that Discord will carry."""

import asyncio
import gzip
import io
from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple

from msgspec import DecodeError
from msgspec.json import encode

from bot.community import admin_log
from bot.engine import Engine
from bot.engine.view import decode_state
from bot.games.catalog import GAMES
from bot.games.contract import AnyGame
from bot.records.record import MAX_BYTES
from data import personal
from data.database import Row, to_json
from data.personal import Section

NAME = "dicehall-export"
UNITS = (
    "A realm is a server's id, or 0 outside servers. Credits are hundredths. Times are Unix. "
    "Days count from 1970 in UTC. Edge and luck are in 198,000ths of a credit."
)
PART_BYTES = MAX_BYTES - 2**20  # The margin is for the page that passes it.


class File(NamedTuple):
    name: str
    content: bytes
    part: int | None  # None if it is the only one.
    is_last: bool


async def files(engine: Engine, user_id: int) -> AsyncGenerator[File, None]:
    """One file, unless even compressed it is too large. Each part is a whole JSON document."""
    async with engine.db.session(write=False) as session:
        document, number = _Document(user_id), 1
        for section in personal.sections(session, user_id):
            document.begin(section)
            async for rows in section.pages:
                if document.compressed_bytes > PART_BYTES:
                    yield File(f"{NAME}-{number}.json.gz", document.end(), number, False)
                    document, number = _Document(user_id), number + 1
                    document.begin(section)
                await asyncio.to_thread(document.add, rows)
    if number > 1:
        yield File(f"{NAME}-{number}.json.gz", document.end(), number, True)
    elif document.plain_bytes > PART_BYTES:
        yield File(f"{NAME}.json.gz", document.end(), None, True)
    else:
        yield File(
            f"{NAME}.json", await asyncio.to_thread(gzip.decompress, document.end()), None, True
        )


class _Document:
    """JSON with one row to a line, compressed as it is written."""

    def __init__(self, user_id: int) -> None:
        self._compressed = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._compressed, mode="wb", compresslevel=6)
        self._file.write(b'{\n  "user_id": %d,\n  "units": %s' % (user_id, encode(UNITS)))
        self._columns: list[str] = []
        self._before_row = self._after_section = b""

    @property
    def compressed_bytes(self) -> int:
        return self._compressed.tell()

    @property
    def plain_bytes(self) -> int:
        return self._file.tell()

    def begin(self, section: Section) -> None:
        self._file.write(b'%s,\n  "%s": [' % (self._after_section, section.name.encode()))
        self._columns, self._before_row, self._after_section = section.columns, b"\n    ", b"]"

    def add(self, rows: Sequence[Row]) -> None:
        entries = [dict(zip(self._columns, row, strict=True)) for row in rows]
        for entry in entries:
            if "detail" in entry:
                entry["detail"] = admin_log.exported(entry["reason"], entry["detail"])
            if "state" in entry:
                entry["state"] = _without_secrets(GAMES[entry["game"]], entry["state"])
        self._file.write(self._before_row + b",\n    ".join(map(encode, entries)))
        self._before_row, self._after_section = b",\n    ", b"\n  ]"

    def end(self) -> bytes:
        self._file.write(self._after_section + b"\n}\n")
        self._file.close()
        return self._compressed.getvalue()


def _without_secrets(game: AnyGame, stored: str) -> str | None:
    if not game.is_simultaneous:
        return stored
    try:
        return to_json(game.without_secrets(decode_state(game, stored)))
    except DecodeError:
        return None

"""The public record of a finished game or hand. See docs/fair-dice.md."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import replace

from bot.engine.dice import seed_hash
from bot.engine.moves import Move
from bot.games.catalog import GAMES
from bot.games.contract import Game, S, Seat
from bot.text.names import one_line, told_apart
from data.logs import Log

RESTARTS_FORMAT = 6  # No game has this edition.
LATEST_FORMAT = max(RESTARTS_FORMAT, *(game.edition for game in GAMES.values()))
MAX_BYTES = 10 * 2**20  # What Discord lets a bot upload.
FORGOTTEN = "Former player"

Hex32 = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$", max_length=64)]


class BadRecord(Exception):
    """Says where a record goes wrong."""

    def __str__(self) -> str:
        return one_line(super().__str__()[:1000])  # It may quote a stranger's file.


class Restart(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A seed that took over from the one before."""

    after_move: int
    seed: Hex32
    seed_hash: Hex32


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    game: str
    seed: Hex32
    seed_hash: Hex32
    players: dict[Seat, str]
    opening: Any
    moves: list[Move]
    closing: Any
    restarts: list[Restart] = []

    @classmethod
    def of(cls, log: Log) -> Self:
        moves = list(moves_of(log))
        return replace(cls._without_moves(log, moves), moves=moves)

    @classmethod
    def file_of(cls, log: Log) -> bytes:
        """One move to a line, so that people can read it too. It holds one move at a time."""
        encode, record = msgspec.json.encode, cls._without_moves(log, moves_of(log))
        fields = {name: encode(value) for name, value in msgspec.structs.asdict(record).items()}
        for name, items in (("moves", moves_of(log)), ("restarts", record.restarts)):
            fields[name] = b"[\n    %s\n  ]" % b",\n    ".join(map(encode, items))
        if not record.restarts:
            del fields["restarts"]
        lines = [b'  "%s": %s' % (name.encode(), value) for name, value in fields.items()]
        return b"{\n%s\n}\n" % b",\n".join(lines)

    @classmethod
    def _without_moves(cls, log: Log, moves: Iterable[Move]) -> Self:
        names = told_apart(log.roster.values())
        players = {
            seat: names[who.id] if who.id else FORGOTTEN for seat, who in sorted(log.roster.items())
        }
        opening, closing = msgspec.json.decode(log.opening), msgspec.json.decode(log.closing)
        first, *later = (*(seed for seed, _ in log.earlier_seeds), log.seed)
        restarts = [
            Restart(moves_made, seed, seed_hash(seed))
            for (_, moves_made), seed in zip(log.earlier_seeds, later, strict=True)
        ]
        format_, first_hash = format_for(moves, restarts), seed_hash(first)
        return cls(format_, log.game, first, first_hash, players, opening, [], closing, restarts)

    @staticmethod
    def read_state(game: Game[S, Any, Any], state: Any) -> S:
        return msgspec.convert(state, type(game.empty), str_keys=True)


def moves_of(log: Log) -> Iterator[Move]:
    assert log.moves is not None
    for stored, phrase in log.moves:
        move = msgspec.json.decode(stored, type=Move)
        yield replace(move, action={**move.action, "text": phrase}) if phrase else move


def format_for(moves: Iterable[Move], restarts: list[Restart]) -> int:
    """So that a verifier that lacks their rules says so, and does not call the record false."""
    edition = max((move.context.edition for move in moves), default=1)
    return max(edition, RESTARTS_FORMAT) if restarts else edition


def load(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise BadRecord(f"{path} is over {MAX_BYTES // 2**20} MiB, which no record is.")
    try:
        # `json` reads any encoding that an editor saves, but lets through NaN and half a
        # character. Writing it out again refuses those.
        plain = json.dumps(json.loads(content), ensure_ascii=False, allow_nan=False).encode()
        record = msgspec.json.decode(plain, type=Record)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise BadRecord(f"{path} is not a Dicehall record: {error}.") from None
    if not 1 <= record.format <= LATEST_FORMAT:
        raise BadRecord(
            f"{path} is in format {record.format}, and this Dicehall reads 1 to {LATEST_FORMAT}."
        )
    if record.game not in GAMES:
        raise BadRecord(f"{path} is of a game that Dicehall does not know: {record.game[:40]!r}.")
    return record

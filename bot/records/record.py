"""The public record of a finished game or hand, and its replay. See docs/fair-dice.md."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import replace

from bot.engine import dice
from bot.engine.moves import Move, Phrase
from bot.games.catalog import GAMES
from bot.games.contract import A, E, Game, Refused, S, Seat, Step
from bot.text.names import decode_text, one_line
from data.logs import Log

FORMAT = 1
MAX_BYTES = 10 * 2**20  # What Discord lets a bot upload.
FORGOTTEN = "Former player"

Hex32 = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$", max_length=64)]


class BadRecord(Exception):
    """Says where a record goes wrong."""

    def __str__(self) -> str:
        return one_line(super().__str__()[:1000])  # It may quote a stranger's file.


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    game: str
    seed: Hex32
    seed_hash: Hex32
    players: dict[Seat, str]
    opening: Any
    moves: list[Move]
    closing: Any

    @classmethod
    def of(cls, log: Log) -> Self:
        moves = []
        for stored, phrase in log.moves:
            move = msgspec.json.decode(stored, type=Move)
            moves.append(replace(move, action={**move.action, "text": phrase}) if phrase else move)
        players = {seat: person.name or FORGOTTEN for seat, person in sorted(log.roster.items())}
        opening, closing = msgspec.json.decode(log.opening), msgspec.json.decode(log.closing)
        return cls(FORMAT, log.game, log.seed, log.seed_hash, players, opening, moves, closing)

    def to_json(self) -> bytes:
        """One move to a line, so that people can read it too."""
        encode = msgspec.json.encode
        fields = {name: encode(value) for name, value in msgspec.structs.asdict(self).items()}
        fields["moves"] = b"[\n    %s\n  ]" % b",\n    ".join(map(encode, self.moves))
        lines = [b'  "%s": %s' % (name.encode(), value) for name, value in fields.items()]
        return b"{\n%s\n}\n" % b",\n".join(lines)

    @staticmethod
    def read_state(game: Game[S, Any, Any], state: Any) -> S:
        return msgspec.convert(state, type(game.empty))


def load(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise BadRecord(f"{path} is over {MAX_BYTES // 2**20} MiB, which no record is.")
    try:
        record = msgspec.json.decode(decode_text(content), type=Record)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadRecord(f"{path} is not a Dicehall record: {error}.") from None
    if record.format != FORMAT:
        raise BadRecord(f"{path} is in format {record.format}, and this Dicehall reads {FORMAT}.")
    if record.game not in GAMES:
        raise BadRecord(f"{path} is of a game that Dicehall does not know: {record.game[:40]!r}.")
    return record


def verify(record: Record) -> None:
    if dice.seed_hash(record.seed) != record.seed_hash:
        raise BadRecord("The seed does not match the seed hash.")
    for _ in replay(record, GAMES[record.game]):
        pass


def replay(record: Record, game: Game[S, A, E]) -> Iterator[tuple[Move, A | Phrase, S, Step[S, E]]]:
    """Rolls every die again and puts it through the rules. Yields the state before each step."""
    try:
        state = record.read_state(game, record.opening)
        closing = record.read_state(game, record.closing)
    except msgspec.ValidationError as error:
        raise BadRecord(f"The opening or closing state is malformed: {error}.") from None
    rolled, mix = 0, ""
    for number, move in enumerate(record.moves, 1):
        try:
            action = msgspec.convert(move.action, game.action_type | Phrase)
            if isinstance(action, Phrase):
                if action.text is not None and dice.text_hash(action.text) != action.sha256:
                    raise BadRecord("the phrase does not match its hash")
                mix = dice.stir(mix, action.sha256)
            step = _step(game, state, move, action, dice.SeededDice(record.seed, rolled, mix))
        except Refused as refusal:
            reason = refusal.explain(lambda seat: f"seat {seat}")
            raise BadRecord(f"Move {number}: the rules refuse it. {reason}") from None
        except (BadRecord, msgspec.ValidationError) as error:
            raise BadRecord(f"Move {number}: {error}.") from None
        except (LookupError, ArithmeticError, ValueError):
            raise BadRecord(f"Move {number}: no game can be in this position.") from None
        yield move, action, state, step
        state, rolled = step.state, rolled + len(move.dice)
    if state != closing:
        raise BadRecord(f"After move {len(record.moves)}, play is not at the closing state.")


class _CheckedDice:
    def __init__(self, true_dice: dice.SeededDice, claimed: list[int]) -> None:
        self._true_dice = true_dice
        self.claimed = iter(claimed)

    def roll(self, sides: int) -> int:
        face, claim = self._true_dice.roll(sides), next(self.claimed, "no die")
        if face != claim:
            raise BadRecord(f"the record has {claim} where the seed gives {face}")
        return face


def _step(
    game: Game[S, A, E], state: S, move: Move, action: A | Phrase, true_dice: dice.SeededDice
) -> Step[S, E]:
    checked = _CheckedDice(true_dice, move.dice)
    step: Step[S, E] = Step(state, [])
    if not isinstance(action, Phrase):
        step = game.apply(state, move.seat, action, checked, move.context)
    if next(checked.claimed, None) is not None:
        raise BadRecord("the record has more dice than the move rolls")
    if step.net != move.net:
        raise BadRecord(f"the record has winnings of {move.net} where the rules pay {step.net}")
    return step

"""Plays a record again, from its seed and through today's rules."""

from collections.abc import Iterator

import msgspec

from bot.engine import dice
from bot.engine.moves import Move, Phrase
from bot.games.catalog import GAMES
from bot.games.contract import A, E, Game, S, Seat, Step
from bot.games.refusal import Refused
from bot.records.record import BadRecord, Record, format_for


def verify(record: Record) -> None:
    if dice.seed_hash(record.seed) != record.seed_hash:
        raise BadRecord("The seed does not match the seed hash.")
    earliest = 0
    for number, restart in enumerate(record.restarts, 1):
        if dice.seed_hash(restart.seed) != restart.seed_hash:
            raise BadRecord(f"Restart {number}: the seed does not match the seed hash.")
        if not earliest <= restart.after_move < len(record.moves):
            raise BadRecord(f"Restart {number} cannot have come after move {restart.after_move}.")
        earliest = restart.after_move
    if record.format != (needed := format_for(record.moves, record.restarts)):
        raise BadRecord(f"The record says format {record.format}, but its moves are in {needed}.")
    for _ in replay(record, GAMES[record.game]):
        pass


def phrases(record: Record) -> Iterator[tuple[int, Seat, Phrase]]:
    """Of a record that has been verified, each with its move's number and its seat."""
    for number, move in enumerate(record.moves, 1):
        action = msgspec.convert(
            move.action, GAMES[record.game].action_type | Phrase, str_keys=True
        )
        if isinstance(action, Phrase):
            yield number, move.seat, action


def replay(record: Record, game: Game[S, A, E]) -> Iterator[tuple[Move, A | Phrase, S, Step[S, E]]]:
    """Rolls every die again and puts it through the rules. Yields the state before each step."""
    try:
        state = record.read_state(game, record.opening)
        closing = record.read_state(game, record.closing)
    except msgspec.ValidationError as error:
        raise BadRecord(f"The opening or closing state is malformed: {error}.") from None
    seed, rolled, mix = record.seed, 0, ""
    new_seeds = {restart.after_move + 1: restart.seed for restart in record.restarts}
    for number, move in enumerate(record.moves, 1):
        seed = new_seeds.get(number, seed)
        try:
            action = msgspec.convert(move.action, game.action_type | Phrase, str_keys=True)
            if isinstance(action, Phrase):
                if action.text is not None and dice.text_hash(action.text) != action.sha256:
                    raise BadRecord("the phrase does not match its hash")
                mix = dice.stir(mix, action.sha256)
            step = _step(game, state, move, action, dice.SeededDice(seed, rolled, mix))
        except Refused as refusal:
            raise BadRecord(f"Move {number}: the rules refuse it. {refusal}") from None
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

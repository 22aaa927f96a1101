"""A round of practice: someone's own costliest recent mistakes, as a puzzle that ranks nobody."""

from typing import NamedTuple

from bot.coach.puzzle import POSITIONS, Move, Position, Situation
from bot.engine import Engine
from data import mistakes

RECENT_GAMES = 20


class Round(NamedTuple):
    """It is stored nowhere. Its buttons carry the marks, and the position that they are for."""

    marks: list[bool]
    answered: Position | None
    coming: list[Position]  # The rest of the round.
    left_to_practise: int  # In all, with any that they got wrong.


async def begin(engine: Engine, realm: int, user_id: int) -> Round:
    waiting = [each for each, is_done in await _costliest(engine, realm, user_id) if not is_done]
    return Round([], None, waiting[:POSITIONS], len(waiting))


async def answer(
    engine: Engine, realm: int, user_id: int, marks: list[bool], situation: Situation, move: Move
) -> Round | None:
    """None if that position is no longer among their recent ones."""
    ranked = await _costliest(engine, realm, user_id)
    positions = [position for position, _ in ranked]
    if not (asked := next((each for each in positions if each.situation == situation), None)):
        return None
    if is_right := move == asked.best:
        await engine.db.commit([mistakes.put_right(realm, user_id, *situation)])
    waiting = [each for each, is_done in ranked if not (is_done or (each == asked and is_right))]
    cheaper = [each for each in positions[positions.index(asked) + 1 :] if each in waiting]
    marks = [*marks, is_right]
    return Round(marks, asked, cheaper[: max(0, POSITIONS - len(marks))], len(waiting))


async def _costliest(engine: Engine, realm: int, user_id: int) -> list[tuple[Position, bool]]:
    found = await mistakes.recent(engine.db, realm, user_id, RECENT_GAMES)
    ranked = [(Position(*row), is_done) for row, is_done in found]
    return sorted(ranked, key=lambda each: (-each[0].margin, each[0].situation))

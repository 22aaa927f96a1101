"""What still applies to someone who has been forgotten, so that forgetting undoes nothing."""

from bot.engine.days import day_of, time_to_next_day
from bot.games.contract import Seat
from bot.games.refusal import Refused
from bot.text.messages import Message, Text, say
from data import restrictions
from data.database import Reader


async def wait_left(db: Reader, user_id: int, now: float) -> Text | None:
    """Until the next UTC day, if they were forgotten on this one."""
    entries = await restrictions.of(db, user_id)
    if any(each.kind == "forgotten" and day_of(each.made_at) >= day_of(now) for each in entries):
        return time_to_next_day(now)
    return None


async def why_no_credits(db: Reader, user_id: int, now: float) -> Message | None:
    if not (wait := await wait_left(db, user_id, now)):
        return None
    return say(
        "You asked to be forgotten today, so you get no new credits until the next day begins, in "
        "{time}.",
        time=wait,
    )


async def require_may_get_credits(db: Reader, user_id: int, now: float) -> None:
    if reason := await why_no_credits(db, user_id, now):
        raise Refused(reason)


async def lost_seat(db: Reader, user_id: int, log_id: int) -> Seat | None:
    entries = await restrictions.of(db, user_id)
    return next((each.seat for each in entries if each.log_id == log_id), None)

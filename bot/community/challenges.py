"""A match of Pig that has been offered. It touches no game until it is accepted."""

import math
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from bot.engine import Engine, admission
from bot.engine.request import Outcome, Request
from bot.games.pig import PIG, opening
from bot.games.pig.actions import StartMatch
from bot.games.pig.events import Event
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.places import Places
from bot.text.durations import duration
from bot.text.messages import say
from bot.text.names import shown
from data import challenges, outbox, realms
from data.challenges import Challenge
from data.database import Conflict, StorageError, to_json
from data.games import Person
from data.outbox import Entry
from data.places import BoardRow

LAPSE_SECONDS = 10 * 60
WAIT_SECONDS = 60 * 60  # After a decline, in any server, since each challenge is a ping.


async def issue(
    places: Places, request: Request, opponent: Person, options: StartMatch
) -> Challenge:
    """It replaces any from the same person to the same person here."""
    engine = places.engine
    address, challenger, now = request.address, request.person, engine.clock.now()
    assert challenger and challenger.id and opponent.id and request.interaction_id
    (await engine.settings.of(address.realm)).require_allowed(address, PIG)
    (await engine.limits_on(challenger.id, address.realm)).require_may_play(PIG)
    if (await engine.limits_on(opponent.id, address.realm)).is_barred:
        raise Refused(admission.cannot_play(opponent))
    if opponent.id == challenger.id:
        raise Refused(say("You cannot challenge yourself. Choose another person."))
    opening.check_match(options)
    await places.require_room_for_a_match(address.channel_id, challenger, opponent)
    wait = await challenges.may_ask_again_at(engine.db, challenger.id, opponent.id) - now
    # If both wait, their challenges crossed, and each has been asked the other way.
    if wait > 0 and await challenges.may_ask_again_at(engine.db, opponent.id, challenger.id) <= now:
        raise Refused(
            say(
                "{name} declined your last challenge. You can ask again in {time}, or they can "
                "challenge you now.",
                name=shown(opponent.name),
                time=duration(math.ceil(wait)),
            )
        )
    challenge = Challenge(
        request.interaction_id,
        address.realm,
        address.channel_id,
        challenger.id,
        opponent.id,
        to_json(options),
        now + LAPSE_SECONDS,
        language=request.language,
        opponent_name=opponent.name,
        opponent_username=opponent.username,
    )
    replaced = await between(engine, address.channel_id, challenger.id, opponent.id)
    await engine.db.commit(
        [
            realms.touch(address.realm, now),
            realms.remember(address.realm, challenger),
            *(challenges.remove(old.id, guard=False) for old in replaced),
            *(outbox.delete_card_of(old.id) for old in replaced),
            challenges.remove_declined(opponent.id, challenger.id),
            challenges.add(challenge),
        ]
    )
    return challenge


def closing(challenge: Challenge, card_id: int, due_at: float, *, may_post: bool) -> Entry:
    """Takes the buttons off its card."""
    channel_id = challenge.channel_id if may_post else 0
    return Entry("lapse", challenge.id, card_id, challenge.realm, channel_id, due_at)


async def note_card(engine: Engine, challenge: Challenge, card_id: int, *, may_post: bool) -> None:
    lapse = closing(challenge, card_id, challenge.lapses_at, may_post=may_post)
    with suppress(StorageError, Conflict):  # It has been answered already.
        noted = [challenges.still_open(challenge.id), outbox.add(lapse)]
        await engine.db.commit(noted, synced=False)


async def between(
    engine: Engine, channel_id: int, challenger_id: int, opponent_id: int
) -> list[Challenge]:
    found = await _open_in(engine, channel_id)
    return [c for c in found if (c.user_id, c.opponent_id) == (challenger_id, opponent_id)]


async def unanswered(engine: Engine, challenge_id: int) -> Challenge | None:
    """It may have lapsed."""
    return await challenges.unanswered(engine.db, challenge_id)


async def _open_in(engine: Engine, channel_id: int) -> list[Challenge]:
    found = await challenges.unanswered_in(engine.db, channel_id)
    return [challenge for challenge in found if challenge.lapses_at > engine.clock.now()]


def options_of(challenge: Challenge) -> StartMatch:
    return msgspec.json.decode(challenge.options, type=StartMatch)


async def challenger_of(engine: Engine, challenge: Challenge) -> Person | None:
    """None if they have just been forgotten."""
    people = await realms.people(engine.db, challenge.realm, [challenge.user_id])
    return people.get(challenge.user_id)


async def accept(
    places: Places, request: Request, challenge: Challenge, board: BoardRow
) -> Outcome[Pig, Event] | None:
    """None if it was answered or withdrawn meanwhile. After a refusal it stays open.

    The card on which it is accepted becomes the board. Any other is deleted.
    """
    engine = places.engine
    if not (challenger := await challenger_of(engine, challenge)):
        return None
    card = (
        outbox.cancel("lapse", challenge.id)
        if board.message_id
        else outbox.delete_card_of(challenge.id)
    )
    answered = [challenges.remove(challenge.id), card]
    request = replace(request, guest=challenger, along=answered, language=challenge.language)
    try:
        outcome = await places.play(PIG, request, options_of(challenge), board)
    except Conflict:
        if await unanswered(engine, challenge.id):
            raise
        return None
    return None if outcome.refusal and not await unanswered(engine, challenge.id) else outcome


async def call_off(engine: Engine, challenge: Challenge, by_id: int) -> bool:
    """Its maker withdraws it, or their opponent declines. False if it was answered meanwhile."""
    answer = challenges.decline(challenge.id, engine.clock.now() + WAIT_SECONDS)
    if by_id == challenge.user_id:
        answer = challenges.remove(challenge.id)
    with suppress(Conflict):
        await engine.db.commit([answer, outbox.cancel("lapse", challenge.id)])
        return True
    return False

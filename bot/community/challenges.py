"""A match of Pig that has been offered. It touches no game until it is accepted."""

import math
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from bot.engine import Engine, admission
from bot.engine.request import Outcome, Request
from bot.engine.retries import retry_conflicts
from bot.games.pig import PIG, opening
from bot.games.pig.actions import StartMatch
from bot.games.pig.events import Event
from bot.games.pig.state import Pace, Pig
from bot.games.refusal import Refused
from bot.places import Places
from bot.text.durations import DAY, duration
from bot.text.messages import say, say_count
from bot.text.names import shown
from data import bars, challenges, games, outbox, realms
from data.challenges import ANYONE, Challenge
from data.database import Conflict, StorageError, to_json
from data.games import Address, Person
from data.outbox import Entry
from data.places import BoardRow

OPEN_SECONDS: dict[Pace, int] = {"live": 10 * 60, "slow": DAY}
WAIT_SECONDS = 60 * 60  # After a decline, in any server, since each challenge is a ping.
MOST_SLOW_MATCHES = 10  # For one person, in all servers together.


async def issue(
    places: Places, request: Request, opponent: Person | None, options: StartMatch
) -> Challenge:
    """It replaces their last to that person here, or their open one anywhere in this server."""
    engine = places.engine
    address, challenger, now = request.address, request.person, engine.clock.now()
    assert challenger and challenger.id and request.interaction_id
    (await engine.settings.of(address.realm)).require_allowed(address, PIG)
    (await engine.limits_on(challenger.id, address.realm)).require_may_play(PIG)
    opening.check_match(options)
    if opponent:
        await _require_may_ask(engine, address.realm, challenger.id, opponent)
    await places.require_room_for_a_match(address.channel_id, challenger, opponent)
    await _require_room_for_slow(engine, options, challenger, opponent)
    opponent_id, name, username = opponent or (ANYONE, None, None)
    challenge = Challenge(
        request.interaction_id,
        address.realm,
        address.channel_id,
        challenger.id,
        opponent_id or ANYONE,
        to_json(options),
        now + OPEN_SECONDS[options.pace],
        request.language,
        name,
        username,
    )
    await retry_conflicts(partial(_store, engine, challenge, challenger))
    return challenge


async def _store(engine: Engine, challenge: Challenge, challenger: Person) -> None:
    _, realm, channel_id, user_id, opponent_id, *_ = challenge
    if opponent_id == ANYONE:
        replaced = await challenges.open_to_anyone(engine.db, realm, user_id)
    else:
        here = await _open_in(engine, channel_id)
        replaced = [c for c in here if (c.user_id, c.opponent_id) == (user_id, opponent_id)]
    await engine.db.commit(
        [
            realms.touch(realm, engine.clock.now()),
            realms.remember(realm, challenger),
            *(challenges.remove(old.id, guard=False) for old in replaced),
            *(outbox.delete_card_of(old.id) for old in replaced),
            challenges.remove_declined(opponent_id, user_id),
            challenges.add(challenge),
        ]
    )


async def _require_may_ask(engine: Engine, realm: int, user_id: int, opponent: Person) -> None:
    assert opponent.id
    if (await engine.limits_on(opponent.id, realm)).is_barred:
        raise Refused(admission.cannot_play(opponent))
    if opponent.id == user_id:
        raise Refused(say("You cannot challenge yourself. Choose another person."))
    now = engine.clock.now()
    wait = await challenges.may_ask_again_at(engine.db, user_id, opponent.id) - now
    # If both wait, their challenges crossed, and each has been asked the other way.
    if wait > 0 and await challenges.may_ask_again_at(engine.db, opponent.id, user_id) <= now:
        raise Refused(
            say(
                "{name} declined your last challenge. You can ask again in {time}, or they can "
                "challenge you now.",
                name=shown(opponent.name),
                time=duration(math.ceil(wait)),
            )
        )


async def _require_room_for_slow(
    engine: Engine, options: StartMatch, asker: Person, other: Person | None
) -> None:
    async def is_full(who: Person) -> bool:
        running = await engine.running_with(who.id or 0) if options.pace == "slow" else ()
        return sum(row.is_slow for row in running) >= MOST_SLOW_MATCHES

    if await is_full(asker):
        raise Refused(
            say_count(
                "You have {count} slow match running, which is the limit. Finish it first, or play "
                "a live match.",
                "You have {count} slow matches running, which is the limit. Finish one first, or "
                "play a live match.",
                MOST_SLOW_MATCHES,
            )
        )
    if other and await is_full(other):
        raise Refused(
            say(
                "{name} has as many slow matches running as one person can. Try again once one has "
                "ended, or play a live match.",
                name=shown(other.name),
            )
        )


def closing(challenge: Challenge, card_id: int, due_at: float, *, may_post: bool) -> Entry:
    """Takes the buttons off its card."""
    channel_id = challenge.channel_id if may_post else 0
    return Entry("lapse", challenge.id, card_id, challenge.realm, channel_id, due_at)


async def note_card(engine: Engine, challenge: Challenge, card_id: int, *, may_post: bool) -> None:
    lapse = closing(challenge, card_id, challenge.lapses_at, may_post=may_post)
    with suppress(StorageError, Conflict):  # It has been answered already.
        noted = [challenges.still_open(challenge.id), outbox.add(lapse)]
        await engine.db.commit(noted, synced=False)


async def for_person(engine: Engine, channel_id: int, user_id: int) -> list[Challenge]:
    """Those here that they could accept, the newest first."""
    found = sorted(await _open_in(engine, channel_id), reverse=True)
    return [c for c in found if c.opponent_id in (user_id, ANYONE) and c.user_id != user_id]


async def has_an_open_one(engine: Engine, realm: int, user_id: int) -> bool:
    found = await challenges.open_to_anyone(engine.db, realm, user_id)
    return any(challenge.lapses_at > engine.clock.now() for challenge in found)


async def to_list(engine: Engine, address: Address, user_id: int) -> list[tuple[Challenge, Person]]:
    """Those here that they could accept, each with its maker, unless that one is barred."""
    found = await for_person(engine, address.channel_id, user_id)
    barred = await bars.people_in(engine.db, address.realm) if found else []
    makers = await realms.people(engine.db, address.realm, [each.user_id for each in found])
    return [
        (each, makers[each.user_id])
        for each in found
        if each.user_id in makers and each.user_id not in barred
    ]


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
    options, accepter = options_of(challenge), request.person
    assert accepter and accepter.id
    await _require_room_for_slow(engine, options, accepter, challenger)
    if options.pace == "slow":
        pair = (accepter.id, challenge.user_id)
        answered += [games.slow_ones_at_most(user_id, MOST_SLOW_MATCHES) for user_id in pair]
    request = replace(request, guest=challenger, along=answered, language=challenge.language)
    try:
        outcome = await places.play(PIG, request, options, board)
    except Conflict:
        if await unanswered(engine, challenge.id):
            await _require_room_for_slow(engine, options, accepter, challenger)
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

"""The rules of opening a party, coming to it, and going."""

from msgspec.structs import replace

from bot.games.contract import HOUSE, Dice, MoveContext, Seat, Step
from bot.games.party import rounds
from bot.games.party.events import Event, Joined, Left, Opened, PartyStep, Returned
from bot.games.party.remedies import Remedy
from bot.games.party.state import FEWEST_PLAYERS, MAX_PLAYERS, MAX_TARGET, Party, Player
from bot.games.refusal import Refused, SeatName
from bot.text.durations import duration
from bot.text.messages import Message, say, say_count

DORMANT_SECONDS = 120
HOST_AWAY_SECONDS = 300  # With nobody coming or going, after which any player can start.


def _is_dormant(party: Party, context: MoveContext) -> bool:
    """Where deadlines wait for an interaction, silence would have ended it by now."""
    return party.in_play and context.idle >= DORMANT_SECONDS


def open_lobby(party: Party, seat: Seat, target: int, context: MoveContext) -> PartyStep:
    if not 1 <= target <= MAX_TARGET:
        raise Refused(say("The target must be from 1 to {most}.", most=MAX_TARGET))
    if _is_dormant(party, context):
        return replace(rounds.end(party, "deserted", []), clears_the_way=True)
    if not party.ending:
        remedy = Remedy.SEE_THE_BOARD if party.player(seat) else Remedy.JOIN
        if not party.player(seat) and why_not_join(party, seat):
            remedy = Remedy.OPEN_ELSEWHERE
        raise Refused(say("A party is already on here."), remedy)
    return Step(Party(target, (Player(seat),), host=seat), [Opened(seat)], moves_on=True)


def start(party: Party, seat: Seat, dice: Dice, context: MoveContext) -> PartyStep:
    if party.in_play:
        raise Refused(say("The party has started already."))
    seated(party, seat)
    if seat != party.host and context.idle < HOST_AWAY_SECONDS:
        raise Refused(
            say(
                "Only the host, {host}, can start. If nothing happens here for another {time}, any "
                "player can.",
                host=SeatName(party.host),
                time=duration(HOST_AWAY_SECONDS - context.idle),
            )
        )
    if len(party.players) < FEWEST_PLAYERS:
        raise Refused(say("A party takes at least two people. Wait for a friend to press Join."))
    return rounds.open_round(party, dice, [])


def seated(party: Party, seat: Seat) -> Player:
    if player := party.player(seat):
        return player
    if obstacle := why_not_join(party, seat):
        # Translators: {why} is a sentence, such as "This party is full, at 50 players."
        raise Refused(say("You are not in this party. {why}", why=obstacle), Remedy.OPEN_ELSEWHERE)
    raise Refused(say("You are not in this party."), Remedy.JOIN)


def join(party: Party, seat: Seat) -> PartyStep:
    if player := party.player(seat):
        if player.silent:
            return come_back(party, player)
        raise Refused(say("You are already in this party."))
    if obstacle := why_not_join(party, seat):
        raise Refused(obstacle, Remedy.OPEN_ELSEWHERE)
    party = replace(party, players=(*party.players, Player(seat)))
    return Step(party, [Joined(seat, is_late=party.in_play)])


def come_back(party: Party, player: Player) -> PartyStep:
    """Whoever was sitting out can still be in a round that has had only its first roll."""
    if not player.is_away:
        return Step(party.with_player(replace(player, silent=0)), [])
    is_in = party.is_first_choice
    back = replace(player, silent=0, is_in=is_in)
    return Step(party.with_player(back), [Returned(player.seat, is_late=not is_in)])


def why_not_join(party: Party, seat: Seat) -> Message | None:
    if seat in party.kicked:
        return say("Your seat in this party is gone, as a moderator unseated you.")
    if len(party.players) >= MAX_PLAYERS:
        return say_count(
            "This party is full, at {count} player.",
            "This party is full, at {count} players.",
            MAX_PLAYERS,
        )
    return None


def leave(party: Party, seat: Seat, dice: Dice, *, kicked: bool = False) -> PartyStep:
    party = rounds.settle_kick(_without(party, seat, kicked=kicked), by_a_kick=kicked)
    events: list[Event] = [Left(seat, kicked)]
    if not party.players:
        return rounds.end(party, "abandoned", events)
    if party.in_lobby:
        return Step(party, events)
    return rounds.go_on_if_all_have_chosen(party, dice, events)


def kick(party: Party, player: Player, dice: Dice) -> PartyStep:
    """It gives nobody a win: not in the last round, and not by playing on with no rival."""
    rest = _without(party, player.seat, kicked=True)
    if player.seat in party.entrants and rest.players:
        score = party.score_by_holding(player)
        others = [party.score_by_holding(other) for other in rest.players]
        ends_the_round = player.is_in and all(other.choice == "hold" for other in rest.still_in)
        if party.may_be_last_round and (score >= max(others) or ends_the_round):
            return rounds.end(rest, "unseating", [Left(player.seat, kicked=True)])
        if len(rest.contenders) < FEWEST_PLAYERS or score >= min(others):
            party = replace(party, kicked_score=max(party.kicked_score or 0, score))
    return leave(party, player.seat, dice, kicked=True)


def _without(party: Party, seat: Seat, *, kicked: bool) -> Party:
    """Their points go with them. Unless they were unseated, the party still counts for them."""
    rest = tuple(player for player in party.players if player.seat != seat)
    heir = rest[0].seat if rest else HOUSE
    party = replace(party, players=rest, host=heir if party.host == seat else party.host)
    if not kicked:
        return party
    entrants = tuple(other for other in party.entrants if other != seat)
    return replace(party, entrants=entrants, kicked=(*party.kicked, seat))


def may_stop(party: Party, seat: Seat) -> bool:
    return seat == party.host and (party.in_lobby or len(party.players) == 1)


def stop(party: Party, seat: Seat) -> PartyStep:
    if may_stop(party, seat):
        return rounds.end(party, "stopped", [])
    reason = say(
        "No player but the host, {host}, can call this party off.", host=SeatName(party.host)
    )
    if party.in_play:
        reason = say("The party has started, so no player can stop it for the others.")
    raise Refused(reason, Remedy.LEAVE if party.player(seat) else Remedy.ASK_A_MODERATOR)

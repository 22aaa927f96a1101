"""Takes each action to its rule."""

from bot.games.contract import Dice, MoveContext, Seat
from bot.games.party import actions, rounds, seating
from bot.games.party.actions import Action, Choose
from bot.games.party.events import PartyStep, Returned
from bot.games.party.remedies import Remedy
from bot.games.party.state import Party, Player
from bot.games.refusal import Refused, SeatName
from bot.text.messages import say

TOO_LATE = say("That was too late: play had moved on.")
OUT = say("You have no choice to make in this round.")


class NoChoice(Refused):
    """A player has no such choice to make now. It comes with where they stand."""


def apply(party: Party, seat: Seat, action: Action, dice: Dice, context: MoveContext) -> PartyStep:
    if party.ending and not isinstance(action, actions.Open):
        raise Refused(say("The party is over."), Remedy.OPEN)
    match action:
        case actions.Choose():
            return _choose(party, seat, action, dice)
        case actions.Open(target):
            return seating.open_lobby(party, seat, target, context)
        case actions.Join():
            return seating.join(party, seat)
        case actions.Start():
            return seating.start(party, seat, dice, context)
        case actions.Leave():
            if not party.player(seat):
                raise Refused(say("You are not in this party, so there is nothing to leave."))
            return seating.leave(party, seat, dice)
        case actions.Kick():
            if not (player := party.player(seat)):
                raise Refused(say("That player is not in this party."))
            return seating.kick(party, player, dice)
        case actions.Stop():
            return seating.stop(party, seat)
        case actions.Close(reason):
            return rounds.end(party, reason, [])
        case actions.Timeout():
            if party.in_lobby:
                return rounds.end(party, "expired", [])
            return rounds.go_on(party, dice, [])


def is_late(party: Party, action: Choose) -> bool:
    return action.after not in (None, party.dice_rolled)


def makes_a_choice(party: Party, player: Player, action: Choose) -> bool:
    """If not, the press can still show that a silent player is there."""
    is_in = player.is_in or (player.is_away and party.is_first_choice)
    return is_in and not is_late(party, action)


def _choose(party: Party, seat: Seat, action: Choose, dice: Dice) -> PartyStep:
    """A choice can be changed until the die is rolled."""
    player = seating.seated(party, seat)
    if party.in_lobby:
        host = SeatName(party.host)
        raise Refused(say("The party begins when its host, {host}, presses Start.", host=host))
    if not makes_a_choice(party, player, action):
        if player.silent:
            return seating.come_back(party, player)
        raise NoChoice(TOO_LATE if is_late(party, action) else OUT)
    if player.choice == action.choice:
        raise NoChoice(say("That is your choice already."))
    party = party.with_player(Player(seat, player.score, is_in=True, choice=action.choice))
    return rounds.go_on_if_all_have_chosen(party, dice, [Returned(seat)] if player.is_away else [])

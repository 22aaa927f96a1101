"""What one person is told in private about their own part in a party."""

from bot.games.contract import Seat
from bot.games.party import PARTY, seating
from bot.games.party.events import Held
from bot.games.party.state import Choice, Party, Player
from bot.text.markup import lines, sentences, small
from bot.text.messages import Text, say, say_as, say_count
from cogs.common.base.guide import ShowHelp
from cogs.common.cards.board_parts import whole_hash
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Style
from cogs.party.board import PartyOutcome
from cogs.party.ids import PartyButton


def chosen(choice: Choice, party: Party) -> Text:
    if choice == "roll":
        return say("You chose **Roll**, at turn total {total}.", total=party.turn_total)
    return say("You chose **Hold**, at turn total {total}.", total=party.turn_total)


def new_round(party: Party, player: Player) -> list[Text]:
    """A command takes a while to type, so its sender may have meant it for the last round."""
    begun = say_count(
        "Round {round} has begun, and you have {count} point.",
        "Round {round} has begun, and you have {count} points.",
        player.score,
        round=party.round,
    )
    return [begun] if party.is_first_choice and party.round > 1 else []


def place_card(outcome: PartyOutcome, seat: Seat, *, is_moderator: bool) -> Card:
    """With what this person may do besides playing."""
    party, log_id = outcome.after.state, outcome.after.row.log_id
    player = party.player(seat)
    buttons = [Button(say_as("button", "How to play"), ShowHelp(PARTY.name))]
    if party.ending:
        return Card(
            _place(party, player) if player else say("You were not in this party at its end.")
        )
    text: list[Text] = [say("You are not in this party.")]
    if player:
        text = [_place(party, player)] * party.in_play + [part_in_round(outcome, player)]
        if player.score:
            text.append(small(say("If you leave, you lose your points.")))
        buttons.append(
            Button(say_as("button", "Leave"), PartyButton("leave", log_id), Style.danger)
        )
    elif not seating.why_not_join(party, seat):
        text.append(say("Take a seat with **Join** or `/pig join`."))
    if is_moderator or seating.may_stop(party, seat):
        stop = PartyButton("stop", log_id)
        buttons.append(Button(say_as("button", "Stop party"), stop, Style.danger))
    return Card(lines(*text, *whole_hash(outcome.after)), rows=[buttons])


def _place(party: Party, player: Player) -> Text:
    return say_count(
        "Your place: **{place}** of {players}, with {count} point. The best score is {best}.",
        "Your place: **{place}** of {players}, with {count} points. The best score is {best}.",
        player.score,
        place=party.place_of(player),
        players=len(party.players),
        best=party.leaders[0].score,
    )


def part_in_round(outcome: PartyOutcome, player: Player) -> Text:
    """Of the player who asked."""
    party = outcome.after.state
    if party.ending:
        return _place(party, player)
    if party.in_lobby:
        return say("You have a seat. The party begins when the host presses Start.")
    if player.has_chosen:
        return lines(
            chosen(outcome.secret, party), say("You can change that until the die is rolled.")
        )
    if player.is_in:
        return say("You are in, with turn total {total}. Roll or hold?", total=party.turn_total)
    if player.is_away:
        return say(
            "You are sitting out, after two silent rounds. Come back with **Roll** or `/pig roll`."
        )
    onward = say("You play from the next round, as soon as this one ends.")
    if party.is_target_reached:
        onward = say("It is the last round, so you play another only if it ends in a tie.")
    elif party.may_be_last_round:
        onward = say("You play from the next round, unless someone wins in this one.")
    return sentences(_why_out(outcome.after.recap.hold_of(player.seat)), onward)


def _why_out(held: Held | None) -> Text:
    if not held:
        return say("This round began without you.")
    if held.in_silence:
        return say("You ran out of time in this round, and banked {points}.", points=held.banked)
    return say("You held in this round, and banked {points}.", points=held.banked)

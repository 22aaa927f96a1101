"""A party's board: the lobby, the die and the leaders, and at last the podium."""

from collections import Counter
from functools import partial
from typing import TypeAlias

from bot.engine.request import Outcome
from bot.games.contract import Names
from bot.games.party import CHOICE_SECONDS, PARTY, events
from bot.games.party.narration import narrate, verdict
from bot.games.party.rounds import EXTRA_ROUNDS
from bot.games.party.state import FEWEST_PLAYERS, MAX_PLAYERS, Party
from bot.text.durations import duration
from bot.text.markup import bold, dotted, relative_time, small
from bot.text.messages import Text, concat, say, say_as
from cogs.common.cards import board_parts
from cogs.common.cards.card import GOLD, GREY, PINK, RED, Card
from cogs.common.cards.components import DIE, Button, Style
from cogs.common.live.presenter import Presenter
from cogs.party.ids import Choosing, NewParty, PartyButton
from cogs.party.scores import scores

PartyOutcome: TypeAlias = Outcome[Party, events.Event]

SLOW_SECONDS = 5
UNOPPOSED = say("Since a player was unseated, nobody can win unless a second person keeps playing.")


class PartyPresenter(Presenter[Party, events.Event]):
    game = PARTY

    def board(self, outcome: PartyOutcome, can_post: bool) -> Card:
        party, name = outcome.after.state, self.names(outcome)
        top = [_heading(party)]
        if party.rolls:
            top.append(board_parts.dice_row(self.emojis, party.rolls[-board_parts.DICE_ACROSS :]))
        top += [*story(outcome, name), self.status(outcome)]
        top += _what_next(outcome, can_post)
        people = partial(scores, party, name, self.emojis)
        return Card(
            lambda brevity: [top, *people(brevity)],
            colour=_colour(outcome),
            footer=dotted(
                *_clock(outcome), *board_parts.dice_note(outcome.after, bool(party.ending))
            ),
            rows=_rows(outcome),
            language=outcome.language,
        )

    def status(self, outcome: PartyOutcome) -> Text:
        party, name = outcome.after.state, self.names(outcome)
        if party.ending:
            told = verdict(party.ending, party.winners, name)
            return concat("## 🏆 ", told) if party.winners else bold(told)
        if party.in_lobby:
            host = name(party.host)
            return bold(say("Press Join to play. {host}, the host, presses Start.", host=host))
        return bold(say("Roll or hold? · turn total {total}", total=party.turn_total))

    def awaited(self, outcome: PartyOutcome) -> None:
        """Nobody is pinged, since silence keeps the others waiting only for seconds."""

    def ends_turn(self, outcome: PartyOutcome) -> bool:
        return any(
            isinstance(event, events.Ended)
            or (isinstance(event, events.Rolled) and event.opens_round)
            for event in outcome.events
        )

    def seconds_true(self, outcome: PartyOutcome) -> int:
        left = _seconds_left(outcome)
        return left and left + SLOW_SECONDS  # By then the deadline has usually redrawn the board.


def story(outcome: PartyOutcome, name: Names) -> list[Text]:
    """Rounds that open on a 1 can repeat an event, and someone who sat out can be back."""
    party, recap = outcome.after.state, outcome.after.recap
    away, told = {player.seat for player in party.players if player.is_away}, []
    tell = partial(narrate, is_last_round=party.is_target_reached)
    for event, times in Counter((*recap.roll, *recap.since)).items():
        if isinstance(event, events.SitOut):
            event = events.SitOut(tuple(seat for seat in event.seats if seat in away))
        if event != events.SitOut(()) and (line := tell(event, name, times)):
            told.append(line)
    return told


def _heading(party: Party) -> Text:
    parts: list[Text] = [say("Party Pig · first to {target}", target=party.target)]
    if party.in_play and party.extra_rounds:
        number = party.extra_rounds
        parts.append(say("extra round {number} of {most}", number=number, most=EXTRA_ROUNDS))
    elif party.in_play:
        parts.append(say("round {number}", number=party.round))
    return small(*parts)


def _what_next(outcome: PartyOutcome, can_post: bool) -> list[Text]:
    party = outcome.after.state
    if party.in_lobby:
        how = say(
            "Everyone shares one die. After each roll, choose in secret: Roll for more, or Hold to "
            "bank the turn total. A 1 takes it from all who are still in."
        )
        is_short = len(party.players) < FEWEST_PLAYERS
        return [
            small(how),
            *[small(say("It can start once a second person has joined."))] * is_short,
        ]
    if party.ending:
        return []
    still_in = party.still_in
    count = sum(player.has_chosen for player in still_in)
    chosen = say("Chosen: {chosen} of {players}", chosen=count, players=len(still_in))
    told: list[Text] = [chosen]
    if left := _seconds_left(outcome):
        when = say("time is up {when}", when=relative_time(outcome.now + left))
        told = [concat(chosen, " · ", when)]
    elif outcome.context.pauses and not can_post:
        told.append(say("Time is up. Press any button to go on."))
    if party.is_unopposed:
        return [*told, small(UNOPPOSED)]
    if len(party.players) == 1:
        told.append(small(say("The others have left. Play on, or stop it from My place.")))
    if party.is_target_reached:
        told.append(bold(say("🏁 The target is reached. The highest score after this round wins.")))
    return told


def _seconds_left(outcome: PartyOutcome) -> int:
    is_ticking = outcome.after.state.in_play and outcome.context.pauses
    return max(0, CHOICE_SECONDS - outcome.context.waited) if is_ticking else 0


def _clock(outcome: PartyOutcome) -> list[Text]:
    if outcome.after.state.ending or not outcome.context.pauses:
        return []
    return [say("{time} to choose, or you hold", time=duration(CHOICE_SECONDS))]


def _colour(outcome: PartyOutcome) -> int:
    party = outcome.after.state
    if party.ending:
        return GOLD if party.winners else GREY
    has_bust = any(isinstance(event, events.Busted) for event in outcome.after.recap.roll)
    return RED if has_bust else PINK


def _rows(outcome: PartyOutcome) -> list[list[Button]]:
    party, log_id = outcome.after.state, outcome.after.row.log_id
    place = Button(say_as("button", "My place"), PartyButton("place", log_id))
    if party.ending:
        again = Button(say_as("button", "New party"), NewParty(party.target), Style.primary)
        may_play = outcome.settings.allows(outcome.after.row.address)
        # The harmless one is where Roll and Hold were, for a tap too many.
        return [[place] * bool(party.round and party.players), [again] * may_play]
    join, has_room = PartyButton("join", log_id), len(party.players) < MAX_PLAYERS
    if party.in_lobby:
        start, has_company = PartyButton("start", log_id), len(party.players) >= FEWEST_PLAYERS
        return [
            [
                Button(say_as("button", "Join"), join, Style.primary, has_room),
                Button(say_as("button", "Start"), start, Style.success, has_company),
                Button(say_as("button", "More"), place.custom_id),
            ]
        ]
    roll, hold = (Choosing(choice, log_id, party.dice_rolled) for choice in ("roll", "hold"))
    return [
        [
            Button(say_as("button", "Roll"), roll, Style.primary, emoji=DIE),
            Button(say_as("button", "Hold {total}", total=party.turn_total), hold, Style.success),
        ],
        [Button(say_as("button", "Join"), join, enabled=has_room), place],
    ]

"""A knockout's card, from the draw to the podium."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import TypeAlias

from bot.engine.request import Outcome
from bot.engine.view import View
from bot.games.contract import Names, Seat
from bot.games.knockout import KNOCKOUT, Knockout
from bot.games.knockout.bracket import Pairing
from bot.games.knockout.narration import ROUNDS
from bot.games.tournament.state import Terms
from bot.text.lists import all_of, first_of
from bot.text.markup import bold, labelled, small
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common.cards.board_parts import MEDALS, Emojis
from cogs.common.cards.card import GOLD, GREY, PINK, Card
from cogs.common.cards.components import Button, Rows, Style
from cogs.common.cards.custom_id import CustomId
from cogs.knockout import lines
from cogs.knockout.lines import LiveMatch
from cogs.tournament.card import TournamentPresenter, what_follows, who_is_out

KnockoutOutcome: TypeAlias = Outcome[Knockout, None]

LINES_SHOWN = 18  # Of pairings and results together, unless more than that are being played.
FEWEST_RESULTS = 3
SMALL_PRINT_FROM = 9  # Lines.
NAMES_WAITING = 12
NO_TITLE = say("A title needs at least one match won by play.")


class ShowBracket(CustomId, frozen=True):
    prefix = "knockout:bracket"
    log_id: int


class KnockoutPresenter(TournamentPresenter[Knockout]):
    game = KNOCKOUT

    def __init__(self, emojis: Emojis) -> None:
        super().__init__(emojis)
        # By knockout, and then by pairing. Each one's organiser keeps it up to date.
        self.matches: dict[int, dict[int, LiveMatch]] = {}

    def terms(self, terms: Terms) -> list[Text]:
        length = [say("best of {games}", games=terms.games)] * (terms.games > 1)
        return [say("first to {target}", target=terms.target), *length]

    def pitch(self) -> Text:
        return say(
            "Matches of Pig for two, until one player is left. You are pinged for each of yours."
        )

    def in_play(self, outcome: KnockoutOutcome) -> Card:
        view, state, name = outcome.after, outcome.after.state, self.names(outcome)
        players = say_count("{count} player", "{count} players", len(state.entrants))
        top = [self.title, small(players, *self.terms(state.terms))]
        live = self.matches.get(view.row.id, {})
        if state.ending:
            top += [self.status(outcome), *_podium(state, name), *what_follows(state)]
        elif not state.seeds:
            top.append(bold(say("Drawing the bracket…")))

        def draft(brevity: int) -> list[list[Text]]:
            """Short of room, it gives up results, then links, and then pairings."""
            playing, results = state.open_pairings, lines.decided(state)
            room = max(FEWEST_RESULTS, LINES_SHOWN - len(playing))
            told = results[: max(0, room - brevity)]
            linked = [p.number for p in playing][: max(0, len(playing) + room - brevity)]
            listed = playing[: max(0, 2 * len(playing) + room - brevity)]
            is_long = len(playing) + len(told) >= SMALL_PRINT_FROM

            def being_played(pairing: Pairing) -> Text:
                has_link = pairing.number in linked
                return lines.being_played(
                    pairing, live.get(pairing.number), name, has_link=has_link
                )

            now = _by_round(listed, being_played, _playing_now, is_long)
            now += [small(say("**My place** has the link to your own match."))] * (
                len(linked) < len(playing)
            )
            told.sort(key=lambda pairing: pairing.rounds_left)
            result = partial(lines.result, out=state.out, name=name)
            past = _by_round(told, result, _results, is_long)
            return [
                top + now,
                _between_matches(state, name),
                past + _left_out(len(results) - len(told)),
            ]

        return Card(
            draft,
            colour=PINK if not state.ending else GOLD if state.champions else GREY,
            rows=self._rows(view),
            language=outcome.language,
        )

    def place_of(self, outcome: KnockoutOutcome, seat: Seat) -> list[Text]:
        state, name = outcome.after.state, self.names(outcome)
        if state.ending or not state.seeds:
            return [self.status(outcome)]
        for pairing in state.open_pairings:
            if seat in pairing.players:
                live = self.matches.get(outcome.after.row.id, {}).get(pairing.number)
                match = lines.being_played(pairing, live, name, has_link=True)
                return [
                    say("Your match is on:"),
                    labelled(ROUNDS[pairing.rounds_left], match),
                ]
        return [say("You are through, and will be pinged as soon as your next opponent is known.")]

    def lasting_buttons(self, ended: View[Knockout]) -> Rows:
        bracket = Button(say_as("button", "Bracket"), ShowBracket(ended.row.log_id))
        return [[bracket] * bool(ended.state.seeds)]

    def _rows(self, view: View[Knockout]) -> Rows:
        [bracket] = self.lasting_buttons(view)
        assert isinstance(bracket, list)
        if view.state.ending:
            return [bracket]
        place = self.button(say_as("button", "My place"), "place", view, Style.primary)
        return [[place, *bracket, self.button(say_as("button", "More"), "more", view)]]


def _by_round(
    pairings: Sequence[Pairing],
    line: Callable[[Pairing], Text],
    heading: Callable[[Text], Text],
    is_long: bool,
) -> list[Text]:
    told: list[Text] = []
    for rounds_left, alike in groupby(pairings, lambda pairing: pairing.rounds_left):
        told.append(bold(heading(ROUNDS[rounds_left])))
        told += [small(line(pairing)) if is_long else line(pairing) for pairing in alike]
    return told


def _playing_now(name: Text) -> Text:
    return say("{round} · playing now", round=name)


def _results(name: Text) -> Text:
    return say("{round} · results", round=name)


def _between_matches(state: Knockout, name: Names) -> list[Text]:
    """Whoever is in no pairing that the card lists."""
    if state.ending:
        return []
    unfilled = [seat for each in state.pairings if not each.is_filled for seat in each.players]
    waiting = [name(seat) for seat in unfilled if seat not in state.out]
    through = small(labelled(say("Through, and waiting"), first_of(waiting, NAMES_WAITING)))
    never_drawn = state.out.keys() - {*state.entrants}
    return [through] * bool(waiting) + who_is_out(state, name, {*unfilled, *never_drawn})


def _podium(state: Knockout, name: Names) -> list[Text]:
    if not state.champions:
        has_a_survivor = state.ending == "played" and state.still_in
        return [small(NO_TITLE)] if has_a_survivor else []
    told = []
    for place, rounds_left in ((2, 0), (3, 1)):
        losers = [
            name(seat)
            for pairing in state.pairings
            for seat in pairing.players
            if pairing.rounds_left == rounds_left
            and pairing.verdict
            and seat != pairing.verdict.winner
            and pairing.verdict.has_won_a_game
        ]
        told += [concat(MEDALS[place], " ", all_of(losers))] if losers else []
    return told


def _left_out(results: int) -> list[Text]:
    more = say_count(
        "**Bracket** has {count} more result.", "**Bracket** has {count} more results.", results
    )
    return [small(more)] * bool(results)

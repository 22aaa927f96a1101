"""A tournament's one card. This draws it until play begins, and each game has the rest."""

from abc import abstractmethod
from collections.abc import Container, Sequence
from functools import partial
from typing import Literal

from bot.engine.request import Outcome
from bot.engine.view import View
from bot.games.contract import Names, Seat
from bot.games.tournament import T, TournamentGame
from bot.games.tournament.state import FEWEST_PLAYERS, Ending, Exit, Terms, Tournament
from bot.text.lists import all_of, first_of
from bot.text.markup import bold, date_and_time, heading, labelled, relative_time, small
from bot.text.messages import Text, concat, say, say_as
from cogs.common.cards.card import BLURPLE, GREY, Card
from cogs.common.cards.components import Button, Style
from cogs.common.live.presenter import Presenter, Summons
from cogs.tournament.ids import TournamentButton

CHAMPIONS_NAMED, NAMES_OUT = 10, 6
WAYS_OUT: dict[Exit, Text] = {
    "withdrew": say("Withdrew"),
    "disqualified": say("Disqualified"),
    "unchecked": say("Did not check in"),
}
ENDINGS: dict[Ending, Text] = {
    "played": say("The tournament is over, with no champion."),
    "too few": say(
        "The tournament is cancelled, since it had fewer than two players at its start."
    ),
    "cancelled": say("Whoever opened the tournament has cancelled it."),
    "moderator": say("A moderator has cancelled the tournament."),
    "expired": say("The tournament was left idle and has lapsed."),
    "switched off": say("This game is no longer allowed here, so the tournament is cancelled."),
    "channel gone": say("The tournament lost its channel and was cancelled."),
}


class TournamentPresenter(Presenter[T, None]):
    game: TournamentGame[T]

    @abstractmethod
    def terms(self, terms: Terms) -> list[Text]:
        """Its options, each in a word or two."""

    @abstractmethod
    def pitch(self) -> Text:
        """How it is played, for a stranger."""

    @abstractmethod
    def in_play(self, outcome: Outcome[T, None]) -> Card:
        """From its start to its podium."""

    @abstractmethod
    def place_of(self, outcome: Outcome[T, None], seat: Seat) -> list[Text]:
        """Where someone who took part stands."""

    @property
    def title(self) -> Text:
        return heading(self.game.title)

    def board(self, outcome: Outcome[T, None], can_post: bool) -> Card:
        state, name = outcome.after.state, self.names(outcome)
        if state.stage == "play":
            return self.in_play(outcome)
        top = [self.title, small(*self.terms(state.terms))]
        top.append(self.status(outcome))
        if state.ending:
            over = [*top, *who_is_out(state, name), *what_follows(state)]
            return Card(lambda _: [over], colour=GREY, language=outcome.language)

        def draft(brevity: int, is_compact: bool = False) -> list[list[Text]]:
            people = _people(state, name, self.game.most_players, brevity)
            if is_compact:
                return [top + _prizes(state.terms), [people[0], *map(small, people[1:])]]
            return [[*top, small(self.pitch()), *_prizes(state.terms)], people]

        return Card(
            draft,
            colour=BLURPLE,
            rows=[self._buttons(outcome.after)],
            language=outcome.language,
            compact=partial(draft, is_compact=True),
        )

    def status(self, outcome: Outcome[T, None]) -> Text:
        state, name = outcome.after.state, self.names(outcome)
        if state.ending:
            return verdict(state, name)
        if state.in_play:
            return say("The tournament is under way.")
        if state.terms.starts_at is None:
            host = name(state.host)
            return bold(say("Press Join to enter. {host} or a moderator presses Start.", host=host))
        when = start_of(outcome.after)
        if state.stage == "check-in":
            return bold(
                say(
                    "It starts {when}. Check in or join by then, to play.", when=relative_time(when)
                )
            )
        return bold(
            say(
                "Press Join to enter. It starts {when}, on {date}.",
                when=relative_time(when),
                date=date_and_time(when),
            )
        )

    def awaited(self, outcome: Outcome[T, None]) -> Summons | None:
        def words(players: Text, link: str) -> Text:
            return say(
                "{players}, the tournament starts {when}. Press Check in to play: {link}",
                players=players,
                when=relative_time(start_of(outcome.after)),
                link=link,
            )

        state = outcome.after.state
        return Summons(state.unchecked, words) if state.in_lobby and state.unchecked else None

    def ends_turn(self, outcome: Outcome[T, None]) -> bool:
        return outcome.moved_on and outcome.after.is_running

    def button(
        self,
        label: Text,
        verb: Literal["join", "check", "leave", "start", "place", "more"],
        view: View[T],
        style: Style = Style.secondary,
    ) -> Button:
        return Button(label, TournamentButton(verb, self.game.name, view.row.log_id), style)

    def _buttons(self, view: View[T]) -> list[Button]:
        state = view.state
        buttons = [self.button(say_as("button", "Join"), "join", view, Style.primary)]
        if state.stage == "check-in":
            buttons.insert(
                0, self.button(say_as("button", "Check in"), "check", view, Style.success)
            )
        buttons.append(self.button(say_as("button", "Leave"), "leave", view))
        if state.terms.starts_at is None:
            style = Style.success if len(state.entrants) >= FEWEST_PLAYERS else Style.secondary
            buttons.append(self.button(say_as("button", "Start"), "start", view, style))
        return [*buttons, self.button(say_as("button", "More"), "more", view)]


def start_of(view: View[T]) -> float:
    """Check-in that an outage has held up still lasts its ten minutes."""
    set_for = view.state.terms.starts_at or 0
    is_late = view.state.stage == "check-in" and (view.row.deadline or 0) > set_for + 1
    return view.row.deadline or 0 if is_late else set_for


def verdict(state: Tournament, name: Names) -> Text:
    names = [name(seat) for seat in state.champions]
    if not names:
        return bold(ENDINGS[state.ending or "played"])
    if not names[1:]:
        return concat("## 🏆 ", say("{name} wins the tournament!", name=names[0]))
    named = first_of(names, CHAMPIONS_NAMED) if names[CHAMPIONS_NAMED:] else all_of(names)
    return concat("## 🏆 ", say("{names} share the tournament!", names=named))


def who_is_out(state: Tournament, name: Names, among: Container[Seat] | None = None) -> list[Text]:
    """Of those who went without a game of their own deciding it."""
    told = []
    for why, label in WAYS_OUT.items():
        seats = [s for s, its in state.out.items() if its == why and (among is None or s in among)]
        names = first_of([name(seat) for seat in seats], NAMES_OUT)
        told += [small(labelled(label, names))] * bool(seats)
    return told


def what_follows(state: Tournament) -> list[Text]:
    if state.has_a_next:
        return [small(say("Next week's has a card of its own, below."))]
    if state.terms.is_weekly and state.ending == "too few":
        return [say("That is the second in a row, so the weekly tournament stops.")]
    return [say("That also stops the weekly tournament.")] * state.terms.is_weekly


def _prizes(terms: Terms) -> list[Text]:
    told: list[Text] = []
    if terms.has_check_in:
        told.append(say("Entrants are pinged ten minutes before, and have to check in."))
    if terms.role_id:
        told.append(say("The champion gets the role {role}.", role=f"<@&{terms.role_id}>"))
    if terms.is_weekly:
        told.append(say("It is held every week."))
    return [*map(small, told)]


def _people(state: Tournament, name: Names, most: int, brevity: int) -> list[Text]:
    def listed(seats: Sequence[Seat]) -> Text:
        return first_of([name(seat) for seat in seats], max(1, most - brevity))

    count = bold(say("Players: {count} of at most {most}", count=len(state.entrants), most=most))
    if state.stage == "open":
        return [count, listed(state.entrants) if state.entrants else say("Nobody has joined yet.")]
    checked_in = [seat for seat in state.entrants if seat not in state.unchecked]
    groups = ((say("Checked in"), checked_in), (say("Still to check in"), state.unchecked))
    return [count, *(labelled(label, listed(seats)) for label, seats in groups if seats)]

"""A contest's board: the dice, the point, the rolls left and the leaders, and then the podium."""

from typing import TypeAlias

from msgspec.structs import replace

from bot.engine.request import Outcome
from bot.games.contest import BETTING_SECONDS, CONTEST
from bot.games.contest.state import STARTING_CHIPS, Bettor, Contest
from bot.games.contract import Names, Seat
from bot.games.credits import signed
from bot.games.tournament.state import Terms
from bot.text.durations import duration
from bot.text.markup import dotted, relative_time, sentences, small
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common.cards import board_parts
from cogs.common.cards.board_parts import MEDALS
from cogs.common.cards.card import GOLD, GREY, Card
from cogs.common.cards.components import Button, Rows, Style
from cogs.common.live.presenter import Summons
from cogs.contest import words
from cogs.contest.ids import ContestButton
from cogs.craps.board import FELT
from cogs.tournament.card import TournamentPresenter, what_follows, who_is_out

ContestOutcome: TypeAlias = Outcome[Contest, None]

LEADERS_SHOWN, PLACES_SHOWN = 5, 10
SLOW_SECONDS = 5


class ContestPresenter(TournamentPresenter[Contest]):
    game = CONTEST

    def terms(self, terms: Terms) -> list[Text]:
        return [say_count("{count} roll", "{count} rolls", terms.rolls)]

    def pitch(self) -> Text:
        return say(
            "Everyone gets {chips} and bets in private on the same dice. No credits are at stake. "
            "Of those who place a bet, the most chips wins.",
            chips=words.chips(STARTING_CHIPS),
        )

    def in_play(self, outcome: ContestOutcome) -> Card:
        contest, name = outcome.after.state, self.names(outcome)
        players = say_count("{count} player", "{count} players", len(contest.entrants))
        top = [small(CONTEST.title, players, *self.terms(contest.terms))]
        if contest.throws:
            top.append(board_parts.dice_row(self.emojis, contest.throws[0][:2]))
        top += [*words.last_roll(contest), self.status(outcome)]
        top += _the_end(contest) if contest.ending else _what_next(outcome)
        has_a_ranking = contest.rolled and contest.ending in (None, "played")
        leaders = _leaders(contest, name) if has_a_ranking else []
        return Card(
            lambda _: [top, leaders + who_is_out(contest, name)],
            colour=FELT if not contest.ending else GOLD if contest.champions else GREY,
            footer=dotted(*board_parts.dice_note(outcome.after, bool(contest.ending))),
            rows=self._rows(outcome),
            language=outcome.language,
        )

    def status(self, outcome: ContestOutcome) -> Text:
        contest = outcome.after.state
        if not contest.in_play:
            return super().status(outcome)
        return words.status(contest)

    def place_of(self, outcome: ContestOutcome, seat: Seat) -> list[Text]:
        contest = outcome.after.state
        bettor = contest.bettor(seat)
        assert bettor
        return words.place(contest, replace(bettor, own=outcome.secret))

    def awaited(self, outcome: ContestOutcome) -> Summons | None:
        def call(players: Text, link: str) -> Text:
            return say("{players}, the Craps contest has begun: {link}", players=players, link=link)

        contest = outcome.after.state
        if contest.in_play and not contest.rolled:
            return Summons(contest.still_in, call)
        return super().awaited(outcome)

    def seconds_true(self, outcome: ContestOutcome) -> int:
        left = seconds_left(outcome)
        return left and left + SLOW_SECONDS  # By then the deadline has usually redrawn the board.

    def _rows(self, outcome: ContestOutcome) -> Rows:
        view, row = outcome.after, outcome.after.row
        place = self.button(say_as("button", "My place"), "place", view)
        if view.state.ending:
            return [[place] * (view.state.ending == "played" and bool(view.state.bettors))]
        bet, ready = ContestButton("bet", row.log_id), ContestButton("ready", row.log_id, row.turn)
        return [
            [
                Button(say_as("button", "Bet"), bet, Style.primary),
                Button(say_as("button", "Ready"), ready, Style.success),
            ],
            [place, self.button(say_as("button", "More"), "more", view)],
        ]


def seconds_left(outcome: ContestOutcome) -> int:
    is_ticking = outcome.after.state.in_play and outcome.context.pauses
    return max(0, BETTING_SECONDS - outcome.context.waited) if is_ticking else 0


def _what_next(outcome: ContestOutcome) -> list[Text]:
    contest = outcome.after.state
    able = [bettor for bettor in contest.bettors if not bettor.is_broke]
    ready = sum(bettor.is_ready for bettor in able)
    told: list[Text] = [say("Ready: {ready} of {players}", ready=ready, players=len(able))]
    if left := seconds_left(outcome):
        told.append(say("the house rolls {when}", when=relative_time(outcome.now + left)))
    how: Text = say(
        "Press **Bet** to bet in private, and then **Ready**. The house rolls once all are."
    )
    if outcome.context.pauses:
        how = sentences(how, say("It waits {time} at most.", time=duration(BETTING_SECONDS)))
    return [dotted(*told), *[small(how)] * (contest.rolled < 2)]


def _the_end(contest: Contest) -> list[Text]:
    has_no_bettor = contest.ending == "played" and contest.bettors and not contest.champions
    why = [small(say("Nobody placed a bet of their own."))] if has_no_bettor else []
    return [*why, *what_follows(contest)]


def _leaders(contest: Contest, name: Names) -> list[Text]:
    def line(bettor: Bettor) -> Text:
        has = concat(name(bettor.seat), " (", words.chips(bettor.chips), ")")
        if not bettor.has_bet:
            return small(has, say("no bet of their own"))
        place = contest.place_of(bettor)
        told = concat(
            MEDALS[place] if contest.ending and place in MEDALS else f"`{place}`", " ", has
        )
        return told if contest.ending or not bettor.change else dotted(told, signed(bettor.change))

    shown = PLACES_SHOWN if contest.ending else LEADERS_SHOWN
    told = [line(bettor) for bettor in contest.ranked[:shown]]
    if (others := len(contest.bettors) - shown) > 0:
        more = say_count(
            "and {count} more player. **My place** has your own.",
            "and {count} more players. **My place** has your own.",
            others,
        )
        told.append(small(more))
    return told if contest.ending else [small(say("Leaders, and the last roll's change")), *told]

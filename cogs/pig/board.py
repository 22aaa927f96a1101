"""The Pig board."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, TypeAlias

from bot.engine.request import Outcome
from bot.engine.view import View
from bot.games.contract import HOUSE, Names
from bot.games.pig import PIG, events
from bot.games.pig.leaving import MISSES_ALLOWED
from bot.games.pig.narration import ENDINGS, TITLES, narrate, with_computers
from bot.games.pig.opening import next_game
from bot.games.pig.recap import PigRecap
from bot.games.pig.state import Pace, Pig
from bot.games.pig.variants import VariantName
from bot.text.durations import duration
from bot.text.markup import bold, dotted, heading, labelled, relative_time, small
from bot.text.messages import Text, concat, join, say, say_as, say_count
from cogs.common.cards import board_parts
from cogs.common.cards.card import GOLD, GREY, PINK, RED, Card
from cogs.common.cards.components import DIE, Button, Rows, Style, in_rows
from cogs.common.cards.people import names_in, unescaped_names
from cogs.common.cards.results import REVIEWS_ACROSS, scoreline
from cogs.common.live.presenter import Awaited, Presenter, Summons
from cogs.pig import aftermath, knockout_match
from cogs.pig.guide import PLAY_THE_COMPUTER
from cogs.pig.ids import OpenMenu, PigMove
from cogs.pig.notes import notes
from cogs.pig.scores import games_won, scores

PigOutcome: TypeAlias = Outcome[Pig, events.Event]

LONG_TURN_SECONDS, HESITANT_SECONDS, NEXT_GAME_SECONDS = 300, 5, 60
SLOW = say_as("pace", "slow")
TOURNAMENT = say_as("match", "tournament")
ENDS_A_TURN = (events.Rolled, events.Held, events.TimedOut, events.ComputerPlayed)


class PigPresenter(Presenter[Pig, events.Event]):
    game = PIG

    def board(self, outcome: PigOutcome, can_post: bool) -> Card:
        game, recap = outcome.after.state, outcome.after.recap
        if knockout_match.never_began(game):
            return knockout_match.before_the_start(
                outcome, _heading(outcome.after), self.status(outcome)
            )
        name, faces = names_at(outcome.after), _faces(game, recap, outcome.events or recap.latest)
        top: list[Text] = [_heading(outcome.after)]
        if faces:
            top.append(board_parts.dice_row(self.emojis, faces, game.sides, game.rules.dice))
        top += _story(outcome, name)
        # Outside servers, the bot can post only in its own DMs, where nobody else could join.
        may_join = game.seats_open and bool(outcome.after.row.realm or not can_post)
        top += [*board_parts.new_bests(PIG, outcome.after, name), self.status(outcome)]
        top += aftermath.first_wins(outcome.after, name) + knockout_match.what_it_means(
            outcome.after, name
        )
        top += map(small, notes(game, name, may_join=may_join))
        standings = partial(scores, game, recap, name, self.emojis)
        games = aftermath.games_of_a_match(outcome.after, name)
        after = aftermath.standing(outcome.after, name)

        def compact(_: int) -> list[list[Text]]:
            """A match's list of games has the last one's score too."""
            return [top, [games_won(game, name), *games], after]

        return Card(
            lambda brevity: [top, [*standings(brevity), *games], after],
            colour=_colour(game, faces),
            footer=dotted(
                *_clock(outcome), *board_parts.dice_note(outcome.after, bool(game.ending))
            ),
            rows=_rows(outcome.after, may_join),
            language=outcome.language,
            compact=compact if game.ending and games[1:] else None,
        )

    def status(self, outcome: PigOutcome) -> Text:
        game, name = outcome.after.state, names_at(outcome.after)
        if knockout_match.never_began(game):
            return knockout_match.why_no_play(game, name)
        if game.champion is not None:
            return concat("## 🏆 ", narrate(events.WonMatch(game.champion), name, game.rules))
        if game.winner is not None and game.is_between_games:
            number = sum(player.wins for player in game.players)
            won = say("{name} wins game {number}!", name=name(game.winner), number=number)
            return heading(won)
        if game.winner is not None:
            return concat("## 🏆 ", narrate(events.Won(game.winner), name, game.rules))
        if game.best_of and game.ending == "moderator":
            return bold(say("A moderator stopped the match. Nobody wins it."))
        if game.in_knockout and game.ending == "unseating":
            return bold(knockout_match.DISQUALIFIED)
        if game.ending:
            return bold(ENDINGS[game.ending])
        player = name(game.current.seat)
        if not game.current.is_person:
            return bold(say("{name}'s turn · thinking…", name=player))
        return bold(say("{name}'s turn · turn total {total}", name=player, total=game.turn_total))

    def awaited(self, outcome: PigOutcome) -> Awaited | Summons | None:
        game = outcome.after.state
        if game.unready and not game.ending:
            return knockout_match.summons(outcome.after)
        if game.is_between_games and game.pace == "slow":
            # Either of them may be about to press Next game, which would ping its opener again.
            return Awaited(next_game(game).state.current.seat, NEXT_GAME_SECONDS, at_stake=None)
        if game.ending or not game.current.is_person or len(game.people) == 1:
            return None
        is_last_chance = game.current.missed + 1 >= MISSES_ALLOWED
        at_stake: Literal["turn", "match"] = "match" if is_last_chance else "turn"
        return Awaited(game.current.seat, has_moved=game.turn_total > 0, at_stake=at_stake)

    def seconds_true(self, outcome: PigOutcome) -> int:
        left = _seconds_left(outcome)
        if outcome.after.state.unready:
            left = knockout_match.seconds_to_be_ready(outcome)
        # By then the deadline has usually replaced the board.
        return left and left + HESITANT_SECONDS

    def names(self, outcome: PigOutcome) -> Names:
        return names_at(outcome.after)

    def label(self, view: View[Pig]) -> Text:
        game = view.state
        name = with_computers(game, unescaped_names(view.roster).__getitem__)
        if not game.best_of:
            return labelled(TITLES[game.variant], join(", ", [name(p.seat) for p in game.players]))
        one, other = game.all_who_sat
        won = concat("(", scoreline(one.wins, other.wins), ")")
        if game.is_over and not game.begun:  # Its last game never began, and so has no score.
            return join(" ", [name(one.seat), won, name(other.seat)])
        points = [name(one.seat), scoreline(one.score, other.score), name(other.seat)]
        label = join(" ", [*points, *[won] * (game.best_of > 1)])
        return dotted(label, *[SLOW] * (game.pace == "slow"), *[TOURNAMENT] * game.in_knockout)

    def lasting_buttons(self, ended: View[Pig]) -> Rows:
        return in_rows(aftermath.reviews(ended), REVIEWS_ACROSS)

    def ends_turn(self, outcome: PigOutcome) -> bool:
        game = outcome.after.state
        return outcome.moved_on and (outcome.caught_up or not game.turn_total)


def names_at(current: View[Pig]) -> Names:
    return with_computers(current.state, names_in(current.roster))


def offers_a_computer(game: Pig) -> bool:
    return len(game.players) == 1 and not (game.begun or game.ending)


def _heading(view: View[Pig]) -> Text:
    game = view.state
    parts: list[Text] = [knockout_match.round_of(view.row)] * game.in_knockout
    parts.append(race_to(game.target, game.variant))
    if game.sides != 6:
        parts.append(say_count("{count} side", "{count} sides", game.sides))
    if game.best_of:
        parts += match_terms(game.best_of, game.pace)
    elif game.locked:
        parts.append(say("seats locked"))
    return small(*parts)


def race_to(target: int, variant: VariantName) -> Text:
    return concat(TITLES[variant], " · ", say("first to {target}", target=target))


def match_terms(games: int, pace: Pace) -> list[Text]:
    length = say("best of {games}", games=games) if games > 1 else say("a match of one game")
    return [length, SLOW] if pace == "slow" else [length]


def _faces(game: Pig, recap: PigRecap, told: Sequence[events.Event]) -> Sequence[int]:
    """This turn's dice, or those of the turn that is told.

    A computer's would pass for a person's own, so they show only when they have won.
    """
    if not game.ending and game.rolls and game.current.is_person:
        return game.rolls
    seat = game.winner if game.ending else recap.last_person
    turn = None if seat is None else recap.turns.get(seat)
    is_told = any(isinstance(event, ENDS_A_TURN) and event.seat == seat for event in told)
    return turn.faces if turn and is_told else ()


def _story(outcome: PigOutcome, name: Names) -> list[Text]:
    told = [
        (event, with_computers(move.after.state, names_in(move.roster)))
        for move in outcome.played
        for event in move.events
    ] or [(event, name) for event in outcome.after.recap.latest]
    rules = outcome.after.state.rules
    is_over = outcome.after.state.ending  # Then the status tells how.
    return [
        concat("🤖 ", narrate(event, names, rules))
        if isinstance(event, events.ComputerPlayed)
        else narrate(event, names, rules)
        for event, names in told
        if not (is_over and isinstance(event, events.Won | events.WonMatch | events.Ended))
    ]


def _colour(game: Pig, faces: Sequence[int]) -> int:
    if game.ending:
        return GOLD if game.ending in ("won", "conceded") else GREY
    return RED if game.rules.ends_in_loss(faces) else PINK


def _clock(outcome: PigOutcome) -> list[Text]:
    row = outcome.after.row
    if not row.on_the_clock or not outcome.after.is_running:
        return []
    is_between_games, time = outcome.after.state.is_between_games, duration(row.allowance)
    if row.is_slow:
        # An outage moves the deadline on, and redraws no board.
        when = say("{when} at the earliest", when=relative_time(row.deadline or 0))
        if is_between_games:
            return [say("the next game starts by itself {when}", when=when)]
        return [say("a day for each turn"), say("time is up {when}", when=when)]
    clock: list[Text] = [say("{time} a move", time=time)]
    if is_between_games:
        clock = [say("the next game starts by itself after {time}", time=time)]
    if left := _seconds_left(outcome):
        clock.append(say("time is up {when}", when=relative_time(outcome.now + left)))
    return clock


def _seconds_left(outcome: PigOutcome) -> int:
    """0 unless a live board says when time is up, as in a long turn or to a hesitant player."""
    row, waited = outcome.after.row, outcome.context.waited
    is_worth_saying = row.allowance >= LONG_TURN_SECONDS or waited >= HESITANT_SECONDS
    is_ticking = row.on_the_clock and outcome.after.is_running and not row.is_slow
    return max(0, row.allowance - waited) if is_ticking and is_worth_saying else 0


def _rows(current: View[Pig], may_join: bool) -> Rows:
    game, buttons, reviews = current.state, _buttons(current, may_join), aftermath.reviews(current)
    if not game.ending:
        offer = Button(PLAY_THE_COMPUTER, PigMove("computer", current.row.log_id))
        return [buttons, [offer] * offers_a_computer(game), *in_rows(reviews, REVIEWS_ACROSS)]
    # One tap too many on Roll, or on the Hold before a computer's win, must not start a game.
    return [*in_rows(reviews, REVIEWS_ACROSS), buttons] if reviews[1:] else [reviews + buttons]


def _buttons(current: View[Pig], may_join: bool) -> list[Button]:
    game, log_id, turn = current.state, current.row.log_id, current.row.turn
    more = Button(say_as("button", "More"), OpenMenu(log_id))
    if game.is_between_games:
        go_on = Button(say_as("button", "Next game"), PigMove("next", log_id, turn), Style.primary)
        return [go_on, more]
    if game.ending:
        rematch = Button(say_as("button", "Rematch"), PigMove("rematch", log_id), Style.primary)
        has_rivals = bool(game.people) and not (game.best_of and current.forgotten)
        can_play_again = has_rivals and not game.in_knockout
        may_follow_a_hold = game.winner is not None and game.winner < HOUSE
        return [more] * may_follow_a_hold + [rematch] * can_play_again
    hold = say_as("button", "Hold")
    if game.turn_total:
        hold = say_as("button", "Hold {total}", total=game.turn_total)
    roll = PigMove("roll", log_id, turn)
    buttons = [
        Button(say_as("button", "Roll"), roll, Style.primary, game.current.is_person, DIE),
        Button(hold, PigMove("hold", log_id, turn), Style.success, game.turn_total > 0),
    ]
    if may_join:
        buttons.append(Button(say_as("button", "Join"), PigMove("join", log_id)))
    return [*buttons, more]

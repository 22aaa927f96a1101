"""The Pig board."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from bot.coach.odds import is_estimate
from bot.engine.channel_game import ChannelGame
from bot.engine.request import Outcome
from bot.games.contract import Names
from bot.games.pig import events
from bot.games.pig.narration import ENDINGS, narrate, with_computers
from bot.games.pig.recap import PigRecap
from bot.games.pig.state import Pig
from bot.text.durations import duration
from bot.text.markup import bold, small
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common import board_parts
from cogs.common.board import Board
from cogs.common.card import GOLD, GREY, RED
from cogs.common.components import Button, Style
from cogs.common.game_view import Awaited, GameView
from cogs.common.people import names_in
from cogs.pig.ids import OpenMenu, PigMove, ReviewGame
from cogs.pig.scores import scores

PigOutcome: TypeAlias = Outcome[Pig, events.Event]

PINK = 0xF48FB1
LONG_TURN_SECONDS, SLOW_SECONDS = 300, 5


class PigView(GameView[Pig, events.Event]):
    def board(self, outcome: PigOutcome) -> Board:
        game, recap = outcome.after.state, outcome.after.recap
        name, faces = _names(outcome.after), _faces(game, recap)
        top: list[Text] = [_heading(game)]
        if faces and game.ending in (None, "won"):
            top.append(board_parts.dice_row(self.emojis, faces, game.sides))
        top += [*board_parts.opening_lines(outcome), *_news(outcome, name), self.status(outcome)]
        top += _notes(game)
        seed_hash = outcome.after.seed_hash or outcome.after.ended_hash
        standings = partial(scores, game, recap, name, self.emojis)
        return Board(
            lambda brevity: [top, standings(brevity)],
            _colour(game, faces),
            small(*_clock(outcome), board_parts.dice_hash(seed_hash)),
            [_buttons(outcome.after)],
        )

    def status(self, outcome: PigOutcome) -> Text:
        game, name = outcome.after.state, _names(outcome.after)
        if game.winner is not None:
            return concat("## 🏆 ", narrate(events.Won(game.winner), name))
        if game.ending:
            return bold(ENDINGS[game.ending])
        player = name(game.current.seat)
        if not game.current.is_person:
            return bold(say("{name}'s turn · thinking…", name=player))
        return bold(say("{name}'s turn · turn total {total}", name=player, total=game.turn_total))

    def awaited(self, outcome: PigOutcome) -> Awaited | None:
        game = outcome.after.state
        if game.ending or not game.current.is_person or len(game.people) == 1:
            return None
        return Awaited(game.current.seat)

    def seconds_true(self, outcome: PigOutcome) -> int:
        left = _seconds_left(outcome)
        return left and left + SLOW_SECONDS  # By then the deadline has usually replaced the board.

    def ends_turn(self, outcome: PigOutcome) -> bool:
        game = outcome.after.state
        moved_on = outcome.after.row.turn != outcome.before.row.turn
        return moved_on and (outcome.caught_up or not game.turn_total)


def _names(current: ChannelGame[Pig]) -> Names:
    return with_computers(current.state, names_in(current.roster))


def _heading(game: Pig) -> Text:
    title = say("Pig · first to {target}", target=game.target)
    if game.sides == 6:
        return small(title)
    return small(title, say_count("{count} side", "{count} sides", game.sides))


def _faces(game: Pig, recap: PigRecap) -> Sequence[int]:
    """This turn's dice, or else the last turn's. A computer's would pass for a person's own."""
    if game.rolls and game.players and game.current.is_person:
        return game.rolls
    return () if recap.last_person is None else recap.turns[recap.last_person].faces


def _news(outcome: PigOutcome, name: Names) -> list[Text]:
    told = [
        (event, with_computers(move.after.state, names_in(move.roster)))
        for move in outcome.played
        for event in move.events
    ] or [(event, name) for event in outcome.after.recap.news]
    is_over = outcome.after.state.ending  # Then the status tells how.
    return [
        concat("🤖 ", narrate(event, names))
        if isinstance(event, events.ComputerPlayed)
        else narrate(event, names)
        for event, names in told
        if not (is_over and isinstance(event, events.Won | events.Ended))
    ]


def _notes(game: Pig) -> list[Text]:
    notes = []
    if not game.begun and not game.ending:
        notes.append(say("Roll for points, then hold to bank them. A 1 loses the turn total."))
        if game.seats_open:
            notes.append(say("Friends can press Join. The first roll begins play."))
    if any(player.level == "perfect" for player in game.players) and is_estimate(game):
        notes.append(say("Perfect Bot plays an estimate in this game."))
    return [small(note) for note in notes]


def _colour(game: Pig, faces: Sequence[int]) -> int:
    if game.ending:
        return GOLD if game.ending == "won" else GREY
    return RED if 1 in faces else PINK


def _clock(outcome: PigOutcome) -> list[Text]:
    row = outcome.after.row
    if not row.hurried or not outcome.after.is_running:
        return []
    clock: list[Text] = [say("{time} a move", time=duration(row.allowance))]
    if left := _seconds_left(outcome):
        clock.append(say("time is up {when}", when=f"<t:{round(outcome.now + left)}:R>"))
    return clock


def _seconds_left(outcome: PigOutcome) -> int:
    """0 unless the board says when time is up, as it does in a long turn or to a slow player."""
    row, waited = outcome.after.row, outcome.context.waited
    is_worth_saying = row.allowance >= LONG_TURN_SECONDS or waited >= SLOW_SECONDS
    is_ticking = row.hurried and outcome.after.is_running
    return max(0, row.allowance - waited) if is_ticking and is_worth_saying else 0


def _buttons(current: ChannelGame[Pig]) -> list[Button]:
    game, log_id, turn = current.state, current.row.log_id, current.row.turn
    if game.ending:
        rematch = Button(say_as("button", "Rematch"), PigMove("rematch", log_id), Style.primary)
        review = Button(say_as("button", "Review"), ReviewGame(log_id))
        return [rematch] * bool(game.people) + [review] * game.begun
    hold = say_as("button", "Hold")
    if game.turn_total:
        hold = say_as("button", "Hold {total}", total=game.turn_total)
    roll = PigMove("roll", log_id, turn)
    die = None if game.seats_open else "🎲"  # With Join as well, the row would wrap on a phone.
    buttons = [
        Button(say_as("button", "Roll"), roll, Style.primary, game.current.is_person, die),
        Button(hold, PigMove("hold", log_id, turn), Style.success, game.turn_total > 0),
    ]
    if game.seats_open:
        buttons.append(Button(say_as("button", "Join"), PigMove("join", log_id)))
    return [*buttons, Button(say_as("button", "More"), OpenMenu(log_id))]

"""The Pig board."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.coach.odds import is_estimate
from bot.engine.channel_game import ChannelGame
from bot.engine.request import Outcome
from bot.games.contract import Names
from bot.games.pig import NO_GAME, events
from bot.games.pig.narration import ENDINGS, narrate, score, with_computers
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Level, Pig, Player
from bot.text.durations import duration
from bot.text.markup import bold, bullets, italic, lines, sentences
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common import board_parts
from cogs.common.card import GOLD, GREY, RED, Card
from cogs.common.components import Button, Style
from cogs.common.fitting import BoardText
from cogs.common.people import names_in
from cogs.pig.guide import ADVICE
from cogs.pig.ids import ChooseComputer, PigMove, ReviewGame, SeatComputer

PigOutcome: TypeAlias = Outcome[Pig, events.Event]

PINK = 0xF48FB1
BAR_CELLS = 10
LEVELS: dict[Level, tuple[Text, Text]] = {
    "easy": (say_as("level", "Easy"), say("**Easy** holds too early.")),
    "steady": (say_as("level", "Steady"), say("**Steady** holds at 20 on six sides.")),
    "perfect": (say_as("level", "Perfect"), say("**Perfect** plays the solved game.")),
}
NO_BOARD = Card(sentences(NO_GAME, ADVICE[Remedy.START]))


def board(outcome: PigOutcome, faces: Sequence[str]) -> Card:
    game = outcome.after.state
    if not outcome.after.row.version:
        return NO_BOARD
    name = with_computers(game, names_in(outcome.after.roster))
    face = _last_face(outcome)
    body: list[Text] = [board_parts.dice_picture(faces, [face], game.sides) if face else ""]
    if not game.ending:
        body += [*_turn(outcome, name), ""]
    body += [_standing(game, player, name) for player in game.players]
    body += _notes(game) + board_parts.closing_lines(outcome)
    colour = GOLD if game.ending == "won" else GREY if game.ending else RED if face == 1 else PINK
    text = BoardText(_story(outcome, name), body)
    return Card(text, _title(game), colour, rows=_rows(outcome.after))


def _title(game: Pig) -> Text:
    title = say("Pig · first to {target}", target=game.target)
    if game.sides == 6:
        return title
    return concat(title, " · ", say_count("{count} side", "{count} sides", game.sides))


def _story(outcome: PigOutcome, name: Names) -> list[Text]:
    game, story = outcome.after.state, board_parts.opening_lines(outcome)
    for move in outcome.played:
        name_then = with_computers(move.after.state, names_in(move.roster))
        story += [_news(event, name_then) for event in move.events]
    if game.ending and not outcome.played:
        won = game.winner is not None
        story.append(_news(events.Won(game.winner or 0), name) if won else ENDINGS[game.ending])
    return story


def _news(event: events.Event, name: Names) -> Text:
    line = narrate(event, name)
    return concat("🏆 ", bold(line)) if isinstance(event, events.Won) else line


def _last_face(outcome: PigOutcome) -> int | None:
    for event in reversed(outcome.events):
        if isinstance(event, events.Rolled):
            return event.face
        if isinstance(event, events.ComputerPlayed):
            return event.faces[-1]
    rolls = outcome.after.state.rolls
    return rolls[-1] if rolls else None


def _turn(outcome: PigOutcome, name: Names) -> list[Text]:
    game, row = outcome.after.state, outcome.after.row
    player = name(game.current.seat)
    if not game.current.is_person:
        return [say("**{name}'s turn** · thinking…", name=player)]
    turn: list[Text] = [
        say("**{name}'s turn** · turn total {total}", name=player, total=game.turn_total)
    ]
    if game.rolls:
        earlier = "… + " if sum(game.rolls) < game.turn_total else ""
        turn.append(say("This turn: {rolls}", rolls=earlier + " + ".join(map(str, game.rolls))))
    if row.hurried:
        # A relative time may not tick on a phone, and it rounds 90 s to two minutes.
        left = max(0, row.allowance - outcome.context.waited)
        end = f"<t:{round(outcome.now + left)}:T>"
        turn.append(say("⏳ {time} to move, until {end}", time=duration(left), end=end))
    return turn


def _standing(game: Pig, player: Player, name: Names) -> Text:
    is_up = not game.ending and player.seat == game.current.seat
    badges = " 🤖" * (not player.is_person) + (f" 🏆{player.wins}" if player.wins else "")
    banked = min(BAR_CELLS, BAR_CELLS * player.score // game.target)
    at_stake = 0
    if is_up and game.turn_total:
        at_stake = max(1, BAR_CELLS * (player.score + game.turn_total) // game.target - banked)
    bar = ("█" * banked + "▒" * at_stake).ljust(BAR_CELLS, "·")
    line = score(player, name)
    return concat(f"`{bar}` ", bold(line) if is_up else line, badges)


def _notes(game: Pig) -> list[Text]:
    notes = []
    if not game.begun and not game.ending:
        notes.append(say("Roll for points, then hold to bank them. A 1 loses the turn total."))
        notes.append(say("Friends can press Join. The first roll begins play."))
    if any(player.level == "perfect" for player in game.players) and is_estimate(game):
        notes.append(say("Perfect Bot plays an estimate in this game."))
    return [italic(note) for note in notes]


def _rows(current: ChannelGame[Pig]) -> list[list[Button]]:
    game, log_id, turn = current.state, current.row.log_id, current.row.turn
    if game.ending:
        rematch = PigMove("rematch", log_id)
        return [
            [
                Button(say_as("button", "Rematch"), rematch, Style.primary, bool(game.people)),
                Button(say_as("button", "Review"), ReviewGame(log_id), enabled=game.begun),
            ]
        ]
    roll, hold = PigMove("roll", log_id, turn), PigMove("hold", log_id, turn)
    moves = [
        Button(say_as("button", "Roll"), roll, Style.primary, game.current.is_person),
        Button(say_as("button", "Hold"), hold, Style.success, game.turn_total > 0),
    ]
    if not game.seats_open:
        return [moves]
    seats = [
        Button(say_as("button", "Join"), PigMove("join", log_id)),
        Button(say_as("button", "Add computer"), ChooseComputer(log_id)),
    ]
    return [moves, seats]


def level_chooser(log_id: int) -> Card:
    habits = bullets(*(habit for _, habit in LEVELS.values()))
    buttons = [Button(title, SeatComputer(level, log_id)) for level, (title, _) in LEVELS.items()]
    return Card(lines(say("Which computer player?"), habits), rows=[buttons])

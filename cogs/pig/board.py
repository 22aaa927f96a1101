"""The Pig board."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.coach.odds import is_estimate
from bot.engine.channel_game import ChannelGame
from bot.engine.request import Outcome
from bot.games.contract import Names
from bot.games.pig import NO_GAME, events
from bot.games.pig.narration import ENDINGS, narrate, score, with_computers
from bot.games.pig.state import Level, Pig, Player
from bot.text.durations import duration
from cogs.common import dice
from cogs.common.card import Button, Card, Style, story_over
from cogs.common.people import names_in

PigOutcome: TypeAlias = Outcome[Pig, events.Event]

PINK, RED, GOLD, GREY = 0xF48FB1, 0xED4245, 0xF1C40F, 0x80848E
BAR_CELLS = 10
LEVELS: dict[Level, str] = {
    "easy": "holds too early",
    "steady": "holds at 20 on six sides",
    "perfect": "plays the solved game",
}


def board(outcome: PigOutcome, faces: Sequence[str]) -> Card:
    game = outcome.after.state
    if not outcome.after.row.version:
        return Card(NO_GAME)
    name = with_computers(game, names_in(outcome.after.roster))
    story, face = dice.opening_lines(outcome), game.rolls[-1] if game.rolls else None
    for move in outcome.played:
        name_then = with_computers(move.state, names_in(move.roster))
        for event in move.events:
            line = narrate(event, name_then)
            story.append(f"🏆 **{line}**" if isinstance(event, events.Won) else line)
            if isinstance(event, events.Rolled):
                face = event.face
            elif isinstance(event, events.ComputerPlayed):
                face = event.faces[-1]
    if game.ending and not outcome.played:
        won = game.winner is not None
        story.append(f"🏆 **{name(game.winner or 0)} wins!**" if won else ENDINGS[game.ending])
    body = [dice.picture(faces, [face], game.sides) if face else ""]
    if not game.ending:
        body += [*_turn(outcome, name), ""]
    for player in game.players:
        body += _standing(game, player, name)
    body += _notes(game) + dice.closing_lines(outcome)
    colour = GOLD if game.ending == "won" else GREY if game.ending else RED if face == 1 else PINK
    title = f"Pig · first to {game.target}" + (f" · {game.sides} sides" if game.sides != 6 else "")
    return Card(story_over(story, body), title, colour, rows=_rows(outcome.after))


def _turn(outcome: PigOutcome, name: Names) -> list[str]:
    game, row = outcome.after.state, outcome.after.row
    player = name(game.current.seat)
    if not game.current.is_person:
        return [f"**{player}'s turn** · thinking…"]
    lines = [f"**{player}'s turn** · turn total {game.turn_total}"]
    if game.rolls:
        earlier = "… + " if sum(game.rolls) < game.turn_total else ""
        lines.append(f"This turn: {earlier}{' + '.join(map(str, game.rolls))}")
    if row.hurried:
        # A relative time may not tick on a phone, and it rounds 90 s to two minutes.
        left = max(0, row.allowance - outcome.context.waited)
        lines.append(f"⏳ {duration(left)} to move, until <t:{round(outcome.now + left)}:T>")
    return lines


def _standing(game: Pig, player: Player, name: Names) -> list[str]:
    is_up = not game.ending and player.seat == game.current.seat
    line = f"**{score(player, name)}**" if is_up else score(player, name)
    badges = " 🤖" * (not player.is_person) + (f" 🏆{player.wins}" if player.wins else "")
    banked = min(BAR_CELLS, BAR_CELLS * player.score // game.target)
    at_stake = 0
    if is_up and game.turn_total:
        at_stake = max(1, BAR_CELLS * (player.score + game.turn_total) // game.target - banked)
    bar = ("█" * banked + "▒" * at_stake).ljust(BAR_CELLS, "·")
    return [f"`{bar}` {line}{badges}"]


def _notes(game: Pig) -> list[str]:
    notes = []
    if not game.begun and not game.ending:
        notes.append("*Roll for points, then hold to bank them. A 1 loses the turn total.*")
        notes.append("*Friends can press Join. The first roll begins play.*")
    if any(player.level == "perfect" for player in game.players) and is_estimate(game):
        notes.append("*Perfect Bot plays an estimate in this game.*")
    return notes


def _rows(current: ChannelGame[Pig]) -> list[list[Button]]:
    game, log_id = current.state, current.row.log_id
    if game.ending:
        return [
            [
                Button("Rematch", f"pig:rematch:{log_id}", Style.primary, bool(game.people)),
                Button("Review", f"pig:review:{log_id}", enabled=game.begun),
            ]
        ]
    version = f"{log_id}:{current.row.turn}"
    moves = [
        Button("Roll", f"pig:roll:{version}", Style.primary, game.current.is_person),
        Button("Hold", f"pig:hold:{version}", Style.success, game.turn_total > 0),
    ]
    seats = [Button("Join", f"pig:join:{log_id}"), Button("Add computer", f"pig:levels:{log_id}")]
    return [moves, seats if game.seats_open else []]


def level_chooser(log_id: int) -> Card:
    lines = [f"- **{level.title()}** {habit}." for level, habit in LEVELS.items()]
    buttons = [Button(level.title(), f"pig:bot:{level}:{log_id}") for level in LEVELS]
    return Card("\n".join(["Which computer player?", *lines]), rows=[buttons])

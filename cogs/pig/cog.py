"""Pig's commands and buttons."""

from contextlib import suppress

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.engine.request import Stale
from bot.games.contract import Refused, Seat
from bot.games.pig import NO_GAME, PIG, actions
from bot.games.pig.events import Event
from bot.games.pig.narration import with_computers
from bot.games.pig.seating import AlreadyRunning
from bot.games.pig.state import Level, Pig
from bot.pictures import jobs
from bot.records.record import Record
from cogs.common.card import Card
from cogs.common.cog import PRIVATE, channel_of, is_moderator, realm_of, require_moderator
from cogs.common.game_cog import GameCog, version_in
from cogs.common.people import names_in, person
from cogs.common.reply import Interaction, reply_to
from cogs.pig import board, coaching
from cogs.pig.board import PigOutcome
from data import logs

BUTTONS: dict[str, actions.Action] = {
    "roll": actions.Roll(),
    "hold": actions.Hold(),
    "join": actions.Join(),
    "rematch": actions.Rematch(),
}
HOLD = "Bank your turn total and pass the die"


class PigCog(GameCog[Pig, actions.Action, Event]):
    game = PIG
    roll_action = actions.Roll()
    prefixes = ("pig",)
    comes_with_board = (Stale, AlreadyRunning)
    group = app_commands.Group(name="pig", description="Play Pig")

    @group.command(description="Open a game of Pig")
    @app_commands.describe(
        target="Points to win, up to 1,000,000 (default 100)",
        sides="Sides of the die, from 2 to 1,000,000 (default 6)",
        opponent="Seat a computer player",
    )
    async def start(
        self,
        interaction: Interaction,
        target: int = 100,
        sides: int = 6,
        opponent: Level | None = None,
    ) -> None:
        await self.play(interaction, actions.Start(target, sides, opponent))

    @group.command(description="Roll the die")
    async def roll(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Roll())

    @group.command(description=HOLD)
    async def hold(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Hold())

    @app_commands.command(name="hold", description=HOLD)
    async def bare_hold(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Hold())

    @group.command(description="Take a seat in this channel's game")
    async def join(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Join())

    @group.command(name="bot", description="Seat a computer player")
    @app_commands.describe(level="How well it plays (default steady)")
    async def add_computer(self, interaction: Interaction, level: Level = "steady") -> None:
        await self.play(interaction, actions.AddComputer(level))

    @group.command(description="Give up your seat. After three turns, it counts as a loss")
    async def leave(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Leave())

    @group.command(description="End the game with no winner (the host, or Manage Messages)")
    async def stop(self, interaction: Interaction) -> None:
        if is_moderator(interaction):
            await self.moderate(interaction, actions.Close("moderator"))
        else:
            await self.play(interaction, actions.Stop())

    @group.command(description="Unseat a player (needs Manage Messages)")
    @app_commands.describe(player="Who loses their seat")
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        require_moderator(interaction)
        await self.moderate(interaction, actions.Kick(), person(player))

    @group.command(name="board", description="Show the board again")
    async def show_board(self, interaction: Interaction) -> None:
        outcome = await self.act(interaction, None)
        await self.present(
            interaction, outcome, None if outcome.after.row.version else Card(NO_GAME)
        )

    @group.command(description="Play again with the same players")
    async def rematch(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Rematch())

    @group.command(description="Privately see what rolling and holding are worth", extras=PRIVATE)
    async def hint(self, interaction: Interaction) -> None:
        outcome = await self.act(interaction, None)
        aside = None
        if not outcome.refusal:
            try:
                aside = await self._hint(interaction, outcome)
            except Refused as refusal:
                outcome = replace(outcome, refusal=refusal)
        await self.present(interaction, outcome, aside)

    @group.command(description="Go over this channel's last game: luck, skill and mistakes")
    async def review(self, interaction: Interaction) -> None:
        db, channel_id = self.bot.db, channel_of(interaction)
        last = await logs.last_ended(db, realm_of(interaction), channel_id, PIG.name)
        if not last:
            raise Refused("No game of Pig has finished here yet. Open one with `/pig start`.")
        await self._review(interaction, last[1])

    async def press(self, interaction: Interaction, words: list[str]) -> None:
        match words[1:]:
            case [verb, *version] if verb in BUTTONS:
                await self.play(interaction, BUTTONS[verb], version_in(version))
            case ["levels", log_id]:
                await reply_to(interaction).send(board.level_chooser(int(log_id)), private=True)
            case ["bot", level, *version] if level in board.LEVELS:
                await self.play(interaction, actions.AddComputer(level), version_in(version))
            case ["review", log_id]:
                await self._review(interaction, int(log_id))
            case _:
                await super().press(interaction, words)

    def board(self, outcome: PigOutcome) -> Card:
        return board.board(outcome, self.bot.faces)

    def called(self, outcome: PigOutcome) -> Seat | None:
        before, game = outcome.before.state, outcome.after.state
        if game.ending or not game.current.is_person:
            return None
        if before.ending or before.current.seat != game.current.seat:
            return game.current.seat
        return None

    async def after(self, outcome: PigOutcome, interaction: Interaction | None) -> None:
        game = outcome.after.state
        if game.ending:
            if outcome.played and PIG.is_rated(game):
                self.bot.spawn(self.bot.ratings.catch_up())
            return
        if any(player.level == "perfect" for player in game.players):
            self.bot.solutions.ready(game)  # So that it has usually thought before its turn comes.
        if interaction and PIG.awaits_computer(game) and (outcome.played or outcome.reseeded):
            if game.current.level == "perfect":
                with suppress(Refused):  # The timer loop keeps asking.
                    await self.bot.solutions.odds(game)
            played = await self.bot.engine.wake(PIG, self.address(interaction))
            if played.played:
                await self.show(interaction, played, self.board(played))
                await self.after(played, None)

    async def _hint(self, interaction: Interaction, outcome: PigOutcome) -> Card:
        game, seat = outcome.after.state, outcome.after.seat_of(interaction.user.id)
        if game.ending:
            raise Refused(NO_GAME)
        if [player.seat for player in game.people] != [seat]:
            raise Refused(
                "There are no hints while another person is in the game. `/pig review` goes "
                "over it afterwards."
            )
        if not game.current.is_person:
            raise Refused("The computer is still thinking. Ask again on your turn.")
        if not self.bot.solutions.ready(game):
            await reply_to(interaction).defer()
        odds = await self.bot.solutions.odds(game)
        return coaching.hint(game, odds.turn(game).choice(game.turn_total))

    async def _review(self, interaction: Interaction, log_id: int) -> None:
        log = await logs.read_ended(self.bot.db, log_id, channel_of(interaction))
        if not log:
            raise Refused("That game's moves are no longer kept, so it cannot be reviewed.")
        record = Record.of(log)
        final = record.read_state(PIG, record.closing)
        if not final.ending:  # Cut short by a restore, and still being played.
            raise Refused("This game can be reviewed once it has ended.")
        nothing = Refused("Nobody rolled in that game, so there is nothing to review.")
        if not final.begun:
            raise nothing
        await reply_to(interaction).defer(thinking=True)
        odds = await self.bot.solutions.odds(final)
        review, chart = await self.bot.quick_worker.run(jobs.review_with_chart, record, odds)
        if not review.reports:
            raise nothing
        name = with_computers(final, names_in(log.roster))
        plain_name = with_computers(final, record.players.__getitem__)
        await reply_to(interaction).send(coaching.review_card(review, chart, name, plain_name))


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(PigCog(bot))

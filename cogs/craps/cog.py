"""Craps's commands and buttons."""

import logging
from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from bot.app.client import Dicehall
from bot.community import bank
from bot.engine.settings import Settings
from bot.games.contract import Seat
from bot.games.craps import CRAPS, actions, events, spelling
from bot.games.craps.bets import BETS
from bot.games.craps.narration import chips, label
from bot.games.craps.state import Craps
from bot.games.credits import balance
from bot.pictures import jobs
from bot.records.record import FORGOTTEN
from cogs.common.card import CONTENT_LIMIT, Card, Upload, clip, fit
from cogs.common.cog import PRIVATE, require_moderator
from cogs.common.game_cog import GameCog, version_in
from cogs.common.people import name_of, person, shown
from cogs.common.reply import Interaction, reply_to
from cogs.craps import board, panel
from cogs.craps.board import CrapsOutcome
from cogs.craps.panel_presses import open_panel, press_panel
from data.changes import Reason
from data.wallets import Wallet

BUTTONS: dict[str, actions.Action] = {
    "comeout": actions.ComeOut(),
    "roll": actions.Roll(),
    "ready": actions.Ready(),
    "passdice": actions.PassDice(),
}
EVERYTHING = "everything"

log = logging.getLogger(__name__)


class CrapsCog(GameCog[Craps, actions.Action, events.Event]):
    game = CRAPS
    roll_action = actions.Roll()
    prefixes = ("craps", "panel")
    group = app_commands.Group(name="craps", description="Play Craps")

    @group.command(description="Stake 1 credit and roll")
    async def comeout(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.ComeOut())

    @group.command(description="Roll for the point")
    async def roll(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Roll())

    @group.command(description="Put credits on any bet", extras=PRIVATE)
    @app_commands.describe(bet="Such as pass, place 6, hard 8 or yo", amount="Whole credits")
    async def bet(self, interaction: Interaction, bet: str, amount: int) -> None:
        await self._confirm(interaction, actions.PlaceBet(spelling.bet_named(bet), amount))

    @bet.autocomplete("bet")
    async def suggest_bets(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(
                name=clip(f"{name} · {panel.terms_of(BETS[name])}", 100), value=name
            )
            for name in spelling.nearest(typed)[: panel.MENU_LIMIT]
        ]

    @group.command(description="Back your line bet with odds, at no house edge", extras=PRIVATE)
    @app_commands.describe(amount="Whole credits (default: full odds behind all your flat bets)")
    async def odds(self, interaction: Interaction, amount: int | None = None) -> None:
        await self._confirm(interaction, actions.TakeOdds(amount))

    @group.command(description="Take a bet down", extras=PRIVATE)
    @app_commands.describe(bet=f"The bet's name, or {EVERYTHING}")
    async def remove(self, interaction: Interaction, bet: str) -> None:
        everything = bet.strip().casefold() == EVERYTHING
        action = actions.Remove() if everything else actions.Remove(*spelling.wager_named(bet))
        await self._confirm(interaction, action)

    @remove.autocomplete("bet")
    async def suggest_mine(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        table = await self.bot.engine.peek(CRAPS, self.address(interaction))
        order = spelling.nearest(typed)
        mine = table.state.wagers_of(table.seat_for(person(interaction.user)))
        choices = [
            app_commands.Choice(name=chips(wager), value=label(wager))
            for wager in sorted(mine, key=lambda wager: order.index(wager.name))
            if wager.is_removable
        ]
        everything = app_commands.Choice(name=EVERYTHING, value=EVERYTHING)
        return [*choices[: panel.MENU_LIMIT - 1], everything]

    @group.command(description="Put your last round's bets down again", extras=PRIVATE)
    async def repeat(self, interaction: Interaction) -> None:
        await self._confirm(interaction, actions.Repeat())

    @group.command(
        description="Keep place bets, buy bets and come odds on for come-outs", extras=PRIVATE
    )
    @app_commands.describe(on="Whether they work on a come-out")
    async def working(self, interaction: Interaction, on: bool) -> None:
        await self._confirm(interaction, actions.SetWorking(on))

    @group.command(description="Tell the shooter that you have finished betting")
    async def ready(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Ready())

    @group.command(description="Hand the dice to the next player, between rounds")
    async def passdice(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.PassDice())

    @group.command(description="Leave the table. Bets that cannot come down ride on")
    async def leave(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Leave())

    @group.command(name="close", description="Settle and close the table (needs Manage Messages)")
    async def close_table(self, interaction: Interaction) -> None:
        require_moderator(interaction)
        await self.moderate(interaction, actions.Close("moderator"))

    @group.command(name="panel", description="Open your private betting panel", extras=PRIVATE)
    async def show_panel(self, interaction: Interaction) -> None:
        await open_panel(self, interaction)

    @group.command(description="Show the board again, with a picture of everyone's chips")
    async def table(self, interaction: Interaction) -> None:
        outcome = await self.act(interaction, None)
        if outcome.refusal:
            raise outcome.refusal
        card, state = self.board(outcome), outcome.after.state
        names = {seat: who.name or FORGOTTEN for seat, who in outcome.after.roster.items()}
        await reply_to(interaction).defer()
        try:
            picture = await self.bot.quick_worker.run(jobs.draw_layout, state, names)
        except Exception:  # The board matters more than its picture.
            log.exception("Could not draw the layout")
        else:
            legend = board.layout_legend(state, names.__getitem__)
            card = replace(card, upload=Upload("table.png", picture, legend))
        await self.show(interaction, outcome, card)

    @group.command(description="See your credits", extras=PRIVATE)
    async def credits(self, interaction: Interaction) -> None:
        wallet = await self.wallet(interaction, interaction.user)
        await reply_to(interaction).tell(_purse(interaction, wallet))

    @group.command(description="Start again when you are out of credits", extras=PRIVATE)
    async def rebuy(self, interaction: Interaction) -> None:
        await self._rebuy(interaction)

    @group.command(description="Collect your daily credits", extras=PRIVATE)
    async def daily(self, interaction: Interaction) -> None:
        def rule(wallet: Wallet, settings: Settings) -> Wallet:
            return bank.daily(wallet, settings, self.bot.clock.now())

        await self._top_up(interaction, "daily", "Here are your daily credits", rule)

    async def press(self, interaction: Interaction, words: list[str]) -> None:
        match words:
            case ["craps", verb, *version] if verb in BUTTONS:
                await self.play(interaction, BUTTONS[verb], version_in(version))
            case ["craps", "rebuy"]:
                await self._rebuy(interaction)
            case ["panel", *rest]:
                await press_panel(self, interaction, rest)
            case _:
                await super().press(interaction, words)

    def board(self, outcome: CrapsOutcome) -> Card:
        return board.board(outcome, self.bot.faces)

    def called(self, outcome: CrapsOutcome) -> Seat | None:
        passed = any(isinstance(event, events.DicePassed) for event in outcome.events)
        return outcome.after.state.shooter if passed else None

    def aside(self, outcome: CrapsOutcome) -> Card | None:
        told = outcome.played[-1].events if outcome.played else []
        queued = any(isinstance(event, events.Queued) for event in told)
        return Card(fit(board.own_story(outcome), CONTENT_LIMIT)) if queued else None

    async def _confirm(self, interaction: Interaction, action: actions.Action) -> None:
        """A bet is confirmed in private, and shows on the next board."""
        outcome = await self.act(interaction, action)
        lines = []
        if not outcome.refusal:
            wallet = outcome.wallets[outcome.after.seat_for(person(interaction.user))]
            lines = [*board.own_story(outcome), _purse(interaction, wallet)]
        await self.present(interaction, outcome, Card(fit(lines, CONTENT_LIMIT)))

    async def _rebuy(self, interaction: Interaction) -> None:
        await self._top_up(interaction, "rebuy", "You are back in the game", bank.rebuy)

    async def _top_up(
        self,
        interaction: Interaction,
        reason: Reason,
        greeting: str,
        rule: Callable[[Wallet, Settings], Wallet],
    ) -> None:
        settings = await self.settings(interaction)
        settings.require_allowed(self.address(interaction), CRAPS)
        change = self.change(interaction, reason)._replace(user_id=interaction.user.id)
        name = name_of(interaction.user)
        wallet = await bank.adjust(
            self.bot.db, change, name, settings, lambda old: rule(old, settings)
        )
        await reply_to(interaction).tell(f"{greeting}: {_purse(interaction, wallet)}")


def _purse(interaction: Interaction, wallet: Wallet) -> str:
    return f"{shown(name_of(interaction.user))} ({balance(wallet.free, wallet.in_play)})"


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(CrapsCog(bot))

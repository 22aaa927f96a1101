"""Craps's commands and buttons."""

from enum import Enum
from typing import Literal

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.community import bank
from bot.community.exclusions import BreakLength
from bot.community.panels import FullPanels
from bot.engine.view import Moment
from bot.games.contest import HOUSE_ROLLS
from bot.games.craps import CRAPS, actions, events, typed
from bot.games.craps.narration import WHOLE
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Wager
from bot.games.credits import CREDIT
from bot.games.refusal import Advice, Refused
from bot.places import lookup
from bot.text.markup import lines
from bot.text.messages import say, say_as
from bot.text.names import shown
from cogs.common.base.cog import PRIVATE, limits_of, require_moderator
from cogs.common.base.game_cog import GameCog, show_new_balance
from cogs.common.base.offer import Offer
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import name_of, purse
from cogs.common.interactions.locales import default_language, own_language
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.craps import breaks, chips, ids, reviews, suggestions
from cogs.craps.betting import Betting, Contests, PanelPress
from cogs.craps.board import CrapsPresenter
from cogs.craps.buttons import ways_to_stop
from cogs.craps.guide import ADVICE, DICE_GUIDE, GUIDE, advice_for
from cogs.craps.picture import TablePictures
from cogs.craps.story import CrapsOutcome, own_story
from cogs.craps.suggestions import Languages
from cogs.craps.top_ups import top_up

BUTTONS: dict[str, actions.Action] = {
    "comeout": actions.ComeOut(),
    "open": actions.ComeOut(),
    "roll": actions.Roll(),
    "ready": actions.Ready(),
    "passdice": actions.PassDice(),
}
ALREADY_OPEN = say("This table was open already, so nothing was staked. Press **Bet** to play.")


class CrapsCog(GameCog[Craps, actions.Action, events.Event]):
    game = CRAPS
    roll_action = actions.Roll()
    guide = GUIDE
    dice_guide = DICE_GUIDE
    advice = ADVICE
    custom_ids = (
        ids.StepUp,
        ids.CrapsMove,
        ids.Rebuy,
        ids.ReviewTable,
        ids.AskAboutBreak,
        ids.AnswerAboutBreak,
        ids.OpenPanel,
        ids.PanelButton,
        ids.PanelRoll,
        ids.OrderSwitch,
        ids.AmountForm,
        ids.BetMenu,
        ids.BetButton,
        ids.CallAnswer,
        ids.TakeDownMenu,
    )
    group = app_commands.Group(name="craps", description=locale_str("Play Craps"))

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot, CrapsPresenter(bot.emojis_ready))
        self.full_panels = FullPanels(bot.engine)
        self.contests: Contests | None = None  # Set by their cog.
        self._at_the_table = Betting(self, self.full_panels)
        self._pictures = TablePictures(self)

    @group.command(
        description=locale_str("Bet 1 credit of play money and roll two dice, to begin a round")
    )
    async def comeout(self, interaction: Interaction) -> None:
        await (await self._staking(interaction)).play(interaction, actions.ComeOut())

    @group.command(description=locale_str("Roll again, until the point or a 7 ends the round"))
    async def roll(self, interaction: Interaction) -> None:
        await (await self._betting(interaction)).play(interaction, actions.Roll())

    @group.command(description=locale_str("Put credits on any bet or call"), extras=PRIVATE)
    @app_commands.describe(
        bet=locale_str("Such as pass, 6, hard 8, yo, iron cross, or a total such as 44 inside"),
        amount=locale_str("Whole credits. In a call such as across, for each of its bets"),
    )
    async def bet(self, interaction: Interaction, bet: str, amount: int | None = None) -> None:
        chips.require_known_signs(bet, interaction)
        try:
            action = typed.to_place(bet, amount, *await self._languages(interaction))
        except typed.TotalOrEach as unclear:
            await (await self._staking(interaction)).ask(interaction, unclear)
        else:
            await self._confirm(interaction, action)

    @bet.autocomplete("bet")
    async def suggest_bets(
        self, interaction: Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        in_contest = await self._betting(interaction) is not self._at_the_table
        return suggestions.bets(text, await self._languages(interaction), in_contest=in_contest)

    @group.command(
        description=locale_str("Back your line bet with odds, at no house edge"), extras=PRIVATE
    )
    @app_commands.describe(
        amount=locale_str("Whole credits (default: full odds behind every bet that can take them)")
    )
    async def odds(self, interaction: Interaction, amount: int | None = None) -> None:
        await self._confirm(interaction, actions.TakeOdds(amount))

    @group.command(name="press", description=locale_str("Double a bet"), extras=PRIVATE)
    @app_commands.describe(bet=locale_str("Default: your bets that have just won"))
    async def press_bet(self, interaction: Interaction, bet: str | None = None) -> None:
        languages = await self._languages(interaction)
        await self._confirm(interaction, typed.to_press(bet, *languages))

    @press_bet.autocomplete("bet")
    async def suggest_to_press(
        self, interaction: Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions.to_press(
            text, await self._wagers(interaction), await self._languages(interaction)
        )

    @group.command(description=locale_str("Take a bet down, or part of it"), extras=PRIVATE)
    @app_commands.describe(
        bet=locale_str("The bet's name, odds, or everything"),
        amount=locale_str("Whole credits (default: all of it)"),
    )
    async def remove(self, interaction: Interaction, bet: str, amount: int | None = None) -> None:
        languages = await self._languages(interaction)
        await self._confirm(interaction, typed.to_remove(bet, amount, *languages))

    @remove.autocomplete("bet")
    async def suggest_to_remove(
        self, interaction: Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions.to_remove(
            text, await self._wagers(interaction), await self._languages(interaction)
        )

    @group.command(description=locale_str("Set standing orders, which bet for you"), extras=PRIVATE)
    @app_commands.describe(
        odds=locale_str("Take full odds as soon as a bet can have them"),
        repeat=locale_str("Put your bets back when they come down"),
    )
    async def auto(
        self, interaction: Interaction, odds: bool | None = None, repeat: bool | None = None
    ) -> None:
        if odds is None and repeat is None:
            await (await self._betting(interaction)).open(interaction, "more")
        else:
            await self._confirm(interaction, actions.SetOrders(odds, repeat))

    @group.command(description=locale_str("Put your last round's bets down again"), extras=PRIVATE)
    async def repeat(self, interaction: Interaction) -> None:
        await self._confirm(interaction, actions.Repeat())

    @group.command(
        description=locale_str("Keep place bets, buy bets and come odds on for come-outs"),
        extras=PRIVATE,
    )
    @app_commands.describe(on=locale_str("Whether they work on a come-out"))
    async def working(self, interaction: Interaction, on: bool) -> None:
        await self._confirm(interaction, actions.SetWorking(on))

    @group.command(description=locale_str("Tell the shooter that you have finished betting"))
    async def ready(self, interaction: Interaction) -> None:
        await (await self._betting(interaction)).play(interaction, actions.Ready())

    @group.command(description=locale_str("Hand the dice to the next player, between rounds"))
    async def passdice(self, interaction: Interaction) -> None:
        await (await self._betting(interaction)).play(interaction, actions.PassDice())

    @group.command(description=locale_str("Leave the table. Bets that cannot come down ride on"))
    async def leave(self, interaction: Interaction) -> None:
        await (await self._betting(interaction)).play(interaction, actions.Leave())

    @group.command(
        name="close", description=locale_str("Settle and close the table (needs Manage Messages)")
    )
    async def close_table(self, interaction: Interaction) -> None:
        require_moderator(interaction)
        closing = self.submit(
            interaction, self.request(interaction, None), CRAPS.close("moderator")
        )
        await self.present(interaction, await closing)

    @group.command(
        name="panel",
        description=locale_str("Bet and roll with buttons that only you see"),
        extras=PRIVATE,
    )
    async def show_panel(self, interaction: Interaction) -> None:
        await (await self._staking(interaction)).open(interaction)

    @group.command(
        description=locale_str("Show the board again, with a picture of everyone's chips")
    )
    async def table(self, interaction: Interaction) -> None:
        if (betting := await self._betting(interaction)) is self._at_the_table:
            await self._pictures.show(interaction)
        else:  # A contest's bets are private, so there are only their own to show.
            await betting.open(interaction)

    @group.command(
        description=locale_str("See what the house edge cost you at this table, and what luck did"),
        extras=PRIVATE,
    )
    async def review(self, interaction: Interaction) -> None:
        await reviews.send(self, interaction, None)

    @group.command(
        name="break",
        description=locale_str("Keep yourself from Craps everywhere, for a time. It asks first"),
        extras=PRIVATE,
    )
    @app_commands.describe(length=locale_str("For how long. Nobody can shorten it"))
    async def take_a_break(self, interaction: Interaction, length: BreakLength) -> None:
        await breaks.ask(interaction, length)

    @group.command(description=locale_str("See your credits"), extras=PRIVATE)
    async def credits(self, interaction: Interaction) -> None:
        name, betting = shown(name_of(interaction.user)), await self._betting(interaction)
        has = purse(name, await self.wallet(interaction))
        if betting is not self._at_the_table:
            has = lines(betting.purse(name, await betting.wallet(interaction)), has)
        withheld = await bank.why_withheld(self.bot.engine, interaction.user.id)
        await reply_to(interaction).tell(lines(has, withheld) if withheld else has)

    @group.command(
        description=locale_str("Start again when you are out of credits"), extras=PRIVATE
    )
    async def rebuy(self, interaction: Interaction) -> None:
        if await self._betting(interaction) is not self._at_the_table:
            raise Refused(say("A contest has no rebuys."))
        await self._top_up(interaction, "rebuy")

    @group.command(description=locale_str("Collect your daily credits"), extras=PRIVATE)
    async def daily(self, interaction: Interaction) -> None:
        await self._top_up(interaction, "daily")

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        match pressed:
            case ids.CrapsMove(verb, log_id, turn):
                await self.play(interaction, BUTTONS[verb], Moment(log_id, turn))
            case ids.StepUp():
                await self._step_up(interaction)
            case ids.Rebuy():
                await self._top_up(interaction, "rebuy")
            case ids.ReviewTable(table_id):
                await reviews.send(self, interaction, table_id)
            case ids.AskAboutBreak(length):
                await breaks.ask(interaction, length)
            case ids.AnswerAboutBreak(length):
                await breaks.answer(interaction, length)
            case ids.OpenPanel():
                await (await self._for_a_press(interaction)).open(interaction)
            case ids.PanelRoll() | ids.PanelButton("leave" | "rebuy" | "daily"):
                await self._at_the_table.press(interaction, pressed)  # No contest has these.
            case _ if isinstance(pressed, PanelPress):
                await (await self._for_a_press(interaction)).press(interaction, pressed)

    def drop_from_memory(self, user_id: int) -> None:
        self.full_panels.drop_from_memory(user_id)

    async def require_may_roll(self, interaction: Interaction) -> None:
        if await self._betting(interaction) is not self._at_the_table:
            raise Refused(HOUSE_ROLLS)

    async def advice_for(self, interaction: Interaction) -> Advice:
        if (await limits_of(interaction)).why_not(CRAPS):
            return {}
        wallet, settings = await self.wallet(interaction), await self.settings(interaction)
        now, realm = self.bot.clock.now(), self.address(interaction).realm
        has_rebuy = await self._has_a_rebuy(interaction)
        withheld = await bank.why_withheld(self.bot.engine, interaction.user.id)
        return advice_for(
            wallet, settings, now, withheld, has_rebuy=has_rebuy, in_server=bool(realm)
        )

    async def buttons_for(self, interaction: Interaction, remedy: Enum) -> list[Button]:
        if remedy not in (Remedy.OPEN_A_TABLE, Remedy.COME_OUT, Remedy.TOP_UP):
            return []
        if not (await Offer.to(interaction)).allows(CRAPS.name):
            return []
        if bank.is_broke(wallet := await self.wallet(interaction)):
            is_withheld = await bank.why_withheld(self.bot.engine, interaction.user.id)
            may_rebuy = not is_withheld and await self._has_a_rebuy(interaction)
            rebuy = Button(say_as("button", "Rebuy"), ids.Rebuy())
            return [*[rebuy] * may_rebuy, *ways_to_stop(None)]
        may_open = wallet.free >= CREDIT and not (await self.view(interaction)).is_running
        come_out = Button(say_as("button", "Come out"), ids.StepUp(), Style.primary)
        return [come_out] if may_open and remedy != Remedy.TOP_UP else []

    async def _has_a_rebuy(self, interaction: Interaction) -> bool:
        rebuy = self.change(interaction, "rebuy")._replace(user_id=interaction.user.id)
        return await bank.has_a_rebuy_left(self.bot.engine, rebuy)

    def private_answer(
        self, interaction: Interaction, action: actions.Action | None, outcome: CrapsOutcome
    ) -> Card | None:
        told = outcome.played[-1].events if outcome.played else []
        queued = any(isinstance(event, events.Queued) for event in told)
        return Card(lines(*own_story(outcome, WHOLE))) if queued else None

    async def _step_up(self, interaction: Interaction) -> None:
        """It names the table as it stands, so that a double tap stakes once."""
        table = await self.view(interaction)
        if not table.is_running:
            await self._require_not_too_late(interaction)
            seen = Moment(table.row.log_id, table.row.turn)
            await self.present(interaction, await self.act(interaction, actions.ComeOut(), seen))
            return
        await self.present(interaction, outcome := await self.act(interaction, None))
        if not outcome.refusal:
            bet = Button(say_as("button", "Bet"), ids.OpenPanel(), Style.success)
            await reply_to(interaction).send(Card(ALREADY_OPEN, rows=[[bet]]), private=True)

    async def _betting(self, interaction: Interaction) -> Betting:
        in_a_contest = self.contests and await self.contests.betting_of(interaction)
        return in_a_contest or self._at_the_table

    async def _staking(self, interaction: Interaction) -> Betting:
        betting = await self._betting(interaction)
        if betting is self._at_the_table:
            await self._require_not_too_late(interaction)
        return betting

    async def _require_not_too_late(self, interaction: Interaction) -> None:
        if self.contests:
            await self.contests.require_not_too_late(interaction)

    async def _for_a_press(self, interaction: Interaction) -> Betting:
        """The table's own buttons still serve an entrant who also has a seat there."""
        if (betting := await self._betting(interaction)) is self._at_the_table:
            return betting
        at_table = lookup.seated(
            self.bot.places, [await self.view(interaction)], interaction.user.id
        )
        return self._at_the_table if at_table else betting

    async def _confirm(self, interaction: Interaction, action: actions.Action) -> None:
        await (await self._staking(interaction)).confirm(interaction, action)

    async def _top_up(self, interaction: Interaction, reason: Literal["rebuy", "daily"]) -> None:
        await reply_to(interaction).tell(await top_up(self, interaction, reason))
        await show_new_balance(self.bot, self.address(interaction).realm, interaction.user.id)

    async def _languages(self, interaction: Interaction) -> Languages:
        """Their own and the board's, from which they may copy a bet's name."""
        table = await self.view(interaction)
        opened_in = table.row.language if table.is_running else default_language(interaction)
        settings = await self.settings(interaction)
        return own_language(interaction), settings.public_language(opened_in)

    async def _wagers(self, interaction: Interaction) -> list[Wager]:
        return await (await self._betting(interaction)).wagers(interaction)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(CrapsCog(bot))

"""Answers a bet that is typed, and the buttons, menus and form of the private panel."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from msgspec.structs import replace

from bot.community import bank
from bot.community.panels import FullPanels
from bot.engine import AnyOutcome
from bot.engine.request import Request
from bot.engine.settings import NotAllowed
from bot.engine.view import Moment, View
from bot.games.craps import actions, typed
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Wager
from bot.games.refusal import Refused
from bot.text.messages import Text, concat
from cogs.common.base.cog import chosen_in, limits_of, typed_in
from cogs.common.base.game_cog import AnyGameCog, show_new_balance
from cogs.common.cards.card import Card
from cogs.common.cards.components import Form
from cogs.common.cards.people import names_in, person, purse
from cogs.common.interactions.locales import own_language
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.craps import call_question, chips, menus
from cogs.craps.buttons import review_button
from cogs.craps.ids import (
    ALL_IN,
    AmountForm,
    BetButton,
    BetMenu,
    CallAnswer,
    OrderSwitch,
    PanelButton,
    PanelRoll,
    Screen,
    TakeDownMenu,
)
from cogs.craps.panel import Panel, amount_form
from cogs.craps.story import CrapsOutcome, detail_at, own_story
from cogs.craps.top_ups import top_up
from data.wallets import Wallet

PanelPress: TypeAlias = (
    PanelButton
    | PanelRoll
    | OrderSwitch
    | AmountForm
    | BetMenu
    | BetButton
    | TakeDownMenu
    | CallAnswer
)

NAMED_BETS = (actions.PlaceBet, actions.PlaceCall, actions.PlaceTotal)
ACTIONS: dict[str, actions.Action] = {
    "odds": actions.TakeOdds(),
    "repeat": actions.Repeat(),
    "press": actions.Press(),
    "clear": actions.Remove(),
    "ready": actions.Ready(),
    "leave": actions.Leave(),
    "on": actions.SetWorking(True),
    "off": actions.SetWorking(False),
    "comeout": actions.ComeOut(),
    "roll": actions.Roll(),
}


class Contests(Protocol):
    async def betting_of(self, interaction: Interaction) -> "Betting | None":
        """Where their bets go, if they are in one here."""

    async def require_not_too_late(self, interaction: Interaction) -> None:
        """A bet that was typed for a contest must not be staked in real credits."""


class Betting:
    """At the table. A contest has its own, which changes only where the bets go."""

    def __init__(self, cog: AnyGameCog, full: FullPanels) -> None:
        self.cog = cog
        self._full = full

    async def act(
        self, interaction: Interaction, request: Request, action: actions.Action | None
    ) -> AnyOutcome:
        return await self.cog.submit(interaction, request, action)

    def at_the_table(self, interaction: Interaction, outcome: AnyOutcome) -> CrapsOutcome:
        return outcome

    def as_sent(self, card: Card) -> Card:
        return card

    def amount_form(self, pressed: PanelButton) -> Form:
        return amount_form(pressed.chip, pressed.screen)

    async def wallet(self, interaction: Interaction) -> Wallet:
        return await self.cog.wallet(interaction)

    async def wagers(self, interaction: Interaction) -> list[Wager]:
        current: View[Craps] = await self.cog.view(interaction)
        return current.state.wagers_of(current.seat_for(person(interaction.user)))

    def purse(self, name: Text, wallet: Wallet) -> Text:
        return purse(name, wallet)

    async def panel(self, interaction: Interaction, outcome: AnyOutcome, chip: str | None) -> Panel:
        table, user_id = self.at_the_table(interaction, outcome), interaction.user.id
        seat = table.after.seat_for(person(interaction.user))
        wallet = table.wallets.get(seat) or await self.wallet(interaction)
        chip = chips.within_reach(chip, wallet, table.context.max_bet)
        advice = await self.cog.advice_for(interaction) if bank.is_broke(wallet) else {}
        is_full = await self._full.has(user_id)
        return Panel(table, seat, wallet, chip, advice.get(Remedy.TOP_UP), is_full)

    async def play(self, interaction: Interaction, action: actions.Action) -> None:
        """For a move that the whole table sees."""
        await self.cog.play(interaction, action)

    async def confirm(self, interaction: Interaction, action: actions.Action) -> None:
        """A bet is confirmed in private, and the board is redrawn for the others."""
        outcome = await self._act(interaction, action)
        await self.cog.present(interaction, outcome, self._confirmation(interaction, outcome))
        if isinstance(action, NAMED_BETS) and not outcome.refusal:
            await self._full.give(interaction.user.id)

    async def ask(self, interaction: Interaction, unclear: typed.TotalOrEach) -> None:
        question = self.as_sent(call_question.question(interaction, unclear))
        await self.cog.present(interaction, await self._act(interaction, None), question)

    async def open(self, interaction: Interaction, screen: Screen = None) -> None:
        outcome, card = await self._act(interaction, None), None
        if not outcome.refusal:
            panel = await self.panel(interaction, outcome, None)
            card = self.as_sent(panel.bets(lambda _: [], self.cog.bot.emojis_ready, screen, {}))
        await self.cog.present(interaction, outcome, card)

    async def press(self, interaction: Interaction, pressed: PanelPress) -> None:
        if isinstance(pressed, CallAnswer) and not pressed.chip:
            await self._answer_question(interaction, pressed)
        elif isinstance(pressed, PanelButton) and pressed.verb == "type":
            (await limits_of(interaction)).require_may_play(self.cog.game)
            await reply_to(interaction).ask(self.amount_form(pressed))
        else:
            await self._press_on_panel(interaction, pressed)

    async def _press_on_panel(self, interaction: Interaction, pressed: PanelPress) -> None:
        cog, page = self.cog, None
        chip, said = await self._prepare(interaction, pressed)
        if isinstance(pressed, BetMenu | TakeDownMenu):
            page = menus.page_in(chosen_in(interaction))
        try:
            action = _action(interaction, pressed) if page is None else None
        except typed.TotalOrEach as unclear:
            question = call_question.question(interaction, unclear, chip)
            await reply_to(interaction).update(self.as_sent(question))
            return
        outcome = await self._act(interaction, action, pressed)
        if why := outcome.refusal:
            reason = await cog.why_refused(interaction, outcome, why)
            if isinstance(why, NotAllowed) or isinstance(action, actions.Leave):
                # The panel goes, since it invites bets.
                await cog.present_aside(interaction, outcome, Card(reason))
                return
            said.append(_warning(reason))
        elif isinstance(action, actions.Leave):
            rows = [[review_button(outcome.after.row.id)]]
            farewell = Card(lambda brevity: [own_story(outcome, detail_at(brevity))], rows=rows)
            await cog.present_aside(interaction, outcome, farewell)
            return
        panel = await self.panel(interaction, outcome, chip)

        def done(brevity: int) -> list[Sequence[Text]]:
            """The panel tells the last roll in any case."""
            table = panel.outcome
            is_new = action and not why and (*table.played[-1].events,) != table.after.recap.roll
            return [own_story(table, detail_at(brevity)) if is_new else said]

        is_paging = isinstance(pressed, TakeDownMenu) and not action
        if pressed == PanelButton("list", chip) or is_paging:
            card = panel.take_down(page or 0)
        else:
            pages = {pressed.group: page} if isinstance(pressed, BetMenu) and page else {}
            card = panel.bets(done, cog.bot.emojis_ready, _screen_of(pressed), pages)
        await cog.present_aside(interaction, outcome, self.as_sent(card))

    async def _answer_question(self, interaction: Interaction, answer: CallAnswer) -> None:
        """After a refusal the question stays, since its other answer may fit."""
        outcome = await self._act(interaction, answer.action, answer)
        if confirmation := self._confirmation(interaction, outcome):
            await self.cog.present_aside(interaction, outcome, confirmation)
            await self._full.give(interaction.user.id)
        else:
            await self.cog.present(interaction, outcome)

    async def _prepare(
        self, interaction: Interaction, pressed: PanelPress
    ) -> tuple[str, list[Text]]:
        """Does whatever is no move at the table. Gives the chip from now on, and what to say."""
        cog, user_id = self.cog, interaction.user.id
        assert pressed.chip
        match pressed:
            case PanelButton("rebuy" | "daily" as reason):
                said = await top_up(cog, interaction, reason)
                await show_new_balance(cog.bot, cog.address(interaction).realm, user_id)
                return pressed.chip, [said]
            case PanelButton("full") | BetMenu():
                await self._full.give(user_id)
            case AmountForm():
                amount, language = typed_in(interaction), own_language(interaction)
                try:
                    chips.require_known_signs(amount, interaction)
                    return chips.typed_chip(amount, await self.wallet(interaction), language), []
                except Refused as refusal:
                    return pressed.chip, [_warning(refusal.reason)]
        return pressed.chip, []

    async def _act(
        self,
        interaction: Interaction,
        action: actions.Action | None,
        pressed: PanelPress | None = None,
    ) -> AnyOutcome:
        moment = Moment(pressed.log_id, pressed.turn) if isinstance(pressed, PanelRoll) else None
        request = self.cog.request(interaction, person(interaction.user), moment)
        if isinstance(pressed, CallAnswer):
            request = replace(request, interaction_id=pressed.question)
        return await self.act(interaction, request, action)

    def _confirmation(self, interaction: Interaction, outcome: AnyOutcome) -> Card | None:
        if outcome.refusal:
            return None
        table = self.at_the_table(interaction, outcome)
        seat = table.after.seat_for(person(interaction.user))
        has = self.purse(names_in(table.after.roster)(seat), table.wallets[seat])
        return self.as_sent(Card(lambda brevity: [[*own_story(table, detail_at(brevity)), has]]))


def _warning(why: Text) -> Text:
    return concat("⚠️ ", why)


def _screen_of(pressed: PanelPress) -> Screen:
    match pressed:
        case PanelButton() | AmountForm():
            return pressed.screen
        case BetMenu(group=group):
            return menus.GROUPS[group].screen
        case OrderSwitch():
            return "more"
    return None


def _action(interaction: Interaction, pressed: PanelPress) -> actions.Action | None:
    match pressed:
        case BetMenu(chip):
            return typed.to_stake(chosen_in(interaction), None if chip == ALL_IN else int(chip))
        case BetButton(bet, chip, most):
            amount = None if chip == ALL_IN else int(chip)
            return actions.PlaceBet(bet, min(amount, most) if amount and most else amount)
        case TakeDownMenu():
            return actions.Remove(*pressed.read_value(chosen_in(interaction)))
        case OrderSwitch(order, to):
            return actions.SetOrders(**{order: to == "on"})
        case PanelButton(verb) | PanelRoll(verb):
            return ACTIONS.get(verb)
        case CallAnswer():
            return pressed.action
        case AmountForm():
            return None

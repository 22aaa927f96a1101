"""Answers the buttons, menus and form of the private panel."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.community import bank
from bot.community.panels import FullPanels
from bot.engine.settings import NotAllowed
from bot.engine.view import Moment
from bot.games.craps import actions, typed
from bot.games.craps.remedies import Remedy
from bot.games.refusal import Refused
from bot.text.messages import Text, concat
from cogs.common.base.cog import chosen_in, limits_of, typed_in
from cogs.common.base.game_cog import show_new_balance
from cogs.common.cards.card import Card
from cogs.common.cards.people import person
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
from cogs.craps.top_ups import CrapsGameCog, top_up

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


class Panels:
    def __init__(self, cog: CrapsGameCog, full: FullPanels) -> None:
        self._cog = cog
        self._full = full

    async def open(self, interaction: Interaction, screen: Screen = None) -> None:
        cog = self._cog
        outcome = await cog.act(interaction, None)
        if outcome.refusal:
            await cog.present(interaction, outcome)
            return
        panel = await self._panel(interaction, outcome, None)
        await cog.present(
            interaction, outcome, panel.bets(lambda _: [], cog.bot.emojis_ready, screen, {})
        )

    async def press(self, interaction: Interaction, pressed: PanelPress) -> None:
        cog, page = self._cog, None
        if isinstance(pressed, PanelButton) and pressed.verb == "type":
            (await limits_of(interaction)).require_may_play(cog.game)
            await reply_to(interaction).ask(amount_form(pressed.chip, pressed.screen))
            return
        chip, said = await self._prepare(interaction, pressed)
        if isinstance(pressed, BetMenu | TakeDownMenu):
            page = menus.page_in(chosen_in(interaction))
        try:
            action = _action(interaction, pressed) if page is None else None
        except typed.TotalOrEach as unclear:
            await reply_to(interaction).update(call_question.question(interaction, unclear, chip))
            return
        outcome = await self._act(interaction, pressed, action)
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

        def done(brevity: int) -> list[Sequence[Text]]:
            """The panel tells the last roll in any case."""
            roll = outcome.after.recap.roll
            is_new = action and not why and (*outcome.played[-1].events,) != roll
            return [own_story(outcome, detail_at(brevity)) if is_new else said]

        panel = await self._panel(interaction, outcome, chip)
        is_paging = isinstance(pressed, TakeDownMenu) and not action
        if pressed == PanelButton("list", chip) or is_paging:
            card = panel.take_down(page or 0)
        else:
            pages = {pressed.group: page} if isinstance(pressed, BetMenu) and page else {}
            card = panel.bets(done, cog.bot.emojis_ready, _screen_of(pressed), pages)
        await cog.present_aside(interaction, outcome, card)

    async def _prepare(
        self, interaction: Interaction, pressed: PanelPress
    ) -> tuple[str, list[Text]]:
        """Does whatever is no move at the table. Gives the chip from now on, and what to say."""
        cog, user_id = self._cog, interaction.user.id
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
                    return chips.typed_chip(amount, await cog.wallet(interaction), language), []
                except Refused as refusal:
                    return pressed.chip, [_warning(refusal.reason)]
        return pressed.chip, []

    async def _act(
        self, interaction: Interaction, pressed: PanelPress, action: actions.Action | None
    ) -> CrapsOutcome:
        if isinstance(pressed, CallAnswer):
            return await call_question.stake(self._cog, interaction, pressed)
        moment = Moment(pressed.log_id, pressed.turn) if isinstance(pressed, PanelRoll) else None
        return await self._cog.act(interaction, action, moment)

    async def _panel(
        self, interaction: Interaction, outcome: CrapsOutcome, chip: str | None
    ) -> Panel:
        cog, user_id = self._cog, interaction.user.id
        seat = outcome.after.seat_for(person(interaction.user))
        wallet = outcome.wallets.get(seat) or await cog.wallet(interaction)
        chip = chips.within_reach(chip, wallet, outcome.context.max_bet)
        advice = await cog.advice_for(interaction) if bank.is_broke(wallet) else {}
        is_full = await self._full.has(user_id)
        return Panel(outcome, seat, wallet, chip, advice.get(Remedy.TOP_UP), is_full)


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

"""Answers the buttons, menus and form of the private panel."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.community import bank
from bot.engine.view import Moment
from bot.games.craps import actions, typed
from bot.games.craps.remedies import Remedy
from bot.games.refusal import Refused
from bot.text.messages import Text, concat
from cogs.common.base.cog import chosen_in, typed_in
from cogs.common.base.game_cog import show_new_balance
from cogs.common.cards.card import Card
from cogs.common.cards.people import person
from cogs.common.interactions.locales import own_language
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.craps import call_question, chips, menus
from cogs.craps.ids import (
    ALL_IN,
    AmountForm,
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
    PanelButton | PanelRoll | OrderSwitch | AmountForm | BetMenu | TakeDownMenu | CallAnswer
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


async def open_panel(cog: CrapsGameCog, interaction: Interaction, screen: Screen = None) -> None:
    outcome = await cog.act(interaction, None)
    if outcome.refusal:
        await cog.present(interaction, outcome)
        return
    panel = await _panel(cog, interaction, outcome, None)
    await cog.present(
        interaction, outcome, panel.bets(lambda _: [], cog.bot.emojis_ready, screen, {})
    )


async def press_panel(cog: CrapsGameCog, interaction: Interaction, pressed: PanelPress) -> None:
    assert pressed.chip
    chip, screen, page = pressed.chip, _screen_of(pressed), None
    said: list[Text] = []
    match pressed:
        case PanelButton("type"):
            await reply_to(interaction).ask(amount_form(chip, screen))
            return
        case PanelButton("rebuy" | "daily" as reason):
            said.append(await top_up(cog, interaction, reason))
            await show_new_balance(cog.bot, cog.address(interaction).realm, interaction.user.id)
        case AmountForm():
            try:
                chips.require_known_signs(typed_in(interaction), interaction)
                wallet = await cog.wallet(interaction)
                chip = chips.typed_chip(typed_in(interaction), wallet, own_language(interaction))
            except Refused as refusal:
                said.append(_warning(refusal.reason))
        case BetMenu() | TakeDownMenu():
            page = menus.page_in(chosen_in(interaction))
    try:
        action = _action(interaction, pressed) if page is None else None
    except typed.TotalOrEach as unclear:
        await reply_to(interaction).update(call_question.question(interaction, unclear, chip))
        return
    if isinstance(pressed, CallAnswer):
        outcome = await call_question.stake(cog, interaction, pressed)
    elif isinstance(pressed, PanelRoll):
        outcome = await cog.act(interaction, action, Moment(pressed.log_id, pressed.turn))
    else:
        outcome = await cog.act(interaction, action)
    if outcome.refusal and not action:
        await cog.present(interaction, outcome)
        return
    if why := outcome.refusal:
        said.append(_warning(await cog.why_refused(interaction, outcome, why)))

    def done(brevity: int) -> list[Sequence[Text]]:
        """The panel tells the last roll in any case."""
        is_new = action and not why and (*outcome.played[-1].events,) != outcome.after.recap.roll
        return [own_story(outcome, detail_at(brevity)) if is_new else said]

    if isinstance(action, actions.Leave) and not why:
        farewell = Card(lambda brevity: [own_story(outcome, detail_at(brevity))])
        await cog.present_aside(interaction, outcome, farewell)
        return
    panel = await _panel(cog, interaction, outcome, chip)
    if pressed == PanelButton("list", chip) or (isinstance(pressed, TakeDownMenu) and not action):
        card = panel.take_down(page or 0)
    else:
        pages = {pressed.group: page} if isinstance(pressed, BetMenu) and page else {}
        card = panel.bets(done, cog.bot.emojis_ready, screen, pages)
    await cog.present_aside(interaction, outcome, card)


async def _panel(
    cog: CrapsGameCog, interaction: Interaction, outcome: CrapsOutcome, chip: str | None
) -> Panel:
    seat = outcome.after.seat_for(person(interaction.user))
    wallet = outcome.wallets.get(seat) or await cog.wallet(interaction)
    smallest = chips.sizes_for(wallet, outcome.context.max_bet)[0]
    advice = await cog.advice_for(interaction) if bank.is_broke(wallet) else {}
    return Panel(outcome, seat, wallet, chip or str(smallest), advice.get(Remedy.TOP_UP))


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

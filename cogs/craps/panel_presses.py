"""Answers the buttons and menus of the private betting panel."""

from typing import TypeAlias

from bot.games.craps import actions, events
from bot.games.craps.bets import BETS
from bot.games.craps.state import Craps
from bot.games.refusal import Refused
from bot.text.messages import concat
from cogs.common.cog import UNKNOWN_BUTTON, chosen_in
from cogs.common.game_cog import GameCog
from cogs.common.people import names_in, person
from cogs.common.reply import Interaction, reply_to
from cogs.craps import board, panel
from cogs.craps.ids import ALL_IN, BetMenu, OpenPanel, PanelButton, TakeDownMenu

CrapsGameCog: TypeAlias = GameCog[Craps, actions.Action, events.Event]
PanelPress: TypeAlias = OpenPanel | PanelButton | BetMenu | TakeDownMenu

TOOLS: dict[str, actions.Action] = {
    "odds": actions.TakeOdds(),
    "repeat": actions.Repeat(),
    "ready": actions.Ready(),
    "clear": actions.Remove(),
}


async def press_panel(cog: CrapsGameCog, interaction: Interaction, pressed: PanelPress) -> None:
    action = _action(interaction, pressed)
    outcome = await cog.act(interaction, action)
    if outcome.refusal and not action:
        raise outcome.refusal
    seat = outcome.after.seat_for(person(interaction.user))
    news = board.own_story(outcome) if action else []
    if refusal := outcome.refusal:
        news = [concat("⚠️ ", refusal.explain(cog.advice, names_in(outcome.after.roster)))]
    chip = panel.CHIPS[0] if isinstance(pressed, OpenPanel) else pressed.chip
    if pressed == PanelButton("list", chip):
        card = panel.take_down(outcome, seat, chip)
    else:
        wallet = outcome.wallets.get(seat) or await cog.wallet(interaction)
        card = panel.panel(outcome, seat, wallet, chip, news)
    reply = reply_to(interaction)
    await (reply.send(card, private=True) if isinstance(pressed, OpenPanel) else reply.update(card))
    if outcome.caught_up:
        await cog.show(interaction, outcome, cog.board(outcome))


def _action(interaction: Interaction, pressed: PanelPress) -> actions.Action | None:
    match pressed:
        case BetMenu(chip):
            if (name := chosen_in(interaction)) not in BETS:
                raise Refused(UNKNOWN_BUTTON)
            return actions.PlaceBet(name, None if chip == ALL_IN else int(chip))
        case TakeDownMenu():
            return actions.Remove(*pressed.read_value(chosen_in(interaction)))
        case PanelButton(verb):
            return TOOLS.get(verb)
        case OpenPanel():
            return None

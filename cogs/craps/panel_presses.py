"""Answers the buttons and menus of the private betting panel."""

from typing import TypeAlias

from bot.games.craps import actions, events
from bot.games.craps.bets import BETS
from bot.games.craps.state import Craps
from bot.games.refusal import Refused
from cogs.common.cog import UNKNOWN_BUTTON, chosen_in
from cogs.common.game_cog import GameCog
from cogs.common.people import person
from cogs.common.reply import Interaction
from cogs.craps import panel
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
        await cog.present(interaction, outcome)
        return
    seat = outcome.after.seat_for(person(interaction.user))
    chip = panel.CHIPS[0] if isinstance(pressed, OpenPanel) else pressed.chip
    if pressed == PanelButton("list", chip):
        card = panel.take_down(outcome, seat, chip)
    else:
        wallet = outcome.wallets.get(seat) or await cog.wallet(interaction)
        warning = await cog.why_refused(interaction, outcome)
        card = panel.panel(outcome, seat, wallet, chip, warning, acted=bool(action))
    if isinstance(pressed, OpenPanel):
        await cog.present(interaction, outcome, card)
    else:
        await cog.present_aside(interaction, outcome, card)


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

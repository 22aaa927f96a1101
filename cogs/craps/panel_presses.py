"""Answers the buttons and menus of the private betting panel."""

from typing import TypeAlias

from bot.games.contract import Refused
from bot.games.craps import actions, events
from bot.games.craps.bets import BETS
from bot.games.craps.state import Craps
from cogs.common.cog import UNKNOWN_BUTTON
from cogs.common.game_cog import GameCog
from cogs.common.people import names_in, person
from cogs.common.reply import Interaction, reply_to
from cogs.craps import board, panel

CrapsGameCog: TypeAlias = GameCog[Craps, actions.Action, events.Event]

TOOLS: dict[str, actions.Action] = {
    "odds": actions.TakeOdds(),
    "repeat": actions.Repeat(),
    "ready": actions.Ready(),
    "clear": actions.Remove(),
}


async def open_panel(cog: CrapsGameCog, interaction: Interaction) -> None:
    await _answer(cog, interaction, "open", panel.CHIPS[0], None)


async def press_panel(cog: CrapsGameCog, interaction: Interaction, words: list[str]) -> None:
    action: actions.Action | None
    match words:
        case ["open"]:
            return await open_panel(cog, interaction)
        case ["bet" as verb, chip, _, name] if name in BETS:
            action = actions.PlaceBet(name, None if chip == panel.ALL_IN else int(chip))
        case ["remove" as verb, chip, _, chosen]:
            name, number = chosen.split(":")
            action = actions.Remove(name, int(number) or None)
        case [verb, chip]:
            action = TOOLS.get(verb)
        case _:
            raise Refused(UNKNOWN_BUTTON)
    return await _answer(cog, interaction, verb, chip, action)


async def _answer(
    cog: CrapsGameCog, interaction: Interaction, verb: str, chip: str, action: actions.Action | None
) -> None:
    outcome = await cog.act(interaction, action)
    if outcome.refusal and not action:
        raise outcome.refusal
    seat = outcome.after.seat_for(person(interaction.user))
    news = board.own_story(outcome) if action else []
    if outcome.refusal:
        news = [f"⚠️ {outcome.refusal.explain(names_in(outcome.after.roster))}"]
    if verb == "list":
        card = panel.take_down(outcome, seat, chip)
    else:
        wallet = outcome.wallets.get(seat) or await cog.wallet(interaction, interaction.user)
        card = panel.panel(outcome, seat, wallet, chip, news)
    reply = reply_to(interaction)
    await (reply.send(card, private=True) if verb == "open" else reply.update(card))
    if outcome.caught_up:
        await cog.show(interaction, outcome, cog.board(outcome))

"""Asks whether "44 inside" is in all or on each number, and stakes what the answer says."""

from msgspec.structs import replace

from bot.games.craps.typed import TotalOrEach
from bot.text.messages import say_as
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Style
from cogs.common.interactions.reply import Interaction
from cogs.craps.ids import CallAnswer, PanelButton


def question(interaction: Interaction, unclear: TotalOrEach, chip: str | None = None) -> Card:
    amount = unclear.amount
    in_all = CallAnswer("all", unclear.call, amount, interaction.id, chip)
    buttons = [
        Button(say_as("button", "{amount} in all", amount=amount), in_all, Style.primary),
        Button(
            say_as("button", "{amount} on each", amount=amount), replace(in_all, meaning="each")
        ),
    ]
    if chip:
        buttons.append(Button(say_as("button", "Back"), PanelButton("show", chip)))
    return Card(unclear.reason, rows=[buttons])

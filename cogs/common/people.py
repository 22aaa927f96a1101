"""Discord's users, as the engine stores them and as boards name them."""

from collections.abc import Mapping

import discord

from bot.games.contract import Names, Seat
from bot.games.credits import balance
from bot.text.messages import Text, concat
from bot.text.names import FORMER_PLAYER, NAME_LENGTH, one_line, shown
from data.games import Person
from data.wallets import Wallet


def names_in(roster: Mapping[Seat, Person]) -> Names:
    return lambda seat: shown(roster[seat].name if seat in roster else None)


def unescaped_names(roster: Mapping[Seat, Person]) -> dict[Seat, Text]:
    """For pictures and their descriptions, where Discord reads no markup."""
    return {seat: who.name or FORMER_PLAYER for seat, who in roster.items()}


def name_of(user: discord.abc.User) -> str:
    return one_line(user.display_name)[:NAME_LENGTH] or one_line(user.name)[:NAME_LENGTH]


def person(user: discord.abc.User) -> Person:
    return Person(user.id, name_of(user))


def purse(user: discord.abc.User, wallet: Wallet) -> Text:
    return concat(shown(name_of(user)), " (", balance(wallet.free, wallet.in_play), ")")

"""Discord's users, as the engine stores them and as boards name them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache

import discord

from bot.games.contract import Names, Seat
from bot.games.credits import balance
from bot.pictures.lettering import drawable
from bot.text.messages import Text, concat
from bot.text.names import (
    FORMER_PLAYER,
    NAME_LENGTH,
    look_of,
    one_line,
    shown,
    told_apart,
)
from data.games import Person
from data.wallets import Wallet


def names_in(roster: Mapping[Seat, Person]) -> Names:
    return _in_messages(tuple(roster.items())).__getitem__


@lru_cache(maxsize=1024)
def _in_messages(roster: tuple[tuple[Seat, Person], ...]) -> Mapping[Seat, Text]:
    """Where a name has been left out, a mention stands in. It pings nobody."""
    names = {seat: shown(name) for seat, name in _by_seat(roster).items()}
    names |= {seat: f"<@{who.id}>" for seat, who in roster if who.id and who.name is None}
    return defaultdict(lambda: FORMER_PLAYER, names)


def unescaped_names(roster: Mapping[Seat, Person]) -> dict[Seat, Text]:
    """For pictures' descriptions, where Discord reads no markup."""
    names = _by_seat(roster.items())
    return {seat: names.get(seat) or FORMER_PLAYER for seat in roster}


def drawable_names(roster: Mapping[Seat, Person]) -> dict[Seat, Text]:
    """A username is always Latin, so it stands in for a name that a picture's font lacks."""
    return unescaped_names(roster) | {
        seat: who.username
        for seat, who in roster.items()
        if who.username and not drawable(who.name or "")
    }


def _by_seat(roster: Collection[tuple[Seat, Person]]) -> dict[Seat, str]:
    names = told_apart(who for _, who in roster)
    return {seat: names[who.id] for seat, who in roster if who.id is not None}


def name_of(user: discord.abc.User) -> str:
    name = one_line(user.display_name)[:NAME_LENGTH]
    return name if look_of(name) else _username(user)


def _username(user: discord.abc.User) -> str:
    return one_line(user.name)[:NAME_LENGTH]


def person(user: discord.abc.User) -> Person:
    return Person(user.id, name_of(user), _username(user))


def purse(name: Text, wallet: Wallet) -> Text:
    return concat(name, " (", balance(wallet.free, wallet.in_play), ")")

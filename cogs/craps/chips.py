"""The sizes of bet that the panel offers."""

import re

from bot.games.craps import amounts
from bot.games.credits import CREDIT, figure
from bot.games.refusal import Refused
from bot.text.languages import ENGLISH, Language
from bot.text.messages import say_count
from cogs.common.interactions.locales import own_language
from cogs.common.interactions.reply import Interaction
from cogs.craps.ids import ALL_IN
from data.wallets import Wallet

SIZES = (1, 2, 5, *(size * 10**power for power in range(5) for size in (10, 25, 50)))
SHOWN = 3
LARGEST_SHARE = 4  # Of what one bet could take. All-in is there for more.


def sizes_for(wallet: Wallet, max_bet: int) -> list[int]:
    most = max(1, min((wallet.free + wallet.in_play) // CREDIT, max_bet))
    modest = [size for size in SIZES if size * LARGEST_SHARE <= most]
    return modest[-SHOWN:] if len(modest) > SHOWN else [s for s in SIZES[:SHOWN] if s <= most]


def within_reach(chip: str | None, wallet: Wallet, max_bet: int) -> str:
    """The smallest at first, and a smaller one once they cannot afford the one that they chose."""
    sizes, free = sizes_for(wallet, max_bet), wallet.free // CREDIT
    if chip and (chip == ALL_IN or int(chip) <= free or not free):
        return chip
    return str(max((size for size in sizes if size <= free), default=1) if chip else sizes[0])


def with_chosen(sizes: list[int], chip: str) -> list[int]:
    """A size that was typed, or chosen when it suited, takes the place of the nearest."""
    if chip == ALL_IN or int(chip) in sizes:
        return sizes
    others = sorted(sizes, key=lambda size: -abs(size - int(chip)))[: SHOWN - 1]
    return sorted([*others, int(chip)])


def require_known_signs(typed: str, interaction: Interaction) -> None:
    """Whoever reads English for want of their own language may mean 2,500 either way."""
    is_fallback = own_language(interaction) is ENGLISH and interaction.locale.value[:2] != "en"
    if is_fallback and re.search(r"\d,\d{3}", typed):
        raise Refused(amounts.UNCLEAR)


def typed_chip(typed: str, wallet: Wallet, language: Language) -> str:
    """A share, such as half, is of their free credits, rounded down."""
    if amounts.is_all(typed, language):
        return ALL_IN
    if (share := amounts.percentage(typed, language)) is None:
        amount = amounts.whole_credits(typed, language)
    elif not (amount := wallet.free * share // 100 // CREDIT):
        raise Refused(
            say_count(
                "That share of your {count} free credit is less than 1.",
                "That share of your {count} free credits is less than 1.",
                figure(wallet.free),
            )
        )
    if amount * CREDIT > wallet.free:
        raise Refused(
            say_count(
                "{amount} is more than the {count} credit that you have free.",
                "{amount} is more than the {count} credits that you have free.",
                figure(wallet.free),
                amount=amount,
            )
        )
    return str(amount)

"""Leaderboards and a player's statistics."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from bot.games.credits import balance, signed
from bot.text.durations import count
from cogs.common.card import Button, Card
from cogs.common.people import shown
from data.standings import Skill, Totals
from data.wallets import Wallet

GameName: TypeAlias = Literal["pig", "craps"]
LeaderboardScope: TypeAlias = Literal["server", "channel"]
Order: TypeAlias = Literal["wins", "rating", "accuracy"]

PAGE = 10
GOLD = 0xF1C40F
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
RATED = "From games between people, on six sides, to 100 or more."


class Page(NamedTuple):
    game: GameName
    scope: LeaderboardScope
    by: Order
    season: int
    number: int = 0

    def button(self, label: str, enabled: bool = True) -> Button:
        return Button(label, ":".join(map(str, ("top", *self))), enabled=enabled)


def leaderboard(page: Page, entries: Sequence[tuple[str, Totals | Skill]], season: int) -> Card:
    """`entries` runs one past the page if there is another page."""
    lines = [
        f"{MEDALS.get(rank, f'`{rank}`')} **{shown(name)}** · {_entry(page, figures)}"
        for rank, (name, figures) in enumerate(entries[:PAGE], page.number * PAGE + 1)
    ]
    start = "/pig start" if page.game == "pig" else "/craps comeout"
    title = (
        f"{page.game.title()} {'leaderboard' if page.by == 'wins' else page.by} · this {page.scope}"
    )
    footer = RATED
    if page.by == "wins":
        footer = "Wins against people rank first." if page.game == "pig" else "By net winnings."
    if season > 1:
        title += f" · season {page.season}"
    other: GameName = "craps" if page.game == "pig" else "pig"
    buttons = [Page(other, page.scope, "wins", page.season).button(other.title())]
    if page.number or len(entries) > PAGE:
        footer += f" Page {page.number + 1}."
        buttons[:0] = [
            page._replace(number=page.number - 1).button("Previous", page.number > 0),
            page._replace(number=page.number + 1).button("Next", len(entries) > PAGE),
        ]
    text = "\n".join(lines) or f"Nobody is ranked here yet. Play with `{start}`."
    return Card(text, title, GOLD, footer, [buttons])


def _entry(page: Page, figures: Totals | Skill) -> str:
    if isinstance(figures, Skill):
        return _rating(figures) if page.by == "rating" else _accuracy(figures)
    if page.game == "pig":
        return _wins(figures)
    return f"net {signed(figures.net)} ({_rounds(figures)})"


def _wins(totals: Totals) -> str:
    return f"{count(totals.won, 'win')} ({totals.contested} against people)"


def _rounds(totals: Totals) -> str:
    return f"{totals.won} won, {totals.played - totals.won} lost"


def _rating(skill: Skill) -> str:
    return f"{skill.rating:.0f} after {count(skill.games, 'game')}"


def _accuracy(skill: Skill) -> str:
    estimate = ", partly an estimate" if skill.estimated else ""
    return f"{skill.accuracy:.1%} of {count(skill.decisions, 'decision')}{estimate}"


def stats(name: str, totals: dict[str, Totals], skill: Skill | None, wallet: Wallet) -> Card:
    pig, craps = totals.get("pig", Totals()), totals.get("craps", Totals())
    lines = [
        f"**{shown(name)}**",
        "### Pig",
        f"{count(pig.played, 'game')}, {_wins(pig)}",
        f"Rating: {_rating(skill) if skill else 'no rated game yet'}",
        f"Accuracy: {_accuracy(skill) if skill else 'no rated game yet'}",
        f"*Rating and accuracy come {RATED.lower()}*",
        "### Craps",
        f"Rounds: {_rounds(craps)}",
        f"Net winnings: {signed(craps.net)}",
        f"{balance(wallet.free, wallet.in_play)} · {count(wallet.rebuys, 'rebuy')}",
    ]
    return Card("\n".join(lines), "Stats", GOLD)

"""A page of someone's past games."""

from typing import Literal

from bot.community.history import Entry, Page
from bot.games.catalog import GAMES
from bot.games.contract import Finisher, Names
from bot.games.pig import PIG
from bot.games.pig.narration import COMPUTERS, TITLES
from bot.text.lists import first_of
from bot.text.markup import bold, code, dotted, lines, small
from bot.text.messages import Text, concat, say, say_as, say_count
from bot.text.names import FORMER_PLAYER
from cogs.common.base.shared_ids import OwnRecords, ReviewOwnGame
from cogs.common.cards.card import PINK, Card
from cogs.common.cards.components import Button, Menu, Option, Rows, in_rows
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import names_in
from cogs.common.cards.results import (
    REVIEWS_ACROSS,
    head_to_head,
    numbered_review,
    rating_change,
    scoreline,
)
from data.games import Person

NAMES_LISTED = 2
USUAL = PIG.empty  # Its options go without saying.


class TurnPage(CustomId, frozen=True):
    prefix = "history:page"
    to: Literal["newer", "older"]
    log_id: int
    opponent_id: int  # 0 for anybody.


def history_card(page: Page, asker: Person, opponent: Person | None, keep_days: int) -> Card:
    everyone = [opponent, *(who for entry in page.entries for who in entry.roster.values()), asker]
    name = names_in({who.id: who for who in everyone if who and who.id})
    title, top = say("Your games"), list[Text]()
    if opponent and opponent.id and asker.id:
        title = say("Your games against {name}", name=name(opponent.id))
        if any(page.head_to_head):
            standing = head_to_head(name(asker.id), name(opponent.id), *page.head_to_head[:2])
            top = [
                bold(standing),
                small(say("That counts the games of Pig that one of you won, and no parties.")),
            ]
    games = [_game(number, entry, name) for number, entry in enumerate(page.entries, 1)]
    if not games and opponent:
        games = [say("You two have not finished a game here yet. `/pig challenge` offers one.")]
    elif not games:
        games = [
            say("You have not finished a game of Pig or a party here yet. `/play` starts one.")
        ]
    footer = say_count(
        "A game has its review and its record for {count} day.",
        "A game has its review and its record for {count} days.",
        keep_days,
    )
    has_lost_any = not all(entry.has_moves for entry in page.entries)
    rows = [*_ways_into(page), _paging(page, (opponent and opponent.id) or 0)]
    return Card(lambda _: [top, games], title, PINK, footer if has_lost_any else None, rows)


def _game(number: int, entry: Entry, name: Names) -> Text:
    finishers = entry.past.result.finishers
    [own] = [each for each in finishers if each.seat == entry.seat]
    others = [each for each in finishers if each is not own]
    line = [code(number), " ", bold(_verdict(entry, own, others))]
    if others:
        names = first_of([_name_of(each, entry, name) for each in others], NAMES_LISTED)
        # Translators: follows a result, such as "Won" with its score.
        line += [" ", say("against {names}", names=names)]
    return lines(concat(*line), small(*_details(entry, own)))


def _verdict(entry: Entry, own: Finisher, others: list[Finisher]) -> Text:
    """The other score is that of the best opponent."""
    winners, has_won = entry.past.result.winners, own.seat in entry.past.result.winners
    if not others:
        points = say_count("{count} point", "{count} points", own.score or 0)
        return dotted(say("Won alone") if has_won else say("Unfinished, alone"), points)
    verdict = say_as("result", "Won") if has_won else say_as("result", "Lost")
    if own.departure:
        has_resigned = own.departure == "resigned"
        verdict = say_as("result", "Gave up") if has_resigned else say_as("result", "Left early")
    elif not winners:
        verdict = say_as("result", "Unfinished")
    if own.score is None or others[0].score is None:
        return verdict
    return concat(verdict, " ", scoreline(own.score, others[0].score))


def _name_of(finisher: Finisher, entry: Entry, name: Names) -> Text:
    if who := entry.roster.get(finisher.seat):
        return name(who.id or 0)
    return next((t for level, t in COMPUTERS.items() if level == finisher.computer), FORMER_PLAYER)


def _details(entry: Entry, own: Finisher) -> list[Text]:
    result = entry.past.result
    told: list[Text] = [f"<t:{entry.ended_at:.0f}:d>"]
    if change := entry.past.ratings.get(own.seat):
        told.append(say("rating {change}", change=rating_change(change)))
    stayed = [each for each in result.finishers if not each.departure]
    if stayed == [own] and result.finishers[1:] and (own.score or 0) < result.target:
        told.append(say("no opponent remained"))
    if entry.game != PIG.name:
        told.append(GAMES[entry.game].title)
    told += [title for name, title in TITLES.items() if name == result.variant != USUAL.variant]
    if result.target != USUAL.target:
        told.append(say("first to {target}", target=result.target))
    if result.sides != USUAL.sides:
        told.append(say_count("{count} side", "{count} sides", result.sides))
    if len(result.finishers) > 2 and result.winners and not own.departure:
        place = 1 + sum((each.score or 0) > (own.score or 0) for each in stayed)
        told.append(say("place {place} of {players}", place=place, players=len(result.finishers)))
    return told


def _ways_into(page: Page) -> Rows:
    kept = {number: each for number, each in enumerate(page.entries, 1) if each.has_moves}
    reviews = [
        numbered_review(number, ReviewOwnGame(each.past.log_id))
        for number, each in kept.items()
        if each.game == PIG.name
    ]
    records = [
        Option(say("Record of game {number}", number=number), str(each.past.log_id))
        for number, each in kept.items()
    ]
    menu = Menu(say("Get a game's record"), OwnRecords(), records)
    return [*in_rows(reviews, REVIEWS_ACROSS), *[menu] * bool(records)]


def _paging(page: Page, opponent_id: int) -> list[Button]:
    if not (page.entries and (page.has_newer or page.has_older)):
        return []
    newer = TurnPage("newer", page.entries[0].past.log_id, opponent_id)
    older = TurnPage("older", page.entries[-1].past.log_id, opponent_id)
    return [
        Button(say_as("button", "Previous"), newer, enabled=page.has_newer),
        Button(say_as("button", "Next"), older, enabled=page.has_older),
    ]

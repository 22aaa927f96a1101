"""Leaderboards and a player's statistics. Each game's guide supplies its own words."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.community.standings import PLACES_COUNTED, Area, Entry, Excerpt, Order, PlayerStats
from bot.engine.settings import Settings
from bot.games.catalog import GAMES
from bot.text.markup import bold, dotted, heading, labelled, lines, sentences
from bot.text.messages import Text, concat, say, say_as, say_count
from bot.text.names import shown
from cogs.common.base.guide import Guide, Ranking
from cogs.common.cards.board_parts import MEDALS
from cogs.common.cards.card import GOLD, Card
from cogs.common.cards.components import Button
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.upload import Upload

PAGE_LENGTH = 10
AREAS: dict[Area, Text] = {"server": say("this server"), "channel": say("this channel")}


class Page(CustomId, frozen=True):
    prefix = "top"
    game: str
    area: Area
    by: Order
    season: int
    number: int
    language: str  # That it was posted in.

    @property
    def rows(self) -> range:
        return range(self.number * PAGE_LENGTH, (self.number + 1) * PAGE_LENGTH)


def leaderboard(
    page: Page,
    guides: Mapping[str, Guide],
    excerpt: Excerpt,
    settings: Settings,
    *,
    may_play: bool,
) -> Card:
    guide = guides[page.game]
    ranking, more = guide.rankings[page.by], excerpt.has_more
    rows, latest_season = [_row(entry, ranking) for entry in excerpt.entries], settings.season
    if excerpt.own_row:
        rows += ["⋮", _row(excerpt.own_row, ranking)]
    title, footer = [ranking.title, AREAS[page.area]], ranking.footer
    if latest_season > 1:
        title.append(say("season {season}", season=page.season))
    paging = []
    others = [
        Button(other.title, replace(page, game=other.name, by="wins", number=0))
        for other in guides.values()
        if other.name != page.game and other.name not in settings.games_off
    ]
    if page.number or more:
        footer = sentences(footer, say("Page {number}.", number=page.number + 1))
        before, after = (replace(page, number=page.number + step) for step in (-1, 1))
        paging = [
            Button(say_as("button", "Previous"), before, enabled=page.number > 0),
            Button(say_as("button", "Next"), after, enabled=more),
        ]
    empty: Text = say("Nobody is ranked here yet.")
    if page.season < latest_season:
        empty = say("Nobody was ranked here in that season.")
    elif may_play:
        empty = sentences(empty, say("Play with `{command}`.", command=guide.start_command))
    return Card(lines(*rows) if rows else empty, dotted(*title), GOLD, footer, [paging, others])


def _row(entry: Entry, ranking: Ranking) -> Text:
    rank = MEDALS.get(entry.rank, f"`{entry.rank}`") if entry.rank else f"`{PLACES_COUNTED}+`"
    place = concat(rank, " ", bold(shown(entry.name)))
    parts = [place, ranking.entry(entry.figures)]
    if entry.rebuys:
        parts.append(say_count("{count} rebuy", "{count} rebuys", entry.rebuys))
    return dotted(*parts)


def stats(
    name: str,
    guides: Mapping[str, Guide],
    by_game: Mapping[str, PlayerStats],
    season: int,
    settings: Settings,
    chart: Upload | None,
    titles: Mapping[str, int],
) -> Card:
    sections, buttons = [_titles(titles)] if titles else [], list[Button]()
    # The game that the chart is of goes last, just above it.
    for guide in sorted(
        guides.values(), key=lambda guide: bool(chart) and "rating" in guide.rankings
    ):
        if (game := guide.name) not in settings.games_off and (told := guide.stats(by_game[game])):
            sections.append([bold(guide.title), *told])
            buttons += guide.stats_buttons
    is_past, footer = season < settings.season, None
    if not sections:
        nothing = say("No finished game here yet. `/play` starts one.")
        sections = [[say("No finished game in that season.") if is_past else nothing]]
    if is_past and not settings.games_off and any(each.wallet for each in by_game.values()):
        footer = say("Credits and rebuys are today's, since they outlast a season.")
    elif season > 1:
        footer = say("For the season before, use `/stats season:{season}`.", season=str(season - 1))
    title = dotted(shown(name), say("Stats"), say("season {season}", season=season))
    return Card(lambda _: [[heading(title)], *sections], None, GOLD, footer, [buttons], chart)


def _titles(titles: Mapping[str, int]) -> list[Text]:
    won = (
        labelled(GAMES[game].title, say_count("{count} title", "{count} titles", count))
        for game, count in titles.items()
    )
    return [bold(say("🏆 Tournament titles, in all seasons")), *won]

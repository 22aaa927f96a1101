"""What `/records` shows."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.community.bests import Entry
from bot.community.seasons import Titles
from bot.community.tournaments import Honours
from bot.games.catalog import GAMES
from bot.text.lists import first_of
from bot.text.markup import bold, dotted, heading, labelled, lines, relative_time, small
from bot.text.messages import Text, concat, join, say, say_as, say_count
from bot.text.names import shown
from cogs.common.base.champions import champions_of
from cogs.common.base.guide import Guide
from cogs.common.cards.card import GOLD, Card
from cogs.common.cards.components import Button
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.fitting import without_the_middle
from data.bests import Best

SEASONS_SHOWN = CHAMPIONS_NAMED = 3


class BestsPage(CustomId, frozen=True):
    prefix = "records"
    number: int
    language: str  # That it was posted in.

    def of(self, seasons: list[int]) -> list[int]:
        return seasons[self.number * SEASONS_SHOWN :][:SEASONS_SHOWN]


def bests_card(
    page: BestsPage,
    bests: Sequence[Entry],
    seasons: list[int],
    titles: Titles,
    guides: Mapping[str, Guide],
    ends_at: float | None,
    honours: Honours,
) -> Card:
    text = [heading(say("Past champions"))]
    for season in page.of(seasons):
        text += [
            bold(say("Season {season}", season=season)),
            *champions_of(season, titles, guides),
        ]
    if not seasons:
        text.append(say("None yet. Each game's leaders become its champions when a season ends."))
    if ends_at:
        text.append(say("This season ends {when}.", when=relative_time(ends_at)))
    newer, older = (replace(page, number=page.number + step) for step in (-1, 1))
    buttons = [
        Button(say_as("button", "Newer seasons"), newer, enabled=page.number > 0),
        Button(say_as("button", "Older seasons"), older, enabled=bool(older.of(seasons))),
    ]
    footer = say("Pig's records come from classic games to 100, on six sides.")
    rows = [buttons] if len(seasons) > SEASONS_SHOWN else []

    held = [_best(entry, entry.best) for entry in bests if entry.best]
    if unset := [entry.measure.title for entry in bests if not entry.best]:
        held.append(small(say("Not set yet: {records}", records=dotted(*unset))))

    def draft(brevity: int) -> list[list[Text]]:
        top = [heading(say("Server records"))]
        return [top, held, _tournaments(honours), without_the_middle(text, brevity)]

    return Card(draft, colour=GOLD, footer=footer, rows=rows)


def _best(entry: Entry, best: Best) -> Text:
    figure, when = entry.measure.figure(best.value), f"<t:{best.set_at:.0f}:d>"
    return lines(bold(entry.measure.title), dotted(figure, shown(entry.name), when))


def _tournaments(honours: Honours) -> list[Text]:
    def name(user_id: int | None) -> Text:
        return shown(honours.names.get(user_id or 0))

    told = [heading(say("Tournament titles"))] if honours.latest else []
    for _, shared in groupby(honours.latest, lambda title: title.log_id):
        titles = [*shared]
        first = titles[0]
        champions = first_of([name(title.user_id) for title in titles], CHAMPIONS_NAMED)
        players = say_count("{count} player", "{count} players", first.entrants)
        told.append(concat("🏆 ", champions))
        told.append(small(GAMES[first.game].title, players, f"<t:{first.won_at:.0f}:d>"))
    if max(honours.most_won.values(), default=0) > 1:
        leaders = [concat(name(id_), " (", won, ")") for id_, won in honours.most_won.items()]
        told.append(labelled(say("Most titles"), join(", ", leaders)))
    return told

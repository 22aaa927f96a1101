"""A season's champions, as its end announces them and as `/records` lists them."""

from collections.abc import Mapping

from bot.community.seasons import Titles
from bot.text.lists import first_of
from bot.text.markup import bold, labelled, lines, paragraphs
from bot.text.messages import Text, concat, say
from bot.text.names import shown
from cogs.common.base.guide import Guide
from cogs.common.cards.card import GOLD, Card

NAMES_SHOWN = 5


def champions_of(season: int, titles: Titles, guides: Mapping[str, Guide]) -> list[Text]:
    """A line for each game that had any."""
    told = []
    for game, guide in guides.items():
        if best := [c for c in titles.champions if (c.season, c.game) == (season, game)]:
            names = [bold(shown(titles.names.get(each.user_id or 0))) for each in best]
            # Equals can differ in what does not rank them, such as how often they played.
            figures = [guide.rankings["wins"].entry(each.totals) for each in best]
            how = figures[0] if figures.count(figures[0]) == len(best) else say("shared title")
            told.append(
                concat("🏆 ", labelled(guide.title, first_of(names, NAMES_SHOWN)), " · ", how)
            )
    return told


def end_of_season(season: int, titles: Titles, guides: Mapping[str, Guide]) -> Card:
    champions = champions_of(season, titles, guides) or [say("It had no champions.")]
    onward = say(
        "Season {next} has begun, with fresh standings. `/records` lists past champions.",
        next=season + 1,
    )
    title = say("Season {season} is over", season=season)
    return Card(paragraphs(lines(*champions), onward), title, GOLD, notifies=True)

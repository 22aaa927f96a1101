"""The help screens: an overview, each game's own, and those about every game."""

from collections.abc import Mapping, Sequence

from bot.app.config import Config
from bot.engine.settings import Settings
from bot.text.markup import bullets, lines, paragraphs
from bot.text.messages import Text, say, say_as, say_count
from cogs.common.card import BLURPLE, Card
from cogs.common.components import Button
from cogs.common.guide import Guide, HelpScreen, ShowHelp

OVERVIEW = "start"
BUTTONS_IN_A_ROW = 3


def all_screens(guides: Sequence[Guide]) -> dict[str, HelpScreen]:
    overview = paragraphs(
        *(guide.pitch for guide in guides),
        lines(
            say("After that, the buttons do it all."),
            say("`/leaderboard` and `/stats` keep score."),
            say("`/help topic:privacy` says what is stored."),
        ),
    )
    return {
        OVERVIEW: HelpScreen(say_as("button", "Overview"), "Dicehall", lambda *_: overview),
        **{topic: screen for guide in guides for topic, screen in guide.screens.items()},
        "fair": HelpScreen(say_as("button", "Fair dice"), say("Checking the dice"), _fair),
        "privacy": HelpScreen(say_as("button", "Privacy"), say("Privacy"), _privacy),
    }


def card(screens: Mapping[str, HelpScreen], topic: str, settings: Settings, config: Config) -> Card:
    buttons = [
        Button(each.label, ShowHelp(to), enabled=to != topic) for to, each in screens.items()
    ]
    starts = range(0, len(buttons), BUTTONS_IN_A_ROW)
    rows = [buttons[start : start + BUTTONS_IN_A_ROW] for start in starts]
    return Card(screens[topic].text(settings, config), screens[topic].title, BLURPLE, rows=rows)


def _fair(*_: object) -> Text:
    return paragraphs(
        say(
            "Each Pig game and each shooter's hand has a secret seed, and every die follows from "
            "it. The board shows the seed's hash first, so the seed cannot be changed later."
        ),
        bullets(
            say(
                "`/fair phrase:` mixes your own words into the rolls after it, so the host cannot "
                "have picked the dice."
            ),
            say("`/fair` gives the record of the last game or hand here, seed included."),
            say("`dicehall verify FILE` replays that record on your own computer."),
        ),
        say("This does not stop a host from looking ahead at the dice."),
    )


def _privacy(_: Settings, config: Config) -> Text:
    policy = say("The full privacy policy is `docs/privacy.md` in Dicehall's source.")
    if url := config.privacy_url:
        policy = say("The full privacy policy, and how to reach the host: {url}", url=url)
    return paragraphs(
        say(
            "Dicehall stores your Discord id and display name, your moves and phrases, your "
            "credits and standings, and any changes that you make as an admin. It does not read "
            "messages."
        ),
        bullets(
            say_count(
                "Moves are deleted {count} day after a game or hand ends. Totals stay.",
                "Moves are deleted {count} days after a game or hand ends. Totals stay.",
                config.keep_days,
            ),
            say(
                "A server's data goes once the bot has left it and nobody has played there for 30 "
                "days."
            ),
            say("`/privacy export` sends you everything about you."),
            say("`/privacy forget` removes your id and name everywhere."),
        ),
        say("Credits are play money. They cannot be bought, transferred or cashed out."),
        policy,
    )

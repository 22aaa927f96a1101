"""The help screens: an overview, each game's own, and those about every game."""

from collections.abc import Mapping
from functools import partial

from bot.app.config import Config
from bot.engine.settings import NOWHERE, Remedy, Settings, switched_off
from bot.games.catalog import GAMES
from bot.text.markup import bullets, channel_links, lines, paragraphs, sentences
from bot.text.messages import Text, say, say_as, say_count
from cogs.common.base.cog import COMMON_ADVICE
from cogs.common.base.guide import OVERVIEW, Guide, HelpScreen, ShowHelp
from cogs.common.cards.board_parts import HASH_DIGITS
from cogs.common.cards.card import BLURPLE, Card
from cogs.common.cards.components import Button, in_rows

BUTTONS_IN_A_ROW = 3


def all_screens(guides: Mapping[str, Guide]) -> dict[str, HelpScreen]:
    overview = HelpScreen(say_as("button", "Overview"), "Dicehall", partial(_overview, guides))
    return {
        OVERVIEW: overview,
        **{
            topic: screen._replace(game=game)
            for game, guide in guides.items()
            for topic, screen in guide.screens.items()
        },
        "fair": HelpScreen(say_as("button", "Fair dice"), say("Checking the dice"), _fair),
        "privacy": HelpScreen(say_as("button", "Privacy"), say("Privacy"), _privacy),
    }


def card(screens: Mapping[str, HelpScreen], topic: str, settings: Settings, config: Config) -> Card:
    buttons = [
        Button(each.label, ShowHelp(to), enabled=to != topic)
        for to, each in screens.items()
        if each.game not in settings.games_off
    ]
    screen = screens[topic]
    is_off = screen.game in settings.games_off
    text = switched_off(GAMES[screen.game]) if is_off else screen.text(settings, config)
    return Card(text, screen.title, BLURPLE, rows=in_rows(buttons, BUTTONS_IN_A_ROW))


def _overview(guides: Mapping[str, Guide], settings: Settings, _: Config) -> Text:
    games = [
        switched_off(GAMES[game]) if game in settings.games_off else guide.pitch
        for game, guide in guides.items()
    ]
    if settings.channels and not settings.listed_channels:
        games.append(sentences(NOWHERE, COMMON_ADVICE[Remedy.ALLOW_SOMEWHERE]))
    elif settings.channels:
        games.append(
            say("Games are played in {channels}.", channels=channel_links(settings.channels))
        )
    return paragraphs(
        *games,
        lines(
            say("After that, the buttons do it all. Those below teach the rules."),
            say("`/leaderboard`, `/stats` and `/records` keep score."),
        ),
    )


def _fair(*_: object) -> Text:
    return paragraphs(
        say(
            "Every roll of a game follows from one secret number, its **seed**. The **hash** is "
            "that seed's fingerprint. When the game ends, the seed is revealed, and anyone can "
            "check it against the hash and work out the rolls again. In Craps, each hand has a "
            "seed of its own."
        ),
        bullets(
            say(
                "The board shows the hash's first {digits} digits, to tell games apart. Only the "
                "whole hash is proof: `/fair` gives it, so copy it before the rolls that you want "
                "to check. A new Craps table's first roll comes together with its hash, and so do "
                "the dice that choose who opens a match.",
                digits=HASH_DIGITS,
            ),
            say("After the game, `/fair` gives its record, with the seed."),
            say(
                "`dicehall verify FILE` replays that record on your own computer. It is a command "
                "of Dicehall itself, so ask the host where to get it."
            ),
            say(
                "`/fair phrase:` mixes your own words into the rolls after it. Until someone does, "
                "the host who runs the bot could have picked the seed."
            ),
            say(
                "If the bot restarts, a running game goes on under a new seed. Copy the new hash, "
                "and add a phrase again."
            ),
        ),
        say(
            "This does not stop a host from looking ahead at the dice. Nor does it prove who made "
            "which move."
        ),
    )


def _privacy(_: Settings, config: Config) -> Text:
    policy = say("The full privacy policy is `docs/privacy.md` in Dicehall's source.")
    if url := config.privacy_url:
        policy = say("The full privacy policy, and how to reach the host: {url}", url=url)
    return paragraphs(
        say(
            "Dicehall stores your Discord id, display name and username, your moves, phrases and "
            "open challenges, your puzzle results and streak, your credits, standings, records and "
            "titles, and any changes that you make as an admin. It does not read messages."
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
            say("A game's language is stored with it, and can be that of whoever opened it."),
            say("`/privacy export` sends you everything about you."),
            say("`/privacy forget` removes your id and name everywhere."),
            say("After that, only a scrambled form of your id is kept, usually for up to 30 days."),
        ),
        say("Credits are play money. They cannot be bought, transferred or cashed out."),
        policy,
    )

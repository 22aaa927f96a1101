"""The help screens: an overview, each game's own, and those about every game."""

from collections.abc import Mapping

from bot.app.client import Dicehall
from bot.engine.settings import Settings
from bot.text.lists import any_of
from bot.text.markup import bullets, code, paragraphs
from bot.text.messages import Text, say, say_as
from cogs.common.base.cog import dicehall_cogs, guides
from cogs.common.base.guide import OVERVIEW, HelpScreen
from cogs.common.base.offer import Offer
from cogs.common.cards.board_parts import HASH_DIGITS
from cogs.common.cards.card import BLURPLE, Card
from cogs.common.cards.components import Menu, Option
from cogs.common.cards.custom_id import CustomId
from cogs.help.policy import policy

ALONE = say("This game takes other people, so play it in a server or a group DM.")


class TopicMenu(CustomId, frozen=True):
    """Its values are the topics."""

    prefix = "topics"


def all_screens(bot: Dicehall) -> dict[str, HelpScreen]:
    """By topic, apart from the overview."""

    def privacy(_: Settings) -> Text:
        assert bot.application
        return policy(bot.config, bot.application)

    return {
        **{
            topic: screen._replace(game=game)
            for game, guide in guides(bot).items()
            for topic, screen in guide.screens.items()
        },
        **{topic: each for cog in dicehall_cogs(bot) for topic, each in cog.help_screens.items()},
        "fair": HelpScreen(say("Checking the dice"), _fair),
        "privacy": HelpScreen(say("Privacy, and who runs this bot"), privacy),
    }


def card(screens: Mapping[str, HelpScreen], topic: str, offer: Offer) -> Card:
    closed = {each.game: offer.why_not(each.game) for each in screens.values() if each.game}
    options = [Option(each.title, to) for to, each in screens.items() if not closed.get(each.game)]
    if topic == OVERVIEW:
        return _overview(offer, Menu(say("Read the rules, and more"), TopicMenu(), options))
    others = [option for option in options if option.value != topic]
    overview = Option(say_as("button", "Overview"), OVERVIEW)
    menu, screen = Menu(say("Another topic"), TopicMenu(), [overview, *others]), screens[topic]
    if reason := closed.get(screen.game):
        return Card(reason, screen.title, BLURPLE, rows=[menu])
    # A topic that is about no one game ends in the first way to play.
    play = offer.buttons(offer.guides[screen.game]) if screen.game else offer.rows[0][:1]
    why_not = [] if play else [ALONE] if any(offer.rows) else offer.where
    return Card(
        paragraphs(screen.text(offer.settings), *why_not), screen.title, BLURPLE, rows=[menu, play]
    )


def _overview(offer: Offer, topics: Menu) -> Card:
    commands = [say("`/leaderboard`, `/stats` and `/records` keep score.")]
    if starts := [code(guide.start_command) for guide in offer.games]:
        start = say("Start a game with `/play`, or with {commands}.", commands=any_of(starts))
        commands.insert(0, start)
    parts = [[guide.pitch for guide in offer.games], [*offer.where, *commands]]
    return Card(lambda _: parts, "Dicehall", BLURPLE, rows=[*offer.rows, topics])


def _fair(settings: Settings) -> Text:
    hands = say(
        "In Craps, each hand has a seed of its own. A new table's first roll comes together with "
        "its hash."
    )
    return paragraphs(
        say(
            "Every roll of a game follows from one secret number, its **seed**. The **hash** is "
            "that seed's fingerprint. When the game ends, the seed is revealed, and anyone can "
            "check it against the hash and work out the rolls again."
        ),
        *[hands] * ("craps" not in settings.games_off),
        bullets(
            say(
                "`/fair` and **More** give the hash. Copy it before the rolls that you want to "
                "check. A result shows only its first {digits} digits, to tell games apart. The "
                "dice that choose who opens a match are shown at the same time as its hash.",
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

"""How tournaments are explained."""

from bot.engine.settings import Settings
from bot.text.markup import bold, bullets, lines, paragraphs
from bot.text.messages import Text, say
from cogs.common.base.guide import HelpScreen

OPENING = (
    say(
        "`/tournament open` posts a card in a server's channel, and people press **Join**. Its "
        "opener or a moderator presses **Start**, and the rest runs itself."
    ),
    say(
        "With `starts` it begins at a set time instead. Ten minutes before, entrants are pinged "
        "and have to **Check in**. `weekly` repeats it, and `role` goes to the champion."
    ),
)
KNOCKOUT = (
    say(
        "Up to 64 play matches of Pig, and whoever loses one is out. The best rated get any byes, "
        "and so skip the first round."
    ),
    say("You are pinged when your match is set up, and have three minutes to press **Ready**."),
    say("Each move has 30 seconds. Missing two turns in a row loses the match."),
    say(
        "If your opponent is absent, you go through by a walkover. A title needs at least one "
        "match won by play."
    ),
)
CONTEST = (
    say("Up to 50 get 1,000 chips each, which have nothing to do with their credits."),
    say(
        "Everyone bets in private with **Bet** or `/craps bet`. The house rolls when all are "
        "**Ready**, or after 20 seconds."
    ),
    say(
        "A round needs 10 on pass or don't pass, which is staked for you if you choose neither. "
        "The most on a bet is 500, and 25 on a one-roll bet other than the field."
    ),
    say(
        "After the last roll, line and come bets and their odds are played out, and other bets "
        "come back. Of those who placed a bet of their own, the most chips wins."
    ),
)


def _text(settings: Settings) -> Text:
    kinds = (
        ("knockout", say("The Pig knockout"), KNOCKOUT),
        ("contest", say("The Craps contest"), CONTEST),
    )
    return paragraphs(
        *OPENING,
        *(
            lines(bold(title), bullets(*rules))
            for game, title, rules in kinds
            if game not in settings.games_off
        ),
    )


SCREEN = HelpScreen(say("Tournaments"), _text)

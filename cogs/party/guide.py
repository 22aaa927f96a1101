"""How Party Pig is explained and ranked in Discord."""

from bot.community.standings import PlayerStats
from bot.games.contract import Seat
from bot.games.party import CHOICE_SECONDS, PARTY
from bot.games.party.actions import USUAL_TARGET
from bot.games.party.remedies import Remedy
from bot.games.party.seating import why_not_join
from bot.games.party.state import Party
from bot.games.refusal import Advice
from bot.text.durations import duration
from bot.text.markup import bullets, lines, paragraphs
from bot.text.messages import Text, join, say, say_as, say_count
from cogs.common.base import seated_cog
from cogs.common.base.guide import DiceGuide, Guide, HelpScreen, Ranking, WayIn
from cogs.party.ids import NewParty
from data.standings import Totals

ANYWHERE: Advice = {
    Remedy.OPEN: say("Open another with `/pig party`, or a game of Pig with `/pig start`."),
    Remedy.JOIN: say("Take a seat with **Join** or `/pig join`."),
    Remedy.SEE_THE_BOARD: say("`/pig board` shows it."),
}
ADVICE: Advice = {
    **ANYWHERE,
    **seated_cog.IN_A_SERVER,
    Remedy.OPEN_ELSEWHERE: say("For another party, use `/pig party` in a thread."),
    Remedy.ASK_A_MODERATOR: say("Someone with Manage Messages can stop it."),
    Remedy.LEAVE: say("Someone with Manage Messages can stop it, or you can go with `/pig leave`."),
}
OUTSIDE_SERVERS: Advice = {  # Where there are neither threads nor moderators.
    **ANYWHERE,
    **seated_cog.OUTSIDE_SERVERS,
    Remedy.LEAVE: say("You can go with `/pig leave`."),
}


def _how_to_play(*_: object) -> Text:
    return paragraphs(
        say(
            "Up to fifty people race to a target, usually 100, on one die, and all play at once. "
            "`/pig party` opens a lobby, friends press **Join**, and whoever opened it presses "
            "**Start**."
        ),
        lines(
            say(
                "A round opens with a roll. A 2, 3, 4, 5 or 6 adds to a **turn total** that "
                "everyone shares. After each roll, you choose in secret:"
            ),
            bullets(
                say("**Hold** banks the turn total as points. You sit out the rest of the round."),
                say(
                    "**Roll** keeps you in for more. But a **1** ends the round, and those still "
                    "in score nothing."
                ),
            ),
        ),
        say(
            "When a round ends with someone at the target, the highest score wins. A tie for the "
            "lead means another round, three at most, and then the win is shared."
        ),
        bullets(
            say(
                "The die is rolled once all have chosen, or after {time}. If you are silent, you "
                "hold.",
                time=duration(CHOICE_SECONDS),
            ),
            say(
                "After two whole rounds of silence, you sit out until you press Roll or Hold. If "
                "everyone sits out, the party ends with no winner."
            ),
            say("You can join late, and play from the next round with no points."),
            say("**My place** shows where you stand, and lets you leave."),
            say("`/roll` and `/hold` work too, and nobody else sees them."),
        ),
    )


def _how_to_sit_down(party: Party, seat: Seat) -> Text | None:
    if party.ending or why_not_join(party, seat):
        return None
    return say("Take a seat at the party with `/pig join`.")


def _wins(totals: Totals) -> Text:
    wins = say_count("{count} win", "{count} wins", totals.won)
    return join(", ", [wins, say_count("{count} party", "{count} parties", totals.played)])


def _stats(stats: PlayerStats) -> list[Text]:
    return [_wins(stats.totals)] if stats.totals else []


GUIDE = Guide(
    name=PARTY.name,
    title=PARTY.title,
    pitch=say("🎉 **Party**: Pig for 2 to 50 people, all playing at once."),
    ways_in=[WayIn(say_as("button", "Party"), NewParty(USUAL_TARGET), needs_company=True)],
    screens={"party": HelpScreen(say("How to play Party Pig"), _how_to_play)},
    start_command="/pig party",
    how_it_ranks=say("Party Pig ranks by wins."),
    rankings={
        "wins": Ranking(
            say("Party Pig leaderboard"), say("By wins. A shared win counts for each."), _wins
        )
    },
    stats=_stats,
)
DICE_GUIDE = DiceGuide(
    how_to_sit_down=_how_to_sit_down,
    seed_is_kept=say("This party is still on, so its seed stays secret until it ends."),
    earlier_record=say("The file is the record of the party before this one."),
    last_record=say("The file is the record of the last party."),
)

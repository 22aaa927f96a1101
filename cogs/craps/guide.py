"""How Craps is explained and ranked in Discord."""

from bot.app.config import Config
from bot.community.standings import PlayerStats
from bot.engine.settings import Settings
from bot.games.craps import CRAPS
from bot.games.craps.remedies import Remedy
from bot.games.credits import balance, signed
from bot.games.refusal import Advice
from bot.text.markup import bullets, lines, paragraphs, sentences
from bot.text.messages import Text, concat, join, say, say_as, say_count
from cogs.common.guide import Guide, HelpScreen, Ranking
from data.standings import Totals

ADVICE: Advice = {
    Remedy.OPEN_A_TABLE: say("`/craps comeout` opens one."),
    Remedy.OPEN_ONE_ELSEWHERE: say("Open one in a thread."),
    Remedy.SIT_DOWN: say("Any bet seats you: try `/craps panel`."),
    Remedy.COME_OUT: say("Come out first, with `/craps comeout`."),
    Remedy.ROLL: say("Use `/roll` until you make it or roll a 7."),
    Remedy.WAIT_FOR_READY: say("You can roll sooner if they all press Ready."),
    Remedy.TOP_UP: say("Try `/craps daily`, or `/craps rebuy` once you have no bet on any table."),
    Remedy.PLACE_A_BET: say("Place one with `/craps bet`."),
    Remedy.NAME_THE_ODDS: say("Say which odds you mean with `/craps bet`."),
    Remedy.SEE_YOUR_BETS: say("`/craps panel` lists yours."),
}


def _how_to_play(settings: Settings, _: Config) -> Text:
    return paragraphs(
        lines(
            sentences(
                say_count(
                    "You start with {count} credit.",
                    "You start with {count} credits.",
                    settings.starting_credits,
                ),
                say("`/craps comeout` stakes 1 on the pass line and rolls two dice."),
            ),
            bullets(
                say("**7 or 11** wins 1."),
                say("**2, 3 or 12** loses 1."),
                say(
                    "Anything else is the **point**. Then **Roll** until the point comes again "
                    "(win 1) or a 7 does (lose 1)."
                ),
            ),
        ),
        say(
            "That is the whole game. For more, press **Bet**: friends can bet on the same dice, "
            "and get a few seconds between rolls to do it, or until they press **Ready**. The "
            "dice move on at a seven-out."
        ),
        bullets(
            say("`/craps table` shows the board and everyone's chips."),
            say("`/craps daily` and `/craps rebuy` top you up."),
            say("`/craps leave` takes back what can come down. The rest rides."),
        ),
        say("Credits are play money."),
    )


def _house_rules(settings: Settings, _: Config) -> Text:
    return lines(
        say(
            "**Bet** lists every legal bet with its payout and house edge. The maximum is {most}.",
            most=settings.max_bet,
        ),
        bullets(
            say(
                "Pass and don't pass go down before the come-out, and come and don't come only "
                "with a point on. 12 pushes a don't."
            ),
            say(
                "Fire, small, tall and all go down only before a shooter's first roll. Small, "
                "tall and all lose on any 7."
            ),
            say(
                "Pass and come cannot come down once they have a point, nor fire, small, tall and "
                "all once the dice have rolled. Don't bets can, with their odds, but cannot be "
                "raised or put back."
            ),
            say(
                "Odds need a flat bet on the number: up to 3× on 4 and 10, 4× on 5 and 9, 5× on 6 "
                "and 8, and 6× to lay. The maximum does not apply to them."
            ),
            say(
                "On a come-out, place bets, buy bets and come odds are off unless you use "
                "`/craps working`. Idle odds are handed back with their come bet. Everything else "
                "always works."
            ),
            say(
                "Commission is 5%, on a win only: of the stake on a buy, of the win on a lay. "
                "Payouts round down to a hundredth."
            ),
            say(
                "Place, buy, lay, big and hardway bets stay up after a win. Other winners come "
                "down."
            ),
        ),
    )


def _rounds(totals: Totals) -> Text:
    # Translators: rounds of Craps, as in "3 won, 2 lost".
    won = say_count("{count} won", "{count} won", totals.won)
    return join(", ", [won, say_count("{count} lost", "{count} lost", totals.played - totals.won)])


def _winnings(totals: Totals) -> Text:
    return say("net {net} ({rounds})", net=signed(totals.net), rounds=_rounds(totals))


def _stats(stats: PlayerStats) -> list[Text]:
    wallet = stats.wallet
    rebuys = say_count("{count} rebuy", "{count} rebuys", wallet.rebuys)
    return [
        say("Rounds: {rounds}", rounds=_rounds(stats.totals)),
        say("Net winnings: {net}", net=signed(stats.totals.net)),
        concat(balance(wallet.free, wallet.in_play), " · ", rebuys),
    ]


GUIDE = Guide(
    pitch=lines(
        say("**Craps** is two dice and play money."),
        say("`/craps comeout` plays a round for 1 credit."),
    ),
    screens={
        "craps": HelpScreen(CRAPS.title, say("How to play Craps"), _how_to_play),
        "bets": HelpScreen(say_as("button", "Bets"), say("Craps house rules"), _house_rules),
    },
    start_command="/craps comeout",
    how_to_sit_down=say("For Craps, place a bet."),
    how_it_ranks=say("Craps ranks by net winnings."),
    rankings={"wins": Ranking(say("Craps leaderboard"), say("By net winnings."), _winnings)},
    stats=_stats,
)

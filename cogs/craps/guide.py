"""How Craps is explained and ranked in Discord."""

from bot.community import bank
from bot.community.standings import PlayerStats
from bot.engine.days import time_to_next_day
from bot.engine.settings import Settings
from bot.games.craps import CRAPS
from bot.games.craps.remedies import Remedy
from bot.games.credits import CREDIT, SHARES, Split, balance, figure, signed
from bot.games.refusal import Advice
from bot.text.markup import dotted, sentences
from bot.text.messages import Text, join, say, say_count
from cogs.common.base.guide import DiceGuide, Guide, HelpScreen, Ranking, WayIn
from cogs.craps import lessons
from cogs.craps.ids import StepUp
from data.standings import Totals
from data.wallets import Wallet

ADVICE: Advice = {
    Remedy.OPEN_A_TABLE: say("`/craps comeout` opens one."),
    Remedy.OPEN_ONE_ELSEWHERE: say("Open one in a thread."),
    Remedy.SIT_DOWN: say("Any bet seats you, by `/craps bet` or on the panel."),
    Remedy.COME_OUT: say("Come out first, with `/craps comeout`."),
    Remedy.ROLL: say("Use `/roll` until you make it or roll a 7."),
    Remedy.WAIT_FOR_READY: say(
        "You can roll sooner once they say Ready, by button or `/craps ready`."
    ),
    Remedy.TOP_UP: say("`/craps rebuy` starts you again, once you have no bet on any table."),
    Remedy.PLACE_A_BET: say("Place one, by `/craps bet` or on the panel."),
    Remedy.NAME_THE_ODDS: say("Say which odds you mean with `/craps bet`."),
    Remedy.SEE_YOUR_BETS: say("`/craps panel` lists yours."),
    Remedy.STOP_REPEATING: say(
        "Your standing order will then bet it again. Take that one down before the next roll, or "
        "use `/craps auto repeat:False`."
    ),
    Remedy.NAME_A_BET: say("To double any bet of yours, name it in `/craps press`."),
    Remedy.REMOVE_EVERYTHING: say(
        "To take down all your bets, use `/craps remove bet:everything`."
    ),
}


def advice_for(
    wallet: Wallet,
    settings: Settings,
    now: float,
    withheld: Text | None,
    *,
    has_rebuy: bool,
    in_server: bool,
) -> Advice:
    """Only what would work for this player, here and now."""
    advice, may_rebuy = dict(ADVICE), has_rebuy and bank.is_broke(wallet)
    if withheld:
        advice[Remedy.TOP_UP] = withheld
    elif bank.may_claim_daily(wallet, settings, now):
        advice[Remedy.TOP_UP] = say("`/craps daily` gives you more.")
        if may_rebuy:
            advice[Remedy.TOP_UP] = say("`/craps daily` or `/craps rebuy` gives you more.")
    elif may_rebuy:
        advice[Remedy.TOP_UP] = say("`/craps rebuy` starts you again.")
    elif wallet.in_play:
        advice[Remedy.TOP_UP] = say(
            "Your credits are in bets, here or in another channel. Play those out, or take down "
            "any that may come down."
        )
    elif settings.rebuys_a_day or settings.daily_credits:
        wait = time_to_next_day(now)
        advice[Remedy.TOP_UP] = say("You can get more in {time}, or from an admin.", time=wait)
    else:
        advice[Remedy.TOP_UP] = say("In this server, only an admin can give you more.")
    if wallet.free < CREDIT:
        first = sentences(
            say("Playing takes credits, and you have none free."), advice[Remedy.TOP_UP]
        )
        advice |= dict.fromkeys((Remedy.OPEN_A_TABLE, Remedy.SIT_DOWN, Remedy.PLACE_A_BET), first)
    if not in_server:
        advice[Remedy.OPEN_ONE_ELSEWHERE] = say("Open one in the bot's DMs.")
    return advice


def _line_bets(totals: Totals) -> Text:
    # Translators: bets at Craps, as in "3 won, 2 lost".
    won = say_count("{count} won", "{count} won", totals.won)
    return join(", ", [won, say_count("{count} lost", "{count} lost", totals.played - totals.won)])


def _winnings(totals: Totals) -> Text:
    net = signed(totals.net)
    if not totals.played:
        return say("net {net}", net=net)
    return say("net {net} (line bets: {results})", net=net, results=_line_bets(totals))


def _split(totals: Totals) -> Text:
    split = Split.of((totals.luck - totals.edge) // SHARES, totals.edge)
    edge, luck = figure(split.edge), figure(abs(split.luck))
    told = say("The house edge cost {edge}, and luck gave {luck}.", edge=edge, luck=luck)
    if split.luck < 0:
        told = say("The house edge cost {edge}, and luck cost {luck}.", edge=edge, luck=luck)
    if split.net == totals.net:
        return told
    earlier = signed(totals.net - split.net)
    return sentences(told, say("The other {net} is from before the edge was counted.", net=earlier))


def _stats(stats: PlayerStats) -> list[Text]:
    totals, wallet, told = stats.totals, stats.wallet, list[Text]()
    if totals:
        told.append(say("Net winnings: {net}, over all bets", net=signed(totals.net)))
    if totals and (totals.edge or totals.luck):
        told.append(_split(totals))
    if totals and totals.played:
        told.append(say("Pass and don't pass bets: {results}", results=_line_bets(totals)))
    if wallet:
        rebuys = say_count("{count} rebuy", "{count} rebuys", wallet.rebuys)
        told.append(dotted(balance(wallet.free, wallet.in_play), *[rebuys] * bool(wallet.rebuys)))
    return told


GUIDE = Guide(
    name=CRAPS.name,
    title=CRAPS.title,
    pitch=say("🎲 **Craps**: bet play money on two dice. A round stakes 1 credit."),
    ways_in=[WayIn(CRAPS.title, StepUp())],
    screens={
        "craps": HelpScreen(say("How to play Craps"), lessons.how_to_play),
        "bets": HelpScreen(say("The main Craps bets"), lessons.main_bets),
        "side bets": HelpScreen(say("Craps side bets"), lessons.side_bets),
        "calls": HelpScreen(say("Betting faster at Craps"), lessons.calls),
    },
    start_command="/craps comeout",
    how_it_ranks=say("Craps ranks by net winnings."),
    rankings={
        "wins": Ranking(
            say("Craps leaderboard"),
            say(
                "By net winnings over all bets. Line bets are pass and don't pass. A rebuy is a "
                "fresh start after going broke."
            ),
            _winnings,
        )
    },
    stats=_stats,
)
DICE_GUIDE = DiceGuide(
    how_to_sit_down=lambda *_: say("Take a seat at Craps by placing a bet."),
    seed_is_kept=say(
        "This hand of Craps is still being played, so its seed stays secret. A hand goes on "
        "through won and lost rounds. It ends at a seven out, when the dice are passed, or when "
        "the table closes, as it does once everyone has left."
    ),
    earlier_record=say("The file is the record of an earlier hand of Craps, the last to end."),
    last_record=say("The file is the record of the last hand of Craps."),
)

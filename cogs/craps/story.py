"""What has happened at the table, and what is on it, in as much detail as there is room for."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.engine.channel_game import Roster
from bot.engine.request import Outcome
from bot.games.contract import Seat
from bot.games.craps import events, narration
from bot.games.craps.labels import chips, listed
from bot.games.craps.narration import WHOLE, Detail
from bot.games.craps.recap import CrapsRecap
from bot.games.craps.state import Craps
from bot.text.messages import Text, join, say, say_as
from cogs.common.fitting import BREVITIES
from cogs.common.people import names_in
from cogs.craps.guide import ADVICE

CrapsOutcome: TypeAlias = Outcome[Craps, events.Event]


def detail_at(brevity: int) -> Detail:
    """Wins are summed up only once everything else has been."""
    left = BREVITIES[-1] - brevity
    return Detail(left, max(0, left - BREVITIES[-1] // 2)) if brevity else WHOLE


def story(outcome: CrapsOutcome, detail: Detail) -> list[Text]:
    """The last roll with its results, and the latest move since."""
    recap: CrapsRecap = outcome.after.recap
    roster = outcome.after.roster
    moves: list[tuple[Sequence[events.Event], Roster]] = [
        (recap.roll, roster),
        (recap.since, roster),
    ]
    if outcome.caught_up:
        missed = [(move.events, move.roster) for move in outcome.played]
        has_roll = any(isinstance(event, events.Rolled | events.Closed) for event in outcome.events)
        moves = missed if has_roll else [moves[0], *missed]
    told, shooter = _welcome(outcome), outcome.after.state.shooter
    for happened, names in moves:
        still_true = [
            e for e in happened if not isinstance(e, events.DicePassed) or e.seat == shooter
        ]
        if still_true:
            told += narration.narrate(still_true, names_in(names), ADVICE, detail)
    return told


def own_story(outcome: CrapsOutcome, detail: Detail) -> list[Text]:
    """Only the player's own move, without what was settled before it."""
    move = outcome.played[-1]
    return _welcome(outcome) + narration.narrate(move.events, names_in(move.roster), ADVICE, detail)


def own_results(outcome: CrapsOutcome, seat: Seat) -> list[Text]:
    """Of the last roll, and never cut."""
    roll = outcome.after.recap.roll
    mine = [e for e in roll if isinstance(e, events.Settled) and e.wager.seat == seat]
    if not mine:
        return []
    results = narration.results_of(mine, names_in(outcome.after.roster)(seat))
    return [say("Last roll: {results}", results=results)]


def point_is(table: Craps) -> Text:
    return (
        say("The point is {point}.", point=table.point) if table.point else say("No point is on.")
    )


def bets_of(table: Craps, seat: Seat, most: int) -> Text:
    bets = [
        say("{bet} (off)", bet=chips(wager)) if table.is_off(wager) else chips(wager)
        for wager in table.wagers_of(seat)
    ]
    if len(bets) > most:
        return listed(bets, most)
    return join(", ", bets) if bets else say_as("bets", "none")


def _welcome(outcome: CrapsOutcome) -> list[Text]:
    if not outcome.welcomed:
        return []
    seat, wallet = outcome.welcomed
    return [narration.welcome(names_in(outcome.played[-1].roster)(seat), wallet.free)]

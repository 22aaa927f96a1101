"""A review of one player's time at a Craps table: what the house edge cost, and what luck gave."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.coach.sitting.replay import Entry, Replayed, replay
from bot.games.craps import edges
from bot.games.craps.events import Settled
from bot.games.craps.state import Wager
from bot.games.credits import Split, in_hundredths
from data.sittings import ReadLimits, TableLogs

MOST_ROLLS = 5000
# To read. The margin is for the rolls of a hand that came before the player, or after them.
LIMITS = ReadLimits(rolls=MOST_ROLLS + 500, size=16 * 2**20)


class Costliest(NamedTuple):
    """Of the bets, the one on which the house edge cost most. Amounts are hundredths."""

    name: str
    cost: int
    on_the_pass_line: int  # What the same stakes would have cost there.


class Mark(NamedTuple):
    """On the chart, in hundredths."""

    rolls: int
    credits: int
    without_luck: int


class SittingReview(NamedTuple):
    rolls: int
    is_partial: bool  # It leaves out the earliest.
    split: Split
    given_up: int  # The part of the edge that was the advantage of don't bets which came down.
    chance: float  # Of luck at least as good, or if it was bad, at least as bad.
    costliest: Costliest
    marks: Sequence[Mark]
    has_other_credits: bool  # Some came or went by a rebuy, a gift or another table.
    undecided: int  # Hundredths that are still in play.


def review(sitting: TableLogs) -> SittingReview | None:
    """For a worker. None if no bet of theirs has been decided."""
    from bot.coach.sitting.luck import chance_of_such_luck  # It needs NumPy.

    entries, is_partial, undecided = _latest(replay(sitting))
    costs, on_the_line = Counter[str](), Counter[str]()
    rolls = net = edge = given_up = 0
    marks = [Mark(0, first.credits, first.credits) for first in entries[:1]]
    has_other_credits = False
    for entry in entries:
        if gift := entry.credits - marks[-1].credits:
            marks.append(Mark(rolls, entry.credits, marks[-1].without_luck + gift))
            has_other_credits = True
        without_this_table = entry.credits - net
        for result in entry.results:
            wager, cost = result.wager, edges.cost_of_deciding(result.wager)
            if isinstance(result, Settled):
                net += result.net
            else:
                given_up += edges.advantage_given_up(wager)
                cost = edges.cost_of_taking_down(wager)
            edge += cost
            costs[wager.name] += cost
            on_the_line[wager.name] += edges.cost_of_deciding(Wager(0, "pass", wager.stake))
        rolls += entry.is_counted
        marks.append(
            Mark(rolls, without_this_table + net, without_this_table - in_hundredths(edge))
        )
    if not costs:
        return None
    [(name, cost)], split = costs.most_common(1), Split.of(net, edge)
    return SittingReview(
        rolls,
        is_partial,
        split,
        in_hundredths(given_up),
        chance_of_such_luck(entries, is_good=split.luck > 0),
        Costliest(name, in_hundredths(cost), in_hundredths(on_the_line[name])),
        marks,
        has_other_credits,
        undecided,
    )


def _latest(whole: Replayed) -> Replayed:
    entries: Sequence[Entry] = whole.entries
    counted = [index for index, entry in enumerate(entries) if entry.is_counted]
    if len(counted) <= MOST_ROLLS:
        return whole
    return whole._replace(entries=entries[counted[-MOST_ROLLS] :], is_partial=True)

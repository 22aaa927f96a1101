"""What has happened at the table, and what is on it, in as much detail as there is room for."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.engine.request import Outcome
from bot.engine.view import Roster
from bot.games.contract import Seat
from bot.games.craps import bet_narration, events, narration
from bot.games.craps.labels import chips, listed
from bot.games.craps.narration import WHOLE, Detail
from bot.games.craps.recap import CrapsRecap, LastResult, seat_in
from bot.games.craps.state import Craps, Wager
from bot.text.markup import small
from bot.text.messages import Text, join, say, say_as
from cogs.common.cards.fitting import BREVITIES
from cogs.common.cards.people import names_in
from cogs.craps.guide import ADVICE

CrapsOutcome: TypeAlias = Outcome[Craps, events.Event]

FEWEST_WORDS = BREVITIES[-2]  # Past that brevity, a board can only give up its emojis.


def detail_at(brevity: int) -> Detail:
    """Wins are summed up only once everything else has been."""
    left = max(0, FEWEST_WORDS - brevity)
    return Detail(left, max(0, left - FEWEST_WORDS // 2)) if brevity else WHOLE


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
    told = _welcome(outcome)
    for happened, names in moves:
        still_true = _still_true(happened, outcome.after.state)
        if len(still_true) > 1 and (bets := _only_bets(still_true)):
            told.append(bet_narration.several_bets(bets, names_in(names), detail.others))
        elif still_true:
            told += narration.narrate(still_true, names_in(names), ADVICE, detail)
    return told


def _still_true(happened: Sequence[events.Event], table: Craps) -> list[events.Event]:
    return [e for e in happened if not isinstance(e, events.DicePassed) or e.seat == table.shooter]


def _only_bets(happened: Sequence[events.Event]) -> list[events.Placed] | None:
    bets = [event for event in happened if isinstance(event, events.Placed)]
    return bets if len(bets) == len(happened) else None


def own_story(outcome: CrapsOutcome, detail: Detail) -> list[Text]:
    """Only the player's own move, without what was settled before it."""
    move = outcome.played[-1]
    return _welcome(outcome) + narration.narrate(move.events, names_in(move.roster), ADVICE, detail)


def own_roll(outcome: CrapsOutcome, seat: Seat, detail: Detail) -> list[Text]:
    """The last roll and what it did to one player's bets. Or else their result before it."""
    current, name = outcome.after, names_in(outcome.after.roster)
    recap: CrapsRecap = current.recap
    theirs = [
        event
        for event in _still_true(recap.roll, current.state)
        if isinstance(event, events.Rolled | events.DicePassed) or seat_in(event) == seat
    ]
    told = narration.narrate(theirs, name, ADVICE, detail)
    sitting = recap.sittings.get(seat)
    if any(isinstance(event, events.Settled) for event in theirs):
        return told
    if sitting and isinstance(last := sitting.last, LastResult):
        result = narration.results_of(last.settled(seat), name(seat), detail)
        dice = narration.thrown(*last.faces)
        line = say("Last result, on an earlier roll of {dice}: {result}", dice=dice, result=result)
        if recap.hand and sitting.rolls - last.in_sitting < recap.hand.rolls:
            line = say(
                "Last result, on roll {number}, which was {dice}: {result}",
                number=last.number,
                dice=dice,
                result=result,
            )
        told.append(small(line))
    return told


def point_is(table: Craps) -> Text:
    return (
        say("The point is {point}.", point=table.point) if table.point else say("No point is on.")
    )


def aim(table: Craps) -> Text:
    """What decides the line bets that are down, and the one that coming out would stake."""
    sides = {wager.name for wager in table.wagers if wager.bet.is_line}
    if point := table.point:
        if sides == {"pass"}:
            return say("Another {point} wins, and a 7 loses.", point=point)
        if sides == {"don't pass"}:
            return say("Don't pass wins on a 7, and loses on another {point}.", point=point)
        if sides:
            return say("Pass wins on another {point}, and don't pass on a 7.", point=point)
        return say("The round ends on another {point} or a 7.", point=point)
    shooters = [p for p in table.present if table.shooter in (None, p.seat)]
    sides |= {player.side for player in shooters if not table.has_line_bet(player.seat)}
    if "don't pass" not in sides:
        return say("Pass wins on 7 or 11, and loses on 2, 3 or 12.")
    if "pass" not in sides:
        return say("Don't pass wins on 2 or 3, and loses on 7 or 11. A 12 is a tie.")
    return say(
        "Pass wins on 7 or 11, and don't pass on 2 or 3. A 12 loses for pass, and is a tie for "
        "don't pass."
    )


def bets_of(table: Craps, seat: Seat, most: int) -> Text:
    def told(wager: Wager) -> Text:
        return say("{bet} (off)", bet=chips(wager)) if table.is_off(wager) else chips(wager)

    bets = [
        join(" + ", [told(wager), told(odds)]) if odds else told(wager)
        for wager, odds in table.with_their_odds(seat)
    ]
    if len(bets) > most:
        return listed(bets, most)
    return join(", ", bets) if bets else say_as("bets", "none")


def _welcome(outcome: CrapsOutcome) -> list[Text]:
    if not outcome.welcomed:
        return []
    seat, wallet = outcome.welcomed
    return [narration.welcome(names_in(outcome.played[-1].roster)(seat), wallet.free)]

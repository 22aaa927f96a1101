"""The Craps board."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from bot.community import bank
from bot.engine.request import Outcome
from bot.games.contract import Names
from bot.games.craps import CRAPS, events, narration, shooting
from bot.games.craps.labels import chips
from bot.games.craps.state import Craps, Player, Wager
from bot.games.credits import balance
from bot.text.durations import duration
from bot.text.lists import first_of
from bot.text.markup import italic, sentences
from bot.text.messages import Text, concat, join, say, say_as
from cogs.common import board_parts
from cogs.common.card import GREEN, GREY, RED, Card
from cogs.common.components import Button, Style
from cogs.common.fitting import BoardText
from cogs.common.people import names_in
from cogs.craps.guide import ADVICE
from cogs.craps.ids import CrapsMove, OpenPanel, Rebuy

CrapsOutcome: TypeAlias = Outcome[Craps, events.Event]

FELT = 0x1F8B4C


def story(outcome: CrapsOutcome, detail: int = 8) -> list[Text]:
    told = []
    if outcome.welcomed:
        seat, wallet = outcome.welcomed
        told.append(narration.welcome(names_in(outcome.played[-1].roster)(seat), wallet.free))
    for move in outcome.played:
        told += narration.narrate(move.events, names_in(move.roster), ADVICE, detail)
    return told


def own_story(outcome: CrapsOutcome) -> list[Text]:
    """Only the player's own move, without what was settled before it."""
    return story(replace(outcome, played=outcome.played[-1:]))


def board(outcome: CrapsOutcome, faces: Sequence[str]) -> Card:
    table = outcome.after.state
    name = names_in(outcome.after.roster)
    detail = max(1, min(6, 14 // max(1, len(table.players))))
    body: list[Text] = [
        board_parts.dice_picture(faces, table.rolls[-1]) if table.rolls else "",
        *_status(outcome, name),
        "",
    ]
    for player in table.players:
        body += _player(outcome, player, name, detail)
    body += board_parts.closing_lines(outcome)
    text = BoardText([*board_parts.opening_lines(outcome), *story(outcome, detail)], body)
    return Card(text, CRAPS.title, _colour(outcome), rows=_rows(outcome))


def point_is(table: Craps) -> Text:
    return (
        say("The point is {point}.", point=table.point) if table.point else say("No point is on.")
    )


def bets_listed(wagers: Sequence[Wager], most: int) -> Text:
    return first_of([chips(wager) for wager in wagers], most) if wagers else say_as("bets", "none")


def _status(outcome: CrapsOutcome, name: Names) -> list[Text]:
    table, context = outcome.after.state, outcome.context
    if not table.is_open:
        return [say("**No table is open.** Come out to open one.")]
    status: list[Text] = [
        say("**The point is {point}.** Roll it again before a 7.", point=table.point)
        if table.point
        else say("**No point is on.** Come out: 7 or 11 wins.")
    ]
    kept = table.point or shooting.dice_are_kept(table)
    if table.shooter is not None and kept:
        status.append(_shooter(table, name(table.shooter), name))
    if len(table.rolls) > 1:
        totals = " · ".join(str(sum(roll)) for roll in table.rolls)
        status.append(say("Last rolls: {totals}", totals=totals))
    if seconds := shooting.betting_seconds(table, table.shooter, context):
        time, end = duration(seconds), f"<t:{round(outcome.now + seconds)}:R>"
        status.append(
            say("⏳ {time} to bet, ending {end} or when all are ready", time=time, end=end)
        )
    elif kept and len(table.present) > 1 and (left := context.turn_seconds - context.waited) > 0:
        idle = say("If the shooter is idle for {time}, anyone may roll.", time=duration(left))
        status.append(italic(idle))
    return status


def _shooter(table: Craps, shooter: Text, name: Names) -> Text:
    line = say("Shooter: {name}", name=shooter)
    if table.stand_in is not None:
        line = say(
            "Shooter: {name}, with {other} rolling", name=shooter, other=name(table.stand_in)
        )
    if not table.waiting:
        return line
    return concat(line, " · ", say_as("shooter", "next: {name}", name=name(table.waiting[0])))


def _player(outcome: CrapsOutcome, player: Player, name: Names, detail: int) -> list[Text]:
    table, wallet = outcome.after.state, outcome.wallets.get(player.seat)
    if not wallet:
        return []
    line = ["**", name(player.seat), " (", balance(wallet.free, wallet.in_play), ")**"]
    if player.gone:
        line += [" · ", say_as("player", "left")]
    if player.ready:
        line += [" · ", say_as("player", "ready")]
    if player.working:
        line += [" · ", say_as("player", "working")]
    if wagers := table.wagers_of(player.seat):
        return [concat(*line), concat("↳ ", bets_listed(wagers, detail))]
    if _is_broke(outcome, player):
        return [concat(*line), concat("↳ ", say("Out of credits. Rebuy to start again."))]
    return [concat(*line)]


def _is_broke(outcome: CrapsOutcome, player: Player) -> bool:
    wallet = outcome.wallets.get(player.seat)
    return wallet is not None and bank.may_rebuy(wallet)


def _colour(outcome: CrapsOutcome) -> int:
    if not outcome.after.state.is_open:
        return GREY
    net = sum(event.net for event in outcome.events if isinstance(event, events.Settled))
    return GREEN if net > 0 else RED if net < 0 else FELT


def _rows(outcome: CrapsOutcome) -> list[list[Button]]:
    table = outcome.after.state
    log_id, turn = outcome.after.row.log_id, outcome.after.row.turn
    come_out, roll = CrapsMove("comeout", log_id, turn), CrapsMove("roll", log_id, turn)
    main = [
        Button(say_as("button", "Come out"), come_out, Style.primary, not table.point),
        Button(say_as("button", "Roll"), roll, Style.primary, bool(table.point)),
        Button(say_as("button", "Bet"), OpenPanel(), Style.success),
    ]
    extra = []
    if shooting.betting_seconds(table, table.shooter, outcome.context):
        extra.append(Button(say_as("button", "Ready"), CrapsMove("ready", log_id, turn)))
    if len(table.present) > 1 and not table.point and shooting.dice_are_kept(table):
        extra.append(Button(say_as("button", "Pass dice"), CrapsMove("passdice", log_id, turn)))
    if any(_is_broke(outcome, player) for player in table.players):
        extra.append(Button(say_as("button", "Rebuy"), Rebuy()))
    return [main, extra]


def layout_legend(table: Craps, name: Names) -> Text:
    """Says in words what the picture of the layout shows."""
    bets = (
        concat(number, ". ", name(player.seat), ": ", bets_listed(table.wagers_of(player.seat), 6))
        for number, player in enumerate(table.players, 1)
    )
    about = say("The Craps layout with everyone's chips.")
    return sentences(about, point_is(table), concat(join("; ", bets), "."))

"""The Craps board."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from bot.engine.request import Outcome
from bot.games.contract import Names
from bot.games.craps import events, narration, shooting
from bot.games.craps.state import Craps, Player
from bot.games.credits import CREDIT, balance
from bot.text.durations import duration
from cogs.common import dice
from cogs.common.card import Button, Card, Style, story_over
from cogs.common.people import names_in

CrapsOutcome: TypeAlias = Outcome[Craps, events.Event]

FELT, GREEN, RED, GREY = 0x1F8B4C, 0x57F287, 0xED4245, 0x80848E


def story(outcome: CrapsOutcome, detail: int = 8) -> list[str]:
    lines = []
    if outcome.welcomed:
        seat, wallet = outcome.welcomed
        lines.append(narration.welcome(names_in(outcome.played[-1].roster)(seat), wallet.free))
    for move in outcome.played:
        lines += narration.narrate(move.events, names_in(move.roster), detail)
    return lines


def own_story(outcome: CrapsOutcome) -> list[str]:
    """Only the player's own move, without what was settled before it."""
    return story(replace(outcome, played=outcome.played[-1:]))


def board(outcome: CrapsOutcome, faces: Sequence[str]) -> Card:
    table = outcome.after.state
    name = names_in(outcome.after.roster)
    detail = max(1, min(6, 14 // max(1, len(table.players))))
    body = [
        dice.picture(faces, table.rolls[-1]) if table.rolls else "",
        *_status(outcome, name),
        "",
    ]
    for player in table.players:
        body += _player(outcome, player, name, detail)
    body += dice.closing_lines(outcome)
    text = story_over([*dice.opening_lines(outcome), *story(outcome, detail)], body)
    return Card(text, "Craps", _colour(outcome), rows=_rows(outcome))


def _status(outcome: CrapsOutcome, name: Names) -> list[str]:
    table, context = outcome.after.state, outcome.context
    if not table.is_open:
        return ["**No table is open.** Come out to open one."]
    if table.point:
        lines = [f"**The point is {table.point}.** Roll it again before a 7."]
    else:
        lines = ["**No point is on.** Come out: 7 or 11 wins."]
    kept = table.point or shooting.dice_are_kept(table)
    if table.shooter is not None and kept:
        stand_in = "" if table.stand_in is None else f", with {name(table.stand_in)} rolling"
        waiting = f" · next: {name(table.waiting[0])}" if table.waiting else ""
        lines.append(f"Shooter: {name(table.shooter)}{stand_in}{waiting}")
    if len(table.rolls) > 1:
        lines.append(f"Last rolls: {' · '.join(str(sum(roll)) for roll in table.rolls)}")
    if seconds := shooting.betting_seconds(table, table.shooter, context):
        ends = round(outcome.now + seconds)
        lines.append(f"⏳ {seconds} s to bet, ending <t:{ends}:R> or when all are ready")
    elif kept and len(table.present) > 1 and (left := context.turn_seconds - context.waited) > 0:
        lines.append(f"*If the shooter is idle for {duration(left)}, anyone may roll.*")
    return lines


def _player(outcome: CrapsOutcome, player: Player, name: Names, detail: int) -> list[str]:
    table, wallet = outcome.after.state, outcome.wallets.get(player.seat)
    if not wallet:
        return []
    notes = {"left": player.gone, "ready": player.ready, "working": player.working}
    line = f"**{name(player.seat)} ({balance(wallet.free, wallet.in_play)})**"
    lines = [" · ".join([line, *(note for note, applies in notes.items() if applies)])]
    if wagers := table.wagers_of(player.seat):
        lines.append(f"↳ {narration.listed([narration.chips(w) for w in wagers], detail)}")
    elif _is_broke(outcome, player):
        lines.append("↳ Out of credits. Rebuy to start again.")
    return lines


def _is_broke(outcome: CrapsOutcome, player: Player) -> bool:
    wallet = outcome.wallets.get(player.seat)
    return wallet is not None and wallet.free < CREDIT and not wallet.in_play


def _colour(outcome: CrapsOutcome) -> int:
    if not outcome.after.state.is_open:
        return GREY
    net = sum(event.net for event in outcome.events if isinstance(event, events.Settled))
    return GREEN if net > 0 else RED if net < 0 else FELT


def _rows(outcome: CrapsOutcome) -> list[list[Button]]:
    table, row = outcome.after.state, outcome.after.row
    version = f"{row.log_id}:{row.turn}"
    main = [
        Button("Come out", f"craps:comeout:{version}", Style.primary, not table.point),
        Button("Roll", f"craps:roll:{version}", Style.primary, bool(table.point)),
        Button("Bet", "panel:open", Style.success),
    ]
    extra = []
    if shooting.betting_seconds(table, table.shooter, outcome.context):
        extra.append(Button("Ready", f"craps:ready:{version}"))
    if len(table.present) > 1 and not table.point and shooting.dice_are_kept(table):
        extra.append(Button("Pass dice", f"craps:passdice:{version}"))
    if any(_is_broke(outcome, player) for player in table.players):
        extra.append(Button("Rebuy", "craps:rebuy"))
    return [main, extra]


def layout_legend(table: Craps, name: Names) -> str:
    """Says in words what the picture of the layout shows."""
    point = f"The point is {table.point}." if table.point else "No point is on."
    bets = (
        f"{number}. {name(player.seat)}: "
        + (
            narration.listed([narration.chips(w) for w in table.wagers_of(player.seat)], 6)
            or "none"
        )
        for number, player in enumerate(table.players, 1)
    )
    return f"The Craps layout with everyone's chips. {point} {'; '.join(bets)}."

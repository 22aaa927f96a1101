"""What stays in the channel: a hand's summary, and how a sitting went."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.request import PlayedMove
from bot.games.contract import Names, Seat
from bot.games.craps import CRAPS, events
from bot.games.craps.bets import Throw
from bot.games.craps.recap import CrapsRecap, Sitting
from bot.games.craps.state import MAX_PLAYERS, Craps
from bot.games.credits import balance, figure, signed
from bot.text.languages import Language
from bot.text.markup import bold, dotted, small
from bot.text.messages import Text, concat, say, say_count
from cogs.common.cards.board_parts import HASH_DIGITS, dice_hash, unbroken
from cogs.common.cards.card import GOLD, GREY, Card
from cogs.common.cards.people import names_in
from cogs.craps.buttons import review_button
from data.wallets import Wallet

NETS_SHOWN = 2 * MAX_PLAYERS  # People can come and go during a hand.


def hand_summary(move: PlayedMove[Craps, events.Event], language: Language) -> Card | None:
    """At a seven-out, if more than one person had a bet on the hand."""
    recap: CrapsRecap = move.after.recap
    if not (hand := recap.hand) or len(hand.nets) < 2:
        return None
    last = next((event for event in move.events if isinstance(event, events.Rolled)), None)
    if not (last and Throw(last.first, last.second, last.point).is_seven_out):
        return None
    name = names_in(move.roster)
    figures = [
        say_count("{count} roll", "{count} rolls", hand.rolls),
        say_count("{count} point made", "{count} points made", hand.points_made),
    ]
    assert hand.shooter is not None
    top = [
        small(say("Craps · the hand is over")),
        concat("### 🎲 ", say("{name}'s hand ended with a seven out", name=name(hand.shooter))),
        dotted(*figures),
    ]
    ranked = sorted(hand.nets.items(), key=lambda entry: -entry[1])[:NETS_SHOWN]
    nets = [
        concat(_mark(net, ranked[0][1]), bold(name(seat)), " · ", say("net {net}", net=signed(net)))
        for seat, net in ranked
    ]
    assert move.after.row.ended_hash
    footer = say("this hand's dice hash {hash}", hash=move.after.row.ended_hash[:HASH_DIGITS])
    rows = [[review_button(move.after.row.id)]]
    return Card(lambda _: [top, nets], None, GOLD, footer, rows, language=language)


def farewell(move: PlayedMove[Craps, events.Event], language: Language) -> Card | None:
    """For a player who leaves others at the table, if they saw a roll."""
    left = next((event for event in move.events if isinstance(event, events.Left)), None)
    sitting = left and move.after.recap.sittings.get(left.seat)
    if not (left and sitting and sitting.rolls):
        return None
    name = names_in(move.roster)(left.seat)
    top = [concat("### 👋 ", say("{name}'s time at the table", name=name)), _how_it_went(sitting)]
    if left.riding:
        top.append(
            say_count(
                "That leaves out {count} credit still riding.",
                "That leaves out {count} credits still riding.",
                figure(left.riding),
            )
        )
    last_rolled = move.after.row.ended_hash or move.after.seed_hash
    footer = dotted(CRAPS.title, dice_hash(last_rolled))
    rows = [[review_button(move.after.row.id)]]
    return Card(lambda _: [top], None, GREY, footer, rows, language=language)


def sittings(
    table: Craps, recap: CrapsRecap, wallets: Mapping[Seat, Wallet], name: Names, *, terse: bool
) -> list[Text]:
    """At a table that has closed, with the best first."""
    nets = {seat: sitting.net for seat, sitting in recap.sittings.items()}
    told = []
    seats = {player.seat for player in table.players} | {s for s in nets if recap.sittings[s].rolls}
    for seat in sorted(seats, key=lambda seat: (-nets.get(seat, 0), seat)):
        wallet = wallets.get(seat)
        credits = concat(" (", balance(wallet.free, wallet.in_play), ")") if wallet else ""
        mark = _mark(nets[seat], max(nets.values())) if seat in nets else ""
        told.append(unbroken(concat(mark, bold(name(seat)), credits)))
        if (sitting := recap.sittings.get(seat)) and sitting.rolls:
            told.append(_how_it_went(replace(sitting, best=0) if terse else sitting))
    return told


def _how_it_went(sitting: Sitting) -> Text:
    net = say_count(
        "net {net} over {count} roll",
        "net {net} over {count} rolls",
        sitting.rolls,
        net=signed(sitting.net),
    )
    if not sitting.best:
        return net
    return dotted(net, say("best win {amount}", amount=figure(sitting.best)))


def _mark(net: int, best: int) -> str:
    return "🏆 " if net == best > 0 else ""

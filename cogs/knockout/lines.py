"""A knockout's pairings in words: those that are being played, and their results."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from bot.engine.view import View
from bot.games.contract import Names, Seat
from bot.games.knockout import Knockout
from bot.games.knockout.bracket import Pairing
from bot.games.knockout.narration import with_why
from bot.games.pig.state import Pig
from bot.games.tournament.state import Exit
from bot.text.markup import bold, dotted
from bot.text.messages import Text, concat, join, say, say_as
from cogs.common.cards.links import link_to
from cogs.common.cards.results import scoreline
from data.games import GameRow
from data.places import BoardRow


class LiveMatch(NamedTuple):
    """Each pair of figures is in the order of its pairing's sides."""

    link: Text
    has_begun: bool
    points: tuple[int, int]
    games: tuple[int, int] | None  # In a match of several.

    @classmethod
    def of(cls, match: View[Pig], board: BoardRow, knockout: GameRow) -> Self:
        one, other = sorted(match.state.all_who_sat, key=lambda player: player.seat)
        link: Text = f"<#{match.row.channel_id}>"
        if match.row.channel_id == knockout.channel_id:
            link = concat(
                "[", say_as("link", "board"), f"]({link_to(match.row, board.message_id)})"
            )
        games = (one.wins, other.wins) if match.state.best_of > 1 else None
        return cls(link, not match.state.unready, (one.score, other.score), games)


def being_played(pairing: Pairing, live: LiveMatch | None, name: Names, *, has_link: bool) -> Text:
    one, other = map(name, pairing.players)
    told: Text = say("{name} v {rival}", name=one, rival=other)
    if live and live.has_begun:
        told = join(" ", [one, bold(scoreline(*live.points)), other])
        if live.games:
            told = dotted(told, say("games {score}", score=scoreline(*live.games)))
    return dotted(told, live.link) if live and has_link else told


def result(pairing: Pairing, out: Mapping[Seat, Exit], name: Names) -> Text:
    assert pairing.verdict
    winner, score = pairing.verdict.winner, pairing.verdict.score
    losers = [seat for seat in pairing.players if seat != winner]
    if winner is not None and score:
        one, other = name(winner), name(losers[0])
        return say("{name} beat {rival} {score}", name=one, rival=other, score=scoreline(*score))
    gone = join(", ", [with_why(name(seat), out[seat]) for seat in losers])
    if winner is None:
        return say("Out: {players}", players=gone)
    if pairing.verdict.has_won_a_game:
        return say("{name} beat {rival}", name=name(winner), rival=gone)
    return say("Walkover for {name} against {rival}", name=name(winner), rival=gone)


def decided(state: Knockout) -> list[Pairing]:
    """Those that put someone out, the latest first."""
    pairings = {pairing.number: pairing for pairing in state.pairings}
    return [
        pairings[number]
        for number, verdict in reversed(state.verdicts.items())
        if {*pairings[number].players} - {verdict.winner}
    ]

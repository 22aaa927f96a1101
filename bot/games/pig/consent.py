"""Who has agreed to play whom, and so for whom a game counts.

Two people are *bound* once each has agreed to play the other: a newcomer by joining, and someone
already seated by their next roll. They have *met* once each has rolled in the other's company.
"""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from bot.games.contract import Seat
from bot.games.pig.state import Pig, Player

RATED_TARGET = 100  # The least.


def with_newcomer(players: Sequence[Player], newcomer: Player) -> tuple[Player, ...]:
    seat = newcomer.seat
    seated = (
        replace(old, unagreed=_adding(old.unagreed, seat), unmet=_adding(old.unmet, seat))
        for old in players
    )
    return (*seated, replace(newcomer, unmet=tuple(old.seat for old in players)))


def reseated(players: Sequence[Player], willing: Sequence[Seat]) -> tuple[Player, ...]:
    """For a new game, which only the `willing` have agreed to so far. They keep their wins."""
    fresh = []
    for old in players:
        others = tuple(other.seat for other in players if other is not old)
        unagreed = () if old.seat in willing else others
        fresh.append(Player(old.seat, old.level, wins=old.wins, unagreed=unagreed, unmet=others))
    return tuple(fresh)


def _adding(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return seats if seat in seats else (*seats, seat)


def have_met(one: Player, other: Player) -> bool:
    return one.seat != other.seat and other.seat not in one.unmet and one.seat not in other.unmet


def any_have_met(game: Pig) -> bool:
    return game.begun and any(have_met(*pair) for pair in combinations(game.people, 2))


def is_binding(game: Pig) -> bool:
    """Whether any two people at the table are bound."""
    if len(game.players) < 2 or not (game.begun or game.best_of):
        return False
    return any(
        other.seat not in one.unagreed and one.seat not in other.unagreed
        for one, other in combinations(game.people, 2)
    )


def is_on_the_clock(game: Pig) -> bool:
    """The clock then runs for everyone, or one person could hold up those who are bound."""
    return is_binding(game) and game.current.is_person


def next_to_agree(game: Pig) -> Player | None:
    """Of the people who have not agreed to everyone there, the one who rolls first."""
    if len(people := {player.seat for player in game.people}) < 2:
        return None
    onward = game.in_order_of_play
    return next((one for one in onward if one.is_person and people & {*one.unagreed}), None)


def rivals_of(game: Pig, player: Player) -> list[Seat]:
    """The people whom this player has met: those still seated, and those who lost by leaving."""
    strangers = {leaver.player.seat for leaver in game.leavers if player.seat not in leaver.lost_to}
    seated = [other.seat for other in game.people if have_met(player, other)]
    return seated + [seat for seat in game.resigned if seat not in strangers]


def can_be_rated(game: Pig) -> bool:
    # A huge die or a tiny target hands the opener the win, and a variant is another game.
    return game.is_classic_on_six_sides and game.target >= RATED_TARGET


def rated_seats(game: Pig) -> list[Seat]:
    """Of a game that was won: the rivals who were seated before anyone had scored."""
    if game.ending != "won" or not can_be_rated(game):
        return []
    late = {player.seat for player in game.all_who_sat if player.late}
    seated = [player.seat for player in game.people if {*rivals_of(game, player)} - late]
    seats = [seat for seat in (*seated, *game.resigned) if seat not in late]
    return seats if len(seats) > 1 else []

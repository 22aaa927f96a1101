"""What a match of Pig that is over means for its knockout."""

from collections.abc import Mapping

from bot.games.contract import Seat
from bot.games.knockout import Report
from bot.games.knockout.bracket import Verdict
from bot.games.pig.leaving import MISSES_ALLOWED
from bot.games.pig.state import Pig, Player
from bot.games.tournament.state import Exit


def report_of(match: Pig, pairing: int, seats: Mapping[Seat, Seat]) -> Report:
    """`seats` has each player's seat in the knockout, by their seat in the match."""
    winner = who_goes_through(match)
    losers = [player for player in match.all_who_sat if player is not winner]
    out = {seats[player.seat]: why_out(match, player) for player in losers}
    if not winner:
        return Report(pairing, Verdict(None), out)
    is_played_out = match.winner is not None and not match.leavers
    score = score_of(match, winner, losers[0]) if is_played_out else None
    return Report(pairing, Verdict(seats[winner.seat], score, winner.wins > 0), out)


def who_goes_through(match: Pig) -> Player | None:
    if match.ending == "unseating":  # Which is no win in the standings.
        return match.players[0]
    return None if match.champion is None else match.player(match.champion)


def score_of(match: Pig, one: Player, other: Player) -> tuple[int, int]:
    return (one.wins, other.wins) if match.best_of > 1 else (one.score, other.score)


def why_out(match: Pig, player: Player) -> Exit:
    if player.seat in match.unready:
        return "unready"
    if player.seat in match.kicked:
        return "disqualified"
    if player in match.players and match.champion is not None:
        return "beaten"
    return "absent" if player.missed >= MISSES_ALLOWED else "withdrew"

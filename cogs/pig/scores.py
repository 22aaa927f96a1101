"""The scores on the Pig board, each with its bar and its last turn."""

from collections.abc import Sequence

from bot.games.contract import Names
from bot.games.pig.narration import listed, score
from bot.games.pig.recap import PigRecap, Turn
from bot.games.pig.state import Pig, Player
from bot.games.pig.variants import Variant
from bot.text.lists import all_of
from bot.text.markup import bold, small
from bot.text.messages import Text, concat, join, say, say_count
from cogs.common.cards.board_parts import Emojis, score_bar, score_with_bar

FACES_TOLD = 6  # Even, so that no throw of two dice is cut in half.


def scores(game: Pig, recap: PigRecap, name: Names, emojis: Emojis, brevity: int) -> list[Text]:
    """Short of room, it leaves out the last turns' faces, and then the bars' emojis."""
    players, leading = game.players, game.winner if game.ending else game.current.seat
    if game.ending:
        players = tuple(sorted(players, key=lambda player: (player.seat != leading, -player.score)))
    told = []
    for player in () if game.best_of and game.ending and not game.begun else players:
        is_leading, line = player.seat == leading, score(player.seat, player.score, name)
        at_risk = game.turn_total * is_leading
        bar = score_bar(emojis if brevity < 2 else {}, player.score, at_risk, game.target)
        told.append(score_with_bar(bold(line) if is_leading else line, bar))
        if not game.ending and (turn := recap.turns.get(player.seat)):
            told.append(_last_turn(turn, game.rules, with_faces=not brevity))
    if game.best_of:
        has_standing = game.best_of > 1 and any(player.wins for player in game.all_who_sat)
        told += [games_won(game, name)] * (has_standing or not told)
    elif any(player.wins for player in players) and len(players) > 1:
        series = say("In this series, {wins}.", wins=_wins(players, name))
        told.append(series if game.ending else small(series))
    return told


def games_won(match: Pig, name: Names) -> Text:
    if not any(player.wins for player in match.all_who_sat):
        players = all_of([name(player.seat) for player in match.all_who_sat])
        return say("{players} have won no game of this match.", players=players)
    return say("In this match, {wins}.", wins=_wins(match.all_who_sat, name))


def _wins(players: Sequence[Player], name: Names) -> Text:
    winners = sorted((p for p in players if p.wins), key=lambda p: (-p.wins, p.seat))
    return all_of(
        [
            # Translators: one for each player, after "In this match," or "In this series,".
            say_count(
                "{name} has won {count} game",
                "{name} has won {count} games",
                player.wins,
                name=name(player.seat),
            )
            for player in winners
        ]
    )


def _last_turn(turn: Turn, rules: Variant, *, with_faces: bool) -> Text:
    if not turn.faces:
        return small(say("last turn: missed"))
    if turn.wiped:
        result = say("last turn: lost the whole score of {points}", points=turn.wiped)
    elif turn.points > 0:
        result = say("last turn: banked {points}", points=turn.points)
    elif turn.points:
        result = say("last turn: lost {points}", points=-turn.points)
    else:
        result = say("last turn: no points")
    if not with_faces:
        return small(result)
    earlier = ["…"] * (len(turn.faces) > FACES_TOLD)
    latest = listed(rules.throws(turn.faces[-FACES_TOLD:]))
    return small(result, concat("🎲 ", join(", ", [*earlier, latest])))

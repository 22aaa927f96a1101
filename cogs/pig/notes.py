"""The Pig board's small print on what comes next, and on what a result counts for."""

from bot.coach.solution import is_estimate
from bot.games.contract import Names
from bot.games.pig import consent
from bot.games.pig.narration import RULES
from bot.games.pig.state import Pig
from bot.text.messages import Text, say

UNCOUNTED = say(
    "Since an unseated player was ahead or level, only a win against another person counts."
)


def notes(game: Pig, name: Names, *, may_join: bool) -> list[Text]:
    told = _on_the_result(game) if game.ending else _on_play(game, name, may_join)
    winner = None if game.winner is None else game.player(game.winner)
    if winner and winner.score < game.target:
        told.insert(0, say("{name} has no opponent left.", name=name(winner.seat)))
    if any(player.level == "perfect" for player in game.players) and is_estimate(game):
        told.append(say("In this game, Perfect Bot can only estimate the best move."))
    return told


def _on_play(game: Pig, name: Names, may_join: bool) -> list[Text]:
    told: list[Text] = []
    is_first_sight = not game.begun and not any(player.wins for player in game.players)
    if is_first_sight or game.variant != "classic":  # Few know a variant, and anyone may join.
        told.append(RULES[game.variant])
    if game.kicked_score and not consent.any_have_met(game):
        told.append(UNCOUNTED)
    if not game.begun and may_join:
        told.append(say("Friends can press Join. The first roll begins play."))
    if not consent.is_binding(game) and (awaited := consent.next_to_agree(game)):
        player = name(awaited.seat)
        told.append(
            say("No clock and no loss until {name} agrees to play, by rolling.", name=player)
        )
    return told


def _on_the_result(game: Pig) -> list[Text]:
    if game.ending == "conceded" and not game.begun:
        return [say("The match was given up.")]
    if game.ending == "conceded":
        return [
            say(
                "The match was given up. This game is in nobody's standings, as the player who "
                "went had not played three turns."
            )
        ]
    if game.winner is None:
        return (
            [say("That ends the match too.")]
            if game.best_of > 1 and game.ending != "moderator"
            else []
        )
    winner = game.player(game.winner)
    if not (winner and winner.is_person) or consent.rivals_of(game, winner):
        return []
    if game.kicked_score:
        return [UNCOUNTED]
    if len(game.people) > 1:
        return [
            say(
                "This game is not a win against people. For that, an opponent has to roll too, "
                "with both of you seated."
            )
        ]
    if any(leaver.player.is_person and leaver.player.turns for leaver in game.leavers):
        return [say("This game is not a win against people, as the others went without a loss.")]
    return []

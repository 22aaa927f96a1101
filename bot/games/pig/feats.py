"""Pig's records, which are set in standard games: classic, to 100, on six sides."""

from bot.games.contract import Feat, Measure
from bot.games.pig.state import Pig
from bot.text.messages import say, say_count

BIGGEST_TURN = Measure(
    "pig turn",
    say("Biggest Pig turn"),
    lambda points: say_count("{count} point", "{count} points", points),
)
FEWEST_TURNS = Measure(
    "pig race",
    say("Fewest turns to 100"),
    lambda turns: say_count("{count} turn", "{count} turns", turns),
    lowest_wins=True,
)
MEASURES = {measure.name: measure for measure in (BIGGEST_TURN, FEWEST_TURNS)}


def feats(before: Pig, after: Pig) -> list[Feat]:
    if before.ending or after.target != 100 or not after.is_classic_on_six_sides:
        return []
    found = []
    for player in after.people:
        if (old := before.player(player.seat)) and player.score > old.score:
            found.append(Feat(BIGGEST_TURN.name, player.seat, player.score - old.score))
            if player.score >= after.target:
                found.append(Feat(FEWEST_TURNS.name, player.seat, player.turns))
    return found

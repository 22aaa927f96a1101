"""Craps's records. Dice that the house rolls, to close a table, set none."""

from bot.games.contract import HOUSE, Feat, Measure
from bot.games.craps.events import CrapsStep, Rolled
from bot.games.craps.recap import Hand
from bot.games.craps.state import Craps
from bot.games.credits import balance
from bot.text.messages import say, say_count

LONGEST_HAND = Measure(
    "craps hand",
    say("Longest Craps hand"),
    lambda rolls: say_count("{count} roll", "{count} rolls", rolls),
)
MOST_POINTS = Measure(
    "craps points",
    say("Most points made in a Craps hand"),
    lambda points: say_count("{count} point made", "{count} points made", points),
)
BIGGEST_WIN = Measure(
    "craps win", say("Biggest win on one Craps roll"), lambda net: balance(net, 0)
)
MEASURES = {measure.name: measure for measure in (LONGEST_HAND, MOST_POINTS, BIGGEST_WIN)}


def feats(before: Craps, step: CrapsStep, hand: Hand | None) -> list[Feat]:
    """A hand is measured when it ends, or a long one would break the record at every roll."""
    rolls = [event for event in step.events if isinstance(event, Rolled)]
    by_house = [roll for roll in rolls if roll.seat == HOUSE]
    is_shot, found = len(rolls) > len(by_house), []
    if is_shot and (nets := step.net):
        winner = max(nets, key=nets.__getitem__)
        found.append(Feat(BIGGEST_WIN.name, winner, nets[winner]))
    has_ended = (step.ends_hand or not step.state.is_open) and (is_shot or not before.new_shooter)
    if hand and has_ended and before.shooter is not None:
        made = hand.points_made - sum(roll.first + roll.second == roll.point for roll in by_house)
        found.append(Feat(LONGEST_HAND.name, before.shooter, hand.rolls - len(by_house)))
        found.append(Feat(MOST_POINTS.name, before.shooter, made))
    return [feat for feat in found if feat.value > 0]

"""What one rated game does to its players' rating and accuracy."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from bot.coach.review import Review
from bot.games.contract import Seat
from bot.games.pig.state import Pig
from data.standings import STARTING_RATING, Skill

# Shown as a cautious estimate (three deviations below the mean).
RATING_SCALE = 40


def after_game(
    game: Pig, review: Review | None, old: Mapping[Seat, Skill | None]
) -> dict[Seat, Skill]:
    """`old` has every rated seat, with None for a newcomer."""
    model = PlackettLuce()
    unrated = Skill(0, model.mu, model.sigma, STARTING_RATING, 0, 0, 0, 0)
    before = {seat: old[seat] or unrated for seat in old}
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in before.values()]
    # Pig has one winner and no second place, but whoever stays longer ranks higher.
    below_the_rest = {seat: place for place, seat in enumerate(reversed(game.resigned), 1)}
    ranks = [float((seat != game.winner) + below_the_rest.get(seat, 0)) for seat in before]
    accounts, is_estimate = (review.accounts, review.estimate) if review else ({}, False)
    after = {}
    for (seat, skill), [rating] in zip(before.items(), model.rate(teams, ranks), strict=True):
        made, well = (each.decisions, each.best) if (each := accounts.get(seat)) else (0, 0)
        decisions, best = skill.decisions + made, skill.best + well
        after[seat] = Skill(
            games=skill.games + 1,
            mu=rating.mu,
            sigma=rating.sigma,
            rating=STARTING_RATING + RATING_SCALE * rating.ordinal(),
            decisions=decisions,
            best=best,
            estimated=skill.estimated + made * is_estimate,
            accuracy=best / decisions if decisions else 0,
        )
    return after

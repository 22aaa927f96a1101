"""What a board tells of games that have ended: a match's scores, ratings, rivalry and firsts."""

from collections.abc import Sequence

from bot.engine.results import PastGame
from bot.engine.view import View
from bot.games.contract import Names, Result, Seat
from bot.games.pig import PIG
from bot.games.pig.narration import COMPUTERS
from bot.games.pig.state import Pig
from bot.text.lists import all_of
from bot.text.markup import bold, labelled, small
from bot.text.messages import Text, join, say, say_as
from cogs.common.cards.components import Button
from cogs.common.cards.results import head_to_head, numbered_review, rating_change, scoreline
from cogs.pig.ids import ReviewGame
from data.past_games import RatingChange

REVIEW = say_as("button", "Review")


def games_of_a_match(view: View[Pig], name: Names) -> list[Text]:
    """A match of one game needs no list, unless someone has left and taken their score along."""
    is_listed = view.state.best_of > 1 or (view.state.best_of and view.state.leavers)
    return [small(_game(past.result, name)) for past in view.past] if is_listed else []


def _game(result: Result, name: Names) -> Text:
    first, second = result.finishers
    score = scoreline(first.score or 0, second.score or 0)
    number, one, rival = result.number, name(first.seat), name(second.seat)
    if not result.winners:
        return say(
            "Game {number}, unfinished: {name} {score} {rival}",
            number=number,
            name=one,
            score=score,
            rival=rival,
        )
    if second.departure:
        return say(
            "Game {number}: {name} won as {rival} left, at {score}",
            number=number,
            name=one,
            score=score,
            rival=rival,
        )
    return say("Game {number}: {name} won {score}", number=number, name=one, score=score)


def reviews(view: View[Pig]) -> list[Button]:
    """One for each game that has ended. They are numbered unless the board shows the only one."""
    game = view.state
    if game.best_of <= 1:
        return [Button(REVIEW, ReviewGame(view.row.log_id))] * bool(game.ending and game.begun)
    if game.ending and [past.result.number for past in view.past] == [1]:
        return [Button(REVIEW, ReviewGame(view.past[0].log_id))]
    return [numbered_review(result.number, ReviewGame(log_id)) for log_id, result, _ in view.past]


def first_wins(view: View[Pig], name: Names) -> list[Text]:
    def bots(levels: Sequence[str]) -> Text:
        return all_of([title for level, title in COMPUTERS.items() if level in levels])

    told = []
    for result in (past.result for past in view.past[-1:] if past.result.winners):
        winner = name(result.winners[0])
        if levels := result.first_wins:
            told.append(
                say("🎉 That is {name}'s first win over {bots}!", name=winner, bots=bots(levels))
            )
        if levels := result.first_full_wins:
            told.append(
                say(
                    "🎉 That is {name}'s first win over {bots} in a full classic game!",
                    name=winner,
                    bots=bots(levels),
                )
            )
    return [*map(bold, told)]


def standing(view: View[Pig], name: Names) -> list[Text]:
    """Between the games of a match the ratings are the last game's, and at its end all of its."""
    game = view.state
    if not (game.ending and view.past):
        return []
    told = _rivalry(view, name)
    if view.past[-1].ratings or not PIG.is_rated(game):  # Or else they are still to come.
        told += (ratings := _ratings(view.past if game.is_over else view.past[-1:], name))
        if ratings and not PIG.is_rated(game):
            told.append(small(say("Ratings follow the games that were won, and not the match.")))
    return told


def _rivalry(view: View[Pig], name: Names) -> list[Text]:
    counted = [past.result.head_to_head for past in view.past if past.result.head_to_head]
    if not counted or sum(counted[-1].values()) == len(counted):
        return []  # They had not met before.
    (one, won), (other, lost) = counted[-1].items()
    return [labelled(say("Head to head"), head_to_head(name(one), name(other), won, lost))]


def _ratings(games: Sequence[PastGame], name: Names) -> list[Text]:
    """A rating that other games moved in between gets a second arrow."""
    runs: dict[Seat, list[RatingChange]] = {each.seat: [] for each in games[-1].result.finishers}
    for past in games:
        for seat, change in past.ratings.items():
            run = runs[seat]
            goes_on = run and run[-1].after == change.before
            run.append(change._replace(before=run.pop().before) if goes_on else change)
    return [
        say(
            "{name}'s rating: {change}", name=name(seat), change=join(", ", map(rating_change, run))
        )
        for seat, run in runs.items()
        if run
    ]

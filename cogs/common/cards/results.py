"""How a result is told, on a board and in history alike."""

from bot.text.messages import Text, concat, say
from bot.text.numbers import Number
from data.past_games import RatingChange


def scoreline(one: int, other: int) -> Text:
    return concat(one, "–", other)


def rating(value: float) -> Text:
    return Number(value, ",.0f")


def rating_change(change: RatingChange) -> Text:
    return concat(rating(change.before), " → ", rating(change.after))


def head_to_head(name: Text, rival: Text, won: int, lost: int) -> Text:
    if won < lost:
        return head_to_head(rival, name, lost, won)
    score = scoreline(won, lost)
    if won == lost:
        return say("{name} and {rival} are level at {score}", name=name, rival=rival, score=score)
    return say("{name} leads {rival} {score}", name=name, rival=rival, score=score)

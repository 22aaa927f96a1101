"""How a result is told, on a board and in history alike."""

from bot.text.messages import Text, concat, say, say_as
from bot.text.numbers import Number
from cogs.common.cards.components import Button
from cogs.common.cards.custom_id import CustomId
from data.past_games import RatingChange

REVIEWS_ACROSS = 3


def numbered_review(number: int, custom_id: CustomId) -> Button:
    return Button(say_as("button", "Review {number}", number=number), custom_id)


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

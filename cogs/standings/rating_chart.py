"""The picture on a profile."""

from bot.app.client import Dicehall
from bot.community.career import RatingCurve
from bot.engine.days import date_of, day_of
from bot.pictures import jobs
from bot.text.languages import Language
from bot.text.messages import say_count
from cogs.common.cards.results import rating
from cogs.common.cards.upload import Upload


async def rating_chart(bot: Dicehall, curve: RatingCurve, language: Language) -> Upload:
    ratings = curve.ratings
    first, last = (date_of(day_of(time)) for time in (curve.first_at, curve.last_at))
    picture = await bot.picture_worker.run(jobs.draw_ratings, ratings, first, last, language)
    alt_text = say_count(
        "Line chart of the rating over {count} game: from {first} to {last}, peak {peak}.",
        "Line chart of the rating over {count} games: from {first} to {last}, peak {peak}.",
        len(ratings) - 1,
        first=rating(ratings[0]),
        last=rating(ratings[-1]),
        peak=rating(max(ratings)),
    )
    return Upload("rating.png", picture, alt_text)

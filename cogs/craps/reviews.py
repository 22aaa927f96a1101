"""`/craps review` and its button: one player's time at a table, in private."""

from decimal import Decimal

from bot.coach.sitting import LIMITS, SittingReview
from bot.games.craps.bets import BETS
from bot.games.credits import CREDIT, figure, signed
from bot.games.refusal import Refused
from bot.pictures import jobs
from bot.records import archive
from bot.text.markup import bold, capitalised, sentences, small
from bot.text.messages import Text, say, say_count
from bot.text.numbers import Number
from cogs.common.cards.card import Card
from cogs.common.cards.upload import Upload
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.craps.board import FELT
from cogs.craps.top_ups import CrapsGameCog

ORDINARY, VERY_RARE = 10, 1000  # One time in so many.
NOT_KEPT = say("I have no moves of yours at Craps in this channel, so there is nothing to review.")
NOT_THEIRS = say(
    "A review is of your own bets, and I have none from that table. Either you did not play there, "
    "or its moves are no longer kept."
)
TOO_LONG = say("Your last hand here has too many moves to review. Try again after the next.")
UNDECIDED = say("No bet of yours has been decided at this table, so there is nothing to review.")
WHAT_EDGE_IS = say("The house edge is what bets lose on average. Luck is the rest.")


async def send(cog: CrapsGameCog, interaction: Interaction, table_id: int | None) -> None:
    bot, user_id, reply = cog.bot, interaction.user.id, reply_to(interaction)
    await reply.defer(thinking=True, private=True)
    async with bot.review_turns.take(user_id):
        sitting = await archive.sitting(
            bot.engine, user_id, cog.address(interaction), table_id, LIMITS
        )
        if not sitting.hands:
            raise Refused(TOO_LONG if sitting.is_cut else NOT_THEIRS if table_id else NOT_KEPT)
        reviewed = await bot.coach_worker.run(jobs.sitting_with_chart, sitting, reply.language)
    if not reviewed:
        raise Refused(UNDECIDED)
    await reply.send(review_card(*reviewed), private=True)


def review_card(review: SittingReview, chart: bytes) -> Card:
    split, net = review.split, signed(review.split.net)
    headline = say_count(
        "Your net is {net} over {count} roll at this table.",
        "Your net is {net} over {count} rolls at this table.",
        review.rolls,
        net=net,
    )
    if review.is_partial:
        headline = say_count(
            "Your net is {net} over your last {count} roll here. Earlier ones are left out.",
            "Your net is {net} over your last {count} rolls here. Earlier ones are left out.",
            review.rolls,
            net=net,
        )
    edge, luck = figure(split.edge), figure(abs(split.luck))
    parts = say("The house edge cost you {edge}, and luck gave you {luck}.", edge=edge, luck=luck)
    if split.luck < 0:
        parts = say(
            "The house edge cost you {edge}, and luck cost you {luck}.", edge=edge, luck=luck
        )
    text = [[bold(headline), parts, _how_usual(review)], _costs(review)]
    first, last = review.marks[0], review.marks[-1]
    alt_text = say(
        "A chart of your credits, which go from {start} to {end}. The house edge alone would have "
        "left {expected}.",
        start=figure(first.credits),
        end=figure(last.credits),
        expected=figure(last.without_luck),
    )
    upload = Upload("review.png", chart, alt_text)
    return Card(lambda _: text, None, FELT, _small_print(review), upload=upload)


def _how_usual(review: SittingReview) -> Text:
    if not review.split.luck or review.chance * ORDINARY > 1:
        return say("That much luck is ordinary for these bets.")
    if review.chance * VERY_RARE < 1:
        return say(
            "That is very rare: with these bets, it happens less than 1 time in {number}.",
            number=VERY_RARE,
        )
    number = int(float(f"{1 / review.chance:.1g}"))
    if review.split.luck > 0:
        return say("With these bets, luck is that good about 1 time in {number}.", number=number)
    return say("With these bets, luck is that bad about 1 time in {number}.", number=number)


def _costs(review: SittingReview) -> list[Text]:
    name, cost, on_the_pass_line = review.costliest
    bet = capitalised(BETS[name].title)
    # Translators: {bet} is the one that cost most, such as "Any seven".
    costliest = [say("{bet} cost you {amount}.", bet=bet, amount=_to_the_hundredth(cost))]
    if on_the_pass_line < cost:
        amount = _to_the_hundredth(on_the_pass_line)
        costliest.append(say("On the pass line, the same stakes cost {amount}.", amount=amount))
    told = [small(bold(say("Where the house edge cost you most"))), sentences(*costliest)]
    if review.given_up:
        given_up = say(
            "A don't bet with a point is likely to win. Yours came down before the end, and "
            "so gave up {amount}. That counts as house edge.",
            amount=_to_the_hundredth(review.given_up),
        )
        told.append(small(given_up))
    return told


def _small_print(review: SittingReview) -> Text:
    notes = [WHAT_EDGE_IS]
    if review.undecided:
        notes.append(
            say_count(
                "The {count} credit still in play is not counted.",
                "The {count} credits still in play are not counted.",
                figure(review.undecided),
            )
        )
    if review.has_other_credits:
        notes.append(say("Rebuys, gifts and other tables move both lines of the chart."))
    return sentences(*notes)


def _to_the_hundredth(hundredths: int) -> Number:
    return Number(Decimal(hundredths) / CREDIT, ",.2f")

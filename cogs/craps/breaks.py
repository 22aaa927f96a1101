"""A break from Craps: its question, and its answer. Both are private."""

from contextlib import suppress

from bot.app.client import Dicehall
from bot.community import exclusions
from bot.community.exclusions import BreakLength
from bot.engine import AnyOutcome
from bot.games.refusal import Refused
from bot.text.markup import bullets, date_and_time, lines, paragraphs, sentences
from bot.text.messages import Text, say, say_as
from cogs.common.base.cog import limits_of
from cogs.common.base.game_cog import see_off
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Style
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.craps.ids import AnswerAboutBreak, AskAboutBreak
from data.database import StorageError

LENGTHS: dict[BreakLength, Text] = {
    "day": say_as("button", "A day"),
    "week": say_as("button", "A week"),
    "month": say_as("button", "A month"),
    "year": say_as("button", "A year"),
}
CANCEL = Button(say_as("button", "Cancel"), AnswerAboutBreak())


async def ask(interaction: Interaction, length: BreakLength | None) -> None:
    reply, bot = reply_to(interaction), interaction.client
    if not length:
        lengths = [Button(label, AskAboutBreak(each)) for each, label in LENGTHS.items()]
        text = say("A break keeps you from Craps in every server and DM. For how long?")
        await reply.send(Card(text, rows=[lengths, [CANCEL]]), private=True)
        return
    await _require_longer(interaction, length)
    if interaction.message:
        await reply.update(question(bot, length))
    else:
        await reply.send(question(bot, length), private=True)


def question(bot: Dicehall, length: BreakLength) -> Card:
    ends_at = exclusions.end_of_break(length, bot.clock.now())
    outlasts = say(
        "It outlasts a restart of the bot, a restore from a backup, and `/privacy forget`."
    )
    if not bot.backups.keeps_a_list:
        outlasts = say("It outlasts a restart of the bot and `/privacy forget`.")
    terms = bullets(
        sentences(say("**Nobody can shorten it**, not you and not an admin."), outlasts),
        say("You leave your tables. Bets that can come down come back, and the rest play on."),
        say("You also leave any contest that you have entered."),
        say("Your credits and your daily streak are kept for you."),
        say("Nobody else is told, and every game but Craps goes on as usual."),
    )
    asked = say(
        "Stay away from Craps in every server and DM, until {when}?", when=date_and_time(ends_at)
    )
    take = Button(say_as("button", "Take the break"), AnswerAboutBreak(length), Style.danger)
    return Card(lines(asked, terms), rows=[[take, CANCEL]])


async def answer(interaction: Interaction, length: BreakLength | None) -> None:
    reply, bot, left = reply_to(interaction), interaction.client, list[AnyOutcome]()
    if not length:
        await reply.update(Card(say("Nothing changed.")))
        return
    await _require_longer(interaction, length)  # The question may be an old one.
    try:
        await exclusions.take_break(bot.engine, interaction.user.id, length, left)
    finally:
        see_off(bot, left)
    with suppress(StorageError):  # The break has begun by now, and the housekeeping lists it.
        await bot.backups.match_list()
    ends_at = (await limits_of(interaction)).break_ends_at
    begun = say(
        "Your break from Craps has begun. It ends on {when}.", when=date_and_time(ends_at or 0)
    )
    await reply.update(Card(paragraphs(begun, say("You will get no reminder when it is over."))))


async def _require_longer(interaction: Interaction, length: BreakLength) -> None:
    limits, now = await limits_of(interaction), interaction.client.clock.now()
    if limits.break_ends_at and not exclusions.would_lengthen(limits, length, now):
        raise Refused(
            say(
                "You are on a break until {when} already. It can be made longer, but not shorter.",
                when=date_and_time(limits.break_ends_at),
            )
        )

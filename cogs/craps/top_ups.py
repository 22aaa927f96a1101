"""A rebuy and the daily credits, whichever command or button asks for them."""

from typing import Literal, TypeAlias

from bot.community import bank
from bot.engine import days
from bot.games.craps import actions, events
from bot.games.craps.state import Craps
from bot.text.markup import date_and_time, lines, small
from bot.text.messages import Text, say, say_count
from bot.text.names import shown
from cogs.common.base.game_cog import GameCog
from cogs.common.cards.people import name_of, person, purse
from cogs.common.interactions.reply import Interaction

CrapsGameCog: TypeAlias = GameCog[Craps, actions.Action, events.Event]


async def top_up(
    cog: CrapsGameCog, interaction: Interaction, reason: Literal["rebuy", "daily"]
) -> Text:
    user, engine, table = interaction.user, cog.bot.engine, cog.address(interaction)
    change, name = cog.change(interaction, reason)._replace(user_id=user.id), shown(name_of(user))
    if reason == "rebuy":
        wallet = await bank.claim_rebuy(engine, table, change, person(user))
        return say("You are back in the game: {purse}", purse=purse(name, wallet))
    wallet, streak = await bank.claim_daily(engine, table, change, person(user))
    settings = await cog.settings(interaction)
    given = say_count(
        "Here is your {count} daily credit: {purse}",
        "Here are your {count} daily credits: {purse}",
        bank.daily_credits(settings, streak),
        purse=purse(name, wallet),
    )
    onward = say_count(
        "Your streak is {count} day. Come back after {when} for {amount}.",
        "Your streak is {count} days. Come back after {when} for {amount}.",
        streak,
        amount=bank.daily_credits(settings, streak + 1),
        when=date_and_time(days.next_day(change.made_at)),
    )
    return lines(given, onward, small(say("A streak survives one missed day.")))

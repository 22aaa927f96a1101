"""What the outbox does after a tournament: it ends its matches, crowns, and opens the next."""

from collections.abc import Mapping

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.send_queue import Urgency
from bot.community import tournaments
from bot.community.tournaments import Ended
from bot.engine.outbox import TryLater
from bot.engine.settings import NotAllowed
from bot.text.markup import dotted, lines, small
from bot.text.messages import Text, say_count
from cogs.common.cards.card import GOLD, GREY, Card
from cogs.common.cards.people import names_in
from cogs.common.live.boards import live_boards
from cogs.tournament import roles
from cogs.tournament.base import AnyTournamentCog
from cogs.tournament.card import verdict
from data.database import Transaction
from data.games import Person
from data.outbox import Entry

NEXT_CARD_SECONDS = 4


class Endings:
    def __init__(self, bot: Dicehall, cogs: Mapping[str, AnyTournamentCog]) -> None:
        self._bot = bot
        self._cogs = cogs
        outbox = bot.engine.outbox
        outbox.handlers |= {"wind up": self._wind_up, "crown": self._crown, "reopen": self._reopen}
        outbox.afterwards["wind up"] = lambda _: bot.spawn(outbox.work_off("crown"))

    async def _wind_up(self, entry: Entry) -> Transaction:
        if not (last := await self._ended(entry)):
            return []
        await self._cogs[last.game.name].wind_up(entry.subject, last.state)
        return tournaments.still_to_do(last, entry, self._bot.clock.now(), NEXT_CARD_SECONDS)

    async def _crown(self, entry: Entry) -> None:
        bot, last = self._bot, await self._ended(entry)
        if not (last and (here := await tournaments.latest_in(bot.places, entry.channel_id))):
            return
        language = (await bot.engine.settings.of(entry.realm)).public_language(here.language)
        try:
            about_the_role = await roles.pass_on(bot, entry.realm, entry.subject, last)
            card, nonce = announcement(last, about_the_role), f"{entry.subject:x}:crown"
            await live_boards(bot).messages.post(
                entry.channel_id, card.public_in(language), Urgency.PING, nonce
            )
        except DISCORD_FAILURES as error:
            if may_pass(error):
                raise TryLater from None

    async def _reopen(self, entry: Entry) -> None:
        """If someone has opened another meanwhile, it waits for that one to end."""
        places, last = self._bot.places, await self._ended(entry)
        if not (last and (here := await tournaments.latest_in(places, entry.channel_id))):
            return
        outcome = await tournaments.open_next(places, last, here, entry)
        if not outcome.refusal:
            (await live_boards(self._bot).of(outcome.after.row)).announce(outcome)
        elif not isinstance(outcome.refusal, NotAllowed):
            raise outcome.refusal

    async def _ended(self, entry: Entry) -> Ended | None:
        return await tournaments.ended(self._bot.engine, entry.channel_id, entry.subject)


def announcement(last: Ended, about_the_role: Text | None) -> Card:
    def text(roster: Mapping[int, Person]) -> Text:
        players = say_count("{count} player", "{count} players", len(last.state.entrants))
        told = [small(dotted(last.game.title, players)), verdict(last.state, names_in(roster))]
        return lines(*told, *filter(None, [about_the_role]))

    colour = GOLD if last.state.champions else GREY

    def without_names() -> Card:
        unnamed = {seat: Person(who.id, None) for seat, who in last.roster.items()}
        return Card(text(unnamed), colour=colour, notifies=True)

    return Card(text(last.roster), colour=colour, notifies=True, without_names=without_names)

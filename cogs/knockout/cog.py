"""Keeps an organiser at work for each knockout that is in play, and draws brackets."""

from contextlib import suppress
from functools import partial
from typing import Any

from bot.app.client import Dicehall
from bot.community import knockouts, tournaments
from bot.engine import AnyOutcome
from bot.engine.view import Moment
from bot.games.contract import AnyGame, Step
from bot.games.knockout import KNOCKOUT, Knockout
from bot.games.refusal import Refused
from bot.pictures import jobs
from bot.text.messages import say
from bot.workers.turns import Turns
from cogs.common.base.cog import channel_of
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import drawable_names
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.knockout.board import KnockoutPresenter, ShowBracket
from cogs.knockout.bracket_card import bracket_card
from cogs.knockout.organiser import Organiser
from cogs.knockout.threads import delete_notices
from cogs.tournament.base import TournamentCog
from data.database import Unavailable
from data.games import GameRow

SEARCH_SECONDS = 60  # For any that another process has started, as in a deploy.


class KnockoutCog(TournamentCog[Knockout]):
    game = KNOCKOUT
    presenter: KnockoutPresenter
    custom_ids = (ShowBracket,)

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot, KnockoutPresenter(bot.emojis_ready))
        self._organisers: dict[int, Organiser] = {}
        self._search_at = 0.0
        self._pictures = Turns(at_once=1, most_people=64)
        bot.engine.outbox.handlers["delete notices"] = partial(delete_notices, bot)
        bot.engine.listeners.append(self._after_move)

    def on_tick(self, now: float) -> None:
        if not (self.boards.has_resumed and self.bot.is_ready()):
            return  # Until then, Discord may not have listed a channel's threads.
        if now >= self._search_at:
            self._search_at = now + SEARCH_SECONDS
            self.bot.spawn(self._search())
        for game_id, organiser in list(self._organisers.items()):
            if organiser.is_done:
                del self._organisers[game_id]
                self.presenter.matches.pop(game_id, None)
            else:
                organiser.wake()

    async def wind_up(self, game_id: int, final: Knockout) -> None:
        matches = [match for match, _ in await self.bot.places.owned_by(game_id)]
        changed: list[AnyOutcome] = []
        try:
            await knockouts.end_matches(self.bot.engine, final, matches, changed)
        finally:
            for outcome in changed:
                await self.boards.announce(outcome)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        assert isinstance(pressed, ShowBracket)
        view, reply = await self.view(interaction, Moment(pressed.log_id)), reply_to(interaction)
        state, roster = view.state, view.roster
        if view.row.log_id != pressed.log_id:
            last = await tournaments.ended(self.bot.engine, channel_of(interaction), pressed.log_id)
            if not (last and isinstance(last.state, Knockout)):
                raise Refused(say("That tournament's bracket is no longer kept."))
            state, roster = last.state, last.roster
        if not state.seeds:
            raise Refused(say("This tournament has not begun."))
        await reply.defer(thinking=True, private=True)
        async with self._pictures.take(interaction.user.id):
            png = await self.bot.picture_worker.run(
                jobs.draw_bracket, state, drawable_names(roster), reply.language
            )
        await reply.send(bracket_card(state, roster, png), private=True)

    def _after_move(self, game: AnyGame, step: Step[Any, Any], row: GameRow) -> None:
        if game is KNOCKOUT and step.state.in_play and self.bot.clock.shards.has(row.realm):
            self._organiser_of(row).wake()
        elif (organiser := self._organisers.get(row.owner_id or 0)) and game.finishes(step):
            organiser.wake()

    async def _search(self) -> None:
        with suppress(Unavailable):  # The timer loop reports it.
            for row in await self.bot.engine.running_of(KNOCKOUT.name):
                view = await self.bot.places.view_of(row.id)
                if view and view.state.in_play:
                    self._organiser_of(row).wake()

    def _organiser_of(self, row: GameRow) -> Organiser:
        if row.id not in self._organisers:
            self._organisers[row.id] = Organiser(self.bot, self.presenter, row)
        return self._organisers[row.id]


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(KnockoutCog(bot))

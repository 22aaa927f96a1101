"""A game at which people take seats. One family's games share the commands that do these things."""

from abc import abstractmethod
from typing import Any, Generic, NamedTuple, TypeAlias

from bot.engine.request import Outcome
from bot.engine.view import Moment
from bot.games.contract import A, E, S
from bot.games.refusal import Advice, Refused
from bot.places import Remedy, lookup
from bot.text.markup import sentences
from bot.text.messages import say
from cogs.common.base.cog import channel_of, is_moderator, require_moderator
from cogs.common.base.game_cog import GameCog, game_cogs
from cogs.common.base.guide import Guide
from cogs.common.interactions.reply import Interaction
from data.games import Person

STOP_IT = say("If you are alone in it, `/pig stop` ends it.")
IN_A_TOURNAMENT = say(
    "That match is part of a tournament. To disqualify a player, press **More** on the "
    "tournament's card."
)
IN_A_SERVER: Advice = {
    Remedy.WAIT_OR_MOVE: sentences(say("Wait for it to end, or play in a thread."), STOP_IT),
    Remedy.WAIT_FOR_A_MATCH: say("Wait for one to end, or play in a thread."),
    Remedy.WAIT_FOR_THEIR_MATCH: say("Wait for it to end, or play in a thread."),
}
OUTSIDE_SERVERS: Advice = {
    Remedy.WAIT_OR_MOVE: sentences(say("Wait for it to end, or play in another chat."), STOP_IT),
    Remedy.WAIT_FOR_A_MATCH: say("Wait for one to end, or play in another chat."),
    Remedy.WAIT_FOR_THEIR_MATCH: say("Wait for it to end, or play in another chat."),
}


class SeatActions(NamedTuple, Generic[A]):
    hold: A
    join: A
    leave: A
    kick: A
    stop: A


class SeatedGameCog(GameCog[S, A, E]):
    guide: Guide
    seat_actions: SeatActions[A]

    @abstractmethod
    async def play_again(self, interaction: Interaction, drawn_for: Moment | None) -> None:
        """Opens another game with the options of that one."""

    def family(self) -> "dict[str, AnySeatedGameCog]":
        return {
            name: cog
            for name, cog in game_cogs(self.bot).items()
            if isinstance(cog, SeatedGameCog) and cog.game.family == self.game.family
        }

    async def in_charge(self, interaction: Interaction) -> "AnySeatedGameCog":
        """The cog of whichever game of this family has the channel, or had it last."""
        family = self.family()
        return family[await lookup.in_charge(self.bot.places, channel_of(interaction), [*family])]

    async def is_shut_out(self, interaction: Interaction) -> bool:
        cog = await self.in_charge(interaction)
        return cog is not self and (await cog.view(interaction)).is_running

    async def stop_game(self, interaction: Interaction, drawn_for: Moment | None) -> Outcome[S, E]:
        if not is_moderator(interaction):
            return await self.act(interaction, self.seat_actions.stop, drawn_for)
        await self._require_no_owner(interaction, drawn_for)
        request = self.request(interaction, None, drawn_for)
        return await self.submit(interaction, request, self.game.close("moderator"))

    async def unseat(
        self, interaction: Interaction, player: Person, drawn_for: Moment | None
    ) -> None:
        require_moderator(interaction)
        await self._require_no_owner(interaction, drawn_for)
        request = self.request(interaction, player, drawn_for)
        await self.present(
            interaction, await self.submit(interaction, request, self.seat_actions.kick)
        )

    async def _require_no_owner(self, interaction: Interaction, drawn_for: Moment | None) -> None:
        """A moderator who has entered must not decide a tournament's match."""
        if (current := await self.view(interaction, drawn_for)).row.owner_id and current.is_running:
            raise Refused(IN_A_TOURNAMENT)


AnySeatedGameCog: TypeAlias = SeatedGameCog[Any, Any, Any]

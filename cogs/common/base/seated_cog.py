"""A game at which people take seats. One family's games share the commands that do these things."""

from abc import abstractmethod
from typing import Any, Generic, NamedTuple, TypeAlias

from bot.engine import lookup
from bot.engine.channel_game import BoardVersion
from bot.engine.request import Outcome, Remedy
from bot.games.contract import A, E, S
from bot.games.refusal import Advice
from bot.text.markup import sentences
from bot.text.messages import say
from cogs.common.base.cog import is_moderator, require_moderator
from cogs.common.base.game_cog import GameCog, game_cogs, games_here
from cogs.common.cards.card import Card
from cogs.common.interactions.reply import Interaction
from data.games import Person

STOP_IT = say("If you are alone in it, `/pig stop` ends it.")
IN_A_SERVER: Advice = {
    Remedy.WAIT_OR_MOVE: sentences(say("Wait for it to end, or play in a thread."), STOP_IT)
}
OUTSIDE_SERVERS: Advice = {
    Remedy.WAIT_OR_MOVE: sentences(say("Wait for it to end, or play in another chat."), STOP_IT)
}


class SeatActions(NamedTuple, Generic[A]):
    hold: A
    join: A
    leave: A
    kick: A
    stop: A


class SeatedGameCog(GameCog[S, A, E]):
    seat_actions: SeatActions[A]

    @abstractmethod
    async def play_again(self, interaction: Interaction) -> None:
        """Opens another game with the options of the channel's last."""

    async def in_charge(self, interaction: Interaction) -> "AnySeatedGameCog":
        """The cog of whichever game of this family has the channel."""
        family = {
            name: cog
            for name, cog in game_cogs(self.bot).items()
            if isinstance(cog, SeatedGameCog) and cog.game.family == self.game.family
        }
        games = games_here(interaction, family.values())
        return family[(await lookup.game_in_charge(self.bot.engine, games)).game]

    async def is_shut_out(self, interaction: Interaction) -> bool:
        cog = await self.in_charge(interaction)
        current = await self.bot.engine.peek(cog.game, cog.address(interaction))
        return cog is not self and current.is_running

    async def stop_game(
        self, interaction: Interaction, drawn_for: BoardVersion | None = None
    ) -> Outcome[S, E]:
        if is_moderator(interaction):
            return await self.moderate(interaction, self.game.close("moderator"), None, drawn_for)
        return await self.act(interaction, self.seat_actions.stop, drawn_for)

    async def unseat(self, interaction: Interaction, player: Person) -> None:
        require_moderator(interaction)
        await self.present(
            interaction, await self.moderate(interaction, self.seat_actions.kick, player)
        )

    async def bring_board(self, interaction: Interaction, if_none: Card) -> None:
        outcome = await self.act(interaction, None)
        await self.present(interaction, outcome, None if outcome.after.row.version else if_none)


AnySeatedGameCog: TypeAlias = SeatedGameCog[Any, Any, Any]

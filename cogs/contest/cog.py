"""A contest's buttons, and the bets of whoever is in one."""

from typing import Any

from cachetools import TTLCache
from discord import InteractionType

from bot.app.client import Dicehall
from bot.engine.request import Stale
from bot.engine.view import Moment
from bot.games.contest import BETTING_SECONDS, CONTEST
from bot.games.contest.state import Contest
from bot.games.contract import AnyGame, Step
from bot.games.craps import CRAPS, actions
from bot.games.refusal import Refused
from bot.text.messages import Text, reworded, say
from cogs.common.base.cog import UnknownButton, channel_of
from cogs.common.base.game_cog import game_cogs
from cogs.common.base.guide import DiceGuide
from cogs.common.cards.custom_id import CustomId
from cogs.common.interactions.reply import Interaction
from cogs.contest.betting import ContestBetting
from cogs.contest.board import ContestOutcome, ContestPresenter
from cogs.contest.ids import ContestButton, InContest
from cogs.contest.in_chips import IN_CHIPS
from cogs.craps.betting import Betting, PanelPress
from cogs.craps.cog import CrapsCog
from cogs.craps.ids import PanelButton, PanelRoll
from cogs.tournament.base import TournamentCog
from data.games import GameRow

JUST_OVER = say(
    "The contest has just ended, so nothing was done. From now on, `/craps` plays with your own "
    "credits."
)


class ContestCog(TournamentCog[Contest]):
    game = CONTEST
    custom_ids = (ContestButton, InContest)
    dice_guide = DiceGuide(
        how_to_sit_down=lambda *_: None,
        seed_is_kept=say("This contest is not over, so its seed stays secret."),
        earlier_record=say("The file is the record of an earlier contest, the last to end."),
        last_record=say("The file is the record of the last contest."),
    )

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot, ContestPresenter(bot.emojis_ready))
        craps = game_cogs(bot)[CRAPS.name]
        assert isinstance(craps, CrapsCog)
        craps.in_a_contest, self._full_panels = self._betting_of, craps.full_panels
        # By channel and person: who was in a contest that has ended while they could be typing.
        self._cut_short: TTLCache[tuple[int, int], bool] = TTLCache(
            4096, BETTING_SECONDS, bot.clock.now
        )
        bot.engine.listeners.append(self._after_move)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        assert isinstance(pressed, ContestButton | InContest)
        betting = ContestBetting(self, self._full_panels, pressed.log_id)
        match pressed:
            case ContestButton("ready", log_id, turn):
                await self.play(interaction, actions.Ready(), Moment(log_id, turn))
            case ContestButton():
                await betting.open(interaction)
            case InContest(pressed=PanelRoll() | PanelButton("leave" | "rebuy" | "daily")):
                raise UnknownButton
            case InContest(pressed=inner) if isinstance(inner, PanelPress):
                await betting.press(interaction, inner)
            case _:
                raise UnknownButton

    def drop_from_memory(self, user_id: int) -> None:
        for key in [key for key in self._cut_short if key[1] == user_id]:
            self._cut_short.pop(key, None)

    async def why_refused(
        self, interaction: Interaction, outcome: ContestOutcome, refusal: Refused
    ) -> Text:
        if isinstance(refusal, Stale) and outcome.after.state.in_play:
            return say("The house had rolled already. Look at the board, and press Ready again.")
        return reworded(await super().why_refused(interaction, outcome, refusal), IN_CHIPS)

    def _after_move(self, game: AnyGame, step: Step[Any, Any], row: GameRow) -> None:
        if game is CONTEST and step.state.ending:
            view = self.bot.engine.remembered(row.id)
            for bettor in step.state.bettors:
                if view and not bettor.is_ready and (user_id := view.roster[bettor.seat].id):
                    self._cut_short[row.channel_id, user_id] = True

    async def _betting_of(self, interaction: Interaction) -> Betting | None:
        """A bet that was meant for the last roll must not be staked in real credits."""
        channel_id, user_id = channel_of(interaction), interaction.user.id
        if interaction.type is not InteractionType.autocomplete and self._cut_short.pop(
            (channel_id, user_id), False
        ):
            raise Refused(JUST_OVER)
        here = await self.bot.places.in_channel(channel_id)
        if not any(place.slot == CONTEST.name for place in here):
            return None
        view = await self.view(interaction)
        if view.state.in_play and view.seat_of(user_id) in view.state.still_in:
            return ContestBetting(self, self._full_panels, view.row.log_id)
        return None


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(ContestCog(bot))

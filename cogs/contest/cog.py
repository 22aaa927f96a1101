"""A contest's buttons, and the bets of whoever is in one."""

import math

from bot.app.client import Dicehall
from bot.community import tournaments
from bot.engine.request import Stale
from bot.engine.view import Moment, View
from bot.games.contest import BETTING_SECONDS, CONTEST
from bot.games.contest.state import Contest
from bot.games.craps import CRAPS, actions
from bot.games.refusal import Refused
from bot.text.durations import duration
from bot.text.messages import Text, reworded, say
from cogs.common.base.cog import UnknownButton, channel_of
from cogs.common.base.game_cog import game_cogs
from cogs.common.base.guide import DiceGuide
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction
from cogs.contest.betting import ContestBetting
from cogs.contest.board import ContestOutcome, ContestPresenter
from cogs.contest.ids import ContestButton, InContest
from cogs.contest.in_chips import IN_CHIPS
from cogs.craps.betting import Betting, PanelPress
from cogs.craps.cog import CrapsCog
from cogs.craps.ids import PanelButton, PanelRoll
from cogs.tournament.base import TournamentCog

DISQUALIFIED = say(
    "A moderator has disqualified you, so nothing was staked. To bet your own credits while this "
    "contest runs, use another channel."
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
        craps.contests, self._full_panels = self, craps.full_panels

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        assert isinstance(pressed, ContestButton | InContest)
        betting = ContestBetting(self, self._full_panels, pressed.log_id, pressed.turn)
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

    async def why_refused(
        self, interaction: Interaction, outcome: ContestOutcome, refusal: Refused
    ) -> Text:
        if isinstance(refusal, Stale) and outcome.after.state.in_play:
            return say("The house has rolled since. Once you have seen that, press Ready again.")
        return reworded(await super().why_refused(interaction, outcome, refusal), IN_CHIPS)

    async def betting_of(self, interaction: Interaction) -> Betting | None:
        view = await self._contest_here(interaction)
        if view and view.state.in_play and view.seat_of(interaction.user.id) in view.state.still_in:
            return ContestBetting(self, self._full_panels, view.row.log_id)
        return None

    async def require_not_too_late(self, interaction: Interaction) -> None:
        if not (view := await self._contest_here(interaction)):
            return
        seat = view.seat_for(person(interaction.user))
        was_playing = view.state.in_play and seat in view.state.entrants
        if was_playing and CONTEST.has_lost_seat(view.state, seat):
            raise Refused(DISQUALIFIED)
        since = self.bot.clock.now() - BETTING_SECONDS
        if view.row.turn_at <= since or not self.bot.clock_runs:
            return  # None here can have ended since, or else the wait would never pass.
        # From the logs, since the next contest may have taken its place already.
        last = await tournaments.last_played_in(
            self.bot.engine, view.row.address, interaction.user.id, since
        )
        if last:
            raise Refused(
                say(
                    "The contest has just ended, so nothing was staked. In {time}, this command "
                    "bets your own credits again.",
                    time=duration(math.ceil(last.at - since)),
                )
            )

    async def _contest_here(self, interaction: Interaction) -> View[Contest] | None:
        """The channel's latest. With none, it costs no read."""
        here = await self.bot.places.in_channel(channel_of(interaction))
        has_one = any(place.slot == CONTEST.name for place in here)
        return await self.view(interaction) if has_one else None


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(ContestCog(bot))

"""Takes the Craps commands and panel to a contest, where each entrant has a table of their own."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from bot.community.panels import FullPanels
from bot.engine import AnyOutcome
from bot.engine.request import PlayedMove, Request
from bot.engine.settings import NotAllowed
from bot.engine.view import Moment, View
from bot.games.contest import rounds
from bot.games.contest.state import Bettor, Contest
from bot.games.craps import actions
from bot.games.craps.recap import CrapsRecap
from bot.games.craps.state import Wager
from bot.games.credits import figure
from bot.games.tournament import NOT_IN, OVER
from bot.text.messages import Text, concat, reworded, say
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Form, Menu
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.fitting import Draft
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction
from cogs.contest import words
from cogs.contest.board import seconds_left
from cogs.contest.ids import InContest
from cogs.contest.in_chips import IN_CHIPS
from cogs.contest.panel import ContestPanel
from cogs.craps.betting import Betting
from cogs.craps.ids import PanelButton
from cogs.craps.panel import Panel
from cogs.craps.story import CrapsOutcome
from cogs.tournament.base import TournamentCog
from data.wallets import Wallet


class ContestBetting(Betting):
    cog: TournamentCog[Contest]

    def __init__(
        self, cog: TournamentCog[Contest], full: FullPanels, log_id: int, turn: int | None = None
    ) -> None:
        """`turn` is that of the panel that was pressed."""
        super().__init__(cog, full)
        self._contest, self._turn = Moment(log_id), turn

    async def act(
        self, interaction: Interaction, request: Request, action: actions.Action | None
    ) -> AnyOutcome:
        """With no table of theirs to show, its refusal takes the panel away."""
        is_ready = isinstance(action, actions.Ready)  # Which is for the roll that they have seen.
        drawn_for = Moment(self._contest.log_id, self._turn if is_ready else None)
        outcome = await super().act(interaction, replace(request, drawn_for=drawn_for), action)
        self._turn = outcome.after.row.turn
        if not outcome.after.is_at(self._contest):
            return replace(outcome, refusal=NotAllowed(OVER))
        return outcome if outcome.secret else replace(outcome, refusal=NotAllowed(NOT_IN))

    async def play(self, interaction: Interaction, action: actions.Action) -> None:
        if isinstance(action, actions.Leave):
            view = await self.cog.view(interaction, self._contest)
            await self.cog.leave(interaction, view, is_sure=False)
        else:
            await self.confirm(interaction, action)

    def at_the_table(self, interaction: Interaction, outcome: AnyOutcome) -> CrapsOutcome:
        bettor, own, current = _bettor_in(interaction, outcome), outcome.secret, outcome.after
        table = View(
            current.row, own.table, current.roster, CrapsRecap(own.roll), current.seed_hash
        )
        context = rounds.context_for(bettor, own.table, outcome.context)
        free = context.free[bettor.seat]
        return replace(
            outcome,
            after=table,
            # If theirs was the last Ready, the roll is what came of it.
            played=[PlayedMove(table, own.latest or own.roll, current.roster)],
            wallets={bettor.seat: Wallet(free, bettor.chips - free)},
            context=context,
        )

    def as_sent(self, card: Card) -> Card:
        def in_contest(row: Sequence[Button] | Menu) -> Sequence[Button] | Menu:
            if isinstance(row, Menu):
                return replace(row, custom_id=self._around(row.custom_id))
            return [replace(button, custom_id=self._around(button.custom_id)) for button in row]

        return replace(
            card,
            text=_in_chips(card.text) if callable(card.text) else reworded(card.text, IN_CHIPS),
            compact=card.compact and _in_chips(card.compact),
            rows=[*map(in_contest, card.rows)],
        )

    def amount_form(self, pressed: PanelButton) -> Form:
        form = super().amount_form(pressed)
        custom_id = self._around(form.custom_id)
        return form._replace(label=reworded(form.label, IN_CHIPS), custom_id=custom_id)

    async def wallet(self, interaction: Interaction) -> Wallet:
        own = await self._own_table(interaction)
        return next(iter(own.wallets.values())) if own else Wallet(0)

    async def wagers(self, interaction: Interaction) -> list[Wager]:
        own = await self._own_table(interaction)
        return [*own.after.state.wagers] if own else []

    def purse(self, name: Text, wallet: Wallet) -> Text:
        has = words.chips(wallet.free + wallet.in_play)
        if wallet.in_play:
            has = say("{chips}, {in_play} in play", chips=has, in_play=figure(wallet.in_play))
        return say("In the contest: {purse}", purse=concat(name, " (", has, ")"))

    async def panel(self, interaction: Interaction, outcome: AnyOutcome, chip: str | None) -> Panel:
        usual, left = await super().panel(interaction, outcome, chip), seconds_left(outcome)
        return ContestPanel(
            *astuple(usual),
            contest=outcome.after.state,
            bettor=_bettor_in(interaction, outcome),
            rolls_at=outcome.now + left if left else None,
        )

    def _around(self, inner: CustomId) -> InContest:
        return InContest.around(inner, self._contest.log_id, self._turn or 0)

    async def _own_table(self, interaction: Interaction) -> CrapsOutcome | None:
        """Nothing moves, since this may be for a suggestion, which cannot show a roll."""
        view = await self.cog.view(interaction, self._contest)
        if not view.is_at(self._contest):
            return None
        outcome = await self.cog.bot.engine.look(view.row, person(interaction.user))
        return self.at_the_table(interaction, outcome) if outcome.secret else None


def _bettor_in(interaction: Interaction, outcome: AnyOutcome) -> Bettor:
    contest: Contest = outcome.after.state
    bettor = contest.bettor(outcome.after.seat_for(person(interaction.user)))
    assert bettor
    return replace(bettor, own=outcome.secret)


def _in_chips(draft: Draft) -> Draft:
    return lambda brevity: [[reworded(line, IN_CHIPS) for line in part] for part in draft(brevity)]

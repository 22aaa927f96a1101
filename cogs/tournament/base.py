"""What the cog of every kind of tournament does: it answers the buttons that they share."""

from typing import Any, TypeAlias

from bot.engine.request import Outcome
from bot.engine.view import Moment, View
from bot.games.refusal import Refused
from bot.games.tournament import NOT_IN, OVER, T, TournamentGame, actions
from bot.text.markup import bold, dotted, lines, relative_time
from bot.text.messages import Text, say, say_as, say_count
from cogs.common.base.cog import chosen_in, is_moderator, require_moderator
from cogs.common.base.game_cog import GameCog
from cogs.common.base.guide import Invitation
from cogs.common.base.offer import Offer
from cogs.common.cards.board_parts import whole_hash
from cogs.common.cards.card import Card
from cogs.common.cards.components import Style
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.tournament import menu
from cogs.tournament.card import TournamentPresenter, start_of
from cogs.tournament.ids import Disqualifying, TournamentButton

LEFT = say("You have left the tournament.")


class TournamentCog(GameCog[T, Any, None]):
    game: TournamentGame[T]
    presenter: TournamentPresenter[T]
    comes_with_board = ()  # It has one card.

    async def wind_up(self, game_id: int, final: T) -> None:
        """Ends whatever it has left running."""

    async def invitations(self, interaction: Interaction) -> list[Invitation]:
        view = await self.view(interaction)
        state, seat = view.state, view.seat_for(person(interaction.user))
        if not (state.in_lobby and (await Offer.to(interaction)).allows(self.game.name)):
            return []
        try:
            self.game.require_may_join(state, seat)
        except Refused:
            return []
        told = [
            bold(self.game.title),
            say_count("{count} player", "{count} players", len(state.entrants)),
        ]
        if state.terms.starts_at:
            told.append(say("starts {when}", when=relative_time(start_of(view))))
        label = say_as("button", "Join the tournament")
        join = self.presenter.button(label, "join", view, Style.success)
        return [Invitation(dotted(*told), join, say("A tournament that you can join"))]

    async def answer(
        self, interaction: Interaction, pressed: TournamentButton | Disqualifying
    ) -> None:
        view = await self.view(interaction, Moment(pressed.log_id))
        if view.row.log_id != pressed.log_id:
            raise Refused(
                say("That was an earlier tournament. `/tournament board` shows the latest.")
            )
        if isinstance(pressed, Disqualifying):
            await self._disqualify(interaction, view, pressed.seat)
            return
        match pressed.verb:
            case "join" | "check":
                outcome = await self.act(interaction, actions.Join(), Moment(view.row.log_id))
                await self._tell(interaction, outcome, self._standing(interaction, outcome)[0])
            case "leave" | "withdraw":
                await self.leave(interaction, view, is_sure=pressed.verb == "withdraw")
            case "start":
                by = None if is_moderator(interaction) else person(interaction.user)
                request = self.request(interaction, by, drawn_for := Moment(view.row.log_id))
                outcome = await self.submit(interaction, request, actions.Start())
                await self.present(interaction, outcome, None, drawn_for)
            case "cancel":
                await _show_in_private(interaction, menu.ask_to_cancel(view))
            case "end":
                outcome = await self.cancel(interaction, view)
                await self._tell(interaction, outcome, self.presenter.status(outcome))
            case "place" | "more":
                await self._show_menu(interaction, view, is_whole=pressed.verb == "more")

    async def leave(self, interaction: Interaction, view: View[T], *, is_sure: bool) -> None:
        seat = view.seat_for(person(interaction.user))
        if view.state.in_play and seat in view.state.still_in and not is_sure:
            await _show_in_private(interaction, menu.ask_to_withdraw(view))
            return
        outcome = await self.act(interaction, actions.Leave(), Moment(view.row.log_id))
        await self._tell(interaction, outcome, LEFT)

    async def cancel(self, interaction: Interaction, view: View[T]) -> Outcome[T, None]:
        drawn_for = Moment(view.row.log_id)
        if not is_moderator(interaction):
            return await self.act(interaction, actions.Cancel(), drawn_for)
        request = self.request(interaction, None, drawn_for)
        return await self.submit(interaction, request, self.game.close("moderator"))

    async def _disqualify(self, interaction: Interaction, view: View[T], seat: int | None) -> None:
        require_moderator(interaction)
        if view.seat_of(interaction.user.id) in view.state.entrants:
            raise Refused(say("Only a moderator who has not entered can disqualify a player."))
        if seat is None:
            question = menu.ask_to_disqualify(view, int(chosen_in(interaction)))
            await _show_in_private(interaction, question)
            return
        if not ((who := view.roster.get(seat)) and who.id):
            raise Refused(say("That player is not in this tournament."))
        request = self.request(interaction, who, Moment(view.row.log_id))
        outcome = await self.submit(interaction, request, actions.Disqualify())
        name = self.presenter.names(outcome)(seat)
        await self._tell(interaction, outcome, say("{name} is disqualified.", name=name))

    async def _show_menu(self, interaction: Interaction, view: View[T], *, is_whole: bool) -> None:
        outcome = await self.act(interaction, None, Moment(view.row.log_id))
        current, told = outcome.after, self._standing(interaction, outcome)
        card = Card(lines(*told))
        if is_whole:
            told += whole_hash(current) if self.dice_guide else []
            seat = current.seat_for(person(interaction.user))
            card = menu.menu(current, seat, told, is_moderator=is_moderator(interaction))
        await _show_in_private(interaction, card)
        await self.follow(interaction, outcome)

    def _standing(self, interaction: Interaction, outcome: Outcome[T, None]) -> list[Text]:
        state, seat = outcome.after.state, outcome.after.seat_for(person(interaction.user))
        if why := state.out.get(seat):
            return [menu.GONE[why]]
        if seat not in state.entrants:
            return [NOT_IN]
        if state.stage == "play":
            return self.presenter.place_of(outcome, seat)
        return [OVER if state.ending else menu.before_play(state, seat)]

    async def _tell(self, interaction: Interaction, outcome: Outcome[T, None], done: Text) -> None:
        """A press on the card itself needs no words, since the card shows it."""
        if interaction.message and not interaction.message.flags.ephemeral:
            await self.present(interaction, outcome, None, Moment(outcome.after.row.log_id))
            return
        if outcome.refusal:
            done = await self.why_refused(interaction, outcome, outcome.refusal)
        await _show_in_private(interaction, Card(done))
        await self.follow(interaction, outcome)


AnyTournamentCog: TypeAlias = TournamentCog[Any]


async def _show_in_private(interaction: Interaction, card: Card) -> None:
    """In place of the private card that was pressed, if any was."""
    if interaction.message and interaction.message.flags.ephemeral:
        await reply_to(interaction).update(card)
    else:
        await reply_to(interaction).send(card, private=True)

"""`/pig party`, and a party's buttons. Pig's other commands come here while a party is on."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.engine.request import Stale
from bot.engine.view import Moment
from bot.games.party import PARTY, actions, rules
from bot.games.party.events import Event
from bot.games.party.state import Party
from bot.games.refusal import Advice, Refused
from bot.text.markup import lines
from bot.text.messages import Text, say
from cogs.common.base.cog import is_moderator
from cogs.common.base.seated_cog import SeatActions, SeatedGameCog
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import person
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import Interaction
from cogs.party.board import PartyOutcome, PartyPresenter, story
from cogs.party.guide import ADVICE, DICE_GUIDE, GUIDE, OUTSIDE_SERVERS
from cogs.party.ids import Choosing, NewParty, PartyButton
from cogs.party.place import chosen, new_round, part_in_round, place_card

NOBODY_ELSE = say(
    "Nobody else can see this chat's games, so nobody could join. Open a party in a group DM, or "
    "in a server that has added Dicehall."
)
BACK = say("You are back.")
LEFT = say("You have left the party. If you join again, you start with no points.")


class PartyCog(SeatedGameCog[Party, actions.Action, Event]):
    game = PARTY
    roll_action = actions.Choose("roll")
    seat_actions = SeatActions[actions.Action](
        actions.Choose("hold"), actions.Join(), actions.Leave(), actions.Kick(), actions.Stop()
    )
    guide = GUIDE
    dice_guide = DICE_GUIDE
    advice = ADVICE
    custom_ids = (Choosing, NewParty, PartyButton)
    comes_with_board = ()  # A private copy would be stale within seconds.

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot, PartyPresenter(bot.emojis_ready))
        about = locale_str("Invite up to 50 people to race on one die, all at once")
        self.add_to_group(PARTY.family, "party", self.open_party, about)

    @app_commands.describe(target=locale_str("Points to win, up to 1,000 (default 100)"))
    async def open_party(
        self, interaction: Interaction, target: int = actions.USUAL_TARGET
    ) -> None:
        if permissions.has_no_company(interaction):
            raise Refused(NOBODY_ELSE)
        await self.play(interaction, actions.Open(target))

    async def play_again(self, interaction: Interaction, drawn_for: Moment | None) -> None:
        await self.open_party(interaction, (await self.view(interaction)).state.target)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        match pressed:
            case Choosing(choice, log_id, after):
                await self.play(interaction, actions.Choose(choice, after), Moment(log_id))
            case PartyButton("join", log_id):
                await self.play(interaction, actions.Join(), Moment(log_id))
            case PartyButton("start", log_id):
                await self.play(interaction, actions.Start(), Moment(log_id))
            case PartyButton("place", log_id):
                await self._show_place(interaction, log_id)
            case PartyButton("leave", log_id):
                outcome = await self.act(interaction, actions.Leave(), Moment(log_id))
                await self._close_menu(interaction, outcome, LEFT)
            case PartyButton("stop", log_id):
                outcome = await self.stop_game(interaction, Moment(log_id))
                await self._close_menu(interaction, outcome, self.presenter.status(outcome))
            case NewParty(target):
                await self.open_party(interaction, target)

    async def play(
        self,
        interaction: Interaction,
        action: actions.Action | None,
        drawn_for: Moment | None = None,
    ) -> None:
        if isinstance(action, actions.Choose) and action.after is None:
            # It is meant for the roll that they have seen, and not one that is overdue or missed.
            seen = await self.view(interaction)
            has_missed = bool(seen.row.id and (await self.boards.of(seen.row)).missed)
            action = actions.Choose(action.choice, seen.state.dice_rolled - has_missed)
        await super().play(interaction, action, drawn_for)

    def private_answer(
        self, interaction: Interaction, action: actions.Action | None, outcome: PartyOutcome
    ) -> Card | None:
        """Once play has begun, a command posts no board, which would move it under everyone."""
        if outcome.refusal or not outcome.played:
            return None
        before = [outcome.before, *(move.after for move in outcome.played)][-2].state
        seat, party = outcome.after.seat_for(person(interaction.user)), outcome.after.state
        if not before.in_play or isinstance(action, actions.Open):
            return None
        if not (player := party.player(seat)):
            return Card(LEFT)
        now, was = part_in_round(outcome, player), before.player(seat)
        if not (was and isinstance(action, actions.Choose)):
            return Card(now)
        if not rules.makes_a_choice(before, was, action):
            if rules.is_late(before, action):
                return Card(lines(rules.TOO_LATE, now))
            return Card(lines(BACK, now) if was.is_away else now)
        # The board's tick shows a choice, but not a change of it.
        if interaction.message and not interaction.message.flags.ephemeral:
            return Card(now) if player.has_chosen and was.has_chosen else None
        if player.has_chosen:
            return Card(lines(*new_round(before, was), now))
        what_came = story(outcome, self.presenter.names(outcome))  # Theirs was the last choice.
        return Card(lines(*new_round(before, was), chosen(action.choice, before), *what_came, now))

    async def why_refused(
        self, interaction: Interaction, outcome: PartyOutcome, refusal: Refused
    ) -> Text:
        why, party = await super().why_refused(interaction, outcome, refusal), outcome.after.state
        if isinstance(refusal, rules.NoChoice | Stale):
            player = party.player(outcome.after.seat_for(person(interaction.user)))
            if player and not party.ending:
                return lines(why, part_in_round(outcome, player))
        return why

    async def advice_for(self, interaction: Interaction) -> Advice:
        if not (await self.settings(interaction)).allows(self.address(interaction)):
            return {}
        return ADVICE if interaction.guild_id else OUTSIDE_SERVERS

    async def _show_place(self, interaction: Interaction, log_id: int) -> None:
        outcome = await self.act(interaction, None)
        current = outcome.after
        if current.row.log_id != log_id:
            card = Card(say("That was an earlier party. `/pig board` shows the latest game."))
            await self.present(interaction, outcome, card)
            return
        seat = current.seat_for(person(interaction.user))
        card = place_card(outcome, seat, is_moderator=is_moderator(interaction))
        await self.present(interaction, outcome, card, Moment(log_id))

    async def _close_menu(
        self, interaction: Interaction, outcome: PartyOutcome, done: Text
    ) -> None:
        if outcome.refusal:
            done = await self.why_refused(interaction, outcome, outcome.refusal)
        await self.present_aside(interaction, outcome, Card(done))


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(PartyCog(bot))

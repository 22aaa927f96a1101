"""Craps's commands and buttons."""

import logging

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.app.presses import press_of
from bot.community import bank
from bot.engine.channel_game import BoardVersion
from bot.games.craps import CRAPS, NO_TABLE, actions, events, spelling
from bot.games.craps.bets import BETS
from bot.games.craps.labels import chips, label
from bot.games.craps.narration import WHOLE
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps
from bot.games.refusal import Advice
from bot.pictures import jobs
from bot.text.markup import lines, sentences
from bot.text.messages import Text, concat, english, render, say, say_as, say_count
from bot.text.names import shown
from cogs.common.card import Card
from cogs.common.cog import PRIVATE, require_moderator
from cogs.common.custom_id import CustomId
from cogs.common.fitting import CONTENT_LIMIT, Fullest, clipped
from cogs.common.game_cog import GameCog, PressedOn, show_new_balance
from cogs.common.people import drawable_names, name_of, names_in, person, purse
from cogs.common.reply import Interaction, reply_to
from cogs.craps import ids, panel
from cogs.craps.board import CrapsView
from cogs.craps.guide import ADVICE, GUIDE, advice_for
from cogs.craps.panel_presses import press_panel
from cogs.craps.picture import picture_card
from cogs.craps.story import CrapsOutcome, detail_at, own_story
from data.changes import Reason

BUTTONS: dict[str, actions.Action] = {
    "comeout": actions.ComeOut(),
    "open": actions.ComeOut(),
    "roll": actions.Roll(),
    "ready": actions.Ready(),
    "passdice": actions.PassDice(),
}
EVERYTHING = "everything"
CHOICE_LIMIT = 100

log = logging.getLogger(__name__)


class CrapsCog(GameCog[Craps, actions.Action, events.Event]):
    game = CRAPS
    roll_action = actions.Roll()
    guide = GUIDE
    advice = ADVICE
    custom_ids = (
        ids.CrapsMove,
        ids.Rebuy,
        ids.OpenPanel,
        ids.PanelButton,
        ids.BetMenu,
        ids.TakeDownMenu,
    )
    group = app_commands.Group(name="craps", description=locale_str("Play Craps"))

    @group.command(description=locale_str("Stake 1 credit and roll"))
    async def comeout(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.ComeOut())

    @group.command(description=locale_str("Roll for the point"))
    async def roll(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Roll())

    @group.command(description=locale_str("Put credits on any bet"), extras=PRIVATE)
    @app_commands.describe(
        bet=locale_str("Such as pass, place 6, hard 8 or yo"), amount=locale_str("Whole credits")
    )
    async def bet(self, interaction: Interaction, bet: str, amount: int) -> None:
        await self._confirm(interaction, actions.PlaceBet(spelling.bet_named(bet), amount))

    @bet.autocomplete("bet")
    async def suggest_bets(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        bets = [BETS[name] for name in spelling.nearest(typed)[: panel.MENU_LIMIT]]
        return [
            self._suggestion(concat(bet.title, " · ", panel.payout_and_edge(bet)), bet.name)
            for bet in bets
        ]

    @group.command(
        description=locale_str("Back your line bet with odds, at no house edge"), extras=PRIVATE
    )
    @app_commands.describe(
        amount=locale_str("Whole credits (default: full odds behind all your flat bets)")
    )
    async def odds(self, interaction: Interaction, amount: int | None = None) -> None:
        await self._confirm(interaction, actions.TakeOdds(amount))

    @group.command(description=locale_str("Take a bet down"), extras=PRIVATE)
    @app_commands.describe(bet=locale_str("The bet's name, or everything"))
    async def remove(self, interaction: Interaction, bet: str) -> None:
        everything = bet.strip().casefold() == EVERYTHING
        action = actions.Remove() if everything else actions.Remove(*spelling.wager_named(bet))
        await self._confirm(interaction, action)

    @remove.autocomplete("bet")
    async def suggest_mine(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        current = await self.bot.engine.peek(CRAPS, self.address(interaction))
        order = spelling.nearest(typed)
        mine = current.state.wagers_of(current.seat_for(person(interaction.user)))
        choices = [
            self._suggestion(chips(wager), english(label(wager)))
            for wager in sorted(mine, key=lambda wager: order.index(wager.name))
            if wager.is_removable
        ]
        everything = self._suggestion(say_as("bets", "everything"), EVERYTHING)
        return [*choices[: panel.MENU_LIMIT - 1], everything]

    @group.command(description=locale_str("Put your last round's bets down again"), extras=PRIVATE)
    async def repeat(self, interaction: Interaction) -> None:
        await self._confirm(interaction, actions.Repeat())

    @group.command(
        description=locale_str("Keep place bets, buy bets and come odds on for come-outs"),
        extras=PRIVATE,
    )
    @app_commands.describe(on=locale_str("Whether they work on a come-out"))
    async def working(self, interaction: Interaction, on: bool) -> None:
        await self._confirm(interaction, actions.SetWorking(on))

    @group.command(description=locale_str("Tell the shooter that you have finished betting"))
    async def ready(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Ready())

    @group.command(description=locale_str("Hand the dice to the next player, between rounds"))
    async def passdice(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.PassDice())

    @group.command(description=locale_str("Leave the table. Bets that cannot come down ride on"))
    async def leave(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.Leave())

    @group.command(
        name="close", description=locale_str("Settle and close the table (needs Manage Messages)")
    )
    async def close_table(self, interaction: Interaction) -> None:
        require_moderator(interaction)
        await self.present(
            interaction, await self.moderate(interaction, actions.Close("moderator"))
        )

    @group.command(
        name="panel", description=locale_str("Open your private betting panel"), extras=PRIVATE
    )
    async def show_panel(self, interaction: Interaction) -> None:
        await press_panel(self, interaction, ids.OpenPanel())

    @group.command(
        description=locale_str("Show the board again, with a picture of everyone's chips")
    )
    async def table(self, interaction: Interaction) -> None:
        outcome = await self.act(interaction, None)
        if outcome.refusal:
            await self.present(interaction, outcome)
            return
        table, names = outcome.after.state, drawable_names(outcome.after.roster)
        reply = reply_to(interaction)
        await reply.defer()
        try:
            picture = await self.bot.quick_worker.run(
                jobs.draw_layout, table, names, self.bot.language
            )
        except Exception:  # The board matters more than its picture.
            log.exception("Could not draw the layout")
        else:
            await reply.send(picture_card(outcome.after, picture))
        if not outcome.after.row.version:
            await reply.tell(sentences(NO_TABLE, ADVICE[Remedy.OPEN_A_TABLE]))
        elif outcome.caught_up:
            await self.present(interaction, outcome)
        else:  # Play may have gone on while the picture was drawn.
            await self.present(interaction, await self.act(interaction, None))

    @group.command(description=locale_str("See your credits"), extras=PRIVATE)
    async def credits(self, interaction: Interaction) -> None:
        wallet = await self.wallet(interaction)
        await reply_to(interaction).tell(purse(shown(name_of(interaction.user)), wallet))

    @group.command(
        description=locale_str("Start again when you are out of credits"), extras=PRIVATE
    )
    async def rebuy(self, interaction: Interaction) -> None:
        await self._top_up(interaction, "rebuy")

    @group.command(description=locale_str("Collect your daily credits"), extras=PRIVATE)
    async def daily(self, interaction: Interaction) -> None:
        await self._top_up(interaction, "daily")

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        match pressed:
            case ids.CrapsMove(verb, log_id, turn):
                drawn_for = BoardVersion(log_id, turn)
                on: PressedOn = "result" if verb == "open" else "board"
                await self.play(interaction, BUTTONS[verb], drawn_for, pressed_on=on)
            case ids.Rebuy():
                await self._top_up(interaction, "rebuy")
            case ids.OpenPanel() | ids.PanelButton() | ids.BetMenu() | ids.TakeDownMenu():
                await press_panel(self, interaction, pressed)

    async def advice_for(self, interaction: Interaction) -> Advice:
        wallet, settings = await self.wallet(interaction), await self.settings(interaction)
        return advice_for(
            wallet, settings, self.bot.clock.now(), in_server=bool(interaction.guild_id)
        )

    def private_answer(self, outcome: CrapsOutcome) -> Card | None:
        told = outcome.played[-1].events if outcome.played else []
        queued = any(isinstance(event, events.Queued) for event in told)
        return Card(lines(*own_story(outcome, WHOLE))) if queued else None

    async def _confirm(self, interaction: Interaction, action: actions.Action) -> None:
        """A bet is confirmed in private, and the board is redrawn for the others."""
        outcome = await self.act(interaction, action)

        def draft(brevity: int) -> list[list[Text]]:
            seat = outcome.after.seat_for(person(interaction.user))
            has = purse(names_in(outcome.after.roster)(seat), outcome.wallets[seat])
            return [own_story(outcome, detail_at(brevity)), [has]]

        await self.present(interaction, outcome, Card(Fullest(draft, CONTENT_LIMIT)))

    async def _top_up(self, interaction: Interaction, reason: Reason) -> None:
        user, table = interaction.user, self.address(interaction)
        change = self.change(interaction, reason)._replace(user_id=user.id)
        wallet = await bank.top_up(self.bot.engine, table, change, person(user))
        now_has = purse(shown(name_of(user)), wallet)
        answer = say("You are back in the game: {purse}", purse=now_has)
        if reason == "daily":
            answer = say_count(
                "Here is your {count} daily credit: {purse}",
                "Here are your {count} daily credits: {purse}",
                (await self.settings(interaction)).daily_credits,
                purse=now_has,
            )
        await reply_to(interaction).tell(answer)
        live, pressed = self.live(interaction), press_of(interaction)
        if pressed and not live.is_shown_by(pressed):
            await live.follow(interaction, await self.act(interaction, None), pressed)
        await show_new_balance(self.bot, change.realm, user.id)

    def _suggestion(self, text: Text, value: str) -> app_commands.Choice[str]:
        name = render(clipped(text, CHOICE_LIMIT), self.bot.language)
        return app_commands.Choice(name=name, value=value)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(CrapsCog(bot, CrapsView(bot.emojis_ready)))

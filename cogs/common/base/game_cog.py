"""What every game's cog does: hand an action to the engine, and show what came of it."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Generic, TypeAlias

from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.engine.moves import Phrase
from bot.engine.request import ALREADY_COUNTED, Gone, Outcome, Repeated, Request, Stale
from bot.engine.view import Moment, View
from bot.games.contract import A, Closure, E, Game, S
from bot.games.refusal import Refused
from bot.text.messages import Text
from cogs.common.base.cog import COMMON_ADVICE, DicehallCog, address_of
from cogs.common.base.guide import DiceGuide
from cogs.common.cards.card import Card
from cogs.common.cards.people import person
from cogs.common.interactions.locales import default_language
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.boards import live_boards, new_board
from cogs.common.live.presenter import Presenter
from data.games import Address, GameRow, Person

log = logging.getLogger(__name__)


class GameCog(DicehallCog, Generic[S, A, E]):
    """A method's `drawn_for` names a game and its moment. With none, it means the channel's."""

    game: Game[S, A, E]
    dice_guide: DiceGuide | None = None  # If it rolls any.
    roll_action: A | None = None  # What `/roll` does here, if anything.
    comes_with_board: tuple[type[Refused], ...] = (Stale,)

    def __init__(self, bot: Dicehall, presenter: Presenter[S, E]) -> None:
        super().__init__(bot)
        self.presenter = presenter
        self.boards = live_boards(bot)
        self.boards.presenters[self.game.name] = presenter

    @property
    def is_hosted(self) -> bool:
        return self.game.name not in self.bot.not_hosted

    def private_answer(
        self, interaction: Interaction, action: A | None, outcome: Outcome[S, E]
    ) -> Card | None:
        """For a move that the channel need not see."""
        return None

    async def require_may_roll(self, interaction: Interaction) -> None:
        """Before `/roll` goes to this kind of game, or offers to start one."""

    async def after(self, outcome: Outcome[S, E], interaction: Interaction | None) -> None:
        """Whatever follows once a board has been shown."""

    async def must_wait(self, row: GameRow) -> bool:
        """Whether a game that is due cannot move on yet."""
        return False

    async def is_shut_out(self, interaction: Interaction) -> bool:
        """Whether another game of its family has the channel."""
        return False

    def address(self, interaction: Interaction) -> Address:
        return address_of(interaction, self.game.name)

    async def view(self, interaction: Interaction, drawn_for: Moment | None = None) -> View[S]:
        return await self.bot.places.view(self.game, self.address(interaction), drawn_for)

    def request(
        self, interaction: Interaction, by: Person | None, drawn_for: Moment | None = None
    ) -> Request:
        address, language = self.address(interaction), default_language(interaction)
        return Request(address, by, interaction.id, drawn_for, language)

    async def submit(
        self, interaction: Interaction, request: Request, action: A | Phrase | None
    ) -> Outcome[S, E]:
        unseen, message = self.boards.unseen_moves, interaction.message
        is_public_press = message and not message.flags.ephemeral
        names_its_turn = request.drawn_for and request.drawn_for.turn is not None
        if action is not None and not (is_public_press or names_its_turn):
            await unseen.require_none(interaction)
        outcome = await self.bot.places.play(self.game, request, action, new_board(interaction))
        if action is not None and not outcome.refusal:
            unseen.add(interaction, outcome.after.row, outcome.now)
        return outcome

    async def act(
        self, interaction: Interaction, action: A | Phrase | None, drawn_for: Moment | None = None
    ) -> Outcome[S, E]:
        request = self.request(interaction, person(interaction.user), drawn_for)
        return await self.submit(interaction, request, action)

    async def play(
        self, interaction: Interaction, action: A | None, drawn_for: Moment | None = None
    ) -> None:
        try:
            outcome = await self.act(interaction, action, drawn_for)
        except Repeated:
            # Its first answer may have been lost with the process that stored the move.
            outcome = await self.act(interaction, None, drawn_for)
            outcome = replace(outcome, refusal=Stale(ALREADY_COUNTED))
        answer = self.private_answer(interaction, action, outcome)
        await self.present(interaction, outcome, answer, drawn_for)

    async def present(
        self,
        interaction: Interaction,
        outcome: Outcome[S, E],
        private_answer: Card | None = None,
        drawn_for: Moment | None = None,
    ) -> None:
        """Answers a command, or a button of a public message. What was missed is told in public."""
        reply, why = reply_to(interaction), None
        if refusal := outcome.refusal:
            why = await self.why_refused(interaction, outcome, refusal)
            buttons = await self.buttons_for(interaction, refusal.remedy) if refusal.remedy else []
            private_answer = Card(why, rows=[buttons])
        if not outcome.after.row.id:
            assert private_answer
            await reply.send(private_answer, private=True)
            return
        # An earlier game's result must not be taken for a stale board, and tidied away.
        pressed = interaction.message if drawn_for and outcome.after.had(drawn_for) else None
        answer = await self.boards.answer(interaction, outcome, pressed)
        # Discord shows everyone which command a public answer is for.
        is_secret = self.game.is_simultaneous and interaction.command is not None
        if not private_answer or (answer.has_more_to_tell and not is_secret):
            await answer.show()
            if private_answer:
                await reply.send(private_answer, private=True)
        elif why and isinstance(refusal, self.comes_with_board):
            await answer.refuse(why)
        else:
            await reply.send(private_answer, private=True)
            await answer.follow()
        await self.after(outcome, interaction)

    async def present_aside(
        self, interaction: Interaction, outcome: Outcome[S, E], card: Card
    ) -> None:
        """Answers a button of a private menu by rewriting that menu."""
        await reply_to(interaction).update(card)
        await self.follow(interaction, outcome)
        await self.after(outcome, interaction)

    async def follow(self, interaction: Interaction, outcome: Outcome[S, E]) -> None:
        """Brings the board up to date after an answer that was something else."""
        if outcome.after.row.id:
            await (await self.boards.answer(interaction, outcome, None)).follow()

    async def why_refused(
        self, interaction: Interaction, outcome: Outcome[S, E], refusal: Refused
    ) -> Text:
        advice = await self.advice_for(interaction) if refusal.remedy else {}
        return refusal.explain({**COMMON_ADVICE, **advice}, self.presenter.names(outcome))

    async def announce(self, outcome: Outcome[S, E]) -> None:
        """Shows what happened while nobody was asking."""
        await self.boards.announce(outcome)
        if outcome.played:
            await self.after(outcome, None)

    async def see_off(self, outcome: Outcome[S, E]) -> None:
        """Shows that a player has had to go, just as if they had left."""
        (await self.boards.of(outcome.before.row)).owe_keepsake(outcome)
        await self.announce(outcome)

    async def close(self, row: GameRow, reason: Closure) -> None:
        if reason == "channel gone":
            (task := await self.boards.of(row)).posting = "quiet"
            if row.owner_id:  # Its knockout moves it, or else ends too and takes it along.
                task.proceed()
                return
        with suppress(Gone):
            outcome = await self.bot.engine.force(row, self.game.close(reason))
            if outcome.played:
                log.info("Closed %s in channel %d (%s)", row.game, row.channel_id, reason)
            await self.announce(outcome)


AnyGameCog: TypeAlias = GameCog[Any, Any, Any]


def game_cogs(bot: Dicehall) -> dict[str, AnyGameCog]:
    return {cog.game.name: cog for cog in bot.cogs.values() if isinstance(cog, GameCog)}


def see_off(bot: Dicehall, left: Iterable[Outcome[Any, Any]]) -> None:
    for outcome in left:
        bot.spawn(game_cogs(bot)[outcome.after.row.game].see_off(outcome))


def _may_be_secret(interaction: Interaction) -> bool:
    bot = interaction.client
    if (here := bot.places.remembered(interaction.channel_id or 0)) is None:
        return True
    games = ((place.row, bot.engine.catalog[place.row.game]) for place in here)
    crowds = [row for row, game in games if game.is_simultaneous and not game.is_tournament]
    return any(
        row.deadline and ((view := bot.engine.remembered(row.id)) is None or view.is_running)
        for row in crowds
    )


A_MOVE = {"private": _may_be_secret}
"""The `extras` of a command whose move is secret if it goes to a simultaneous game."""


async def show_new_balance(bot: Dicehall, realm: int, user_id: int) -> None:
    """On the board of each table at which they sit."""
    await redraw_tables(
        bot, [row for row in await bot.engine.running_with(user_id) if row.realm == realm]
    )


async def redraw_tables(bot: Dicehall, running: Iterable[GameRow]) -> None:
    """Of these games, those whose boards show balances."""
    await redraw(bot, [row for row in running if bot.engine.catalog[row.game].uses_credits])


async def redraw(bot: Dicehall, running: Iterable[GameRow]) -> None:
    for row in running:
        (await live_boards(bot).of(row)).redraw()

"""What every game's cog does: hand an action to the engine, and show what came of it."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any, Generic, Literal, TypeAlias

from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.app.presses import press_of
from bot.engine.channel_game import BoardVersion
from bot.engine.moves import Phrase
from bot.engine.request import ALREADY_COUNTED, Outcome, Repeated, Request, Stale
from bot.games.contract import A, AnyGame, Closure, E, Game, S
from bot.games.refusal import Refused
from bot.text.messages import Text
from cogs.common.base.cog import COMMON_ADVICE, DicehallCog, address_of
from cogs.common.base.guide import DiceGuide, Guide
from cogs.common.cards.card import Card
from cogs.common.cards.people import person
from cogs.common.interactions import permissions
from cogs.common.interactions.locales import default_language
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.board import LiveBoard
from cogs.common.live.boards import LiveBoards
from cogs.common.live.presenter import Presenter
from data.database import StorageError
from data.games import Address, Person

CLOSING_SECONDS = 2

PressedOn: TypeAlias = Literal["board", "result", "other"]
"""The kind of message whose button is being answered."""

log = logging.getLogger(__name__)


class GameCog(DicehallCog, Generic[S, A, E]):
    game: Game[S, A, E]
    guide: Guide
    dice_guide: DiceGuide
    roll_action: A  # What `/roll` does here.
    comes_with_board: tuple[type[Refused], ...] = (Stale,)

    def __init__(self, bot: Dicehall, view: Presenter[S, E]) -> None:
        super().__init__(bot)
        self._view = view
        self.boards = LiveBoards(bot, self.game, view)

    async def cog_unload(self) -> None:
        try:
            await asyncio.wait_for(self.boards.save(), CLOSING_SECONDS)
        except (TimeoutError, StorageError):
            log.warning("Could not store which messages are the %s boards", self.game.name)

    def private_answer(
        self, interaction: Interaction, action: A | None, outcome: Outcome[S, E]
    ) -> Card | None:
        """For a move that the channel need not see."""
        return None

    async def after(self, outcome: Outcome[S, E], interaction: Interaction | None) -> None:
        """Whatever follows once a board has been shown."""

    async def is_shut_out(self, interaction: Interaction) -> bool:
        """Whether another game of its family is running here."""
        return False

    def address(self, interaction: Interaction) -> Address:
        return address_of(interaction, self.game.name)

    def request(
        self, interaction: Interaction, by: Person | None, drawn_for: BoardVersion | None = None
    ) -> Request:
        installed = permissions.is_installed(interaction)
        permitted = not permissions.missing(interaction)
        address, language = self.address(interaction), default_language(interaction)
        return Request(address, by, interaction.id, drawn_for, installed, permitted, language)

    async def act(
        self,
        interaction: Interaction,
        action: A | Phrase | None,
        drawn_for: BoardVersion | None = None,
    ) -> Outcome[S, E]:
        request = self.request(interaction, person(interaction.user), drawn_for)
        return await self.bot.engine.play(self.game, request, action)

    async def play(
        self,
        interaction: Interaction,
        action: A | None,
        drawn_for: BoardVersion | None = None,
        *,
        pressed_on: PressedOn = "board",
    ) -> None:
        try:
            outcome = await self.act(interaction, action, drawn_for)
        except Repeated:
            # Its first answer may have been lost with the process that stored the move.
            outcome = replace(await self.act(interaction, None), refusal=Stale(ALREADY_COUNTED))
        answer = self.private_answer(interaction, action, outcome)
        await self.present(interaction, outcome, answer, pressed_on=pressed_on)

    async def moderate(
        self,
        interaction: Interaction,
        action: A,
        by: Person | None = None,
        drawn_for: BoardVersion | None = None,
    ) -> Outcome[S, E]:
        request = self.request(interaction, by, drawn_for)
        return await self.bot.engine.play(self.game, request, action)

    async def present(
        self,
        interaction: Interaction,
        outcome: Outcome[S, E],
        private_answer: Card | None = None,
        *,
        pressed_on: PressedOn = "board",
    ) -> None:
        """Answers a command, or a button of a public message. News is always public."""
        live, refusal = self.live(interaction), outcome.refusal
        # An earlier game's result must not be taken for a stale board, and tidied away.
        is_board = pressed_on == "board" or (pressed_on == "result" and not refusal)
        pressed = press_of(interaction) if is_board else None
        if why := await self.why_refused(interaction, outcome):
            private_answer = Card(why)
        # Discord shows everyone which command a public answer is for.
        is_secret = self.game.is_simultaneous and interaction.command is not None
        if not private_answer or (outcome.caught_up and not is_secret):
            await live.answer(interaction, outcome, pressed)
            if private_answer:
                await reply_to(interaction).send(private_answer, private=True)
        elif isinstance(refusal, self.comes_with_board):
            await live.remind(interaction, outcome, pressed, private_answer.text)
        else:
            await reply_to(interaction).send(private_answer, private=True)
            await live.follow(interaction, outcome, pressed)
        if displaced := outcome.displaced:
            game_cogs(self.bot)[displaced.game].boards.at(displaced).redraw()
        await self.after(outcome, interaction)

    async def present_aside(
        self, interaction: Interaction, outcome: Outcome[S, E], card: Card
    ) -> None:
        """Answers a button of a private menu by rewriting that menu."""
        await reply_to(interaction).update(card)
        await self.live(interaction).follow(interaction, outcome, None)
        await self.after(outcome, interaction)

    async def why_refused(self, interaction: Interaction, outcome: Outcome[S, E]) -> Text | None:
        if not (refusal := outcome.refusal):
            return None
        advice = await self.advice_for(interaction) if refusal.remedy else {}
        return refusal.explain({**COMMON_ADVICE, **advice}, self._view.names(outcome))

    async def resume(self) -> None:
        """Takes up what the last process left to be tidied."""
        await self.boards.resume()

    def on_tick(self, now: float) -> None:
        self.boards.tick(now)

    async def must_wait(self, address: Address) -> bool:
        """Whether a game that is due cannot move on yet."""
        return self.boards.has_news_pending(address)

    def live(self, interaction: Interaction) -> LiveBoard[S, E]:
        return self.boards.at(self.address(interaction))

    async def announce(self, outcome: Outcome[S, E]) -> None:
        """Posts what happened while nobody was asking."""
        if outcome.played:
            await self.boards.at(outcome.after.row.address).announce(outcome)
            await self.after(outcome, None)

    async def close(self, address: Address, reason: Closure) -> Outcome[S, E]:
        closing, is_news = self.game.close(reason), reason != "channel gone"
        outcome = await self.bot.engine.force(self.game, Request(address), closing, is_news=is_news)
        if outcome.played:
            log.info("Closed %s in channel %d (%s)", address.game, address.channel_id, reason)
        return outcome


AnyGameCog: TypeAlias = GameCog[Any, Any, Any]


def game_cogs(bot: Dicehall) -> dict[str, AnyGameCog]:
    return {cog.game.name: cog for cog in bot.cogs.values() if isinstance(cog, GameCog)}


def _may_be_secret(interaction: Interaction) -> bool:
    bot = interaction.client
    remembered = (
        bot.engine.remembered(cog.address(interaction))
        for cog in game_cogs(bot).values()
        if cog.game.is_simultaneous and interaction.channel_id
    )
    return any(current is None or current.is_running for current in remembered)


A_MOVE = {"private": _may_be_secret}
"""The `extras` of a command whose move is secret if it goes to a simultaneous game."""


def games_here(interaction: Interaction, cogs: Iterable[AnyGameCog]) -> dict[Address, AnyGame]:
    return {cog.address(interaction): cog.game for cog in cogs}


async def show_new_balance(bot: Dicehall, realm: int, user_id: int) -> None:
    """On the board of each table at which they sit."""
    seated = await bot.engine.running_with(user_id)
    redraw_tables(bot, [address for address in seated if address.realm == realm])


def redraw_tables(bot: Dicehall, running: Iterable[Address]) -> None:
    """Of these games, those whose boards show balances."""
    for address in running:
        if (cog := game_cogs(bot)[address.game]).game.uses_credits:
            cog.boards.at(address).redraw()

"""Pig's commands and buttons."""

import asyncio
from contextlib import suppress
from enum import Enum
from typing import Literal
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.app_commands import locale_str
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.coach.hints import require_hint_allowed
from bot.coach.odds import needs
from bot.community import assessments
from bot.engine.request import Gone, Stale, Unreadable
from bot.engine.view import Moment, View
from bot.games.pig import PIG, actions
from bot.games.pig.events import Event
from bot.games.pig.opening import AlreadyRunning
from bot.games.pig.remedies import Remedy
from bot.games.pig.seating import why_not_join
from bot.games.pig.state import Level, Pace, Pig
from bot.games.pig.variants import VariantName
from bot.games.refusal import Advice, Refused
from bot.places import lookup
from bot.text.markup import sentences
from bot.text.messages import Text, say
from cogs.common.base.cog import PRIVATE, UnknownButton, channel_of, is_moderator
from cogs.common.base.game_cog import A_MOVE
from cogs.common.base.guide import Invitation
from cogs.common.base.offer import Offer
from cogs.common.base.seated_cog import SeatActions, SeatedGameCog
from cogs.common.base.shared_ids import ReviewOwnGame
from cogs.common.base.which_game import ChosenGame, moment_of
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import person
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.pig import hints, ids, menu
from cogs.pig.board import PigOutcome, PigPresenter, offers_a_computer
from cogs.pig.challenges import Challenges
from cogs.pig.guide import ADVICE, DICE_GUIDE, GUIDE, OUTSIDE_SERVERS, SHUT_OUT
from cogs.pig.reviews import Reviews
from cogs.pig.routing import NOT_THEIRS, ONLY_MATCHES, Routing
from data.database import Conflict, StorageError
from data.games import GameRow

BUTTONS: dict[str, actions.Action] = {
    "roll": actions.Roll(),
    "hold": actions.Hold(),
    "join": actions.Join(),
    "next": actions.Rematch(),
    "ready": actions.Ready(),
}
CHOICES: dict[str, actions.Action] = {
    "leave": actions.Leave(),
    "lock": actions.Lock(True),
    "unlock": actions.Lock(False),
}
USUAL_LEVEL: Level = "steady"
NOT_ALONE = say("This game is no longer waiting for an opponent.")
HOLD = locale_str("Keep this turn's points and pass the die")
VARIANT = locale_str(
    "two-dice: two 1s lose your score. big: doubles pay extra. Both go up to 200 (default classic)"
)


class PigCog(SeatedGameCog[Pig, actions.Action, Event]):
    game = PIG
    roll_action = actions.Roll()
    seat_actions = SeatActions[actions.Action](
        actions.Hold(), actions.Join(), actions.Leave(), actions.Kick(), actions.Stop()
    )
    guide = GUIDE
    dice_guide = DICE_GUIDE
    advice = ADVICE
    custom_ids = (
        ids.NewGame,
        ids.PigMove,
        ChosenGame,
        ids.AnswerChallenge,
        ids.TakeChallenge,
        ids.OpenMenu,
        ids.MenuChoice,
        ids.ChooseComputer,
        ids.SeatComputer,
        ids.UnseatComputer,
        ids.ReviewGame,
        ids.ReviewDetails,
        ReviewOwnGame,
    )
    comes_with_board = (Stale, AlreadyRunning)
    group = app_commands.Group(name="pig", description=locale_str("Play Pig"))

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot, PigPresenter(bot.emojis_ready))
        self._challenges = Challenges(self)
        self._reviews = Reviews(self)
        self._routing = Routing(self)
        # By log, so that a double tap seats one computer.
        self._seating: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @group.command(
        description=locale_str("Race to 100 with one die, against a computer or friends who join")
    )
    @app_commands.describe(
        target=locale_str("Points to win, up to 1,000,000 (default 100)"),
        sides=locale_str("Sides of the die, from 2 to 1,000,000 (default 6)"),
        opponent=locale_str("A computer to play against, by how well it plays"),
        variant=VARIANT,
    )
    async def start(
        self,
        interaction: Interaction,
        target: int = 100,
        sides: int = 6,
        opponent: Level | None = None,
        variant: VariantName = "classic",
    ) -> None:
        await self.play(interaction, actions.Start(target, sides, opponent, variant))

    @group.command(description=locale_str("Offer a match for two, to one person or to anyone"))
    @app_commands.describe(
        player=locale_str("Whom to challenge. With nobody, anyone may accept"),
        games=locale_str("Best of how many games (default 1)"),
        target=locale_str("Points to win each game, up to 1,000,000 (default 100)"),
        variant=VARIANT,
        pace=locale_str("slow: a day for each turn, with a ping when it comes (default live)"),
    )
    async def challenge(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        games: Literal[1, 3, 5, 7] = 1,
        target: int = 100,
        variant: VariantName = "classic",
        pace: Pace = "live",
    ) -> None:
        if player and player.bot:
            raise Refused(say("Bots take no challenges."), Remedy.PLAY_A_COMPUTER)
        options = actions.StartMatch(games, target, variant, pace)
        await self._challenges.offer(interaction, person(player) if player else None, options)

    @group.command(
        description=locale_str("Roll for more points this turn. A 1 loses them"), extras=A_MOVE
    )
    async def roll(self, interaction: Interaction) -> None:
        await self._routing.route(interaction, "roll")

    @group.command(description=HOLD, extras=A_MOVE)
    async def hold(self, interaction: Interaction) -> None:
        await self._routing.route(interaction, "hold")

    @app_commands.command(name="hold", description=HOLD, extras=A_MOVE)
    async def bare_hold(self, interaction: Interaction) -> None:
        await self._routing.route(interaction, "hold")

    @group.command(description=locale_str("Take a seat in this channel's game or party"))
    async def join(self, interaction: Interaction) -> None:
        cog = await self._routing.open_game(interaction, Refused(ONLY_MATCHES, Remedy.START))
        await cog.play(interaction, cog.seat_actions.join)

    @group.command(name="bot", description=locale_str("Add a computer opponent to your game"))
    @app_commands.describe(level=locale_str("How well it plays (default steady)"))
    async def add_computer(self, interaction: Interaction, level: Level = USUAL_LEVEL) -> None:
        if await self.is_shut_out(interaction):
            raise Refused(say("A party takes no computers, but a game of Pig does."), Remedy.START)
        await self._routing.open_game(interaction, Refused(ONLY_MATCHES, Remedy.START))
        await self.play(interaction, actions.AddComputer(level))

    @group.command(
        description=locale_str("Give up your seat. After three turns, it can count as a loss")
    )
    async def leave(self, interaction: Interaction) -> None:
        await self._routing.route(interaction, "leave")

    @group.command(
        description=locale_str("End the game with no winner (the host, or Manage Messages)")
    )
    async def stop(self, interaction: Interaction) -> None:
        await self._routing.route(interaction, "stop")

    @group.command(description=locale_str("Unseat a player (needs Manage Messages)"))
    @app_commands.describe(player=locale_str("Who loses their seat"))
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        await self._routing.route(interaction, "kick", person(player))

    @group.command(name="board", description=locale_str("Show the board again"))
    async def show_board(self, interaction: Interaction) -> None:
        await self._routing.route(interaction, "board")

    @group.command(
        description=locale_str("Play again with the same players, or after a party open a new one")
    )
    async def rematch(self, interaction: Interaction) -> None:
        await self._routing.route(interaction, "rematch")

    @group.command(
        description=locale_str("Privately see what rolling and holding are worth"), extras=PRIVATE
    )
    async def hint(self, interaction: Interaction) -> None:
        places = self.bot.places
        running = await lookup.running(places, channel_of(interaction), [PIG.name])
        # No match allows hints, so it matters only that they are told so.
        theirs = sorted(
            lookup.seated(places, running, interaction.user.id), key=lambda view: view.state.best_of
        )
        if not theirs and await self.is_shut_out(interaction):
            raise Refused(
                say("A party has no hints, but a game against computers does."), Remedy.START
            )
        if not theirs:
            await self._routing.open_game(interaction, Refused(NOT_THEIRS, Remedy.START))
        drawn_for = moment_of(interaction, theirs[0]) if theirs else None
        await self.present(interaction, *await self._hint(interaction, drawn_for))

    @group.command(
        description=locale_str("Go over this channel's last game: luck, skill and mistakes")
    )
    async def review(self, interaction: Interaction) -> None:
        await self._reviews.post_last(interaction)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        match pressed:
            case ids.NewGame(against):
                level = USUAL_LEVEL if against == "computer" else None
                await self.play(interaction, actions.Start(opponent=level))
            case ids.PigMove("computer", log_id):
                await self._seat_the_computer(interaction, Moment(log_id))
            case ids.PigMove("rematch", log_id):
                await self.play_again(interaction, Moment(log_id))
            case ids.PigMove(verb, log_id, turn):
                await self.play(interaction, BUTTONS[verb], Moment(log_id, turn))
            case ChosenGame():
                await self._routing.press(interaction, pressed)
            case ids.AnswerChallenge():
                await self._challenges.press(interaction, pressed)
            case ids.TakeChallenge(challenge_id):
                await self._challenges.take(interaction, challenge_id)
            case ids.OpenMenu(log_id):
                await self._open_menu(interaction, Moment(log_id))
            case ids.MenuChoice("hint", log_id):
                await self._close_menu(interaction, *await self._hint(interaction, Moment(log_id)))
            case ids.MenuChoice("stop", log_id):
                await self._close_menu(
                    interaction, await self.stop_game(interaction, Moment(log_id))
                )
            case ids.MenuChoice("rules", log_id):
                outcome = await self.act(interaction, None, Moment(log_id))
                rules = menu.rules(outcome.after.state, outcome.context.turn_seconds)
                await self.present_aside(interaction, outcome, rules)
            case ids.MenuChoice("computers", log_id):
                current = await self.view(interaction, Moment(log_id))
                await reply_to(interaction).update(menu.computers_to_remove(current, log_id))
            case ids.MenuChoice(choice, log_id):
                await self._choose(interaction, CHOICES[choice], log_id)
            case ids.UnseatComputer(seat, log_id):
                await self._choose(interaction, actions.RemoveComputer(seat), log_id)
            case ids.ChooseComputer(log_id):
                if not (interaction.message and interaction.message.flags.ephemeral):
                    raise UnknownButton  # It would turn a public message into a menu.
                await reply_to(interaction).update(menu.level_chooser(log_id))
            case ids.SeatComputer(level, log_id):
                await self._choose(interaction, actions.AddComputer(level), log_id)
            case ids.ReviewGame(int(log_id)):
                await self._reviews.post(interaction, log_id)
            case ReviewOwnGame(log_id):
                await self._reviews.tell(interaction, log_id)
            case ids.ReviewGame():
                await self._reviews.post_last(interaction)
            case ids.ReviewDetails(log_id):
                await self._reviews.tell_details(interaction, log_id)

    async def invitations(self, interaction: Interaction) -> list[Invitation]:
        may_play = (await Offer.to(interaction)).allows(PIG.name)
        return await self._challenges.invitations(interaction) if may_play else []

    async def advice_for(self, interaction: Interaction) -> Advice:
        if not (await Offer.to(interaction)).allows(PIG.name):
            return {}
        advice = ADVICE if interaction.guild_id else OUTSIDE_SERVERS
        if await self.is_shut_out(interaction):
            return {**advice, Remedy.START: SHUT_OUT, Remedy.START_AFRESH: SHUT_OUT}
        return advice

    async def buttons_for(self, interaction: Interaction, remedy: Enum) -> list[Button]:
        if remedy not in (Remedy.START, Remedy.START_AFRESH, Remedy.PLAY_A_COMPUTER):
            return []
        if (await (await self.in_charge(interaction)).view(interaction)).is_running:
            return []
        return (await Offer.to(interaction)).buttons(self.guide)

    async def why_refused(
        self, interaction: Interaction, outcome: PigOutcome, refusal: Refused
    ) -> Text:
        game, seat = outcome.after.state, outcome.after.seat_for(person(interaction.user))
        if refusal.remedy == Remedy.PLAY_ALONE and not (
            game.player(seat) or why_not_join(game, seat)
        ):
            advice = await self.advice_for(interaction)
            ways = filter(None, map(advice.get, (Remedy.JOIN, Remedy.START_ELSEWHERE)))
            return sentences(refusal.reason, *ways)
        return await super().why_refused(interaction, outcome, refusal)

    async def must_wait(self, row: GameRow) -> bool:
        with suppress(Gone, Unreadable):  # Waking it deals with those.
            current = await self.bot.engine.view(row.id)
            game = current.state
            is_up = PIG.awaits_computer(game) and game.current.level == "perfect"
            if is_up and not self.bot.solutions.at_hand(game):
                self.bot.solutions.ask(game, _first_person(current))
                return True
        return False

    async def after(self, outcome: PigOutcome, interaction: Interaction | None) -> None:
        game, asker = outcome.after.state, _first_person(outcome.after)
        if game.ending:
            return
        if any(player.level == "perfect" for player in game.players):
            self.bot.solutions.ask(game, asker)  # So that it has usually thought before its turn.
        if interaction and PIG.awaits_computer(game) and outcome.played:
            if game.current.level == "perfect":
                with suppress(Refused):  # The timer loop keeps asking.
                    await self.bot.solutions.odds(game, asker)
            with suppress(Gone, StorageError, Conflict):  # The timer loop takes it from there.
                woken = await self.bot.engine.wake(outcome.after.row)
                (task := await self.boards.of(woken.after.row)).note(woken)
                task.proceed()

    async def play_again(self, interaction: Interaction, drawn_for: Moment | None) -> None:
        """Another match takes both players' word again, so it is a challenge."""
        current = await self.view(interaction, drawn_for)
        game, seat = current.state, current.seat_of(interaction.user.id)
        if not (game.best_of and game.is_over and seat is not None):
            await self.play(interaction, actions.Rematch(), drawn_for)
            return
        [opponent] = [who for other, who in current.roster.items() if other != seat]
        options = actions.StartMatch(game.best_of, game.target, game.variant, game.pace)
        await self._challenges.offer(interaction, opponent, options)

    async def _seat_the_computer(self, interaction: Interaction, drawn_for: Moment) -> None:
        async with self._seating.setdefault(drawn_for.log_id, asyncio.Lock()):
            is_open = offers_a_computer((await self.view(interaction, drawn_for)).state)
            action = actions.AddComputer(USUAL_LEVEL) if is_open else None
            outcome = await self.act(interaction, action, drawn_for)
        if not (is_open or outcome.refusal):
            outcome = replace(outcome, refusal=Stale(NOT_ALONE))
        await self.present(interaction, outcome, None, drawn_for)

    async def _open_menu(self, interaction: Interaction, drawn_for: Moment) -> None:
        outcome = await self.act(interaction, None, drawn_for)
        card = menu.menu(
            outcome.after,
            outcome.after.seat_for(person(interaction.user)),
            is_moderator=is_moderator(interaction),
            is_alone=permissions.has_no_company(interaction),
        )
        await self.present(interaction, outcome, card, drawn_for)

    async def _choose(self, interaction: Interaction, action: actions.Action, log_id: int) -> None:
        outcome = await self.act(interaction, action, Moment(log_id))
        await self._close_menu(interaction, outcome)

    async def _close_menu(
        self, interaction: Interaction, outcome: PigOutcome, answer: Card | None = None
    ) -> None:
        if outcome.refusal:
            answer = Card(await self.why_refused(interaction, outcome, outcome.refusal))
        await self.present_aside(interaction, outcome, answer or Card(menu.what_it_did(outcome)))

    async def _hint(
        self, interaction: Interaction, drawn_for: Moment | None
    ) -> tuple[PigOutcome, Card | None]:
        """With no hint, the outcome has the refusal."""
        outcome = await self.act(interaction, None, drawn_for)
        if outcome.refusal:
            return outcome, None
        game = outcome.after.state
        try:
            require_hint_allowed(game, outcome.after.seat_of(interaction.user.id))
            if not self.bot.solutions.at_hand(game):
                await reply_to(interaction).defer()
            odds = await self.bot.solutions.odds(game, interaction.user.id)
        except Refused as refusal:
            return replace(outcome, refusal=refusal), None
        await assessments.note_hint(self.bot.engine, outcome.after.row.log_id)
        return outcome, hints.hint(game, odds.turn(*needs(game)).choice(game.turn_total))


def _first_person(current: View[Pig]) -> int | None:
    """In whose turn at the solver a computer's thinking is done."""
    return current.roster[min(current.roster)].id if current.roster else None


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(PigCog(bot))

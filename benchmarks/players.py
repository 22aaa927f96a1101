"""Simulated players, who know only what the boards tell them."""

import random
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from benchmarks.standin.exchange import Exchange, Message
from benchmarks.standin.payloads import Place, User
from benchmarks.standin.server import Discord

HOLD_AT = 20
SIDE_BETS = ("field", "place 6", "come", "hard 8", "lay 4", "don't come", "iron cross")


class Channel(ABC):
    answers_in_private = False  # Otherwise a private answer is a refusal.

    def __init__(self, discord: Discord, place: Place, users: Sequence[int]) -> None:
        self.discord = discord
        self.place = place
        self.users = users
        self.board: Message | None = None  # None when they have lost track.
        self.is_move = True  # The last thing sent should go in the game's log.

    @abstractmethod
    async def act(self) -> Exchange: ...

    def see(self, answer: Message | None) -> None:
        self.board = answer if answer and not answer.private else None

    async def play(self) -> Exchange:
        exchange = await self.act()
        self.see(await exchange.answer())
        return exchange


class Yardstick(Channel):
    async def act(self) -> Exchange:
        if not self.board:
            return await self.discord.type(self.place, self.users[0], "roll")
        return await self.discord.press(self.place, self.users[0], self.board, "Roll")


class Leaderboard(Channel):
    async def act(self) -> Exchange:
        return await self.discord.type(self.place, self.users[0], "leaderboard", game="pig")


class History(Channel):
    """Of the first user, against the second if there is one."""

    answers_in_private = True

    async def act(self) -> Exchange:
        asker, *others = self.users
        if not others:
            return await self.discord.type(self.place, asker, "history")
        return await self.discord.type(self.place, asker, "history", player=User(others[0]))


class Profile(Channel):
    """Of the first user. Each channel has its own asker, who gets one chart at a time."""

    async def act(self) -> Exchange:
        asker, player = self.place.channel_id, User(self.users[0])
        return await self.discord.type(self.place, asker, "stats", player=player)


class PigByCommand(Channel):
    target = 100

    async def act(self) -> Exchange:
        board = self.board
        turn = board and re.search(r"P(\d+)'s turn · turn total (\d+)", board.text)
        if not board or not turn:
            return await self.discord.type(
                self.place, self.users[0], "pig start", target=self.target
            )
        for user in self.users:
            if f"P{user} (" not in board and "Join" in board.buttons:
                return await self.discord.type(self.place, user, "pig join")
        return await self.move(board, int(turn[1]), "Hold" if int(turn[2]) >= HOLD_AT else "Roll")

    async def move(self, board: Message, user: int, label: str) -> Exchange:
        return await self.discord.type(self.place, user, label.lower())

    def see(self, answer: Message | None) -> None:
        # A refused start comes with the board, which is how they find their place again.
        self.board = answer if answer and answer.buttons else None


class ShortDuels(PigByCommand):
    """About one answer in ten is a result, with its head-to-head."""

    target = 21


class PigByButton(PigByCommand):
    async def move(self, board: Message, user: int, label: str) -> Exchange:
        return await self.discord.press(self.place, user, board, label)


class PigInRussian(Channel):
    """Alone, by button. It knows the buttons by their places."""

    async def act(self) -> Exchange:
        [user] = self.users
        self.discord.locales[user] = "ru"
        if not self.board or not any("pig:roll" in id_ for id_ in self.board.buttons.values()):
            return await self.discord.type(self.place, user, "pig start")
        roll, second, *_ = self.board.buttons
        total = re.search(r"P\d+.* · \D+(\d+)$", self.board.text, re.MULTILINE)
        holds = total and int(total[1]) >= HOLD_AT
        return await self.discord.press(self.place, user, self.board, second if holds else roll)


class SimpleCraps(Channel):
    line = "craps comeout"

    async def act(self) -> Exchange:
        self.is_move = self.line != "craps rebuy"
        return await self.discord.type(self.place, self.users[0], self.line)

    def see(self, answer: Message | None) -> None:
        self.line = "craps comeout"
        if answer and ("Roll" in answer.buttons or "Use `/roll`" in answer):
            self.line = "roll"
        elif answer and ("Rebuy" in answer.buttons or "/craps rebuy" in answer):
            self.line = "craps rebuy"


class SimpleCrapsByButton(SimpleCraps):
    async def act(self) -> Exchange:
        if not self.board:
            return await super().act()
        label = {"craps comeout": "Come out", "roll": "Roll", "craps rebuy": "Rebuy"}[self.line]
        self.is_move = label != "Rebuy"
        return await self.discord.press(self.place, self.users[0], self.board, label)

    def see(self, answer: Message | None) -> None:
        super().see(answer)
        if answer and answer.buttons.keys() & {"Come out", "Roll"}:
            self.board = answer


class FieldBets(Channel):
    """Puts a credit on the field and takes it down again, by command."""

    answers_in_private = True
    has_a_bet = False

    async def act(self) -> Exchange:
        self.has_a_bet = not self.has_a_bet
        line = "craps bet" if self.has_a_bet else "craps remove"
        return await self.discord.type(self.place, self.users[0], line, bet="field", amount=1)


class CrapsWithBets(SimpleCraps):
    async def act(self) -> Exchange:
        if self.line != "roll" or random.random() < 0.6:
            return await super().act()
        bet = random.choice(SIDE_BETS)
        return await self.discord.type(self.place, self.users[0], "craps bet", bet=bet, amount=1)

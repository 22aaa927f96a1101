"""A tournament's players, who know only what its messages tell them, and never give up."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Hashable
from random import Random

from benchmarks.crash import MANAGE_MESSAGES
from benchmarks.players import HOLD_AT
from benchmarks.standin.exchange import Exchange, Message
from benchmarks.standin.payloads import Place
from benchmarks.standin.process import until
from benchmarks.standin.server import ANSWER_SECONDS, Discord, Fault

HALL, OPENER, FIRST = Place(101, 2 << 22), 1999, 2000
LOST_ANSWERS = 0.01
BETS = ("field", "place 6", "come", "hard 8", "pass", "don't pass", "yo", "inside", "odds")


class Players(ABC):
    game: str
    most: int

    def __init__(self, discord: Discord, random: Random, **options: int) -> None:
        self.moves: list[Exchange] = []
        self.lost_answers = 0
        self._discord, self._random, self._options = discord, random, options
        self._waiting: dict[Hashable, Exchange] = {}

    @property
    @abstractmethod
    def progress(self) -> float:
        """From 0 to 1."""

    @abstractmethod
    async def act(self) -> None:
        """Everyone who has something to do, and no answer to wait for."""

    @abstractmethod
    def is_accepted(self, answer: Message) -> bool: ...

    @property
    def posts(self) -> list[Message]:
        return self._public(HALL)

    @property
    def card(self) -> Message:
        return next(post for post in self.posts if re.match(".*(knockout|contest)", post.text))

    async def gather(self) -> None:
        discord = self._discord
        opening = await discord.type(
            HALL, OPENER, "tournament open", game=self.game, **self._options
        )
        lobby = await opening.answer()
        for user in range(FIRST, FIRST + self.most):
            await discord.press(HALL, user, lobby, "Join")
        await until(lambda: f"Players: {self.most} " in self.card)
        await (await discord.press(HALL, OPENER, self.card, "Start", MANAGE_MESSAGES)).answer()

    def stop_waiting(self) -> None:
        self._waiting.clear()

    def _public(self, place: Place) -> list[Message]:
        return [each for each in self._discord.history.of(place.channel_id) if not each.private]

    def _is_free(self, who: Hashable) -> bool:
        last = self._waiting.get(who)
        return (
            not last or bool(last.messages) or time.perf_counter() - last.sent_at > ANSWER_SECONDS
        )

    def _sent(self, who: Hashable, exchange: Exchange) -> None:
        self._waiting[who] = exchange
        self.moves.append(exchange)
        if self._random.random() < LOST_ANSWERS:
            self._discord.faults.append(Fault(f"POST /interactions/{exchange.id}/*", 404, 10062))
            self.lost_answers += 1


class Knockout(Players):
    game, most = "pig", 64

    @property
    def progress(self) -> float:
        results = (post for place in self._places for post in self._public(place))
        return sum("wins the match" in post for post in results) / (self.most - 1)

    @property
    def _places(self) -> list[Place]:
        return [HALL, *(p for p in self._discord.gateway.places if p.parent_id == HALL.channel_id)]

    async def act(self) -> None:
        for place in self._places:
            for board in self._public(place):
                if (
                    (key := board.payload["id"])
                    and self._is_free(key)
                    and (move := _move_on(board))
                ):
                    self._sent(key, await self._discord.press(place, move[0], board, move[1]))
                    await asyncio.sleep(0)

    def is_accepted(self, answer: Message) -> bool:
        return not answer.private


def _move_on(board: Message) -> tuple[int, str] | None:
    if unready := re.search(r"Still to press Ready: P(\d+)", board.text):
        return int(unready[1]), "Ready"
    if turn := re.search(r"P(\d+)'s turn · turn total (\d+)", board.text):
        return int(turn[1]), "Hold" if int(turn[2]) >= HOLD_AT else "Roll"
    return None


class Contest(Players):
    game, most = "craps", 50

    def __init__(self, discord: Discord, random: Random, **options: int) -> None:
        super().__init__(discord, random, **options)
        self._has_bet: set[tuple[int, str]] = set()
        self._is_ready: set[tuple[int, str]] = set()

    @property
    def progress(self) -> float:
        left = re.search(r"(\d+) rolls? left", self.card.text)
        return 1 - int(left[1]) / self._options.get("rolls", 30) if left else 1

    async def act(self) -> None:
        """Each places one bet for each roll, and then presses Ready until that is answered."""
        board, discord = self.card, self._discord
        for user in range(FIRST, FIRST + self.most) if "Ready" in board.buttons else ():
            roll, last = (user, board.buttons["Ready"]), self._waiting.get(user)
            if last and last.seconds and last.payload["data"].get("custom_id") == roll[1]:
                self._is_ready.add(roll)
            if roll in self._is_ready or not (self._is_free(user) or (last and last.deferred)):
                continue
            if roll in self._has_bet:
                self._sent(user, await discord.press(HALL, user, board, "Ready"))
            else:
                self._has_bet.add(roll)
                bet, amount = self._random.choice(BETS), self._random.choice((10, 12, 25))
                self._sent(
                    user, await discord.type(HALL, user, "craps bet", bet=bet, amount=amount)
                )
            await asyncio.sleep(0)

    def is_accepted(self, answer: Message) -> bool:
        return not answer.private or "In the contest: " in answer

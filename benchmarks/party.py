"""A simulated crowd at a party, who all press at once and know only what the board tells them."""

import asyncio
import re
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.standin.exchange import Exchange, Message
from benchmarks.standin.payloads import Place
from benchmarks.standin.process import until
from benchmarks.standin.server import ANSWER_SECONDS, Discord


class Choice(NamedTuple):
    user: int
    label: str
    exchange: Exchange


class Crowd:
    def __init__(self, discord: Discord, place: Place, users: Sequence[int]) -> None:
        self._discord = discord
        self._place = place
        self._users = users

    @property
    def board(self) -> Message:
        return [m for m in self._discord.history.of(self._place.channel_id) if not m.private][-1]

    async def gather(self, target: int) -> None:
        """Opens a party, fills it and starts it."""
        host, *guests = self._users
        lobby = await (
            await self._discord.type(self._place, host, "pig party", target=target)
        ).answer()
        joins = [await self._discord.press(self._place, user, lobby, "Join") for user in guests]
        await acknowledged(joins)
        await until(lambda: "Start" in self.board.buttons)
        await (await self._discord.press(self._place, host, self.board, "Start")).answer()
        await until(lambda: "Roll" in self.board.buttons)

    async def choose(self, board: Message, most: int | None = None) -> list[Choice]:
        """For those who have yet to. Each holds at a total of their own, from 10 to 29."""
        [total] = re.findall(r"· turn total (\d+)", board.text)
        [still_in] = re.findall("Still in: (.*)", board.text)
        choices = []
        for user in map(int, re.findall(r"P(\d+)(?:,|$)", still_in)[:most]):
            label = "Hold" if int(total) >= 10 + user % 20 else "Roll"
            exchange = await self._discord.press(self._place, user, board, label)
            choices.append(Choice(user, label, exchange))
        return choices

    async def play_one_roll(self) -> list[Choice]:
        board = self.board
        choices = await self.choose(board)
        await acknowledged([choice.exchange for choice in choices])
        await until(lambda: _is_later(self.board, board))
        return choices


def _is_later(board: Message, earlier: Message) -> bool:
    return board.buttons.get("Roll") != earlier.buttons["Roll"]


async def acknowledged(exchanges: Sequence[Exchange]) -> None:
    async with asyncio.timeout(ANSWER_SECONDS + 1):
        for exchange in exchanges:
            await exchange.acknowledged.wait()

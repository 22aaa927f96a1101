"""One measurement of one running bot."""

import asyncio
import gc
import time
from collections.abc import Sequence
from statistics import quantiles
from typing import NamedTuple

from benchmarks.party import Crowd
from benchmarks.players import Channel
from benchmarks.standin.exchange import Exchange
from benchmarks.standin.process import Bot


class Cost(NamedTuple):
    cpu_ms: float
    per_second: float


async def play(channels: Sequence[Channel], answers: int) -> int:
    """Every channel moves again as soon as it is answered. Returns the moves that counted."""
    left, moves = answers, 0

    async def keep_going(channel: Channel) -> None:
        nonlocal left, moves
        while left > 0:
            left -= 1
            exchange = await channel.play()
            moves += channel.answers_in_private or not exchange.messages[0].private

    await asyncio.gather(*map(keep_going, channels))
    return moves


async def cost(bot: Bot, channels: Sequence[Channel], answers: int) -> Cost:
    """A refusal or a rebuy adds to the CPU time, and not to the moves."""
    cpu, started = bot.cpu_seconds(), time.perf_counter()
    moves = await play(channels, answers)
    return Cost(1000 * (bot.cpu_seconds() - cpu) / moves, moves / (time.perf_counter() - started))


async def party_cost(bot: Bot, crowds: Sequence[Crowd], presses: int) -> Cost:
    """For each press of Roll or Hold, once the parties have filled."""
    made = 0

    async def keep_going(crowd: Crowd) -> None:
        nonlocal made
        while made < presses and "Roll" in crowd.board.buttons:
            choices = await crowd.play_one_roll()
            made += len(choices)

    for crowd in crowds:
        await crowd.gather(target=1000)
    cpu, started = bot.cpu_seconds(), time.perf_counter()
    await asyncio.gather(*map(keep_going, crowds))
    return Cost(1000 * (bot.cpu_seconds() - cpu) / made, made / (time.perf_counter() - started))


async def slow_answer_ms(channels: Sequence[Channel], rate: int, seconds: int) -> float:
    """The 99th percentile. Moves are sent on a schedule, however slowly they are answered."""
    for channel in channels:  # Opens their games.
        await channel.play()
    started = time.perf_counter()

    async def move(number: int) -> Exchange:
        return await channels[number % len(channels)].play()

    moves = []
    gc.disable()  # A pause in this process would be blamed on the bot.
    try:
        for number in range(rate * seconds):
            await asyncio.sleep(started + number / rate - time.perf_counter())
            moves.append(asyncio.create_task(move(number)))
        waits = [exchange.seconds or 0 for exchange in await asyncio.gather(*moves)]
    finally:
        gc.enable()
    return 1000 * quantiles(waits, n=100)[98]

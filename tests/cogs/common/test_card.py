import asyncio

from bot.text.messages import ENGLISH
from cogs.common.card import Card
from cogs.common.components import Button
from cogs.pig.ids import ReviewGame


async def test_cards_that_are_on_their_way_together_keep_their_own_buttons():
    sent = {}

    async def slow_send(content, view, **_):
        await asyncio.sleep(0)
        sent[content] = [(item.label, item.custom_id, item.disabled) for item in view.children]

    for numbers in ((1, 2, 3), (4, 5)):
        cards = (Card(n, rows=[[Button(n, ReviewGame(n), enabled=n < 3)]]) for n in numbers)
        await asyncio.gather(*(card.deliver(slow_send, ENGLISH) for card in cards))
    assert sent == {str(n): [(str(n), f"pig:review:{n}", n >= 3)] for n in range(1, 6)}

from bot.text.languages import ENGLISH
from cogs.common.cards.board import Board
from cogs.common.cards.components import DIE, Button, Style
from cogs.common.interactions.reply import deliver
from cogs.pig.ids import OpenMenu

ANNS = Board(ENGLISH, lambda _: [["Ann"]], 1, "a", [[Button("A", OpenMenu(1), emoji=DIE)]])
BOBS = Board(
    ENGLISH, lambda _: [["Bob"]], 2, "b", [[Button("B", OpenMenu(2), Style.danger, enabled=False)]]
)


async def sent(view, **_):
    return view, view.to_components()


async def test_a_layout_that_is_used_again_keeps_nothing_of_the_board_before():
    fresh = BOBS.arguments(ENGLISH)["view"].to_components()
    anns_view, anns = await deliver(sent, ANNS.arguments(ENGLISH))
    bobs_view, bobs = await deliver(sent, BOBS.arguments(ENGLISH))
    assert bobs_view is anns_view and bobs == fresh != anns


async def test_a_layout_is_not_used_again_while_its_request_is_under_way():
    async def slow(view, **_):
        await deliver(sent, BOBS.arguments(ENGLISH))
        return str(view.to_components())

    assert "Ann" in await deliver(slow, ANNS.arguments(ENGLISH))

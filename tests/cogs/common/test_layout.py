from bot.text.languages import ENGLISH
from cogs.common.cards.card import Card
from cogs.common.cards.components import DIE, Button, Menu, Option, Style
from cogs.common.cards.upload import Upload
from cogs.common.interactions.reply import deliver
from cogs.pig.ids import OpenMenu


def arguments(name, number, **button):
    rows = [
        [Button(name, OpenMenu(number), **button)],
        Menu(name, OpenMenu(-number), [Option(name, name)] * number),
    ]
    picture = Upload(f"{name}.png", b"png", name)
    return Card(name, name, number, name, rows, picture, name).arguments(ENGLISH, {})


def anns():
    return arguments("Ann", 2, emoji=DIE)


def bobs():
    return arguments("Bob", 1, style=Style.danger, enabled=False)


async def sent(view, **_):
    return view, view.to_components()


async def test_a_layout_that_is_used_again_keeps_nothing_of_the_card_before():
    fresh = bobs()["view"].to_components()
    anns_view, of_ann = await deliver(sent, anns())
    bobs_view, of_bob = await deliver(sent, bobs())
    assert bobs_view is anns_view and of_bob == fresh != of_ann


async def test_a_layout_is_not_used_again_while_its_request_is_under_way():
    async def slow(view, **_):
        await deliver(sent, bobs())
        return str(view.to_components())

    assert "Bob" not in await deliver(slow, anns())

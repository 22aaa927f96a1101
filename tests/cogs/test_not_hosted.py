"""`DICEHALL_GAMES`."""

import re
from dataclasses import replace

from bot.app.publish import translated_commands
from tests.cogs.craps.test_full_table import bet
from tests.support.hall import on_both_back_ends


async def host(hall, *games):
    hall.config = replace(hall.config, games=games)
    await hall.restart()
    await hall.wait(4)


@on_both_back_ends
async def test_tables_are_settled_and_wallets_kept_for_its_return(hall):
    jeff, in_dm = hall.jeff, hall.in_dm(hall.jeff)
    await hall.come_out(jeff, 4)
    await bet(jeff, "place 6", 6)
    await hall.come_out(in_dm, 7)
    panel = await jeff.type("craps panel")
    hall.dice.totals(4)
    await host(hall, "pig")
    [closed] = hall.posts()
    assert "table is closed" in closed and "Jeff (11 credits)" in closed and not closed.buttons
    assert await hall.db.fetch("SELECT 1 FROM games WHERE deadline IS NOT NULL") == []
    assert (await jeff.press(panel, "Repeat")).refuses("no longer does anything")
    await hall.admin.type("admin settings", turn_seconds=30)
    await host(hall, "pig", "craps")
    assert "Craps: on" in await hall.admin.type("admin settings")
    for there in (jeff, in_dm):
        assert "Jeff (12 credits)" in await hall.come_out(there, 7)


async def test_a_hall_with_only_pig_never_speaks_of_craps(hall):
    await hall.come_out(hall.jeff, 7)
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")
    await host(hall, "pig")
    commands = await translated_commands(hall.bot.tree)
    english = re.sub(r"'description_localizations': {.*?}", "", str(commands))
    assert not re.search(r"(?i)craps|credit|\bbets?\b", english)
    [topics] = [each["options"][0]["choices"] for each in commands if each["name"] == "help"]
    cards = [await hall.jeff.type("help", topic=topic["value"]) for topic in topics]
    for player in (hall.jeff, hall.in_dm(hall.jeff)):
        for line in ("play", "roll", "fair", "stats", "leaderboard", "records", "privacy forget"):
            cards.append(await player.type(line))
    cards.append(await hall.admin.type("admin settings", turn_seconds=30, language="auto"))
    cards.append(await hall.admin.type("admin season"))
    assert "Turn time: 30 s" in cards[-2] and len(topics) == 7
    assert [card for card in cards if "craps" in str(card.components).lower()] == []
    assert not any("credit" in card.text.lower() for card in cards[-2:])
    assert "Jeff started" in await hall.jeff.type("pig start")


async def test_a_hall_with_only_craps(hall):
    await hall.pig(hall.jeff, hall.ann)
    await host(hall, "craps")
    assert "ends with no winner" in hall.posts()[-1]
    assert not {"pig", "hold"} & {command.name for command in hall.bot.tree.get_commands()}
    assert (await hall.jeff.type("play")).enabled == ["Craps", "How to play"]
    await hall.come_out(hall.jeff, 7)
    assert "Jeff" in await hall.jeff.type("leaderboard")
    await hall.admin.type("admin settings", craps=False)
    for line in ("play", "roll", "help"):
        assert (await hall.jeff.type(line)).refuses("switched off")
    for line in ("leaderboard", "records", "stats"):
        assert not (await hall.jeff.type(line)).private
    assert "hash" in await hall.jeff.type("fair")

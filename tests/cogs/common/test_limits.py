"""The largest form of each message, held to Discord's limits."""

import random
from string import ascii_lowercase

import pytest

from bot.app.publish import translated_commands
from bot.games.craps.bets import BETS

MOST = 1_000_000
# The first doubles in length when escaped, and the second in UTF-16.
LETTERS = "*🎲"


def fits(shown):
    """The `hall` fixture measures it in every language."""
    assert "could not show" not in shown and "Sorry" not in shown
    assert not shown.attachments or len(shown.file) <= 10 * 2**20
    for follow_up in shown.then:
        fits(follow_up)
    return shown


def nickname(number):
    return f"{(LETTERS * 16)[:31]}{number:x}"


def crowd(hall, count):
    return [hall.member(f"p{n}", nick=nickname(n)) for n in range(count)]


def names_everyone(shown, players):
    return all(f"{number:x} (" in shown for number in range(len(players)))


async def test_ten_players_of_pig_with_the_largest_numbers(hall):
    players, rng = crowd(hall, 10), random.Random(1)
    fits(await hall.pig(*players, target=MOST, sides=MOST))
    for player in players:
        fits(await hall.bank(player, *(rng.randrange(10_000, 30_000) for _ in range(2))))
    for _ in range(14):
        board = fits(await hall.roll(players[0], 60_000))
    assert names_everyone(board, players) and len(board.bars) == 10
    fits(await players[1].type("pig start"))
    fits(await players[0].type("fair", phrase=LETTERS * 50))
    assert "wins" in fits(await hall.roll(players[0], MOST))
    assert names_everyone(fits(await players[0].type("pig review")), players)
    for line in ("fair", "leaderboard", "stats", "privacy export", "pig rematch"):
        fits(await players[0].type(line))
    for player in players[1:] + players[:1]:  # Now with a series, and the longest last turns.
        fits(await hall.bank(player, *[100_000] * 7))
    await hall.wait(12)
    assert hall.posts()[-1].pinged and fits(hall.posts()[-2]).text.count("last turn") == 10


async def test_nine_computers_in_one_answer(hall):
    [player] = crowd(hall, 1)
    await hall.pig(player, target=MOST, sides=1000)
    for _ in range(9):
        await player.type("pig bot", level="steady")
    hall.dice.script(1, *[2] * 5000)
    board = fits(await player.type("pig roll"))
    assert board.text.count(" points)") == 10


async def use_the_panel_of_a_full_table(players, panel):
    panel = fits(await players[1].press(panel, "Refresh"))
    listing = fits(await players[1].press(panel, "Take down"))
    listed = set()
    for _ in range(4):
        listed.update(*listing.menus.values())
        listing = fits(await players[1].choose(listing, "More bets…"))
    assert len(listed) > 75
    assert len(await players[1].suggestions("craps remove", "bet", "")) == 25
    fits(await players[1].press(listing, "Take down everything"))
    fits(await players[2].type("craps remove", bet="everything"))
    for player in players[1:3]:
        fits(await player.type("craps repeat"))
    fits(await players[1].type("craps bet", bet=LETTERS * 1500, amount=1))


@pytest.mark.parametrize("ending", ["seven out", "closed"])
async def test_a_full_table_with_every_bet_down(hall, ending):
    players = crowd(hall, 12)
    await hall.admin.type("admin settings", max_bet=MOST, starting_credits=MOST)

    async def everyone_bets(names):
        await hall.bet_directly(players, names, 99_999)

    async def roll(total):
        await hall.wait(16)
        hall.dice.totals(total)
        return fits(await players[0].type("craps roll" if total != 10 else "craps comeout"))

    for player in players:
        await hall.admin.type("admin credits", player=player, amount=10**9)
    await everyone_bets(BETS)
    await roll(10)
    for total in (4, 5, 6, 8, 9):
        await everyone_bets(["come", "don't come"])
        await roll(total)
    panel = fits(await players[1].full_panel())
    await everyone_bets(BETS)

    hall.own_words |= {*ascii_lowercase}  # On the chips of those whose names share an initial.
    [board] = fits(await players[1].type("craps table")).then
    assert names_everyone(board, players) and "point is 10" in board and board.dice
    if ending == "closed":
        board = fits(await hall.mod.type("craps close"))
    else:
        await use_the_panel_of_a_full_table(players, panel)
        board = await roll(7)
        assert "seven out" in board and names_everyone(board, players)
    assert "…" not in board and (ending == "closed" or board.text.count(" wins ") >= 10)
    own = fits(await players[3].full_panel()).text
    [own] = [line for line in own.splitlines() if " loses " in line]
    assert " more" not in own and " on fire" in own
    for post in hall.posts():
        fits(post)
    fits(await players[0].type("leaderboard", game="craps"))


async def test_the_longest_settings_and_help(hall):
    for number in range(50):
        channel = hall.guild.create_text_channel(f"dice-{number}")
        card = await hall.admin.type("admin settings", allow_channel=channel)
    assert fits(card).text.count("<#") > 100
    [player] = crowd(hall, 1)
    assert fits(await player.type("pig start")).refuses("not allowed")
    for topic in ("start", "pig", "craps", "bets", "side bets", "calls", "fair", "privacy"):
        fits(await player.type("help", topic=topic))


async def test_the_commands_themselves(hall):
    def characters(node):
        translated = node.get("description_localizations", {}).values()
        longest = max(node.get("description", ""), *translated, "", key=len)
        assert 1 <= len(node["name"]) <= 32 and len(longest) <= 100
        parts = node.get("options") or node.get("choices") or []
        assert len({part["name"] for part in parts}) == len(parts) <= 25
        own = node["name"] + longest + str(node.get("value", ""))
        return len(own) + sum(map(characters, parts))

    assert all(characters(command) <= 8000 for command in await translated_commands(hall.bot.tree))
    for typed in ("", LETTERS * 50):
        assert 1 <= len(await hall.jeff.suggestions("craps bet", "bet", typed)) <= 25

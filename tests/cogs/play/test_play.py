import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.games.pig import PIG
from cogs.pig.ids import PigMove
from tests.support.hall import on_both_back_ends

WAYS_IN = ["Play the computer", "Play with friends", "Party", "Craps", "Daily puzzle"]
DAY = 24 * 3600


async def join(hall, channel=None):
    """Discord tells the bot that it has joined the server."""
    backend = hall.env.backend
    guild = backend.edit_guild(hall.guild.id, {"system_channel_id": channel and channel.id})
    payload = serializers.guild_create_payload(backend, guild) | {"unavailable": None}
    backend.emit("GUILD_CREATE", payload)
    await hall.env.settle()


async def test_a_stranger_finishes_a_game_of_each_kind_by_pressing(hall):
    jeff, card = hall.jeff, await hall.jeff.type("play")
    assert card.private and card.enabled == [*WAYS_IN, "How to play"]

    board = await jeff.press(card, "Play the computer")
    assert not board.private and "Steady Bot (0 points)" in board
    hall.dice.script(*[6] * 17)
    while "wins" not in board:
        board = await jeff.press(board, "Roll")
    assert "Jeff wins" in board

    board = await hall.ann.press(await jeff.press(card, "Party"), "Join")
    hall.dice.script(*[6] * 17, 1)
    board = await jeff.press(board, "Start")
    while "wins" not in board:
        choice = "Hold" if "turn total 102" in board else "Roll"
        await jeff.press(board, choice)
        board = await hall.ann.press(board, "Roll")
    assert "Jeff wins" in board

    hall.dice.totals(4, 4)
    board = await jeff.press(await jeff.press(card, "Craps"), "Roll")
    assert "Jeff wins 1 on pass" in board
    await jeff.press(await jeff.press(board, "Bet"), "Leave table")
    assert "the table is closed" in hall.posts()[-1] and "Jeff (11 credits)" in hall.posts()[-1]

    puzzle = await jeff.press(card, "Daily puzzle")
    for _ in range(5):
        puzzle = await jeff.press(puzzle, "Roll")
    assert puzzle.private and " of 5" in puzzle


async def test_it_offers_only_what_can_be_played_here(hall):
    alone = await hall.in_dm(hall.jeff).type("play")
    assert alone.enabled == ["Play the computer", "Craps", "Daily puzzle", "How to play"]
    assert "Party" not in alone
    old = await hall.jeff.type("play")
    await hall.admin.type("admin settings", craps=False)
    card = await hall.jeff.type("play")
    assert "Craps" not in card and "Craps" not in card.buttons
    assert (await hall.jeff.press(old, "Craps")).refuses("switched off")
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)
    card = await hall.jeff.type("play")
    assert card.enabled == ["How to play"] and f"<#{hall.other_channel.id}>" in card
    for label in ("Play the computer", "Party", "Daily puzzle"):
        assert (await hall.jeff.press(old, label)).refuses("not allowed in this channel")
    assert "Party" in (await hall.jeff.at(hall.thread(hall.other_channel)).type("play")).enabled


@on_both_back_ends
async def test_it_links_to_the_askers_unfinished_games(hall):
    assert "unfinished" not in await hall.jeff.type("play")
    there = await hall.come_out(hall.jeff.at(hall.other_channel), 4)
    await hall.pig(hall.ann, hall.jeff, hall.bob)
    await hall.bob.type("pig leave")
    here = hall.board()
    await hall.wait(2)
    server = f"https://discord.com/channels/{hall.guild.id}"
    assert (await hall.jeff.type("play")).text.splitlines()[-2:] == [
        f"- [Pig]({server}/{hall.channel.id}/{here.id}) · with Ann",
        f"- [Craps]({server}/{hall.other_channel.id}/{there.id}) · <#{hall.other_channel.id}>"
        " · your turn",
    ]
    assert "unfinished" not in await hall.bob.type("play")


async def test_a_long_list_of_them_is_cut_short(hall):
    for _ in range(7):
        await hall.pig(hall.jeff.at(hall.thread()))
    card = await hall.jeff.type("play")
    assert card.text.count("your turn") == 5 and "and 2 more games" in card


async def test_craps_only_shows_a_table_that_is_open_already(hall):
    await hall.come_out(hall.ann, 7)
    board = await hall.jeff.press(await hall.jeff.type("play"), "Craps")
    assert board.then[0].refuses("nothing was staked")
    assert "Your panel" in await hall.jeff.press(board.then[0], "Bet")
    assert "Ann (11 credits)" in board and "Jeff" not in board and len(hall.posts()) == 1


async def test_the_welcome_is_posted_once_in_silence_and_stays_whatever_is_pressed(hall):
    await join(hall, hall.channel)
    await join(hall, hall.channel)
    [welcome] = hall.posts()
    assert welcome.silent and welcome.enabled == [*WAYS_IN, "How to play"]
    assert (await hall.ann.press(welcome, "How to play")).private
    assert (await hall.ann.press(welcome, "Daily puzzle")).private
    assert "Ann (0 points)" in await hall.ann.press(welcome, "Play with friends")
    assert (await hall.bob.press(welcome, "Play the computer")).refuses("already running")
    await hall.admin.type("admin credits", player=hall.bob, amount=1)
    hall.dice.totals(2)
    assert "Bob loses" in await hall.bob.press(welcome, "Craps")
    await hall.bob.type("craps leave")
    assert (await hall.bob.press(welcome, "Craps")).private
    await hall.restart(down_for=DAY)
    await join(hall, hall.channel)
    assert [post.raw for post in hall.posts() if "Welcome to Dicehall" in post] == [welcome.raw]


@pytest.mark.parametrize("denied", [None, "send_messages", "view_channel"])
async def test_there_is_none_without_a_system_channel_that_takes_it(hall, denied):
    if denied:
        denial = Overwrite(hall.guild.me.id, 1, 0, discord.Permissions(**{denied: True}).value)
        hall.env.backend.set_overwrite(hall.channel.id, denial)
    await join(hall, hall.channel if denied else None)
    assert hall.attempts_to_post() == 0


async def test_a_solo_board_offers_the_computer_until_the_first_roll(hall):
    board = await hall.pig(hall.jeff)
    assert (await hall.ann.press(board, "Play the computer")).refuses("`/pig join`")
    board = await hall.jeff.press(board, "Play the computer")
    assert "Steady Bot (0 points)" in board and "Play the computer" not in board.buttons
    other = hall.bob.at(hall.other_channel)
    await hall.pig(other)
    assert "Play the computer" not in (await hall.roll(other, 4)).buttons
    thread = hall.thread()
    board = await hall.pig(hall.jeff.at(thread), hall.ann.at(thread))
    assert "Play the computer" not in board.buttons


async def test_an_offer_that_is_pressed_again_seats_no_second_computer(hall):
    await hall.jeff.press(await hall.pig(hall.jeff), "Play the computer")
    offer = PigMove("computer", (await hall.game(PIG)).row.log_id).write()
    old = await hall.post(discord.ui.Button(label="Go", custom_id=offer))
    assert (await hall.jeff.press(old, "Go")).refuses("no longer waiting for an opponent")
    assert len((await hall.game(PIG)).state.players) == 2


async def test_a_busy_channel_leaves_the_card_as_it_is_and_shows_how_to_join(hall):
    await hall.pig(hall.ann)
    card = await hall.jeff.type("play")
    refusal = await hall.jeff.press(card, "Play with friends")
    assert refusal.id != card.id and refusal.refuses("already running here. Take a seat with Join")
    assert "Jeff (0 points)" in await hall.jeff.press(refusal, "Join")


@pytest.mark.parametrize("line", ["hold", "pig board", "pig join", "pig review", "craps roll"])
async def test_advice_to_start_a_game_comes_with_its_button(hall, line):
    refusal = await hall.jeff.type(line)
    assert refusal.private and refusal.enabled == (["Come out"] if "craps" in line else WAYS_IN[:2])
    assert not (await hall.jeff.press(refusal, refusal.enabled[0])).private


async def test_so_does_advice_to_rebuy_unless_that_would_be_refused(hall):
    await hall.admin.type("admin credits", player=hall.jeff, amount=1)
    await hall.come_out(hall.jeff, 2)
    assert (await hall.jeff.type("craps comeout")).enabled == ["Rebuy", "Review", "Take a break"]
    note = (await hall.jeff.press(await hall.jeff.type("play"), "Craps")).then[0]
    assert "Rebuy" in (await hall.jeff.press(note, "Bet")).enabled
    await hall.admin.type("admin settings", rebuys_a_day=0)
    assert (await hall.jeff.type("craps comeout")).enabled == ["Review", "Take a break"]


async def test_a_roll_with_no_game_offers_the_buttons(hall):
    refusal = await hall.jeff.type("roll")
    assert refusal.refuses("No game here") and refusal.enabled == WAYS_IN[:4]
    assert refusal.mentioned == ["pig start", "pig party", "craps comeout"]

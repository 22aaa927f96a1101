from bot.games.pig import PIG
from data.games import Address

TURN = 92  # The turn time, and a pass of the timer loop.


async def from_menu(hall, player, *labels):
    shown = await player.press(hall.board(), "More")
    for label in labels:
        shown = await player.press(shown, label)
    return shown


async def test_a_join_into_a_paused_game_costs_its_player_nothing(hall):
    await hall.pig(hall.ann)
    for _ in range(3):
        await hall.bank(hall.ann, 6)
    board = await hall.bob.press(hall.board(), "Join")
    assert "until Ann agrees to play" in board and "their rating" in board and "a move" not in board
    for _ in range(4):
        await hall.wait(TURN)
    assert "Ann's turn" in hall.board() and "Ann (18 points)" in hall.board()
    assert "loss" not in await from_menu(hall, hall.ann)
    assert "The host stopped" in await hall.ann.type("pig stop")
    assert "No finished game" in await hall.ann.type("stats")


async def test_the_next_roll_agrees_and_starts_the_clock(hall):
    await hall.pig(hall.ann)
    await hall.bank(hall.ann, 6)
    await hall.bob.type("pig join")
    await hall.restart()
    board = await hall.roll(hall.ann, 2)
    assert "90 s a move" in board and "agrees" not in board
    await hall.wait(TURN)
    assert "Ann ran out of time" in hall.board()


async def test_a_second_account_that_never_rolls_gives_no_win_against_people(hall):
    await hall.pig(hall.jeff, hall.ann, target=1)
    for _ in range(4):
        result = await hall.roll(hall.jeff, 2)
        assert "Jeff wins" in result and "not a win against people" in result
        await hall.jeff.press(result, "Rematch")
        await hall.wait(TURN)
    assert "4 wins (0 against people)" in await hall.jeff.type("leaderboard")
    assert "No finished game" in await hall.ann.type("stats")


async def test_the_host_locks_the_seats_and_a_rematch_keeps_them_locked(hall):
    before = await hall.pig(hall.jeff, hall.ann, target=2)
    assert "Lock seats" not in (await from_menu(hall, hall.ann)).buttons
    assert "Jeff locked the seats" in await from_menu(hall, hall.jeff, "Lock seats")
    assert "seats locked" in hall.board() and "Join" not in hall.board().buttons
    assert (await hall.ann.type("pig bot")).refuses("Only the host, Jeff")
    assert (await hall.bob.type("pig join")).refuses("locked the seats")
    assert before.id == hall.board().id
    await hall.jeff.press(await hall.roll(hall.jeff, 2), "Rematch")
    assert (await hall.bob.type("pig join")).refuses("locked the seats")
    await from_menu(hall, hall.jeff, "Unlock seats")
    assert "Bob joined" in await hall.bob.type("pig join")


async def test_a_former_hosts_menu_changes_no_seat(hall):
    await hall.pig(hall.jeff, hall.ann, opponent="easy")
    menu, chooser = await from_menu(hall, hall.jeff), await from_menu(hall, hall.jeff, "Remove")
    await hall.jeff.type("pig leave")
    assert "Only the host, Ann" in await hall.jeff.press(menu, "Lock seats")
    assert "Only the host, Ann" in await hall.jeff.press(chooser, "Easy Bot")


async def test_once_people_have_rolled_against_each_other_only_the_host_adds_a_computer(hall):
    await hall.pig(hall.jeff, hall.ann)
    await hall.roll(hall.jeff, 1)
    await hall.roll(hall.ann, 1)
    await hall.bob.type("pig join")
    for player in (hall.ann, hall.bob):
        assert (await player.type("pig bot", level="perfect")).refuses("Only the host, Jeff")
        assert "Add computer" not in (await from_menu(hall, player)).buttons
    assert "Easy Bot joined" in await hall.jeff.type("pig bot", level="easy")


async def test_a_removed_computer_keeps_its_name_in_the_news_and_the_review(hall):
    await hall.pig(hall.jeff, target=20, opponent="easy")
    await hall.jeff.type("pig bot", level="easy")
    hall.dice.script(1, 1, 1)
    await hall.jeff.type("pig roll")
    answer = await from_menu(hall, hall.jeff, "Remove computer", "Easy Bot")
    assert answer.text == "The host removed Easy Bot."
    assert "Easy Bot 2 (0 points)" in hall.board() and len(hall.board().bars) == 2
    for _ in range(4):
        await hall.roll(hall.jeff, 5)
    assert "Removed by the host: Easy Bot (0 points)" in await hall.jeff.type("pig review")


async def test_one_resigns_another_is_kicked_and_nobody_wins(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob, target=50)
    for player in (hall.jeff, hall.ann, hall.bob) * 3:
        await hall.roll(player, 1)
    await hall.jeff.type("pig leave")
    assert "Nobody wins" in await hall.mod.type("pig kick", player=hall.ann)
    assert "No finished game" in await hall.bob.type("stats")
    assert "1 game, 0 wins" in await hall.jeff.type("stats")
    assert "No finished game" in await hall.ann.type("stats")


async def test_the_series_count_waits_for_someone_who_leaves_and_rejoins(hall):
    await hall.pig(hall.jeff, hall.ann, target=2)
    await hall.jeff.press(await hall.roll(hall.jeff, 2), "Rematch")
    await hall.jeff.type("pig leave")
    await hall.bob.type("pig join")
    assert "In this series, Jeff has won 1 game" in await hall.jeff.type("pig join")


async def test_the_bots_dms_offer_nothing_that_needs_another_person(hall):
    jeff = hall.in_dm(hall.jeff)
    board = await jeff.type("pig start")
    assert "Join" not in board.buttons and "Join" not in board
    assert "Lock seats" not in (await jeff.press(board, "More")).buttons


async def test_whoever_gives_up_first_is_rated_last(hall):
    players = {"Jeff": hall.jeff, "Ann": hall.ann, "Bob": hall.bob}
    board, here = await hall.pig(*players.values()), Address(hall.channel.id, "pig", hall.guild.id)
    while (await hall.bot.places.view(PIG, here)).state.players[-1].turns < 3:
        [up] = [player for name, player in players.items() if f"{name}'s turn" in board]
        board = await up.type("pig roll" if "turn total 0" in board else "hold")
    await hall.jeff.type("pig leave")
    await hall.ann.type("pig leave")
    ranked = await hall.db.fetch("SELECT user_id, rating FROM skills ORDER BY rating DESC")
    assert [user_id for user_id, _ in ranked] == [hall.bob.id, hall.ann.id, hall.jeff.id]
    assert len({rating for _, rating in ranked}) == 3

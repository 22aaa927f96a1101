from bot.games.pig import PIG


async def test_the_dice_the_bars_and_each_last_turn(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob)
    await hall.bank(hall.jeff, 6, 6, 5, 3)
    for face in (4, 5, 1):
        board = await hall.roll(hall.ann, face)
    assert board.dice == [4, 5, 1]
    await hall.roll(hall.bob, 1)
    await hall.restart()
    for face in (5, 3, 6):
        board = await hall.roll(hall.jeff, face)
    assert board.dice == [5, 3, 6] and board.enabled == ["Roll", "Hold 14", "Join", "More"]
    assert board.bars == ["bbreeeeeee", "e" * 10, "e" * 10] and board.text.count(" rolled ") == 1
    assert [line for line in board.text.splitlines()[-10:-1] if "<:bar" not in line] == [
        *("Jeff (20 points)", "-# last turn: banked 20 · 🎲 6, 6, 5, 3"),
        *("Ann (0 points)", "-# last turn: lost 9 · 🎲 4, 5, 1"),
        *("Bob (0 points)", "-# last turn: no points · 🎲 1"),
    ]


async def test_a_computers_dice_never_stand_in_for_mine(hall):
    await hall.pig(hall.jeff, opponent="steady", target=30)
    await hall.roll(hall.jeff, 5)
    hall.dice.script(1, 6, 6, 6, 2)
    board = await hall.jeff.type("roll")
    assert board.dice == [5, 1] and "Jeff rolled 1" in board and "🤖 Steady Bot rolled 6" in board
    assert (await hall.jeff.type("pig board")).raw == board.raw
    hall.dice.script(1, 6, 6)
    board = await hall.jeff.type("roll")
    assert "Steady Bot wins" in board and board.dice == [6, 6]
    assert board.enabled == ["Review", "More", "Rematch"]  # Roll and Hold were the first two.
    assert "How to play" in (await hall.jeff.press(board, "More")).enabled


async def test_a_leaver_brings_back_nobodys_old_dice(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob, target=50)
    assert (await hall.bank(hall.jeff, 5, 3)).dice == [5, 3]
    assert (await hall.bob.type("pig leave")).dice == []
    for player in (hall.ann, hall.jeff) * 3:
        await hall.roll(player, 1)
    await hall.roll(hall.ann, 4)
    result = await hall.jeff.type("pig leave")
    assert "Ann wins" in result and result.dice == []


async def test_thinking_gives_way_to_the_computers_turn(hall):
    await hall.pig(hall.jeff, opponent="perfect", target=20)
    plan, thoughts = hall.bot.engine.computers["pig"], [None]
    hall.bot.engine.computers["pig"] = lambda game: thoughts.pop() if thoughts else plan(game)
    hall.dice.script(1, 4, 1)
    await hall.jeff.type("roll")
    [board] = hall.posts()
    assert not thoughts and "thinking" not in board and "Jeff rolled 1" in board
    assert "Perfect Bot rolled 4, 1" in board and "Roll" in board.enabled


async def test_a_win_gives_the_scores_in_order_and_the_series(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob, target=10)
    await hall.bank(hall.jeff, 2)
    await hall.bank(hall.ann, 4)
    await hall.roll(hall.bob, 6)
    result = await hall.roll(hall.bob, 5)
    places = [result.text.index(f) for f in ("Bob wins", "Bob (11 p", "Ann (4 p", "Jeff (2 p")]
    assert places == sorted(places) and "In this series, Bob has won 1 game." in result


async def test_a_replaced_game_keeps_its_own_die_and_hash(hall):
    await hall.pig(hall.jeff, sides=1000, target=5000)
    await hall.roll(hall.jeff, 777)
    old = await hall.running_hash(PIG)
    await hall.wait(31 * 60)
    await hall.ann.type("pig start")
    result, board = hall.posts()
    assert "expired" in result and result.dice_hash == old
    assert "🎲" not in board and "Ann (0 points)" in board


async def test_more_offers_each_person_what_they_may_do(hall):
    board = await hall.pig(hall.jeff)
    offers = ["Add computer", "Hint", "How to play", "Lock seats", "Leave game", "Stop game"]
    assert (await hall.jeff.press(board, "More")).enabled == offers
    assert (await hall.ann.press(board, "More")).enabled == ["How to play"]
    assert (await hall.mod.press(board, "More")).enabled == ["How to play", "Stop game"]
    for label, answer in (("Hint", "Roll."), ("How to play", "How to play Pig")):
        assert answer in await hall.jeff.press(await hall.jeff.press(board, "More"), label)
    await hall.ann.type("pig join")
    board = await hall.roll(hall.jeff, 3)
    menu = await hall.jeff.press(board, "More")
    assert menu.private and menu.enabled == [
        "Add computer",
        "How to play",
        "Lock seats",
        "Leave game",
    ]
    assert (await hall.jeff.press(menu, "Leave game")).text == "Jeff left the game."
    assert hall.board().id == board.id and "Ann's turn" in hall.board()


async def test_an_old_menu_does_nothing_to_the_next_game(hall):
    board = await hall.pig(hall.jeff)
    menus = [await hall.mod.press(board, "More") for _ in range(2)]
    assert "moderator stopped" in await hall.mod.press(menus[0], "Stop game")
    assert "moderator stopped" in hall.board()
    await hall.pig(hall.ann)
    assert (await hall.mod.press(menus[1], "Stop game")).refuses("earlier moment")
    assert "Ann's turn" in hall.board()


async def test_a_board_reads_well_before_the_emojis_are_uploaded(hall):
    hall.bot.emojis_ready.clear()
    await hall.pig(hall.jeff, target=20)
    await hall.bank(hall.jeff, 6)
    board = await hall.roll(hall.jeff, 4)
    assert "# ⚃" in board and "Jeff (6 points)\n-# `███▒▒·····`" in board
    table = await hall.come_out(hall.jeff, 8)
    assert "# ⚅ ⚁" in table and "4 · 5 · 6 · [8] · 9 · 10" in table

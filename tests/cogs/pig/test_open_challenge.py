import asyncio

from bot.community import challenges
from bot.games.pig import PIG
from bot.games.pig.actions import StartMatch
from bot.places import NEW_BOARD
from tests.support.engine import Bench
from tests.support.hall import on_both_back_ends


async def test_the_first_to_accept_plays_and_nobody_is_pinged(hall):
    card = await hall.jeff.type("pig challenge", games=3)
    assert "Jeff challenges anyone" in card and card.enabled == ["Accept", "Withdraw"]
    assert (await hall.jeff.press(card, "Accept")).refuses("your own challenge")
    assert (await hall.ann.press(card, "Withdraw")).refuses("Only whoever made")
    await hall.restart()
    board = await hall.ann.press(card, "Accept")
    assert "The match is on" in board and "Ann (0 points)" in board and not hall.pings_sent()


@on_both_back_ends
async def test_a_new_one_replaces_a_persons_last_in_that_server_only(hall):
    abroad = hall.in_another_server(hall.jeff)
    for jeff in (abroad, hall.jeff):
        await jeff.type("pig challenge")
    await hall.jeff.type("pig challenge", player=hall.ann)
    card = await hall.jeff.at(hall.other_channel).type("pig challenge", target=50)
    assert ["Jeff challenges Ann" in post for post in hall.posts()] == [True]
    assert len(await hall.db.fetch("SELECT 1 FROM challenges")) == 3
    assert card.then[0].refuses("your last one is withdrawn")
    assert "Jeff withdrew" in await hall.jeff.press(card, "Withdraw")


async def test_play_lists_those_of_its_channel_and_accepts_one(hall):
    await hall.jeff.type("pig challenge", games=3, target=50, pace="slow")
    await hall.bob.type("pig challenge", player=hall.mod)
    assert (await hall.mod.type("play")).enabled[:2] == [
        "Accept Bob's challenge",
        "Accept Jeff's challenge",
    ]
    for player in (hall.jeff, hall.ann.at(hall.other_channel)):
        assert "Challenges that" not in await player.type("play")
    card = await hall.ann.type("play")
    assert "Jeff · Pig · first to 50 · best of 3 · slow · not rated" in card and "Bob" not in card
    board = await hall.ann.press(card, "Accept Jeff's")
    assert "The match is on" in board and not board.private
    assert not any("challenges anyone" in post for post in hall.posts())
    assert (await hall.ann.press(card, "Accept Jeff's")).refuses("no longer open")


async def test_one_that_lapses_says_so_and_leaves_play(hall):
    await hall.jeff.type("pig challenge")
    await hall.wait(596)
    await hall.wait(8, every_tick=True)
    assert "Nobody accepted Jeff's challenge" in hall.posts()[0]
    assert "Challenges that" not in await hall.ann.type("play")


async def test_someone_who_is_barred_is_neither_offered_nor_let_in(hall):
    card = await hall.jeff.type("pig challenge")
    await hall.admin.type("admin bar", player=hall.bob)
    assert "Challenges that" not in await hall.bob.type("play")
    assert (await hall.bob.press(card, "Accept")).refuses("barred")
    await hall.admin.type("admin bar", player=hall.jeff)
    assert "Challenges that" not in await hall.ann.type("play")
    assert (await hall.ann.press(card, "Accept")).refuses("Jeff cannot play")


async def test_challenging_its_maker_to_the_same_match_accepts_it(hall):
    await hall.jeff.type("pig challenge", games=3)
    assert "The match is on" in await hall.ann.type("pig challenge", player=hall.jeff, games=3)
    assert len(hall.posts()) == 1


async def test_of_many_who_accept_at_once_one_plays(db):
    bench = Bench(db)
    offers = [
        challenges.issue(bench.places, bench.request(PIG, 1), None, StartMatch()) for _ in "ab"
    ]
    await asyncio.gather(*offers)
    [offer] = await challenges.for_person(bench.engine, 1, 2)
    accepts = (
        challenges.accept(bench.places, bench.request(PIG, user), offer, NEW_BOARD)
        for user in range(2, 8)
    )
    assert sum(map(bool, await asyncio.gather(*accepts))) == 1
    assert len(await bench.engine.running_with(1)) == 1


async def test_whoever_presses_accept_a_moment_too_late_is_told_so(hall):
    card = await hall.jeff.type("pig challenge")
    hall.env.inject_error("*", "/*", status=503, times=1000)
    await hall.ann.actor.click(card.message, custom_id=card.buttons["Accept"]["custom_id"])
    hall.recover()
    assert (await hall.bob.press(card, "Accept")).refuses("Someone else accepted")
    assert "Ann (0 points)" in hall.board()

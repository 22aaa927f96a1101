import asyncio

import discord
import pytest
from msgspec.structs import replace

from bot.community import challenges
from bot.games.pig import PIG
from bot.games.pig.actions import StartMatch
from bot.games.refusal import Refused
from bot.places import NEW_BOARD
from data.database import Statement
from data.games import Person
from tests.support.engine import Bench
from tests.support.hall import on_both_back_ends

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
REMINDER_AT = DAY * 4 // 5


async def slow_match(hall, **options):
    """Ann accepts hours later, and opens."""
    card = await hall.jeff.type("pig challenge", player=hall.ann, pace="slow", **options)
    await hall.wait(23 * HOUR)
    hall.dice.script(2, 5)
    board = await hall.ann.press(card, "Accept")
    hall.env.http_requests.clear()
    return board


def pings(hall):
    return [post for post in hall.posts() if "up in Pig" in post]


async def test_the_offer_stands_for_a_day(hall):
    card = await hall.jeff.type("pig challenge", player=hall.ann, pace="slow")
    assert "a day for a whole turn" in card and "open for 24 h" in card and "are pinged" in card
    await hall.wait(DAY - MINUTE)
    assert "Accept" in hall.board().enabled
    await hall.wait(2 * MINUTE)
    assert "lapsed" in hall.posts()[0]


async def test_a_player_who_is_away_is_told_at_once_that_it_is_their_turn(hall):
    await slow_match(hall)
    await hall.bank(hall.ann, 5)
    [ping] = pings(hall)
    assert ping.pinged == [hall.jeff.id] and ping.raw.endswith(f"/{hall.board().id}")
    await hall.wait(5 * HOUR)
    await hall.restart()
    await hall.bob.press(hall.board(), "More")
    await hall.wait(4)
    await hall.roll(hall.jeff, 4)
    await hall.wait(HOUR)
    assert hall.pings_sent() == [hall.jeff.id] and not pings(hall)


async def test_two_who_are_there_are_not_pinged_until_one_has_gone(hall):
    await slow_match(hall)
    await hall.wait(MINUTE)
    await hall.roll(hall.ann, 1)
    hall.env.http_requests.clear()
    for player in (hall.jeff, hall.ann) * 3:
        await hall.wait(MINUTE)
        await hall.roll(player, 1)
    await hall.wait(MINUTE)
    assert not hall.pings_sent()
    await hall.wait(2 * MINUTE)
    assert hall.pings_sent() == [hall.jeff.id]


@on_both_back_ends
async def test_a_turn_has_one_day_however_often_they_roll_and_one_reminder(hall):
    await hall.admin.type("admin settings", turn_seconds=15)
    board = await slow_match(hall)
    assert "a day for each turn" in board and "at the earliest" in board
    await hall.roll(hall.ann, 4)
    await hall.wait(10 * HOUR)
    await hall.roll(hall.ann, 3)
    await hall.wait(REMINDER_AT - 10 * HOUR - MINUTE)
    assert not hall.pings_sent()
    await hall.wait(2 * MINUTE)
    assert "still up" in pings(hall)[0] and hall.pings_sent() == [hall.ann.id]
    await hall.roll(hall.ann, 2)
    await hall.wait(DAY - REMINDER_AT - 2 * MINUTE)
    assert "Ann's turn" in hall.board() and hall.pings_sent() == [hall.ann.id]
    await hall.wait(2 * MINUTE)
    assert "Ann ran out of time and banks 9" in hall.board()
    assert hall.pings_sent() == [hall.ann.id, hall.jeff.id]


async def test_the_reminder_takes_the_first_pings_place_and_an_absent_player_gives_up(hall):
    await slow_match(hall)
    for warning in ("Your turn runs out", "you lose the match"):
        await hall.roll(hall.ann, 1)
        await hall.wait(REMINDER_AT + MINUTE)
        assert [warning in ping for ping in pings(hall)] == [True]
        await hall.wait(DAY - REMINDER_AT)
    assert hall.pings_sent().count(hall.jeff.id) == 4
    await hall.wait(8, every_tick=True)
    result, *told = hall.posts()
    assert "Ann wins the match" in result and len(told) == 2
    assert not await hall.db.fetch("SELECT 1 FROM outbox WHERE kind = 'remind'")
    assert "a day for a whole turn" in await hall.ann.press(result, "Rematch")


@on_both_back_ends
@pytest.mark.parametrize("outage", ["restart", "gateway"])
async def test_an_outage_adds_only_its_own_length(hall, outage):
    await slow_match(hall)
    await hall.roll(hall.ann, 1)
    await hall.wait(10 * HOUR)
    if outage == "restart":
        await hall.restart(down_for=20 * HOUR)
    else:
        with hall.as_the_bot():
            hall.bot.clock.disconnected(0)
        await hall.wait(20 * HOUR)
        with hall.as_the_bot():
            hall.bot.clock.connected(0)
    assert "Jeff's turn" in await hall.bob.type("pig board")  # Before the timers have run.
    await hall.wait(4)
    await hall.restart()
    await hall.wait(REMINDER_AT - 10 * HOUR - 2 * MINUTE)
    assert "still up" not in pings(hall)[0]
    await hall.wait(4 * MINUTE)
    assert "still up" in pings(hall)[0]
    await hall.wait(DAY - REMINDER_AT - 4 * MINUTE)
    assert "Jeff's turn" in hall.board()
    await hall.wait(4 * MINUTE)
    assert "Jeff ran out of time" in hall.board()


async def test_an_idle_one_costs_a_start_no_request_and_a_tick_no_task(hall):
    await slow_match(hall)
    await hall.roll(hall.ann, 1)
    await hall.wait(HOUR)
    hall.env.http_requests.clear()
    await hall.restart(down_for=HOUR)
    await hall.wait(MINUTE)
    assert not [each for each in hall.env.http_requests if each.path.startswith("/channels")]
    assert not hall.bot.boards._tasks


async def test_between_games_the_next_opener_is_pinged_once(hall):
    await slow_match(hall, games=3, target=5)
    await hall.roll(hall.ann, 6)
    await hall.wait(10)
    await hall.ann.press(hall.board(), "Next game")
    await hall.wait(HOUR)
    assert hall.pings_sent() == [hall.jeff.id]
    await hall.roll(hall.jeff, 6)
    await hall.wait(2 * MINUTE)
    await hall.wait(23 * HOUR)  # No reminder, as nothing is lost when the next game starts.
    assert hall.pings_sent() == [hall.jeff.id, hall.ann.id]


async def test_where_the_bot_cannot_post_the_offer_says_that_nobody_is_pinged(hall):
    channel = hall.guild.create_text_channel(
        "muted",
        overwrites={hall.guild.default_role: discord.PermissionOverwrite(send_messages=False)},
    )
    owner = hall.member("Olga", administrator=True).at(channel)
    card = await owner.type("pig challenge", pace="slow")
    assert "Nobody will be pinged" in card and "are pinged" not in card


async def test_play_lists_every_one_that_awaits_them_and_an_eleventh_is_refused(hall):
    jeff, rivals = hall.jeff, [hall.member(f"Rival{number}") for number in range(10)]
    spare = await hall.ann.type("pig challenge", pace="slow")
    for number, rival in enumerate(rivals):
        card = await jeff.type("pig challenge", pace="slow")
        hall.dice.script(*((5, 2) if number < 7 else (2, 5)))
        await rival.press(card, "Accept")
    listed = await jeff.type("play")
    assert listed.text.count("your turn") == 7 and "and 3 more games" in listed
    abroad = hall.in_another_server(jeff)
    assert (await abroad.type("pig challenge", pace="slow")).refuses("You have 10 slow matches")
    assert (await jeff.press(spare, "Accept")).refuses("You have 10 slow matches")
    assert (await hall.bob.type("pig challenge", player=jeff, pace="slow")).refuses(
        "Jeff has as many"
    )
    assert "Accept" in (await jeff.type("pig challenge", player=hall.bob)).enabled


async def test_the_limit_holds_when_many_accept_at_once(db):
    bench, slow = Bench(db), StartMatch(pace="slow")
    offers = {
        user: await challenges.issue(
            bench.places, bench.request(PIG, 1, user), Person(user, f"P{user}"), slow
        )
        for user in range(2, 15)
    }
    accepts = (
        challenges.accept(bench.places, bench.request(PIG, user, user), offer, NEW_BOARD)
        for user, offer in offers.items()
    )
    answers = await asyncio.gather(*accepts, return_exceptions=True)
    assert sum(isinstance(answer, Refused) for answer in answers) == 3
    assert len(await bench.engine.running_with(1)) == 10


@pytest.mark.parametrize("move", ["roll", "hold"])
async def test_a_kill_just_after_a_move_loses_no_ping_and_adds_no_more_time(hall, move):
    await slow_match(hall)
    await hall.roll(hall.ann, 4)
    await hall.wait(20 * HOUR)  # She has had her reminder.
    hall.bot.places.save_board = lambda *_, soon: None
    hall.dice.script(3)
    await hall.ann.type(move)
    hall.env.http_requests.clear()
    await hall.restart(down_for=5 * HOUR)
    await hall.wait(4, every_tick=True)
    assert (hall.jeff.id in hall.pings_sent()) == (move == "hold")
    await hall.wait((DAY if move == "hold" else 4 * HOUR) - 2 * MINUTE)
    assert not any("ran out of time" in post for post in hall.posts())
    await hall.wait(4 * MINUTE)
    assert any("ran out of time" in post for post in hall.posts())


async def test_whoever_is_away_is_told_once_that_it_is_over(hall):
    await slow_match(hall, target=5)
    result = await hall.roll(hall.ann, 6)
    hall.env.inject_error("POST", "/channels/*", status=503, times=6)
    await hall.wait(MINUTE, every_tick=True)
    await hall.restart()
    await hall.wait(MINUTE)
    [_, ping] = hall.posts()
    assert ping.pinged == [hall.jeff.id] and "is over" in ping and f"/{result.id}" in ping


async def test_between_games_play_marks_it_only_for_the_next_opener(hall):
    await slow_match(hall, games=3, target=5)
    await hall.roll(hall.ann, 6)
    assert "your turn" in await hall.jeff.type("play")
    assert "your turn" not in await hall.ann.type("play")
    assert "Game 2 is on" in await hall.ann.type("roll")


@pytest.mark.parametrize("meanwhile", ["roll", "restart"])
async def test_a_turn_that_discord_kept_from_being_shown_still_has_its_whole_day(hall, meanwhile):
    await slow_match(hall)
    await hall.wait(DAY - MINUTE)
    hall.env.inject_error("*", "/channels/*", status=503, times=10_000)
    await hall.wait(2 * MINUTE)
    await hall.wait(6 * HOUR)
    hall.recover()
    await hall.wait(MINUTE, every_tick=True)
    await hall.wait(23 * HOUR)
    await (hall.roll(hall.jeff, 4) if meanwhile == "roll" else hall.restart())
    await hall.wait(HOUR - 5 * MINUTE)
    assert "Jeff's turn" in hall.board()
    await hall.wait(10 * MINUTE)
    assert "Jeff ran out of time" in hall.board()


async def test_where_the_bot_cannot_post_restarts_do_not_begin_a_turn_afresh(hall):
    await slow_match(hall)
    await hall.restart()
    await hall.db.commit([Statement("UPDATE places SET posting = 'quiet'")])
    await hall.wait(20 * HOUR)
    await hall.restart()
    await hall.wait(5 * HOUR)
    assert "Ann ran out of time" in await hall.bob.type("pig board")
    assert hall.ann.id not in hall.pings_sent()


@on_both_back_ends
async def test_a_ping_that_was_still_to_come_outlasts_a_long_outage(hall):
    await slow_match(hall)
    await hall.restart(down_for=30 * HOUR)
    await hall.wait(6, every_tick=True)
    assert hall.pings_sent() == [hall.ann.id]


async def test_the_reminder_brings_back_a_board_that_was_deleted(hall):
    board = await slow_match(hall)
    await hall.wait(HOUR)
    await hall.mod.actor.delete(board.message)
    await hall.wait(REMINDER_AT)
    assert pings(hall)[0].raw.endswith(f"/{hall.board().id}")


async def test_a_freeze_at_any_point_of_a_tick_is_given_back(db):
    bench = Bench(db)
    request = replace(bench.request(PIG, 1), guest=Person(2, "P2"))
    row = (await bench.submit(PIG, request, StartMatch(pace="slow"))).after.row
    await bench.engine.downtime.settle()
    bench.engine.clock.pulse()
    bench.now += 30 * HOUR
    assert not (await bench.engine.wake(row)).played
    await bench.engine.downtime.settle()
    after = (await bench.engine.view(row.id, fresh=True)).row
    assert after.deadline == pytest.approx(row.deadline + 30 * HOUR, abs=2)

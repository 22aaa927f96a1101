import re
from datetime import timedelta

import pytest
from simcord.backend.models import Overwrite

from bot.games.craps import CRAPS
from bot.games.pig import PIG
from data.database import Statement

TURN = 92  # The turn time, and a pass of the timer loop.
DAY = 24 * 3600


async def two_players(hall):
    await hall.pig(hall.jeff, hall.ann, target=50)
    return await hall.roll(hall.jeff, 5)


async def test_a_passed_deadline_banks_the_total_and_moves_the_die_on(hall):
    assert "90 s a move" in await two_players(hall)
    await hall.wait(85)
    await hall.roll(hall.jeff, 3)
    await hall.wait(85)
    assert "Jeff's turn" in hall.board()
    await hall.wait(7)
    board = hall.board()
    assert "Jeff ran out of time and banks 8" in board and "Jeff (8 points)" in board
    assert not board.pinged and len(hall.posts()) == 1
    assert "Ann rolled" in await hall.ann.press(board, "Roll")


async def test_two_missed_turns_give_up_the_seat_and_the_hosts_role(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob)
    await hall.roll(hall.jeff, 5)
    await hall.wait(TURN)
    await hall.roll(hall.ann, 1)
    await hall.roll(hall.bob, 1)
    await hall.wait(TURN)
    board = hall.board()
    assert "Jeff missed two turns" in board and "Jeff (" not in board
    assert (await hall.bob.type("pig bot")).refuses("Only the host, Ann")


async def test_a_game_that_everyone_has_abandoned_has_no_winner(hall):
    await two_players(hall)
    for _ in range(3):
        await hall.wait(TURN)
    [ending] = hall.posts()
    assert "The one person left has stopped rolling too, so the game has no winner" in ending
    assert "Jeff missed two turns" in ending and "Ann (0 points)" in ending
    assert len(ending.bars) == 1 and "Everyone" not in ending
    assert "No finished game" in await hall.ann.type("stats")
    assert "Bob started a game" in await hall.bob.type("pig start")


@pytest.mark.parametrize("options", [{}, {"opponent": "easy"}])
async def test_one_person_is_not_hurried(hall, options):
    await hall.pig(hall.jeff, **options)
    assert "a move" not in await hall.roll(hall.jeff, 5)
    await hall.wait(DAY)
    assert "turn total 7" in await hall.roll(hall.jeff, 2)


async def test_after_the_turn_time_any_seated_player_may_begin(hall):
    await hall.pig(hall.jeff, hall.ann)
    assert (await hall.ann.type("roll")).refuses("Jeff's turn")
    await hall.wait(TURN)
    assert "Jeff's turn" in hall.board()
    assert (await hall.bob.type("roll")).refuses("not in this game")
    assert "Ann rolled" in await hall.ann.type("roll")


async def test_a_game_left_for_thirty_minutes_no_longer_holds_the_channel(hall):
    await hall.pig(hall.jeff)
    await hall.wait(29 * 60)
    assert (await hall.ann.type("pig start")).refuses("already running")
    await hall.wait(61)
    board = await hall.ann.type("pig start")
    assert "expired" in board and "Ann (0 points)" in board and "Jeff (" not in board


async def test_a_game_left_for_a_week_is_closed(hall):
    await hall.pig(hall.jeff)
    await hall.wait(7 * DAY + 3)
    assert "expired" in hall.posts()[-1]


async def test_anyone_may_roll_for_an_idle_shooter(hall):
    await hall.come_out(hall.jeff, 4)
    first = await hall.running_hash(CRAPS)
    await hall.wait(TURN)
    board = await hall.shoot(hall.ann, 5)
    assert "Ann rolls in place of Jeff" in board and await hall.running_hash(CRAPS) == first
    assert "Jeff wins 1 on pass" in await hall.shoot(hall.ann, 4)


async def test_an_idle_table_closes_and_rolls_out_what_must_ride(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    hall.dice.totals(6, 7)
    await hall.wait(30 * 60 + 3)
    board = hall.board()
    assert "30 idle minutes" in board and "Jeff (9 credits)" in board
    assert "Ann (10 credits)" in board


async def test_a_deadline_survives_a_restart_and_the_downtime_is_not_counted(hall):
    await two_players(hall)
    await hall.restart(down_for=3600)
    await hall.wait(80)
    assert "Jeff's turn" in hall.board()
    await hall.wait(14)
    assert "Jeff ran out of time" in hall.board()


async def test_time_disconnected_is_not_counted(hall):
    await two_players(hall)
    await hall.wait(60)
    with hall.as_the_bot():
        hall.bot.dispatch("shard_disconnect", 0)
    await hall.wait(600)
    with hall.as_the_bot():
        hall.bot.dispatch("shard_resumed", 0)
    await hall.wait(25)
    assert "Jeff's turn" in hall.board()
    await hall.wait(8)
    assert "Jeff ran out of time" in hall.board()


async def test_a_long_game_uses_no_old_token(hall):
    await hall.admin.type("admin settings", turn_seconds=3600)
    await two_players(hall)
    before = len(hall.env.http_requests)
    await hall.wait(3603)
    paths = [request.path for request in hall.env.http_requests[before:]]
    assert all(path.startswith(f"/channels/{hall.channel.id}/messages") for path in paths)
    assert "Jeff ran out of time" in hall.board()


@pytest.mark.parametrize("gone", ["channel", "thread", "parent", "server"])
async def test_games_are_settled_when_their_place_goes(hall, gone):
    place = hall.thread() if gone in ("thread", "parent") else hall.channel
    await hall.come_out(hall.jeff.at(place), 4)
    await hall.pig(hall.jeff.at(place))
    hall.dice.totals(7)
    if gone == "server":
        hall.env.backend.remove_guild(hall.guild.id)
    else:
        hall.env.backend.delete_channel(hall.channel.id if gone == "parent" else place.id)
    await hall.env.settle()
    assert await hall.db.fetch("SELECT deadline FROM games") == [(None,)] * 2
    assert not hall.attempts_to_post()
    assert await hall.db.fetch("SELECT free, in_play FROM wallets") == [(900, 0)]


async def test_a_channel_deleted_during_downtime_is_settled_at_its_deadline(hall):
    await two_players(hall)
    hall.env.inject_error("POST", "/channels/*/messages", status=404, code=10003, times=None)
    await hall.wait(TURN)
    assert await hall.db.fetch("SELECT deadline FROM games") == [(None,)]


@pytest.mark.parametrize("code", [50001, 50013, 160005])
async def test_where_the_bot_may_not_post_the_game_waits_for_an_interaction(hall, code):
    elsewhere = [player.at(hall.other_channel) for player in (hall.jeff, hall.ann)]
    await two_players(hall)
    await hall.pig(*elsewhere)
    await hall.roll(elsewhere[0], 2)
    path = f"/channels/{hall.channel.id}/messages"
    hall.env.inject_error("POST", path, status=403, code=code, times=None)
    for _ in range(4):
        await hall.wait(TURN)
    assert sum(request.path == path for request in hall.env.http_requests) == 1
    assert "no winner" in hall.posts(hall.other_channel)[-1]
    board = await hall.roll(hall.ann, 4)
    assert "Jeff ran out of time and banks 5" in board and "Ann rolled 4" in board
    assert "could not post" in board and "I need" not in board  # No permission is missing.
    assert "could not post" not in await hall.roll(hall.ann, 4)


async def test_a_private_thread_and_a_voice_chat_get_their_own_remedies(hall):
    thread, voice = hall.thread(type=12), hall.guild.create_voice_channel("talk")
    for player in (hall.jeff, hall.ann):
        hall.env.backend.add_thread_member(thread.id, player.id)
    manage_threads, connect = 1 << 34, 1 << 20
    for channel, denied in ((hall.channel, manage_threads), (voice, connect)):
        hall.env.backend.set_overwrite(channel.id, Overwrite(hall.guild.me.id, 1, 0, denied))
    hall.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    for place, remedy in ((thread, f"mention <@{hall.bot.user.id}>"), (voice, "I need Connect.")):
        await hall.pig(hall.jeff.at(place), hall.ann.at(place))
        await hall.roll(hall.jeff.at(place), 5)
        await hall.wait(TURN)
        board = await hall.roll(hall.ann.at(place), 4)
        assert remedy in board and "Send Messages" not in board


async def test_the_missing_permission_is_named_and_deadlines_still_take_effect(hall):
    send_messages = 1 << 11
    denial = Overwrite(hall.guild.me.id, 1, 0, send_messages)
    hall.env.backend.set_overwrite(hall.channel.id, denial)
    hall.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await two_players(hall)
    await hall.wait(TURN)
    assert "I need Send Messages." in await hall.roll(hall.ann, 4)
    attempts = hall.attempts_to_post()
    await hall.wait(TURN)
    assert hall.attempts_to_post() == attempts
    board = await hall.roll(hall.jeff, 2)
    assert "Ann ran out of time and banks 4" in board and "I need" not in board


async def about_to_time_out(hall):
    await two_players(hall)
    await hall.wait(20)  # For the ping.
    await hall.wait(66)
    return hall.attempts_to_post()


def fail_posts(hall, times, status=503):
    hall.env.inject_error("POST", "/channels/*/messages", status=status, times=times)


@pytest.mark.parametrize("status", [503, 429])
async def test_a_post_is_retried_and_the_next_turn_starts_only_when_it_arrives(hall, status):
    await about_to_time_out(hall)
    old = hall.board()
    fail_posts(hall, None, status)
    await hall.wait(200, every_tick=True)
    assert hall.board().id == old.id
    hall.recover()
    while hall.board().id == old.id:
        await hall.wait(2)
    assert "Jeff ran out of time" in hall.board()
    await hall.wait(86)
    assert "Ann's turn" in hall.board()
    await hall.wait(8)
    assert "Ann ran out of time" in hall.board()


async def test_a_game_whose_turn_nobody_can_be_shown_is_still_closed_after_a_week(hall):
    await about_to_time_out(hall)
    fail_posts(hall, None, 403)
    await hall.wait(TURN)
    await hall.wait(6 * DAY)
    assert (await hall.game(PIG)).is_running
    await hall.wait(DAY)
    assert (await hall.game(PIG)).state.ending == "deserted"


async def test_news_that_a_restart_cut_off_is_posted_before_anyone_else_times_out(hall):
    await about_to_time_out(hall)
    fail_posts(hall, 1)
    await hall.wait(5)
    await hall.restart()
    await hall.wait(TURN)
    assert "Jeff ran out of time" in hall.board() and "Ann's turn" in hall.board()
    await hall.wait(TURN)
    assert "Ann ran out of time" in hall.board()


async def test_news_that_comes_during_the_retries_is_told_with_the_earlier(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob)
    await hall.roll(hall.jeff, 5)
    await hall.wait(20)
    await hall.wait(66)
    fail_posts(hall, None)
    await hall.wait(8)
    hall.recover()
    await hall.bob.press(await hall.bob.type("privacy forget"), "Forget me")
    assert "Jeff ran out of time" in hall.board() and "Former player left" in hall.board()


async def test_a_hands_summary_outlasts_an_outage(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    await hall.wait(15 * 60)
    hall.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    hall.env.inject_error("PATCH", "/channels/*", status=503)
    fail_posts(hall, 2)
    await hall.shoot(hall.jeff, 7)
    await hall.wait(16, every_tick=True)
    summary, board = hall.posts()
    assert "Jeff's hand ended" in summary and board.enabled


async def test_a_board_that_an_outage_left_behind_is_deleted_even_after_a_restart(hall):
    await hall.pig(hall.jeff)
    for path in ("/webhooks/*", "/channels/*"):
        hall.env.inject_error("DELETE", path, status=503)
    await hall.roll(hall.jeff, 2)
    assert len(hall.posts()) == 2
    await hall.restart()
    await hall.wait(4)
    assert len(hall.posts()) == 1


async def test_what_an_outage_kept_from_being_tidied_is_done_with_nobody_playing(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    await hall.ann.type("craps ready")
    for method in ("PATCH", "DELETE"):
        for path in ("/webhooks/*", "/channels/*"):
            hall.env.inject_error(method, path, status=503)
    board = await hall.shoot(hall.jeff, 7)
    assert [bool(post.enabled) for post in hall.posts()] == [True, True]
    await hall.wait(4)
    summary, live = hall.posts()
    assert live.id == board.id and "Jeff's hand ended" in summary


async def test_a_ping_is_retried_and_arrives_before_the_deadline(hall):
    await two_players(hall)
    fail_posts(hall, 6)
    await hall.wait(60, every_tick=True)
    assert hall.attempts_to_post() == 7 and hall.posts()[-1].pinged == [hall.jeff.id]


async def test_timers_run_on_when_the_clock_is_set_back(hall, monkeypatch):
    await two_players(hall)
    await hall.come_out(hall.bob.at(hall.other_channel), 4)
    await hall.ann.at(hall.other_channel).type("craps bet", bet="place 6", amount=6)
    true_time = hall.env.now
    monkeypatch.setattr(hall.env, "now", lambda: true_time() - timedelta(hours=1))
    await hall.wait(20, every_tick=True)
    assert "Bob rolled 5" in await hall.shoot(hall.bob.at(hall.other_channel), 5)
    time_is_up = int(re.search(r"<t:(\d+):R>", hall.board().text)[1])
    assert 65 < time_is_up - true_time().timestamp() < 75
    await hall.wait(80, every_tick=True)
    assert "Jeff ran out of time" in hall.board()


async def test_a_timer_that_was_stored_by_a_clock_that_was_ahead_starts_afresh(hall):
    await two_players(hall)
    ahead = "turn_at = turn_at + 9999, moved_at = moved_at + 9999, deadline = deadline + 9999"
    await hall.db.commit([Statement(f"UPDATE games SET {ahead}")])
    await hall.restart()
    await hall.wait(TURN + 2)
    assert "Jeff ran out of time" in hall.board()


@pytest.mark.faulty
async def test_an_unreadable_game_stops_neither_other_channels_nor_the_timers(hall):
    await two_players(hall)
    elsewhere = [player.at(hall.other_channel) for player in (hall.jeff, hall.ann)]
    await hall.pig(*elsewhere)
    await hall.roll(elsewhere[0], 2)
    async with hall.db.session(write=True) as session:
        await session.fetch("UPDATE games SET state = '{' WHERE channel_id = ?", hall.channel.id)
    await hall.restart()
    assert (await hall.jeff.type("pig roll")).refuses("cannot be read")
    await hall.wait(TURN + 2)
    assert "Jeff ran out of time" in hall.posts(hall.other_channel)[-1]
    assert "Jeff rolled 7" in await hall.come_out(hall.jeff, 7)


def fail_everything(hall):
    for method in ("POST", "PATCH"):
        hall.env.inject_error(method, "/channels/*", status=503, times=None)
    hall.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    hall.env.inject_error("PATCH", "/webhooks/*", status=503, times=None)


async def test_no_turn_runs_out_on_a_board_that_a_hold_could_not_show(hall):
    await hall.admin.type("admin settings", turn_seconds=15)
    board = await two_players(hall)
    fail_everything(hall)
    await hall.jeff.press(board, "Hold")
    await hall.wait(28, every_tick=True)
    hall.recover()
    while "Jeff holds" not in hall.board():
        await hall.wait(2)
    await hall.wait(14, every_tick=True)
    assert "Ann's turn" in hall.board()
    await hall.wait(4)
    assert "Ann ran out of time" in hall.board()


async def test_no_choice_runs_out_on_a_roll_that_a_party_could_not_be_shown(hall):
    await hall.party(hall.jeff, hall.ann)
    await hall.jeff.type("roll")
    await hall.wait(2)
    fail_everything(hall)
    hall.dice.script(3)
    await hall.ann.type("roll")
    await hall.wait(14, every_tick=True)
    hall.recover()
    while "turn total 8" not in hall.board():
        await hall.wait(2)
    await hall.wait(8, every_tick=True)
    assert "turn total 8" in hall.board() and "ran out" not in hall.board()
    await hall.wait(4)
    assert "ran out of time" in hall.board()


async def test_a_game_goes_on_by_itself_after_an_outage_of_hours(hall):
    await hall.pig(hall.jeff, hall.ann)
    await hall.bank(hall.jeff, 4)
    hall.env.inject_error("*", "/*", status=503, times=None)
    for _ in range(30):
        await hall.wait(400)
    hall.recover()
    await hall.wait(600)
    assert "Ann ran out of time" in hall.board()


async def test_a_turn_that_cannot_be_shown_for_a_week_runs_out_and_is_forgotten(hall):
    await hall.pig(hall.jeff, hall.ann)
    await hall.bank(hall.jeff, 4)
    hall.env.inject_error("*", "/*", status=503, times=None)
    await hall.wait(100)
    await hall.wait(6 * 24 * 3600)
    assert (await hall.game(PIG)).is_running
    await hall.wait(24 * 3600)
    assert not (await hall.game(PIG)).is_running and not hall.bot.engine.turn_clocks._shown


async def test_a_summary_that_waits_out_an_outage_names_nobody_who_was_forgotten_since(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    await hall.wait(16)
    hall.env.inject_error("PATCH", "/*", status=503, times=None)
    await hall.shoot(hall.jeff, 7)
    hall.recover()
    await hall.jeff.press(await hall.jeff.type("privacy forget"), "Forget me")
    await hall.wait(16, every_tick=True)
    [board] = hall.posts()
    assert "Jeff" not in board

import io
import re

import pytest
from PIL import Image

from bot.community import knockouts
from bot.games.knockout import KNOCKOUT
from data import standings
from data.database import Conflict
from tests.support.hall import on_both_back_ends
from tests.support.tournaments import (
    announcements,
    begin,
    card,
    crowd,
    disqualify,
    match_of,
    opened,
    pings,
    press_in_match,
    started,
    threads,
    win,
    withdraw,
)


@pytest.fixture
def four(hall):
    """Unrated, the first meets the last, and the second the third."""
    return [hall.jeff, hall.ann, hall.bob, hall.member("Di")]


async def play_turn(hall, player, *faces):
    hall.dice.script(*faces)
    for _ in faces:
        answer = await press_in_match(hall, player, "Roll")
    return (
        answer
        if faces[-1] == 1 or "Roll" not in answer.buttons
        else await press_in_match(hall, player, "Hold")
    )


async def miss_turns(hall, count):
    for _ in range(count):
        await hall.wait(32)


@on_both_back_ends
async def test_from_the_draw_to_the_podium(hall):
    p1, p2, p3, p4, p5, p6 = players = crowd(hall, 6)
    scope = standings.Scope(hall.guild.id, 1)
    for player, rating in ((p6, 1200), (p1, 900)):
        skill = standings.Skill(1, 25, 8, rating, 0, 0, 0, 0)
        await hall.db.commit([standings.save_skill(scope, player.id, skill)])
    drawn = await started(hall, players, target=6)
    assert "P4 v P5" in drawn and "P3 v P1" in drawn and "waiting: P6, P2" in drawn
    thread, _ = match_of(hall, p4)
    [ping] = pings(hall, thread)
    assert ping.pinged == [p4.id, p5.id] and f"/{thread.id}/" in ping and thread.mention in drawn
    assert "P4 is through" in await win(hall, p4, p5)
    assert match_of(hall, p6)[0].id == thread.id and "P3 v P1" in card(hall)  # No waiting.
    await win(hall, p6, p4)
    await win(hall, p1, p3)
    await win(hall, p1, p2)
    channel, final = match_of(hall, p1)
    assert channel.id == hall.channel.id and "Final" in final and str(final.id) in card(hall)
    await win(hall, p1, p6)
    podium, result, told = hall.posts()
    assert podium.id == drawn.id and "P1 wins the tournament!\n🥈 P6\n🥉 P4 and P2" in podium
    assert "P1 beat P6 6–0" in podium and "P1 wins the match" in result
    assert "P1 wins the tournament" in told and not told.silent
    assert len(threads(hall)) == 2 and not any(pings(hall, each) for each in threads(hall))
    assert "3 games, 3 wins" in await p1.type("stats")
    bracket = await hall.bob.press(podium, "Bracket")
    assert bracket.private and Image.open(io.BytesIO(bracket.file)).width < 800


async def test_the_card_shows_the_score_and_a_typed_roll_leads_to_the_thread(hall, four):
    jeff, _, _, di = four
    await started(hall, four, games=3, target=10)
    thread, _ = match_of(hall, jeff)
    assert (await jeff.at(thread).type("roll")).refuses("Press Ready")
    await begin(hall, jeff, di)
    await play_turn(hall, jeff, 6, 6)
    await press_in_match(hall, di, "Next game")
    await play_turn(hall, di, 4)
    await hall.restart()
    await hall.wait(8, every_tick=True)
    assert "Jeff 0–4 Di · games 1–0" in card(hall)
    for line in ("roll", "hold", "pig board"):
        assert (await jeff.type(line)).refuses(thread.mention)
    assert (await jeff.at(thread).type("tournament open", game="pig")).refuses("for a tournament's")


async def test_a_player_who_idles_holds_nothing_up(hall, four):
    jeff, ann, bob, di = four
    await started(hall, four)
    await press_in_match(hall, di, "Ready")
    await begin(hall, ann, bob)
    await miss_turns(hall, 3)
    assert "Walkover for Bob against Ann (missed two turns)" in card(hall)
    await hall.wait(76)
    assert match_of(hall, jeff)
    await hall.wait(8)
    assert "Walkover for Di against Jeff (not ready)" in card(hall)
    await hall.wait(184)
    assert "Out: Di (not ready), Bob (not ready)" in card(hall) and "no champion" in card(hall)
    assert "no champion" in announcements(hall)[0] and not re.search(r"\d–\d", card(hall).text)


async def test_someone_who_vanishes_from_a_best_of_three_loses_it_with_no_empty_games(hall):
    jeff, ann = hall.jeff, hall.ann
    await started(hall, [jeff, ann], games=3, target=6)
    await begin(hall, ann, jeff)
    await miss_turns(hall, 1)
    await play_turn(hall, jeff, 6)
    await press_in_match(hall, jeff, "Next game")
    await play_turn(hall, jeff, 1)
    await miss_turns(hall, 1)
    assert "Jeff beat Ann (missed two turns)" in card(hall) and not match_of(hall, jeff)


async def test_a_title_needs_play_but_a_loser_cannot_deny_it_by_leaving(hall):
    jeff, ann = hall.jeff, hall.ann
    await started(hall, [jeff, ann])
    await withdraw(hall, ann)
    assert "needs at least one match won by play" in card(hall)
    assert "Out: Ann (withdrew)\nThat is a walkover for Jeff" in hall.posts()[1]
    await started(hall, [jeff, ann])
    await begin(hall, jeff, ann)
    for _ in range(3):
        await play_turn(hall, jeff, 6)
        await play_turn(hall, ann, 1)
    await withdraw(hall, ann)
    assert "Jeff wins the tournament" in card(hall) and "1 game, 0 wins" in await ann.type("stats")


@on_both_back_ends
async def test_a_disqualification_in_mid_game_gives_one_result(hall, four):
    jeff, _, _, di = four
    await started(hall, four)
    await begin(hall, jeff, di)
    thread, _ = match_of(hall, jeff)
    for line, options in (("pig kick", {"player": jeff}), ("pig stop", {})):
        assert (await hall.mod.at(thread).type(line, **options)).refuses("part of a tournament")
    assert "Jeff is disqualified" in await disqualify(hall, jeff)
    await hall.wait(70)
    assert re.findall(".*Jeff.*", card(hall).text) == [
        "Walkover for Di against Jeff (disqualified)"
    ]
    assert "walkover for Di" in hall.posts(thread)[-1] and "No finished game" in await di.type(
        "stats"
    )


async def test_only_a_moderator_who_has_not_entered_can_disqualify(hall):
    lobby = await opened(hall, [hall.jeff, hall.ann])
    question = await hall.mod.choose(await hall.mod.press(lobby, "More"), "Ann")
    assert not (await hall.jeff.press(lobby, "More")).menus
    await hall.mod.press(lobby, "Join")
    assert (await hall.mod.press(question, "Disqualify")).refuses("has not entered")
    await hall.mod.press(lobby, "Leave")
    await disqualify(hall, hall.ann)
    assert (await hall.ann.press(lobby, "Join")).refuses("disqualified you")


async def test_the_next_round_starts_although_a_report_was_lost(hall, four, monkeypatch):
    jeff, ann, bob, di = four
    await started(hall, four, target=6)
    await win(hall, jeff, di)
    with monkeypatch.context() as deaf:
        deaf.setattr(knockouts, "_report", lambda *_: None)
        await win(hall, ann, bob)
    assert not match_of(hall, ann)
    await hall.restart()
    await hall.wait(6, every_tick=True)
    assert "Final" in match_of(hall, ann)[1] and "Ann beat Bob" in card(hall)


@on_both_back_ends
async def test_a_pairing_that_is_made_twice_is_one_match(hall):
    await started(hall, [hall.jeff, hall.ann], target=6)
    knockout = await hall.game(KNOCKOUT)
    with hall.as_the_bot(), pytest.raises(Conflict):
        await knockouts.open_match(hall.bot.places, knockout, knockout.state.open_pairings[0], None)
    await hall.restart()
    await hall.wait(6, every_tick=True)
    assert hall.pings_sent().count(hall.ann.id) == 1
    await win(hall, hall.ann, hall.jeff)
    await hall.wait(200)
    assert len(hall.posts()) == 3 and "Ann beat Jeff" in card(hall)


async def test_someone_in_another_game_is_told_and_forfeits_nothing_unseen(hall):
    jeff, ann = hall.jeff, hall.ann
    await ann.press(await jeff.type("pig challenge", player=ann, pace="slow"), "Accept")
    lobby = await opened(hall, [jeff, ann], target=6)
    hall.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await hall.mod.press(lobby, "Start")
    await hall.wait(600)
    hall.recover()
    await hall.wait(64)
    assert pings(hall)[-1].pinged == [jeff.id, ann.id]
    await hall.wait(170)
    await win(hall, ann, jeff)
    assert "Ann wins the tournament" in card(hall) and "your turn" in str(
        [await each.type("play") for each in (jeff, ann)]
    )


async def test_it_ends_with_no_champion_if_everyone_withdraws(hall, four):
    await started(hall, four)
    for player in four[:3]:
        await withdraw(hall, player)
    assert "over, with no champion" in card(hall) and not match_of(hall, four[3])


async def test_whoever_resigns_before_a_move_lets_their_opponent_through_not_called_absent(
    hall, four
):
    jeff, _, _, di = four
    await started(hall, four)
    menu = await press_in_match(hall, jeff, "More")
    await jeff.at(match_of(hall, jeff)[0]).press(menu, "Leave game")
    await hall.wait(2)
    assert "Walkover for Di against Jeff (withdrew)" in card(hall)
    assert "You are through" in await di.press(card(hall), "My place")


async def test_nobody_can_leave_and_rejoin_for_another_bye(hall):
    lobby = await opened(hall, [hall.jeff, hall.ann, hall.bob])
    await hall.mod.press(lobby, "Start")
    question = await hall.press_id(hall.jeff, lobby.buttons["Leave"]["custom_id"])
    await hall.jeff.press(question, "Leave")
    assert (await hall.press_id(hall.jeff, lobby.buttons["Join"]["custom_id"])).refuses("has begun")
    await hall.wait(2)
    assert "Withdrew: Jeff" in card(hall)


async def test_being_forgotten_or_barred_puts_a_player_out(hall, four):
    jeff, ann, bob, di = four
    await started(hall, four)
    await jeff.press(await jeff.type("privacy forget"), "Forget me")
    await hall.admin.type("admin bar", player=ann)
    await hall.wait(4)
    assert "Di v Bob" in card(hall) and "Former player (withdrew)" in card(hall)
    assert match_of(hall, bob)[1].id == match_of(hall, di)[1].id


async def test_forbidding_its_channel_cancels_it_and_crowns_nobody(hall, four):
    await started(hall, four, target=6)
    await win(hall, four[0], four[3])
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)
    await hall.wait(4)
    assert "no longer allowed" in card(hall) and not announcements(hall)


async def test_without_the_permission_for_threads_matches_are_in_the_channel(hall, four):
    backend, guild_id = hall.env.backend, hall.guild.id
    for role in list(backend.get_guild(guild_id).roles.values()):
        backend.edit_role(
            guild_id, role.id, {"permissions": role.permissions & ~(1 << 35 | 1 << 3)}
        )
    await started(hall, four)
    boards = [match_of(hall, player)[1] for player in four[:2]]
    assert not threads(hall) and all(str(board.id) in card(hall) for board in boards)


@on_both_back_ends
@pytest.mark.parametrize("trouble", ["refusing", "deleted", "locked", "archived unseen"])
async def test_a_match_moves_to_the_channel_with_its_score(hall, four, trouble):
    jeff, _, _, di = four
    await started(hall, four, target=10)
    await begin(hall, jeff, di)
    await play_turn(hall, jeff, 5)
    thread, _ = match_of(hall, jeff)
    if trouble == "deleted":
        hall.env.backend.delete_channel(thread.id)
    elif trouble == "locked":
        with hall.as_the_bot():
            await hall.bot.get_channel(thread.id).edit(locked=True)
    elif trouble == "archived unseen":
        await hall.stop()
        hall.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
        await hall.start()
    else:
        hall.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=50013, times=None)
        await hall.wait(34)
        await hall.wait(170)
        assert match_of(hall, jeff)[0].id == thread.id
    await hall.wait(16, every_tick=True)
    channel, board = match_of(hall, jeff)
    assert channel.id == hall.channel.id and "Jeff (5 points)" in board
    if trouble != "refusing":  # They have lost no turn.
        await play_turn(hall, di, 1)
    await play_turn(hall, jeff, 6)
    await hall.wait(2)
    assert "Jeff beat Di 11–0" in card(hall) and "Seed: " in await jeff.type("fair")


@pytest.mark.slow
async def test_a_field_of_64_has_every_pairing_and_its_link_on_the_card(hall):
    *players, one_too_many = crowd(hall, 65)
    lobby = await opened(hall, players)
    assert (await one_too_many.press(lobby, "Join")).refuses("full, at 64")
    await hall.mod.press(lobby, "Start")
    await hall.wait(4)
    [shown] = hall.posts()
    assert len(re.findall(r"P\d+ v P\d+ · <#\d+>", shown.text)) == len(threads(hall)) == 32
    menus = (await hall.mod.press(shown, "More")).menus.values()
    assert sum(map(len, menus)) == 64

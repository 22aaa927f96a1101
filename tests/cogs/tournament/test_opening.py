"""Opening a tournament, entering it, and its start."""

import json
import re

import pytest

from bot.text.durations import DAY, WEEK
from tests.support.hall import on_both_back_ends
from tests.support.tournaments import (
    announcements,
    card,
    cards,
    match_of,
    opened,
    pings,
    started,
    win,
)


@pytest.fixture
def eve(hall):
    return hall.member("Eve", manage_events=True)


async def test_people_join_and_leave_and_only_the_opener_or_a_moderator_starts_it(hall):
    jeff, ann, bob = hall.jeff, hall.ann, hall.bob
    lobby = await opened(hall, [], by=jeff)
    assert "Nobody has joined" in lobby
    assert (await jeff.press(lobby, "Start")).refuses("once two people")
    for player, label in ((ann, "Join"), (bob, "Join"), (jeff, "Join"), (jeff, "Leave")):
        await player.press(card(hall), label)
    await hall.wait(2)
    assert card(hall).text.endswith("\nAnn, Bob")
    assert (await ann.press(lobby, "Join")).refuses("already in")
    assert (await ann.press(lobby, "Start")).refuses("Only Jeff")
    await jeff.press(lobby, "Start")
    await hall.wait(2)
    assert len(cards(hall)) == 1 and "Ann v Bob" in card(hall)


async def test_what_is_refused_opens_nothing(hall, eve):
    hall.own_words |= {"pig", "rolls"}  # As they are typed.
    for who, options, cause in (
        (hall.jeff, {"starts": "1h"}, "Manage Events"),
        (hall.jeff, {"weekly": True}, "Manage Events"),
        (eve, {"weekly": True}, "needs `starts`"),
        (eve, {"starts": "soon"}, "cannot tell"),
        (eve, {"rolls": 20}, "`rolls` is not an option of `pig`"),
        (eve, {"target": 0}, "target must be"),
        (eve, {"game": "craps", "rolls": 5}, "from 10 to 100"),
    ):
        assert (await who.type("tournament open", **{"game": "pig", **options})).refuses(cause)
    assert (await eve.type("tournament board")).refuses("no tournament") and not hall.posts()


async def test_a_channel_holds_one_and_other_games_go_on_beside_it(hall):
    await opened(hall, [hall.jeff])
    for game in ("pig", "craps"):
        assert (await hall.ann.type("tournament open", game=game)).refuses("one at a time")
    assert (await hall.jeff.type("roll")).refuses("No game here")
    await hall.pig(hall.jeff)
    assert "Jeff rolled" in await hall.jeff.type("roll")
    again = await hall.ann.type("tournament board")
    await hall.wait(4)
    assert [each.id for each in cards(hall)] == [again.id]


async def test_it_lapses_after_an_idle_hour(hall):
    await opened(hall, [hall.jeff])
    await hall.wait(3500)
    await hall.ann.press(card(hall), "Join")
    await hall.wait(3500)
    assert "Start" in card(hall).enabled
    await hall.wait(104)
    assert "lapsed" in card(hall) and not card(hall).buttons


async def test_the_opener_cancels_before_the_start_and_a_moderator_at_any_time(hall):
    await opened(hall, [hall.ann], by=hall.jeff)
    assert (await hall.ann.type("tournament cancel")).refuses("Only whoever opened it")
    assert "has cancelled it" in await hall.jeff.type("tournament cancel")
    await started(hall, [hall.ann, hall.bob], by=hall.jeff)
    assert (await hall.jeff.type("tournament cancel")).refuses("Manage Messages")
    question = await hall.mod.press(await hall.mod.press(card(hall), "More"), "Cancel tournament")
    await hall.mod.press(question, "Cancel tournament")
    await hall.wait(4)
    assert "A moderator has cancelled" in card(hall)
    assert not (match_of(hall, hall.ann) or pings(hall) or announcements(hall))


@on_both_back_ends
async def test_entrants_are_pinged_once_and_only_those_who_check_in_or_join_late_play(hall, eve):
    jeff, ann, bob = hall.jeff, hall.ann, hall.bob
    assert "Start" not in (await opened(hall, [jeff, ann], by=eve, starts="3d")).buttons
    await hall.restart(down_for=DAY)
    await hall.wait(2 * DAY - 610)
    assert not pings(hall)
    await hall.wait(12)
    assert [ping.pinged for ping in pings(hall)] == [[jeff.id, ann.id]]
    await jeff.press(card(hall), "Check in")
    await hall.restart()
    await hall.wait(585)
    await bob.press(card(hall), "Join")
    assert "Still to check in: Ann" in card(hall) and hall.pings_sent().count(ann.id) == 1
    await hall.wait(16, every_tick=True)
    assert "Jeff v Bob" in card(hall) and "Did not check in: Ann" in card(hall)
    assert [ping.pinged for ping in pings(hall)] == [[jeff.id, bob.id]]


async def test_a_start_in_under_ten_minutes_needs_no_check_in(hall, eve):
    await opened(hall, [hall.jeff, hall.ann], by=eve, starts="5m")
    await hall.wait(302)
    assert "Jeff v Ann" in card(hall)


@pytest.mark.parametrize("before", [0, 604])
async def test_an_outage_costs_nobody_their_check_in(hall, eve, before):
    await opened(hall, [hall.jeff, hall.ann], by=eve, starts="20m")
    await hall.wait(before)
    await hall.restart(down_for=3600)
    await hall.wait(66)
    [ping], now = pings(hall), hall.env.now().timestamp()
    [starts_at] = re.findall(r"<t:(\d+):R>", card(hall).text)
    assert ping.pinged == [hall.jeff.id, hall.ann.id] and 580 < int(starts_at) - now <= 600
    await hall.wait(500)
    for player in (hall.jeff, hall.ann):
        await player.press(card(hall), "Check in")
    await hall.wait(100)
    assert "Jeff v Ann" in card(hall)


async def test_with_fewer_than_two_at_the_start_it_is_cancelled_and_says_so(hall, eve):
    await opened(hall, [hall.jeff], by=eve, starts="5m")
    await hall.wait(302)
    assert "cancelled, since it had fewer than two players" in card(hall)


def start_on(shown):
    return int(re.search(r"<t:(\d+):R>", shown.text)[1])


async def until_it_starts(hall, *players):
    await hall.wait(start_on(card(hall)) - hall.env.now().timestamp() - 596)
    for player in players:
        await player.press(card(hall), "Join")
    await hall.wait(600)
    await hall.wait(10)


@on_both_back_ends
async def test_a_weekly_one_goes_on_until_two_in_a_row_have_too_few(hall, eve):
    first = start_on(await opened(hall, [], by=eve, starts="1h", weekly=True, target=6))
    await until_it_starts(hall)
    assert start_on(card(hall)) == first + WEEK
    await until_it_starts(hall, hall.jeff, hall.ann)
    await win(hall, hall.jeff, hall.ann)
    await hall.restart()
    await hall.wait(10)
    *_, podium, next_one = cards(hall)
    assert start_on(next_one) == first + 2 * WEEK and "first to 6" in next_one
    assert "Jeff beat Ann" in await hall.bob.press(podium, "Bracket")
    for _ in range(2):
        await until_it_starts(hall, hall.jeff)
    assert "weekly tournament stops" in card(hall) and len(cards(hall)) == 4


async def test_a_weekly_one_keeps_a_host_who_is_on_a_break_and_ends_when_cancelled(hall, eve):
    await opened(hall, [], "craps", by=eve, starts="1h", weekly=True)
    await eve.press(await eve.type("craps break", length="day"), "Take the break")
    await until_it_starts(hall)
    assert "stops the weekly" in await eve.type("tournament cancel")
    await hall.wait(10)
    assert not card(hall).buttons


async def test_play_offers_it_to_whoever_can_join(hall):
    await opened(hall, [hall.ann], "craps")
    offer = await hall.jeff.type("play")
    assert "Craps contest · 1 player" in offer
    assert "You have entered" in await hall.jeff.press(offer, "Join the tournament")
    await hall.wait(2)
    assert [each.text.endswith("Ann, Jeff") for each in hall.posts()] == [True]
    await hall.bob.press(await hall.bob.type("craps break", length="day"), "Take the break")
    for player in (hall.jeff, hall.bob, hall.admin.at(hall.other_channel)):
        assert "Join the tournament" not in (await player.type("play")).buttons


@on_both_back_ends
async def test_a_title_is_shown_exported_and_forgotten(hall):
    jeff = hall.jeff
    for _ in range(2):
        await started(hall, [jeff, hall.ann], target=6)
        await win(hall, jeff, hall.ann)
    assert "Pig knockout: 2 titles" in await hall.ann.type("stats", player=jeff)
    assert "title" not in await hall.ann.type("stats")
    records = await jeff.type("records")
    assert records.text.count("🏆 Jeff") == 2 and "Most titles: Jeff (2)" in records
    exported = json.loads((await jeff.type("privacy export")).file)
    assert [title["game"] for title in exported["titles"]] == ["knockout"] * 2
    assert str(hall.ann.id) not in str(exported)
    await jeff.press(await jeff.type("privacy forget"), "Forget me")
    stored = str(await hall.dump())
    assert str(jeff.id) not in stored and "Jeff" not in stored
    assert "🏆 Former player" in await hall.ann.type("records")

import asyncio
import json
from datetime import UTC, datetime

import discord
import pytest
from msgspec.structs import replace

from bot.community import admin, seasons
from bot.engine.seasons import next_end
from data import outbox, standings
from data.changes import Change
from data.database import Statement
from data.games import Person
from data.standings import Scope, Skill
from tests.support.engine import REALM, Bench
from tests.support.hall import on_both_back_ends

DAY = 24 * 3600
WEEK = 7 * DAY


async def win(hall, player):
    await hall.pig(player, target=2)
    await hall.roll(player, 2)


async def end_by_hand(hall):
    return await hall.admin.press(await hall.admin.type("admin season"), "Start new season")


def news(hall, channel=None):
    return [post for post in hall.posts(channel) if "is over" in post and "Season" in post]


@pytest.mark.parametrize(
    ("length", "now", "end"),
    [
        ("week", "2026-12-27 23:59", "2026-12-28"),
        ("week", "2026-12-28 00:00", "2027-01-04"),
        ("month", "2026-12-31 23:59", "2027-01-01"),
        ("month", "2027-01-31 12:00", "2027-02-01"),
        ("month", "2027-02-01 00:00", "2027-03-01"),
    ],
)
def test_a_season_ends_as_a_monday_or_a_month_begins(length, now, end):
    now, end = (datetime.fromisoformat(each).replace(tzinfo=UTC).timestamp() for each in (now, end))
    assert next_end(length, now) == end


@on_both_back_ends
async def test_an_admins_end_names_each_games_champions_in_public_once(hall):
    await win(hall, hall.jeff)
    await win(hall, hall.ann)
    await hall.come_out(hall.bob, 7)
    await hall.come_out(hall.jeff.at(hall.other_channel), 2)
    spare = await hall.admin.type("admin season")
    await end_by_hand(hall)
    await hall.admin.press(spare, "Start new season")
    await hall.wait(20)
    [post] = news(hall)
    assert "Season 1 is over" in post and "Craps: Bob · net +1" in post and "Party" not in post
    assert "Pig: Jeff, Ann · 1 win" in post
    assert json.loads((await hall.ann.type("privacy export")).file)["champions"][0]["won"] == 1
    await hall.ann.press(await hall.ann.type("privacy forget"), "Forget me")
    assert "Season 1\n🏆 Pig: Jeff, Former player" in await hall.bob.type("records")


async def test_an_admins_end_goes_to_the_news_channel_if_there_is_one(hall):
    await hall.admin.type("admin settings", news_channel=hall.other_channel)
    assert f"<#{hall.other_channel.id}>" in await end_by_hand(hall)
    assert not news(hall) and "no champions" in news(hall, hall.other_channel)[0]


@on_both_back_ends
async def test_it_ends_by_itself_once_also_after_downtime_and_ratings_carry_over(hall):
    skill = Skill(3, 30.0, 4.0, 1720.0, 120, 100, 0, 100 / 120)
    await win(hall, hall.jeff)
    await hall.db.commit([standings.save_skill(Scope(hall.guild.id, 1), hall.jeff.id, skill)])
    card = await hall.admin.type(
        "admin settings", season_length="week", news_channel=hall.other_channel
    )
    assert "season length to a week" in card and "ends by itself" in card
    await hall.restart(down_for=3 * WEEK)
    await hall.wait(20)
    await hall.restart()
    await hall.wait(90)
    [post] = news(hall, hall.other_channel)
    assert "Pig: Jeff" in post and "Season 2 has begun" in post
    stats = await hall.jeff.type("stats")
    assert "season 2" in stats and " wins" not in stats and "1,720 after 3 games" in stats
    assert "Accuracy:" not in stats
    assert "🥇 Jeff · 1,720" in await hall.jeff.type("leaderboard", by="rating")
    assert "former admin" not in await hall.admin.type("admin settings")
    await hall.wait(WEEK)
    assert len(news(hall, hall.other_channel)) == 2
    await end_by_hand(hall)
    assert "Rating" not in await hall.jeff.type("stats")
    await hall.admin.type("admin settings", season_length="off")
    await hall.wait(5 * WEEK)
    assert "season 4" in await hall.jeff.type("stats")


async def test_by_default_a_season_goes_on(hall):
    await win(hall, hall.jeff)
    await hall.wait(5 * WEEK)
    assert "season 1" in await hall.jeff.type("stats") and not news(hall)


async def test_with_no_news_channel_only_champions_are_posted_where_people_play(hall):
    await hall.admin.type("admin settings", season_length="week")
    await hall.come_out(hall.jeff.at(hall.other_channel), 7)
    for _ in range(2):
        await hall.wait(WEEK)
    assert len(news(hall, hall.other_channel)) == 1 and "season 3" in await hall.jeff.type("stats")


async def test_a_news_channel_cannot_be_set_and_cleared_at_once(hall):
    both = await hall.admin.type("admin settings", news_channel=hall.channel, no_news_channel=True)
    assert both.refuses("not both")
    assert "News channel: none" in await hall.admin.type("admin settings")


async def test_champions_are_not_posted_where_games_are_no_longer_allowed(hall):
    await win(hall, hall.jeff)
    await hall.admin.type("admin settings", season_length="week", news_channel=hall.channel)
    card = await hall.admin.type(
        "admin settings", no_news_channel=True, allow_channel=hall.other_channel
    )
    assert "News channel: none" in card
    await hall.wait(WEEK)
    assert not news(hall) and len(news(hall, hall.other_channel)) == 1


async def test_news_waits_out_an_outage_and_passes_over_a_channel_that_refuses_it(hall):
    await win(hall, hall.jeff)
    await hall.admin.type("admin settings", news_channel=hall.other_channel)
    there = f"/channels/{hall.other_channel.id}/messages"
    hall.env.inject_error("POST", there, status=503, code=0)
    await end_by_hand(hall)
    assert not news(hall, hall.other_channel)
    await hall.wait(75)
    assert len(news(hall, hall.other_channel)) == 1
    await win(hall, hall.ann)
    hall.env.inject_error("POST", there, status=403, code=50013)
    await end_by_hand(hall)
    assert "Pig: Ann" in news(hall)[0] and "season" not in (await hall.dump())["outbox"]


async def test_a_news_channel_must_take_the_bots_posts(hall):
    closed = {hall.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = hall.guild.create_text_channel("rules", overwrites=closed)
    await hall.env.settle()
    assert (await hall.admin.type("admin settings", news_channel=channel)).refuses("Send Messages")


async def test_past_champions_are_paged(hall):
    for _ in range(4):
        await win(hall, hall.jeff)
        await end_by_hand(hall)
    page = await hall.bob.type("records")
    assert "Season 4" in page and "Season 1" not in page and page.enabled == ["Older seasons"]
    page = await hall.bob.press(page, "Older seasons")
    assert "Season 1" in page and "Season 2" not in page and page.enabled == ["Newer seasons"]


async def weekly(bench):
    change = Change(REALM, bench.now, "settings", admin_id=1)
    await admin.change_settings(
        bench.engine, change, Person(1, "A"), lambda old: replace(old, season_length="week")
    )


async def test_two_processes_end_a_season_once(db):
    benches = [Bench(db), Bench(db)]
    await weekly(benches[0])

    for bench in benches:
        bench.now += WEEK
    await asyncio.gather(*(seasons.end_those_due(bench.engine) for bench in benches))
    assert await db.fetch("SELECT kind, detail FROM outbox") == [("tell season", 1)]
    assert [(await bench.engine.settings.of(REALM)).season for bench in benches] == [2, 2]


async def test_no_season_ends_once_an_older_version_has_dropped_its_length(db):
    await weekly(Bench(db))
    await db.commit([Statement("UPDATE realms SET settings = '{}'")])
    later = Bench(db, now=Bench(db).now + WEEK)
    await seasons.end_those_due(later.engine)
    assert (await later.engine.settings.of(REALM)).season == 1 and not await later.count(
        "season_ends"
    )


async def test_a_game_that_is_being_rated_as_the_season_ends_counts_for_the_next(db, dice):
    bench, rated_in = Bench(db), []
    await weekly(bench)
    await db.commit([outbox.add(outbox.Entry("rate", 77, 1, REALM))])

    async def overtaken(game):
        bench.now += WEEK * (not rated_in)
        await seasons.end_those_due(bench.engine)
        rated_in.append(game.detail)

    bench.engine.outbox.handlers["rate"] = overtaken
    await bench.engine.outbox.work_off("rate")
    assert rated_in == [1, 2]


async def test_the_news_goes_to_a_thread_if_its_channel_takes_no_posts(hall):
    thread = hall.thread()
    await hall.admin.type("admin settings", season_length="week")
    await win(hall, hall.jeff.at(thread))
    hall.env.inject_error("POST", f"/channels/{hall.channel.id}/messages", status=400, code=50008)
    await hall.wait(WEEK)
    assert len(news(hall, thread)) == 1

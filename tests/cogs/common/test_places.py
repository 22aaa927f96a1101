"""Every kind of channel. User installs are in tests/process, where they can be simulated."""

import pytest

from tests.support.hall import Shown


@pytest.fixture(params=["thread", "forum post", "voice chat", "direct messages"])
def jeff(hall, request):
    if request.param == "direct messages":
        return hall.in_dm(hall.jeff)
    if request.param == "voice chat":
        return hall.jeff.at(hall.guild.create_voice_channel("lounge"))
    forum = hall.guild.create_forum_channel("games") if request.param == "forum post" else None
    return hall.jeff.at(hall.thread(forum))


async def test_both_games_and_their_timers_work(hall, jeff):
    hall.dice.script(6)
    assert "Jeff wins" in await jeff.press(await jeff.type("pig start", target=5), "Roll")
    assert "Jeff" in await jeff.type("leaderboard", game="pig", scope="channel")
    await hall.come_out(jeff, 4)
    await hall.wait(30 * 60 + 3)
    channel = jeff.channel or jeff.actor.dm_channel
    assert "30 idle minutes" in Shown(hall.env, channel.last_message)


async def test_nothing_leaks_between_servers_or_out_of_direct_messages(hall):
    await hall.come_out(hall.jeff, 7)
    await hall.come_out(hall.in_dm(hall.ann), 7)
    for elsewhere in (hall.in_another_server(hall.jeff), hall.in_dm(hall.jeff)):
        await hall.env.settle()
        assert "Jeff (10 credits)" in await elsewhere.type("craps credits")
        assert "No finished game" in await elsewhere.type("stats")
        assert "Nobody is ranked" in await elsewhere.type("leaderboard", game="craps")

import json

from tests.cogs.craps.test_full_table import bet
from tests.cogs.test_privacy import DAY, forget
from tests.support.hall import on_both_back_ends
from tests.support.puzzle import solve

BARRED = "You are barred from this server's games"


async def bar(hall, player, **options):
    return await hall.admin.type("admin bar", player=player, **options)


async def end_the_season(hall):
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")


@on_both_back_ends
async def test_it_keeps_one_person_out_of_this_servers_games_until_it_is_lifted(hall):
    bob, ann = hall.bob, hall.ann
    await hall.pig(ann, bob, hall.jeff)
    await hall.come_out(ann, 4)
    await bet(bob, "field", 2)
    await bob.type("pig challenge", player=ann)
    [offer] = [post for post in hall.posts() if "Accept" in post.buttons]
    assert (await bar(hall, bob)).refuses("Bob is barred")
    assert (await bar(hall, bob)).refuses("barred already")
    assert not any("Bob (" in post for post in hall.posts())
    for line in ("pig join", "pig start", "pig party", "pig daily", "craps comeout", "craps daily"):
        assert (await bob.at(hall.other_channel).type(line)).refuses(BARRED), line
    for line in ("play", "help", "roll"):
        card = await bob.at(hall.other_channel).type(line)
        assert card.refuses(BARRED) and {*card.enabled} <= {"How to play"}, line
    assert (await bob.type("pig challenge", player=ann)).refuses(BARRED)
    assert (await ann.type("pig challenge", player=bob)).refuses("Bob cannot play in this server")
    assert (await ann.press(offer, "Accept")).refuses("Bob cannot play in this server")
    for elsewhere in (hall.in_dm(bob), hall.in_another_server(bob)):
        assert "Bob rolled 7" in await hall.come_out(elsewhere, 7)
    settings = await hall.admin.type("admin settings")
    assert "Barred: Bob" in settings and "Ada barred Bob" in settings
    export = json.loads((await bob.type("privacy export")).file)
    assert export["bars"][0]["realm"] == export["restrictions"][0]["realm"] == hall.guild.id
    assert "lifted" in await bar(hall, bob, barred=False)
    assert (await bar(hall, bob, barred=False)).refuses("not barred")
    assert "Bob (10 credits, 1 in play)" in await bet(bob, "field", 1)
    assert "Ada lifted the bar on Bob" in await hall.admin.type("admin settings")


async def test_it_gives_nobody_a_win_and_a_rematch_leaves_them_out(hall):
    ann, bob, there = hall.ann, hall.bob, hall.other_channel
    await hall.pig(ann.at(there), bob.at(there), hall.jeff.at(there), target=5)
    result = await hall.roll(ann.at(there), 6)
    await hall.pig(ann, bob)
    for player in [ann, bob] * 4:
        await hall.roll(player, 1)
    await bar(hall, bob)
    assert "wins" not in hall.posts()[-1] and "1 win" in await ann.type("stats")
    board = await ann.at(there).press(result, "Rematch")
    assert "Jeff (" in board and "Bob" not in board


@on_both_back_ends
async def test_they_are_out_of_the_rankings_and_win_no_title_meanwhile(hall):
    ann, bob = hall.ann, hall.bob
    for player in (bob, bob, ann):
        await hall.come_out(player, 7)
    await solve(bob)
    await end_the_season(hall)
    for player in (bob, bob, ann):
        await hall.come_out(player, 7)
    assert "Bob" in await ann.type("leaderboard", game="daily", season=1)
    await bar(hall, bob)
    for options in ({}, {"scope": "channel"}):
        ranking = await bob.type("leaderboard", game="craps", **options)
        assert "🥇 Ann" in ranking and "Bob" not in ranking
    past = await ann.type("leaderboard", game="craps", season=1)
    assert "🥇 Former player · net +2" in past and "🥈 Ann" in past and "Bob" not in past
    assert "Season 1\n🏆 Craps: Former player · net +2" in await ann.type("records")
    assert "Bob" not in await ann.type("leaderboard", game="daily", season=1)
    await end_the_season(hall)
    records = await ann.type("records")
    assert "Season 2\n🏆 Craps: Ann" in records and "Bob" not in records
    await bar(hall, bob, barred=False)
    assert "Season 1\n🏆 Craps: Bob" in await ann.type("records")
    assert "🥇 Bob" in await ann.type("leaderboard", game="craps", season=1)
    assert "🥇 Ann" in await ann.type("leaderboard", game="craps", season=2)


@on_both_back_ends
async def test_being_forgotten_does_not_lift_it(hall):
    await bar(hall, hall.bob)
    await forget(hall.bob)
    assert str(hall.bob.id) not in str(await hall.dump())
    await hall.restart(down_for=40 * DAY)
    await hall.wait(60)
    assert (await hall.bob.type("pig start")).refuses(BARRED)
    settings = await hall.admin.type("admin settings")
    assert "Ada barred Former player" in settings and "Barred: Former player" in settings
    await bar(hall, hall.bob, barred=False)
    assert "Bob started" in await hall.bob.type("pig start")


async def test_a_bet_that_rides_on_takes_nobodys_record(hall):
    await hall.come_out(hall.jeff, 7)
    await bet(hall.bob, "pass", 8)
    await hall.wait(15)
    await hall.come_out(hall.jeff, 4)
    await bar(hall, hall.bob)
    board = await hall.shoot(hall.jeff, 4)
    assert "Bob wins 8" in board and "record" not in board
    assert "Craps roll\n1 credit · Jeff" in await hall.jeff.type("records")

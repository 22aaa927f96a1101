"""Here is one of each kind of button and menu that release 1.1.0 posted, as it spelled them."""

import pytest

from bot.engine.days import day_of
from tests.support.puzzle import solve


async def nothing(hall):
    return None


async def pig_in_mid_turn(hall):
    await hall.pig(hall.admin)
    await hall.roll(hall.admin, 4)
    hall.dice.script(5)


async def pig_of_another(hall):
    await hall.pig(hall.ann)


async def pig_over(hall):
    await hall.pig(hall.admin, target=1)
    while "wins" not in await hall.admin.type("roll"):
        pass


async def pig_with_a_computer(hall):
    await hall.pig(hall.admin, opponent="easy")


async def challenged(hall):
    return await hall.ann.type("pig challenge", player=hall.admin, games=3, target=1)


async def between_games(hall):
    hall.dice.script(6, 1, 2)
    await hall.admin.press(await challenged(hall), "Accept")
    await hall.ann.type("roll")


async def craps_between_rounds(hall):
    await hall.admin.type("craps bet", bet="field", amount=2)
    await hall.come_out(hall.admin, 11)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    await hall.ann.type("craps ready")
    hall.dice.script(5, 3)


async def craps_with_a_point(hall):
    await hall.come_out(hall.admin, 4)
    await hall.admin.type("craps bet", bet="don't come", amount=2)
    await hall.shoot(hall.admin, 6)
    hall.dice.script(5, 3)


async def craps_closed(hall):
    await hall.come_out(hall.admin, 7)
    await hall.admin.type("craps leave")
    hall.dice.script(5, 3)


async def craps_broke(hall):
    await hall.admin.type("admin credits", player=hall.admin, amount=1)
    await hall.come_out(hall.admin, 2)


async def party_lobby(hall):
    await hall.admin.type("pig party")
    await hall.ann.type("pig join")


async def party_of_others(hall):
    await hall.party(hall.ann, hall.bob)


async def party_awaiting_one(hall):
    await hall.party(hall.admin, hall.ann)
    await hall.ann.type("roll")
    hall.dice.script(4)


async def puzzle_done(hall):
    await solve(hall.admin)


# The custom id, a menu's chosen value, the moment at which it is pressed, and what it must say.
POSTED = [
    ("pig:roll:{log}:{turn}", None, pig_in_mid_turn, "Ada rolled 5"),
    ("pig:roll:{log}:0", None, pig_in_mid_turn, "turn total 4"),
    ("pig:hold:{log}:{turn}", None, pig_in_mid_turn, "Ada holds"),
    ("pig:join:{log}", None, pig_of_another, "Ada (0 points)"),
    ("pig:bot:easy:{log}", None, pig_in_mid_turn, "Easy Bot"),
    ("pig:bot:steady:{log}", None, pig_in_mid_turn, "Steady Bot"),
    ("pig:bot:perfect:{log}", None, pig_in_mid_turn, "Perfect Bot"),
    ("pig:more:{log}", None, pig_in_mid_turn, "More for this game"),
    ("pig:menu:hint:{log}", None, pig_in_mid_turn, "Roll."),
    ("pig:menu:leave:{log}", None, pig_in_mid_turn, "Ada left the game"),
    ("pig:menu:stop:{log}", None, pig_in_mid_turn, "The host stopped the game"),
    ("pig:menu:lock:{log}", None, pig_in_mid_turn, "Ada locked the seats"),
    ("pig:menu:unlock:{log}", None, pig_in_mid_turn, "not locked"),
    ("pig:menu:computers:{log}", None, pig_with_a_computer, "Which computer goes"),
    ("pig:unseat:-2:{log}", None, pig_with_a_computer, "removed Easy Bot"),
    ("pig:challenge:accept:{challenge}", None, challenged, "The match is on"),
    ("pig:challenge:decline:{challenge}", None, challenged, "Ada declined"),
    ("pig:next:{log}:{turn}", None, between_games, "Game 2 is on"),
    ("pig:review", None, pig_over, "Ada won"),
    ("pig:rematch:{log}", None, pig_over, "Ada's turn"),
    ("pig:review:{log}", None, pig_over, "Ada won"),
    ("pig:details:{log}", None, pig_over, "Luck"),
    ("party:join:{log}", None, party_of_others, "from the next round"),
    ("party:start:{log}", None, party_lobby, "New round"),
    ("party:stop:{log}", None, party_lobby, "called the party off"),
    ("party:leave:{log}", None, party_lobby, "You have left"),
    ("party:place:{log}", None, party_awaiting_one, "Your place: 1 of 2"),
    ("party:choose:roll:{log}:1", None, party_awaiting_one, "turn total 9"),
    ("party:choose:hold:{log}:1", None, party_awaiting_one, "Ada holds and banks 5"),
    ("party:new:50", None, nothing, "first to 50"),
    ("daily:answer:roll:{day}:0", None, nothing, "Position 2"),
    ("daily:share:{day}", None, puzzle_done, "5 of 5"),
    ("records:0:en", None, nothing, "Past champions"),
    ("top:party:server:wins:1:0:en", None, nothing, "Nobody is ranked"),
    ("top:daily:server:wins:1:0:en", None, nothing, "/pig daily"),
    ("help:party", None, nothing, "How to play Party Pig"),
    ("help:daily", None, nothing, "streak"),
    ("craps:comeout:{log}:{turn}", None, craps_between_rounds, "point is 8"),
    ("craps:open:{log}:{turn}", None, craps_closed, "point is 8"),
    ("craps:passdice:{log}:{turn}", None, craps_between_rounds, "The dice go to Ann"),
    ("craps:roll:{log}:{turn}", None, craps_with_a_point, "Ada rolled 8 (5 + 3)"),
    ("craps:ready:{log}:{turn}", None, craps_with_a_point, "Ada is ready"),
    ("craps:rebuy", None, craps_broke, "Ada (10 credits)"),
    ("panel:open", None, nothing, "You have 10 credits"),
    ("panel:show:1", None, craps_with_a_point, "2 on don't come 6"),
    ("panel:chip:5", None, nothing, "put 5 on it"),
    ("panel:chip:max", None, nothing, "put all you can on it"),
    ("panel:bet:1:usual", "field", nothing, "Ada bets 1 on field"),
    ("panel:bet:5:usual", "place 6", nothing, "Ada bets 5 on place 6"),
    ("panel:bet:max:hops", "hop 2-3", nothing, "Ada bets 10 on hop 2-3"),
    ("panel:odds:1", None, craps_with_a_point, "Ada bets 3 on odds 4"),
    ("panel:repeat:25", None, craps_between_rounds, "Ada bets 2 on field"),
    ("panel:ready:100", None, craps_with_a_point, "Ada is ready"),
    ("panel:list:1", None, craps_with_a_point, "Choose what comes down"),
    ("panel:remove:1:0", "don't come:6", craps_with_a_point, "takes back 2 on don't come 6"),
    ("panel:clear:1", None, craps_with_a_point, "takes back 2 on don't come 6"),
    ("panel:bet:1:usual", "inside", nothing, "Ada bets 4 on inside"),
    ("panel:bet:2:side", "hi-lo", nothing, "Ada bets 4 on hi-lo"),
    ("panel:bet:2:others", "big 6", nothing, "Ada bets 2 on big 6"),
    ("panel:bet:1:hops", "page 1", nothing, "Standing orders bet for you"),
    ("panel:chip:2:more", None, nothing, "Standing orders bet for you"),
    ("panel:press:1", None, craps_between_rounds, "Ada bets 4 on field"),
    ("panel:on:1", None, craps_with_a_point, "now work on come-out rolls"),
    ("panel:off:1", None, craps_with_a_point, "now sit out"),
    ("panel:rebuy:1", None, craps_broke, "back in the game"),
    ("panel:daily:1", None, craps_broke, "10 daily credits"),
    ("panel:dice:comeout:{log}:{turn}:1", None, craps_between_rounds, "point is 8"),
    ("panel:dice:roll:{log}:{turn}:1", None, craps_with_a_point, "Ada rolled 8 (5 + 3)"),
    ("panel:order:odds:on:1", None, nothing, "standing orders: full odds"),
    ("panel:order:repeat:off:1", None, craps_with_a_point, "no standing orders"),
    ("top:pig:server:wins:1:0:en", None, pig_over, "1 win (0 against people)"),
    ("top:craps:channel:wins:1:0:en", None, craps_broke, "net -1"),
    ("top:pig:server:rating:1:1:en", None, nothing, "Page 2"),
    ("top:pig:channel:accuracy:1:1:en", None, nothing, "Page 2"),
    ("help:start", None, nothing, "/pig start"),
    ("help:pig", None, nothing, "How to play Pig"),
    ("help:craps", None, nothing, "How to play Craps"),
    ("help:bets", None, nothing, "Commission"),
    ("help:side bets", None, nothing, "fire"),
    ("help:calls", None, nothing, "iron cross"),
    ("help:fair", None, nothing, "seed"),
    ("help:privacy", None, nothing, "/privacy forget"),
    ("admin:season:1", None, nothing, "Season 2 has begun"),
    ("admin:reset:{user}:1", None, pig_over, "Ada's standings are cleared"),
    ("admin:cancel", None, nothing, "Nothing changed"),
    ("privacy:forget", None, pig_over, "forgotten you"),
    ("privacy:keep", None, nothing, "Nothing was removed"),
]


@pytest.mark.parametrize(
    ("custom_id", "chosen", "moment", "answer"), POSTED, ids=[row[0] for row in POSTED]
)
async def test_it_is_still_answered(hall, custom_id, chosen, moment, answer):
    await moment(hall)
    with hall.as_the_bot():
        custom_id = custom_id.replace("{day}", str(day_of(hall.bot.clock.now())))
    for log, turn in await hall.db.fetch("SELECT log_id, turn FROM games"):
        custom_id = custom_id.format(log=log, turn=turn, user=hall.admin.id)
    for (challenge,) in await hall.db.fetch("SELECT id FROM challenges"):
        custom_id = custom_id.format(challenge=challenge)
    assert answer in await hall.press_id(hall.admin, custom_id, chosen)

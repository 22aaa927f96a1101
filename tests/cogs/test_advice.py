"""Advice must work when it is followed. Here every command that a refusal names is typed."""

import re
from unittest.mock import patch

import pytest

OPTIONS = {"craps bet": {"bet": "field", "amount": 1}, "pig challenge": {"player": "admin"}}
OPTIONS["craps press"] = {"bet": "field"}
TRIES = [
    *("roll", "hold", "pig start", "pig join", "pig bot", "pig stop", "pig rematch", "pig hint"),
    *("pig leave", "pig review", "fair", "craps roll", "craps ready", "craps repeat"),
    *("craps comeout", "craps leave", "craps press"),
]


async def nothing(hall):
    return None


async def watching(hall):
    await hall.pig(hall.ann, hall.bob, target=20)
    await hall.roll(hall.ann, 1)


async def kicked(hall):
    await hall.pig(hall.ann, hall.jeff)
    await hall.mod.type("pig kick", player=hall.jeff)


async def resigned(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob, target=50)
    for player in (hall.jeff, hall.ann, hall.bob) * 3:
        await hall.roll(player, 1)
    await hall.jeff.type("pig leave")


async def locked_out(hall):
    board = await hall.pig(hall.ann)
    await hall.ann.press(await hall.ann.press(board, "More"), "Lock seats")


async def too_late(hall):
    await hall.pig(hall.ann, target=10)
    await hall.bank(hall.ann, 6)


async def watching_a_match(hall):
    await hall.bob.press(await hall.ann.type("pig challenge", player=hall.bob), "Accept")


async def bound(hall):
    await hall.pig(hall.ann, hall.jeff)
    await hall.roll(hall.ann, 3)


async def alone(hall):
    await hall.pig(hall.jeff)


async def in_the_wrong_channel(hall):
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)


async def craps_off(hall):
    await hall.come_out(hall.ann, 7)
    await hall.admin.type("admin settings", craps=False)


async def broke_after_the_daily(hall):
    await hall.jeff.type("craps daily")
    await hall.admin.type("admin credits", player=hall.jeff, amount=1)
    await hall.come_out(hall.jeff, 2)


async def out_of_rebuys(hall):
    await hall.admin.type("admin settings", rebuys_a_day=0)
    await broke_after_the_daily(hall)


async def with_a_bet(hall):
    await hall.jeff.type("craps bet", bet="field", amount=1)


async def all_in_elsewhere(hall):
    await hall.jeff.at(hall.other_channel).type("craps bet", bet="field", amount=10)


SCENES = [
    *(nothing, watching, kicked, resigned, locked_out, too_late, watching_a_match, bound, alone),
    *(in_the_wrong_channel, craps_off, broke_after_the_daily, all_in_elsewhere),
    *(out_of_rebuys, with_a_bet),
]


async def type_(hall, player, command):
    options = {
        name: getattr(hall, value) if name == "player" else value
        for name, value in OPTIONS.get(command, {}).items()
    }
    return await player.type(command, **options)


class Snapshot:
    """Puts the database back, so that each command meets the same scene."""

    def __init__(self, hall):
        self._hall = hall

    async def take(self):
        async with self._hall.db.session(write=False) as session:
            tables = await session.columns()
            self._rows = {t: await session.fetch(f"SELECT * FROM {t}") for t in tables}

    async def restore(self):
        async with self._hall.db.session(write=True) as session:
            for table, rows in self._rows.items():
                await session.fetch(f"DELETE FROM {table}")
                if rows:
                    await session.insert(table, rows)
        self._hall.bot.engine.drop_cache()


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
async def test_each_command_that_is_advised_works(hall, scene):
    await scene(hall)
    snapshot, advised = Snapshot(hall), set()
    await snapshot.take()
    for command in [*TRIES, "phrase"]:
        answer = await (
            hall.jeff.type("fair", phrase="hi") if command == "phrase" else hall.jeff.type(command)
        )
        if answer.private:
            for name, place in re.findall(r"`/((?:pig|craps) \w+)`( in a thread)?", answer.text):
                advised.add((name, bool(place)))
        await snapshot.restore()
    assert advised or scene is in_the_wrong_channel
    # A review is advised for later, once the game has ended.
    for command, in_thread in sorted(advised - {("pig review", False)}):
        before = await hall.dump()
        answer = await type_(hall, hall.jeff.at(hall.thread()) if in_thread else hall.jeff, command)
        is_only_a_look = command in ("craps panel", "pig board")
        assert answer.enabled if is_only_a_look else await hall.dump() != before, (command, answer)
        await snapshot.restore()


async def test_starting_during_anothers_game_says_where_to_play_alone(hall):
    await hall.pig(hall.ann)
    answer = await hall.jeff.type("pig start")
    assert answer.refuses("in a thread of your own or in the bot's DMs") and "Ann (0" in answer
    assert "Jeff started" in await hall.in_dm(hall.jeff).type("pig start")


async def test_a_dont_come_bet_with_no_point_is_sent_to_dont_pass(hall):
    answer = await hall.jeff.type("craps bet", bet="don't come", amount=1)
    assert answer.refuses("bet `don't pass`")


async def test_nobody_is_told_to_come_out_with_anothers_dice(hall):
    await hall.ann.type("craps bet", bet="place 6", amount=1)
    await hall.come_out(hall.ann, 7)
    answer = await hall.jeff.type("craps roll")
    assert answer.refuses("Ann comes out next") and "/craps comeout" not in answer


async def test_an_empty_leaderboard_offers_only_a_game_that_is_allowed(hall):
    assert "/craps comeout" in await hall.jeff.type("leaderboard", game="craps")
    await hall.admin.type("admin settings", craps=False)
    assert "/craps" not in await hall.jeff.type("leaderboard", game="craps")


async def test_advice_is_left_out_if_games_have_just_been_forbidden(hall):
    await hall.pig(hall.jeff)
    with patch.object(hall.bot.cogs["PigCog"], "advice_for", return_value={}):
        refusal = await hall.ann.type("pig start")
    assert refusal.private and "running" in refusal and "/pig join" not in refusal

import json
from pathlib import Path
from unittest.mock import patch

import discord
import pytest

from bot.engine.request import Request
from bot.games.pig import PIG
from bot.games.pig.actions import Rematch
from data import standings
from data.games import Address, Person
from data.standings import Scope
from tests.support.hall import on_both_back_ends

pytestmark = on_both_back_ends

DAY = 24 * 3600


async def forget(player):
    return await player.press(await player.type("privacy forget"), "Forget me")


async def leave_traces(hall, player):
    await hall.pig(player, hall.ann, target=5)
    await player.type("fair", phrase="lucky socks")
    await hall.roll(player, 1)
    await hall.roll(hall.ann, 6)
    await hall.come_out(player, 7)
    await player.type("craps daily")
    await player.type("pig challenge", player=hall.ann)
    await hall.ann.type("pig challenge", player=player, games=3)
    await player.type("admin credits", player=hall.ann, amount=30)
    await hall.come_out(hall.in_dm(player), 7)


async def test_an_export_is_private_and_holds_no_seed_and_nobody_else(hall):
    zed = hall.member("Zedekiah", manage_guild=True)
    await leave_traces(hall, zed)
    answer = await zed.type("privacy export")
    export, text = json.loads(answer.file), answer.file.decode()
    assert answer.private and "Zedekiah" in text and "lucky socks" in text
    assert sorted(wallet["free"] for wallet in export["wallets"]) == [1100, 2100]
    assert export["changes_made_as_admin"] and export["standings"] and export["moves"]
    assert export["usernames"] and export["challenges"] and export["challenges_received"]
    assert str(hall.ann.id) not in text and "Ann" not in text
    seeds = await hall.db.fetch("SELECT seed FROM seeds")
    assert len(seeds) == 2 and not any(seed in text for (seed,) in seeds)


async def test_forgetting_removes_the_id_and_name_from_the_file_itself(hall, tmp_path):
    zed = hall.member("Zedekiah", manage_guild=True)
    await leave_traces(hall, zed)
    await zed.press(await zed.type("privacy forget"), "Cancel")
    assert "Zedekiah" in str(await hall.dump())
    assert "forgotten you" in await forget(zed)
    stored = str(await hall.dump())
    assert not any(trace in stored for trace in (str(zed.id), "Zedekiah", "lucky socks"))
    for file in filter(Path.is_file, tmp_path.rglob("*")):  # The SQLite file and all beside it.
        assert b"Zedekiah" not in file.read_bytes(), file
    assert "1 game, 1 win (1 against people)" in await hall.ann.type("stats")
    assert "A former admin set credits to 30" in await hall.admin.type("admin settings")
    record = json.loads((await hall.ann.type("fair", game="pig")).file)
    assert record["players"] == {"0": "Former player", "1": "Ann"}


async def test_being_forgotten_saves_no_stake_and_strands_no_game(hall):
    await hall.pig(hall.jeff, hall.ann)
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    await forget(hall.jeff)
    assert any("Former player loses 1 on pass" in post for post in hall.posts())
    assert not any("Jeff" in post for post in hall.posts())
    assert "Ann rolled 3" in await hall.roll(hall.ann, 3)
    assert "Ann wins 7 on place 6" in await hall.shoot(hall.ann, 6)
    assert "Jeff" not in str(await hall.dump())


async def ratings(hall, players):
    sql = "SELECT games, mu, sigma FROM skills WHERE user_id = ?"
    return [await hall.db.fetch(sql, player.id) for player in players]


@pytest.mark.parametrize(
    ("company", "restarts"),
    [(1, False), (2, False), (2, True)],
    ids=["ends the game", "the others play on", "through a restart"],
)
async def test_opponents_are_rated_as_if_a_forgotten_player_had_left(hall, company, restarts):
    rated = []
    for place, go in ((hall.channel, forget), (hall.other_channel, lambda p: p.type("pig leave"))):
        names = [f"P{place.id % 1000}n{number}" for number in range(company + 1)]
        players = {name: hall.member(name).at(place) for name in names}
        leaver, *others = players.values()
        strong = standings.Skill(1, 40.0, 2.0, 2360.0, 0, 0, 0, 0.0)
        await hall.db.commit([standings.save_skill(Scope(hall.guild.id, 1), leaver.id, strong)])
        board = await hall.pig(*players.values())
        here = Address(place.id, PIG.name, hall.guild.id)
        while (await hall.bot.places.view(PIG, here)).state.players[-1].turns < 3:
            [up] = [player for name, player in players.items() if f"{name}'s turn" in board]
            board = await up.type("pig roll" if "turn total 0" in board else "hold")
        await go(leaver)
        if restarts:
            await hall.restart()
            await others[0].type("pig board")
        for other in others[1:]:
            await other.type("pig leave")
        rated.append(await ratings(hall, others))
    assert rated[0] == rated[1] and all(rated[0])
    await hall.wait(601)
    assert (await hall.dump())["former_skills"] == "[]"


async def test_the_others_of_a_finished_game_have_a_rematch_with_their_wins(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob, target=2)
    result = await hall.roll(hall.jeff, 2)
    await forget(hall.ann)
    board = await hall.bob.press(result, "Rematch")
    assert "series, Jeff has won 1 game" in board and len(board.bars) == 2 and "Bob's turn" in board
    assert "Ann" not in str(await hall.dump()) and not any("Ann" in post for post in hall.posts())


async def test_a_rematch_that_begins_during_a_forgetting_is_left_too(hall, monkeypatch):
    await hall.pig(hall.jeff, hall.ann, target=2)
    await hall.roll(hall.jeff, 2)
    engine, running_with = hall.bot.engine, hall.bot.engine.running_with
    request = Request(
        Address(hall.channel.id, PIG.name, hall.guild.id), Person(hall.jeff.id, "Jeff")
    )

    async def overtaken(user_id):
        found = await running_with(user_id)
        await hall.bot.places.play(PIG, request, Rematch())
        return found

    monkeypatch.setattr(engine, "running_with", overtaken)
    await forget(hall.ann)
    board = await hall.jeff.type("pig board")
    assert "Jeff's turn" in board and len(board.bars) == 1


@pytest.mark.parametrize("who", ["jeff", "ann"])
async def test_forgetting_either_side_calls_off_a_challenge(hall, who):
    card = await hall.jeff.type("pig challenge", player=hall.ann)
    await forget(getattr(hall, who))
    assert "no longer open" in await hall.ann.press(card, "Accept")
    assert str(getattr(hall, who).id) not in str(await hall.dump())


async def test_old_moves_are_pruned_and_the_totals_stay(hall):
    await hall.pig(hall.jeff, target=2)
    await hall.roll(hall.jeff, 2)
    await hall.wait(29 * DAY)
    assert (await hall.jeff.type("fair")).attachments
    await hall.wait(DAY + 601)
    stored = await hall.dump()
    assert stored["moves"] == stored["logs"] == stored["seats"] == "[]"
    assert "1 game, 1 win" in await hall.jeff.type("stats")
    assert "started" in await hall.jeff.type("pig start")


async def test_a_servers_data_goes_thirty_days_after_the_bot_has_left(hall):
    abroad = hall.in_another_server(hall.ann)
    await hall.come_out(abroad, 7)
    await hall.come_out(hall.jeff, 7)
    gone = abroad.actor.guild.id
    hall.env.backend.remove_guild(gone)
    await hall.wait(29 * DAY)
    assert str(gone) in str(await hall.dump())
    await hall.wait(DAY + 601)
    stored = str(await hall.dump())
    assert str(gone) not in stored and "Ann" not in stored
    assert "Jeff (11 credits)" in await hall.jeff.type("craps credits")


@pytest.mark.parametrize("cause", ["a kick", "another application's token"])
async def test_a_quiet_servers_thirty_days_begin_when_the_bot_is_missed(hall, cause, caplog):
    async def is_missing_for(seconds):
        with patch.object(hall.bot, "get_guild", return_value=None):
            if cause == "a kick":
                with hall.as_the_bot():
                    hall.bot.dispatch("guild_remove", discord.Object(hall.guild.id))
            await hall.wait(601)
            await hall.wait(seconds)

    await hall.come_out(hall.jeff, 7)
    await hall.wait(31 * DAY)
    for _ in range(2):
        await is_missing_for(20 * DAY)
        await hall.wait(601)
        assert "Jeff" in str(await hall.dump())
    assert not caplog.records
    await is_missing_for(30 * DAY + 601)
    assert "Jeff" not in str(await hall.dump())
    assert f"Deleted the data of server {hall.guild.id}" in caplog.text

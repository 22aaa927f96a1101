import asyncio
from functools import partial
from itertools import cycle

import pytest

from bot.cli import database
from bot.community import admin, bank, challenges
from bot.engine.request import Repeated, Stale
from bot.engine.settings import Settings
from bot.engine.view import Moment
from bot.games.craps import CRAPS
from bot.games.craps import actions as craps
from bot.games.pig import PIG
from bot.games.pig.actions import Join, Roll, Start, StartMatch
from data.changes import Change
from data.database import Unavailable
from data.games import Person, Shards
from data.places import BoardRow
from tests.support.engine import REALM, Bench


@pytest.fixture
async def bench(db, dice):
    dice.script(*[2] * 60)
    return Bench(db)


@pytest.fixture(params=["one process", "two processes"])
def rival(bench, request):
    return bench if request.param == "one process" else Bench(bench.db)


async def test_two_clicks_on_one_button_are_one_move(bench, rival):
    row = (await bench.play(PIG, 1, Start())).after.row
    drawn_for = Moment(row.log_id, row.turn)
    outcomes = await asyncio.gather(
        *(b.play(PIG, 1, Roll(), drawn_for=drawn_for) for b in (bench, rival))
    )
    assert sorted(isinstance(outcome.refusal, Stale) for outcome in outcomes) == [False, True]
    assert (await bench.stored(PIG)).state.turn_total == 2


async def test_racing_commands_each_count_once(bench, rival):
    await bench.play(PIG, 1, Start())
    outcomes = await asyncio.gather(*(b.play(PIG, 1, Roll()) for b in (bench, rival) * 3))
    assert sorted(outcome.after.state.turn_total for outcome in outcomes) == [2, 4, 6, 8, 10, 12]


async def test_racing_starts_open_one_game(bench, rival):
    outcomes = await asyncio.gather(bench.play(PIG, 1, Start()), rival.play(PIG, 2, Start()))
    assert sum(not outcome.refusal for outcome in outcomes) == await bench.count("logs") == 1


@pytest.mark.parametrize("action", [Roll(), Join()])
async def test_a_repeated_interaction_counts_once(bench, rival, action):
    await bench.play(PIG, 1, Start())
    request = bench.request(PIG, 1 if action == Roll() else 2)
    plays = (b.submit(PIG, request, action) for b in (bench, rival, bench))
    results = await asyncio.gather(*plays, return_exceptions=True)
    assert sum(isinstance(result, Repeated) for result in results) == 2
    assert await bench.count("moves") == 2


async def test_two_tables_cannot_spend_one_credit(bench, rival, location):
    bet = craps.PlaceBet("field", 10)
    outcomes = await asyncio.gather(
        *(b.play(CRAPS, 1, bet, n) for n, b in enumerate([bench, rival] * 2, 1))
    )
    assert sum(not outcome.refusal for outcome in outcomes) == 1
    assert (await bank.wallet_of(bench.db, REALM, 1))[:2] == (0, 1000)
    await database.check(location)


@pytest.mark.parametrize("elsewhere", [3, 20])
async def test_a_lone_players_wallet_is_never_taken_on_trust(bench, rival, elsewhere):
    await bench.play(CRAPS, 1, craps.PlaceBet("field", 1))
    change = Change(REALM, bench.now, "credits", 1)
    await bank.adjust(
        rival.db, change, [Person(1, "P1")], Settings(), lambda w: bank.set_balance(w, elsewhere)
    )
    outcome = await bench.play(CRAPS, 1, craps.PlaceBet("horn", elsewhere - 1))
    assert not outcome.refusal and outcome.wallets[0][:2] == (0, 100 * elsewhere)


async def test_a_gift_is_given_once_however_often_it_arrives(bench):
    def claim(interaction_id):
        change = Change(REALM, bench.now, "daily", 1, interaction_id=interaction_id)
        return bank.adjust(
            bench.db,
            change,
            [Person(1, "P1")],
            Settings(),
            lambda w: bank.daily(w, Settings(), bench.now, streak=1),
        )

    await asyncio.gather(*map(claim, (1, 1, 2, 3)), return_exceptions=True)
    assert (await bank.wallet_of(bench.db, REALM, 1)).free == 2000


async def test_a_move_that_cannot_be_stored_leaves_memory_agreeing_with_disk(bench, monkeypatch):
    async def fail(*_):
        raise Unavailable("The disk is full.")

    await bench.play(PIG, 1, Start())
    with monkeypatch.context() as patch:
        patch.setattr(bench.db, "_write", fail)
        with pytest.raises(Unavailable):
            await bench.play(PIG, 1, Roll())
    assert (await bench.play(PIG, 1, Roll())).after.state.turn_total == 2


async def test_a_cancelled_move_is_stored_whole_and_play_goes_on_from_it(bench):
    await bench.play(PIG, 1, Start())
    await bench.stored(PIG)
    move = asyncio.create_task(bench.play(PIG, 1, Roll()))
    await asyncio.sleep(0)
    move.cancel()
    assert (await bench.play(PIG, 1, Roll())).after.state.turn_total == 4


async def game_on_the_clock(bench):
    await bench.play(PIG, 1, Start())
    await bench.play(PIG, 2, Join())
    return (await bench.play(PIG, 1, Roll())).after.row


async def test_a_deadline_fires_once(bench, rival):
    row = await game_on_the_clock(bench)
    await rival.stored(PIG)
    rival.engine.turn_clocks.start(row)
    bench.now = rival.now = bench.now + 91
    outcomes = await asyncio.gather(*(b.engine.wake(row) for b in (bench, rival)))
    assert sum(len(outcome.played) for outcome in outcomes) == 1


@pytest.mark.parametrize("total", [1, 2, 3, 4])
async def test_a_deadline_belongs_to_one_shard_however_many_there_are(bench, total):
    row, owners = await game_on_the_clock(bench), []
    for shard in range(total):
        process = Bench(bench.db)
        process.engine.clock.shards = Shards(total, [shard])
        process.engine.clock.connected(shard)
        process.now += 91
        if [due.row for due in await process.places.due()] == [row]:
            owners.append(shard)
    assert owners == [(REALM >> 22) % total]


def by_admin(bench, edit):
    change = Change(REALM, bench.now, "settings", admin_id=9)
    return admin.change_settings(bench.engine, change, Person(9, "Ada"), edit)


async def test_settings_changed_at_once_all_apply(bench, rival):
    edits = [partial(Settings.allowing, channel_id=channel) for channel in range(12)]
    await asyncio.gather(*(by_admin(b, edit) for b, edit in zip(cycle([bench, rival]), edits)))
    assert sorted((await Bench(bench.db).engine.settings.of(REALM)).channels) == [*range(12)]
    assert await bench.count("changes") == 12


async def test_no_table_opened_as_craps_is_switched_off_goes_unsettled(bench, location):
    switched_off, on_their_way = asyncio.Event(), asyncio.Barrier(5)
    commit = bench.db.commit

    async def slow_commit(transaction):
        if transaction[0].sql.startswith("INSERT INTO games"):
            await on_their_way.wait()
            await switched_off.wait()
        await commit(transaction)

    bench.db.commit = slow_commit
    await bench.engine.settings.of(REALM)
    bets = asyncio.gather(
        *(bench.play(CRAPS, 1, craps.PlaceBet("field", 1), n) for n in range(1, 5))
    )
    await on_their_way.wait()
    await by_admin(bench, partial(Settings.with_game, game="craps", on=False))
    assert await admin.forbidden_games(bench.engine, REALM) == []
    switched_off.set()
    assert all("switched off" in str(outcome.refusal) for outcome in await bets)
    assert await bench.engine.running_in(REALM) == []
    assert (await bank.wallet_of(bench.db, REALM, 1))[:2] == (1000, 0)
    await database.check(location)


async def test_a_challenge_is_answered_once_when_answers_cross(bench, rival):
    for channel in range(1, 8):
        offer = bench.request(PIG, 1, channel)
        made = await challenges.issue(bench.places, offer, Person(2, "P2"), StartMatch(3))
        answers = [
            challenges.accept(bench.places, bench.request(PIG, 2, channel), made, BoardRow()),
            challenges.accept(rival.places, rival.request(PIG, 2, channel), made, BoardRow()),
        ]
        if channel % 2:
            answers.append(challenges.call_off(bench.engine, made, by_id=1 + channel // 7))
        one, other, *called_off = await asyncio.gather(*answers)
        assert sum(map(bool, (one, other, *called_off))) == 1
        assert (await bench.stored(PIG, channel)).is_running != any(called_off)

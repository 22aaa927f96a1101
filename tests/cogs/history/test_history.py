import json
import re

import pytest
from msgspec.json import decode

from bot.cli import database
from bot.community import housekeeping
from bot.records import replay
from bot.records.record import Record
from data.database import Statement, StorageError
from tests.cogs.pig.test_results import rated_game
from tests.cogs.test_privacy import DAY
from tests.support.hall import on_both_back_ends


async def duel(hall, winner, loser, *others, target=2):
    await hall.pig(loser, *others, winner, target=target)
    for player in (loser, *others):
        await hall.roll(player, 1)
    return await hall.roll(winner, 6)


def targets(page):
    return [int(target) for target in re.findall(r"first to (\d+)", page.text)]


@on_both_back_ends
async def test_it_pages_both_ways_from_the_latest_game(hall):
    jeff = hall.jeff
    assert (await jeff.type("history")).refuses("not finished a game")
    for target in range(1, 13):
        await hall.pig(jeff, target=target)
        await hall.race(jeff)
    page = await jeff.type("history")
    assert page.private and targets(page) == [12, 11, 10, 9, 8] and "Previous" not in page.enabled
    assert "Won alone · 12 points" in page and re.search(r"<t:\d+:d>", page.raw)
    assert targets(page := await jeff.press(page, "Next")) == [7, 6, 5, 4, 3]
    await hall.pig(jeff, target=13)
    await hall.race(jeff)
    assert targets(page := await jeff.press(page, "Next")) == [2, 1] and "Next" not in page.enabled
    assert targets(page := await jeff.press(page, "Previous")) == [7, 6, 5, 4, 3]
    assert targets(page := await jeff.press(page, "Previous")) == [12, 11, 10, 9, 8]
    assert targets(await jeff.press(page, "Previous")) == [13, 12, 11, 10, 9]
    assert (await hall.in_another_server(jeff).type("history")).refuses("not finished a game")


@on_both_back_ends
async def test_against_one_person_it_lists_every_shared_game_under_the_head_to_head(hall):
    jeff, ann, bob = hall.jeff, hall.ann, hall.bob
    await duel(hall, jeff, ann, target=1)
    await duel(hall, jeff, bob, target=2)
    await duel(hall, jeff, ann, bob, target=3)
    await duel(hall, bob, ann, jeff, target=4)
    crowd = [hall.member(f"Guest{number}") for number in range(9)]
    await hall.party(jeff, ann, *crowd, target=5)
    await hall.wait(12)
    await hall.mod.type("pig stop")
    await duel(hall, ann, jeff, target=6)
    page = await ann.type("history", player=jeff)
    assert "Jeff leads Ann 2–1" in page and targets(page) == [6, 5, 4, 3, 1]
    assert "Won 6–0 against Jeff" in page and "Lost 0–6 against Bob, Jeff" in page
    assert "Party Pig" in page and "Review 2" not in page.buttons and "Next" not in page.buttons
    assert targets(await crowd[0].type("history", player=jeff)) == [5]
    assert (await crowd[0].type("history", player=bob)).refuses("You two have not finished")


async def test_a_game_has_its_review_and_record_from_any_channel_until_its_moves_go(hall):
    await rated_game(hall, hall.jeff, hall.ann)
    ann = hall.ann.at(hall.other_channel)
    page = await ann.type("history")
    assert "Lost 0–102 against Jeff" in page and "rating 1,000 → 927" in page
    review = await ann.press(page, "Review 1")
    assert review.refuses("Jeff won.") and hall.posts(hall.other_channel) == []
    assert (await ann.press(review, "My luck and skill")).refuses("Your chance of winning")
    record = await ann.choose(page, "Record of game 1")
    assert record.private
    replay.verify(decode(record.file, type=Record))
    await hall.wait(31 * DAY)
    assert (await ann.press(page, "Review 1")).refuses("no longer kept")
    assert (await ann.choose(page, "Record of game 1")).refuses("no longer kept")
    later = await ann.type("history")
    assert page.text in later and "for 30 days" in later and not later.rows
    assert "Jeff leads Ann 1–0" in await ann.type("history", player=hall.jeff)


async def test_nobody_is_given_the_moves_of_a_channel_that_they_were_not_in(hall):
    result = await duel(hall, hall.jeff, hall.ann)
    await hall.jeff.press(result, "Rematch")  # It seats Ann, who may have lost the channel since.
    await hall.roll(hall.jeff, 6)
    own = await hall.jeff.type("history")
    assert "`2`" in own and "`2`" not in await hall.ann.type("history")
    assert (await hall.bob.type("history", player=hall.jeff)).refuses("You two have not")
    review = own.buttons["Review 1"]["custom_id"]
    [(records, options)] = own.menus.items()
    log_id = options["Record of game 1"]["value"]
    for outsider in (hall.ann, hall.bob):
        outsider = outsider.at(hall.other_channel)
        for custom_id in (review, f"pig:review:{log_id}", f"pig:details:{log_id}"):
            assert (await hall.press_id(outsider, custom_id)).refuses("no longer kept")
        assert (await hall.press_id(outsider, records, log_id)).refuses("no longer kept")


@on_both_back_ends
async def test_it_is_exported_and_forgotten_and_leaves_the_others_rows(hall):
    jeff, ann = hall.jeff, hall.ann
    await hall.pig(jeff, target=1)
    await hall.race(jeff)
    await rated_game(hall, jeff, ann)
    exported = (await jeff.type("privacy export")).file
    document = json.loads(exported)
    assert len(document["past_games"]) == 2 and document["rivalries"][0]["won"] == 1
    assert [round(seat["rating_after"] or 0) for seat in document["past_seats"]] == [0, 1138]
    assert document["meetings"] and document["mistakes"] and str(ann.id).encode() not in exported
    await jeff.press(await jeff.type("privacy forget"), "Forget me")
    assert str(jeff.id) not in str(await hall.dump())
    assert len(await hall.db.fetch("SELECT 1 FROM past_games")) == 1
    page = await ann.type("history")
    assert "Lost 0–102 against Former player" in page and "1,000 → 927" in page
    assert (await ann.type("history", player=jeff)).refuses("You two have not")


@on_both_back_ends
async def test_it_goes_with_a_server_that_has_left(hall):
    await rated_game(hall, hall.jeff, hall.ann)
    await hall.pig(hall.in_dm(hall.jeff), target=1)
    await hall.race(hall.in_dm(hall.jeff))
    with hall.as_the_bot():
        for days in (0, 31):
            hall.bot.clock.correct(hall.bot.clock.now() + days * DAY)
            await housekeeping.purge(hall.bot.engine, lambda realm: False)
    assert str(hall.guild.id) not in str(await hall.dump())
    assert "Won alone" in await hall.in_dm(hall.jeff).type("history")


@pytest.mark.parametrize(
    ("table", "fault"), [("past_seats", "history of user .* lacks"), ("rivalries", "disagree")]
)
@pytest.mark.faulty
async def test_a_check_finds_a_missing_row(hall, capsys, table, fault):
    await duel(hall, hall.jeff, hall.ann)
    await hall.db.commit([Statement(f"DELETE FROM {table} WHERE user_id = ?", (hall.ann.id,))])
    with pytest.raises(StorageError) as raised:
        await database.check(hall.location)
    assert re.search(fault, f"{raised.value} {capsys.readouterr()}")

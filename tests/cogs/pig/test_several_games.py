"""A channel with several matches, beside its open game."""

import asyncio
import json

import pytest
from simcord.http.client import FakeWebhookAdapter

from bot.places import MOST_MATCHES
from tests.support.hall import on_both_back_ends


async def match(hall, opener, other, **options):
    card = await other.type("pig challenge", player=opener, **options)
    hall.dice.script(1, 6)
    return await opener.press(card, "Accept")


def board_of(hall, *names):
    [board] = [
        post for post in hall.posts() if post.buttons and all(name in post for name in names)
    ]
    return board


@pytest.fixture
async def two_of_jeffs(hall):
    """It is his turn in both."""
    for opponent in (hall.ann, hall.bob):
        await match(hall, hall.jeff, opponent)


@on_both_back_ends
async def test_each_pair_plays_its_own_match_beside_the_open_game(hall):
    cy, di = hall.member("Cy"), hall.member("Di")
    await match(hall, hall.jeff, hall.ann)
    await match(hall, hall.bob, cy)
    await di.type("pig start")
    assert "Di (0 points)" in await hall.mod.type("pig join")
    await hall.restart()
    hall.dice.script(2, 3, 4)
    for player, total in ((hall.jeff, 2), (hall.bob, 3), (di, 4)):
        assert f"turn total {total}" in await player.type("roll")
    assert "Bob (3 points)" in await hall.bob.type("hold")
    assert "Jeff (2 points)" in await hall.jeff.press(board_of(hall, "Jeff"), "Hold")
    assert len(hall.posts()) == 3 and (await cy.type("hold")).refuses("Roll at least once")


async def test_join_and_bot_go_to_the_open_game_even_for_someone_in_a_match(hall):
    await match(hall, hall.jeff, hall.ann)
    await hall.bob.type("pig start")
    assert "Bob (0 points)" in await hall.jeff.type("pig join")
    assert "Steady Bot" in await hall.jeff.type("pig bot")


async def test_a_roll_goes_to_the_one_game_that_waits_and_a_hold_to_the_one_with_a_total(hall):
    await match(hall, hall.jeff, hall.ann)
    await match(hall, hall.bob, hall.jeff)
    assert "Ann (0 points)" in await hall.roll(hall.jeff, 5)
    await hall.roll(hall.bob, 1)
    board = await hall.jeff.type("hold")
    assert "Jeff (5 points)" in board and "Ann's turn" in board


@pytest.mark.parametrize("line", ["roll", "pig roll"])
async def test_where_two_wait_it_asks_and_the_answer_counts_once(hall, two_of_jeffs, line):
    before = await hall.dump()
    question, again = await hall.jeff.type(line), await hall.jeff.type(line)
    assert question.refuses("In which game") and question.enabled == [
        "Jeff 0–0 Ann",
        "Jeff 0–0 Bob",
    ]
    assert (await hall.dump())["moves"] == before["moves"]
    hall.dice.script(4)
    await hall.jeff.press(question, "Jeff 0–0 Bob")
    assert "turn total 4" in board_of(hall, "Bob") and "turn total 0" in board_of(hall, "Ann")
    assert "nothing was done" in await hall.jeff.press(again, "Jeff 0–0 Bob")


async def test_the_move_does_not_wait_for_discord_to_take_the_choice(
    hall, two_of_jeffs, monkeypatch
):
    question, plain, totals = await hall.jeff.type("roll"), FakeWebhookAdapter.request, []

    async def hang_until_it_is_stored(*arguments, **options):
        async with asyncio.timeout(5):
            while not totals:
                views = await hall.bot.places.views(hall.channel.id)
                totals.extend(view.state.turn_total for view in views if view.state.turn_total)
                await asyncio.sleep(0)
        return await plain(*arguments, **options)

    monkeypatch.setattr(FakeWebhookAdapter, "request", hang_until_it_is_stored)
    hall.dice.script(4)
    answer = await hall.jeff.press(question, "Jeff 0–0 Bob")
    assert totals == [4] and "You chose" in answer and "turn total 4" in board_of(hall, "Bob")


async def test_a_question_about_a_match_that_has_since_ended_does_nothing(hall, two_of_jeffs):
    question = await hall.jeff.type("pig leave")
    await hall.ann.type("pig leave")
    assert "nothing was done" in await hall.jeff.press(question, "Jeff 0–0 Ann")


async def test_a_board_that_was_asked_for_comes_although_its_match_has_moved_on(hall):
    await match(hall, hall.jeff, hall.ann, games=3, target=6)
    await match(hall, hall.bob, hall.jeff)
    question = await hall.jeff.type("pig board")
    await hall.roll(hall.jeff, 6)
    await hall.ann.type("pig rematch")
    [board] = (await hall.jeff.press(question, question.enabled[0])).then
    assert "Ann" in board and "Roll" in board.enabled and not board.private


async def test_leave_asks(hall, two_of_jeffs):
    await hall.jeff.press(await hall.jeff.type("pig leave"), "Jeff 0–0 Ann")
    assert any("Ann wins the match" in post for post in hall.posts())
    assert "Bob wins the match" in await hall.jeff.type("pig leave")


@pytest.mark.parametrize("line", ["pig stop", "pig kick"])
async def test_a_moderator_is_asked_too(hall, two_of_jeffs, line):
    question = await hall.mod.type(line, **({"player": hall.jeff} if "kick" in line else {}))
    await hall.mod.press(question, "Jeff 0–0 Bob")
    running = [view for view in await hall.bot.places.views(hall.channel.id) if view.is_running]
    assert [{who.name for who in view.roster.values()} for view in running] == [{"Jeff", "Ann"}]


async def test_a_kick_needs_no_question_of_someone_in_one_game(hall, two_of_jeffs):
    assert (await hall.ann.type("pig kick", player=hall.jeff)).refuses("Manage Messages")
    assert (await hall.mod.type("pig kick", player=hall.admin)).refuses("in none of the games")
    assert "Nobody wins" in await hall.mod.type("pig kick", player=hall.bob)
    assert "Roll" in board_of(hall, "Ann").enabled


async def test_a_moderator_stops_a_match_from_its_more_button(hall, two_of_jeffs):
    await hall.mod.press(await hall.mod.press(board_of(hall, "Ann"), "More"), "Stop game")
    assert "Roll" in board_of(hall, "Bob").enabled and "Roll" not in board_of(hall, "Ann").buttons


async def test_an_onlookers_command_moves_no_match(hall, two_of_jeffs):
    for line in ("pig roll", "hold", "pig leave", "pig stop"):
        assert (await hall.admin.type(line)).refuses("none of the games")
    assert len((await hall.admin.type("pig board")).buttons) == 2


async def test_a_party_comes_before_a_match_for_a_roll_but_not_for_leaving(hall):
    await match(hall, hall.jeff, hall.ann)
    await hall.party(hall.jeff, hall.bob)
    assert (await hall.jeff.type("roll")).refuses("You chose Roll")
    assert (await hall.jeff.type("pig leave")).enabled == ["Jeff 0–0 Ann", "Party Pig"]


async def test_a_phrase_and_a_record_are_of_the_match_that_was_chosen(hall, two_of_jeffs):
    answer = await hall.jeff.press(await hall.jeff.type("fair", phrase="lucky"), "Jeff 0–0 Bob")
    menus = {name: await hall.jeff.press(board_of(hall, name), "More") for name in ("Ann", "Bob")}
    hashes = {name: menu.text.split("`")[-2] for name, menu in menus.items()}
    assert len(hashes["Bob"]) == 64 and hashes["Bob"] in answer.then[0]
    for player in (hall.ann, hall.bob):
        await player.type("pig leave")
    assert json.loads((await hall.ann.type("fair")).file)["seed_hash"].startswith(hashes["Ann"])


async def test_a_review_is_of_their_own_match_although_another_ended_later(hall):
    cy = hall.member("Cy")
    await match(hall, hall.jeff, hall.ann, games=3, target=4)
    await match(hall, hall.bob, cy, target=4)
    for player in (hall.jeff, hall.bob) * 2:
        await hall.roll(player, 2)
    assert "Jeff won" in await cy.press(board_of(hall, "Jeff"), "Review")
    assert "Jeff won" in await hall.ann.type("pig review") and "Bob won" in await cy.type(
        "pig review"
    )


async def test_a_channel_holds_so_many_matches_and_a_result_keeps_its_rematch(hall):
    late = await hall.jeff.type("pig challenge", player=hall.ann)
    people = [hall.member(f"P{number}") for number in range(MOST_MATCHES + 1)]
    for other in people[1:]:
        await match(hall, people[0], other)
    for refused in (
        await hall.ann.press(late, "Accept"),
        await hall.bob.type("pig challenge", player=hall.ann),
    ):
        assert refused.refuses("32 matches running") and "in a thread" in refused
    question = await hall.mod.type("pig stop")
    assert len(question.buttons) == 25 and "7 older games" in question
    result = await people[1].type("pig leave")
    assert "The match is on" in await hall.ann.press(late, "Accept")
    await hall.mod.type("pig kick", player=people[2])
    assert "P1 challenges P0" in await people[1].press(result, "Rematch")


async def test_two_opponents_of_one_name_are_told_apart(hall):
    for username in ("sam_a", "sam_b"):
        await match(hall, hall.jeff, hall.member(username, nick="Sam"))
    question = await hall.jeff.type("pig leave")
    assert question.enabled == ["Jeff 0–0 Sam (sam_a)", "Jeff 0–0 Sam (sam_b)"]


async def test_a_pair_has_one_match_at_a_time(hall):
    crossed = await hall.jeff.type("pig challenge", player=hall.ann, games=3)
    await match(hall, hall.jeff, hall.ann)
    assert (await hall.ann.press(crossed, "Accept")).refuses("already have a match")
    assert (await hall.ann.type("pig challenge", player=hall.jeff)).refuses("already have a match")
    await hall.ann.type("pig leave")
    assert "The match is on" in await hall.ann.press(crossed, "Accept")


async def test_stop_asks_even_if_only_one_of_their_games_would_allow_it(hall):
    await hall.jeff.type("pig start")
    await match(hall, hall.jeff, hall.ann, games=3)
    assert (await hall.jeff.type("pig stop")).enabled == ["Jeff 0–0 Ann (0–0)", "Pig: Jeff"]


async def test_a_hold_that_fits_a_party_and_a_match_asks_and_stays_secret(hall):
    await match(hall, hall.jeff, hall.ann)
    await hall.roll(hall.jeff, 4)
    party = await hall.party(hall.jeff, hall.bob)
    answer = await hall.jeff.press(await hall.jeff.type("hold"), "Party Pig")
    assert [each.refuses("You chose Hold") for each in answer.then] == [True]
    assert hall.posts()[-1].id == party.id and "turn total 4" in board_of(hall, "Ann")


async def test_nobody_is_asked_where_to_roll_if_it_is_their_turn_nowhere(hall):
    for opponent in (hall.ann, hall.bob):
        await match(hall, opponent, hall.jeff)
    assert (await hall.jeff.type("roll")).refuses("Wait for the die")


async def test_after_another_pairs_match_a_review_and_the_board_ask(hall):
    for one, other in ((hall.jeff, hall.ann), (hall.bob, hall.mod)):
        await match(hall, one, other, target=4)
        await hall.roll(one, 4)
        await hall.wait(10)
    for line, words in (("pig review", "Jeff won"), ("pig board", "Jeff wins")):
        question = await hall.ann.type(line)
        assert question.enabled == ["Jeff 4–0 Ann", "Bob 4–0 Mo"]
        await hall.ann.press(question, "Jeff")
        assert words in hall.posts()[-1]
    await match(hall, hall.jeff, hall.ann)
    assert (await hall.ann.type("pig review")).refuses("No game of this match has finished")


async def test_an_onlooker_is_told_the_truth_about_matches(hall, two_of_jeffs):
    assert (await hall.admin.type("pig hint")).refuses("none of the games")
    assert (await hall.admin.press(board_of(hall, "Ann"), "Roll")).refuses("/pig challenge")
    assert len((await hall.admin.type("fair")).buttons) == 2
    assert "Jeff – Ann" in await hall.mod.press(board_of(hall, "Ann"), "More")

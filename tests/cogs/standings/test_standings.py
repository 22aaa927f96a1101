from data import realms, standings, wallets
from data.games import Address, Person
from data.standings import Scope, Skill, Totals
from tests.support.hall import on_both_back_ends

pytestmark = on_both_back_ends


async def win(hall, *players):
    await hall.pig(*players, target=2)
    for player in players:
        await hall.roll(player, 1)
    await hall.roll(players[0], 2)


async def test_wins_against_people_rank_above_wins_alone_and_no_wins_do_not_rank(hall):
    await win(hall, hall.jeff)
    await win(hall, hall.jeff)
    await win(hall, hall.ann, hall.bob)
    assert (await hall.bob.type("leaderboard")).texts[0].splitlines()[1:] == [
        "🥇 **Ann** · 1 win (1 against people)",
        "🥈 **Jeff** · 2 wins (0 against people)",
    ]


async def test_a_channels_leaderboard_counts_only_its_own_games(hall):
    await win(hall, hall.jeff)
    await win(hall, hall.ann.at(hall.other_channel))
    here = await hall.bob.type("leaderboard", scope="channel")
    assert "Jeff" in here and "Ann" not in here
    assert "Ann" in await hall.bob.type("leaderboard", scope="server")


async def test_craps_ranks_by_net_winnings_which_gifts_do_not_raise(hall):
    await hall.admin.type("admin credits", player=hall.jeff, amount=500)
    await hall.come_out(hall.jeff, 2)
    await hall.come_out(hall.ann, 7)
    leaders = await hall.bob.type("leaderboard", game="craps")
    assert "🥇 Ann · net +1" in leaders and "🥈 Jeff · net -1" in leaders


async def test_a_leader_who_has_left_keeps_their_last_known_name(hall):
    await win(hall, hall.ann)
    hall.guild.remove_member(hall.ann.actor)
    await hall.restart()
    assert "🥇 Ann" in await hall.bob.type("leaderboard")


async def test_a_leaderboard_of_five_thousand_is_paged(hall):
    row, transaction = Address(hall.channel.id, "pig", hall.guild.id), []
    for user in range(1, 5001):
        transaction.append(realms.remember(row.realm, Person(user, f"{user:*>32}")))
        transaction += standings.add(row, 0, 1, user, standings.Totals(user, user))
        if user % 250 == 0:  # On a busy machine, one transaction of them all would time out.
            await hall.db.commit(transaction)
            transaction = []
    page = await hall.bob.type("leaderboard")
    assert "5,000 wins" in page and "4,990 wins" not in page and "Previous" not in page.enabled
    page = await hall.bob.press(page, "Next")
    assert "`11`" in page and "4,990 wins" in page and "Page 2" in page
    assert "5,000 wins" in await hall.bob.press(page, "Previous")
    assert "Nobody is ranked" in await hall.bob.press(await hall.bob.type("leaderboard"), "Craps")


async def rank(hall, game, *records):
    row, transaction = Address(hall.channel.id, game, hall.guild.id), []
    for user, (totals, skill) in enumerate(records, 1):
        transaction.append(realms.remember(row.realm, Person(user, str(user))))
        transaction += standings.add(row, 0, 1, user, totals)
        transaction += wallets.create(row.realm, user, 10, 0) if totals.net else []
        transaction += [wallets.shift(row.realm, user, totals.net, 0, 0)] if totals.net else []
        transaction += [standings.save_skill(Scope(row.realm, 1), user, skill)] if skill else []
    await hall.db.commit(transaction)


def places(page):
    return [line.split()[0].strip("`") for line in page.texts[0].splitlines()[1:]]


async def test_equal_records_share_a_place_across_pages(hall):
    wins = [9, 9, 9, 8, 7, 6, 5, 4, 3, 3, 3, 2]
    await rank(hall, "pig", *((Totals(20 + n, won, won), None) for n, won in enumerate(wins)))
    page = await hall.bob.type("leaderboard")
    assert places(page) == ["🥇", "🥇", "🥇", "4", "5", "6", "7", "8", "9", "9"]
    assert places(await hall.bob.press(page, "Next")) == ["9", "12"]
    await rank(hall, "craps", *((Totals(5, n, 0, net), None) for n, net in enumerate([3, 3, -1])))
    assert places(await hall.bob.type("leaderboard", game="craps")) == ["🥇", "🥇", "🥉"]


async def test_accuracy_ranks_from_a_stated_minimum_and_ratings_tie_as_shown(hall):
    figures = [(1100.2, 19, 19), (1099.9, 99, 98), (1050, 100, 90), (1040, 200, 180)]
    skills = [Skill(1, 25, 8, rating, made, best, 0, best / made) for rating, made, best in figures]
    await rank(hall, "pig", *((Totals(1), skill) for skill in skills))
    page = await hall.bob.type("leaderboard", by="accuracy")
    assert places(page) == ["🥇", "🥇"] and "of 19" not in page and "of 99" not in page
    assert "minimum of 100 decisions" in page
    assert places(await hall.bob.type("leaderboard", by="rating")) == ["🥇", "🥇", "🥉", "4"]


async def test_stats_name_their_season_and_show_an_earlier_one(hall):
    await win(hall, hall.jeff)
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")
    now = await hall.jeff.type("stats")
    assert "season 2" in now and "No finished game" in now and "/stats season:1" in now
    then = await hall.jeff.type("stats", season=1)
    assert "season 1" in then and "1 game, 1 win" in then
    assert (await hall.jeff.type("stats", season=3)).refuses("from 1 to 2")


async def add_totals(hall, game, *totals):
    """For people called P1, P2 and so on."""
    hall.own_words.add("P")
    row, statements = Address(hall.channel.id, game, hall.guild.id), []
    for user_id, each in enumerate(totals, 1):
        statements.append(realms.remember(row.realm, Person(user_id, f"P{user_id}")))
        statements += standings.add(row, 0, 1, user_id, each)
    await hall.db.commit([realms.touch(row.realm, 0), *statements])


async def test_someone_below_the_page_sees_their_own_row_under_it(hall, monkeypatch):
    await add_totals(hall, "pig", *[Totals(2, 2)] * 10, Totals(1, 1, 1), Totals(1, 1))
    await hall.pig(hall.jeff, target=2)
    await hall.roll(hall.jeff, 2)
    first = await hall.jeff.type("leaderboard")
    assert "\n⋮\n`12` Jeff · 1 win" in first and first.text.count(" against people)") == 11
    second = await hall.jeff.press(first, "Next")
    assert "`12` Jeff" in second and "⋮" not in second
    assert "⋮" not in await hall.ann.type("leaderboard")
    scope = standings.Scope(hall.guild.id, 1)
    ratings = {hall.jeff.id: 1000.2, **dict.fromkeys(range(1, 11), 1001.0), 11: 1000.4}
    await hall.db.commit(
        [
            standings.save_skill(scope, user_id, standings.Skill(1, 0, 0, rating, 0, 0, 0, 0))
            for user_id, rating in ratings.items()
        ]
    )
    assert "⋮\n`11` Jeff · 1,000" in await hall.jeff.type("leaderboard", by="rating")
    monkeypatch.setattr("bot.community.standings.PLACES_COUNTED", 10)
    assert "+` Jeff · 1 win" in await hall.jeff.type("leaderboard")


async def test_party_wins_rank_and_crown_by_the_wins_that_are_shown(hall):
    await add_totals(hall, "party", Totals(1, 1, 1), Totals(2, 2, 0))
    assert "🥇 P2 · 2 wins" in await hall.jeff.type("leaderboard", game="party")
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")
    assert "Party Pig: P2 · 2 wins" in await hall.jeff.type("records")
    assert "Ada ended season 1 and began season 2" in await hall.admin.type("admin settings")


async def test_a_thread_counts_toward_its_channel_and_keeps_its_own_list(hall):
    in_thread = hall.jeff.at(hall.thread())
    await hall.come_out(in_thread, 7)
    await in_thread.type("craps leave")
    assert "Jeff · net +1" in await hall.ann.type("leaderboard", scope="channel")
    await hall.come_out(hall.ann, 7)
    own = await in_thread.type("leaderboard", scope="channel")
    assert "Jeff · net +1" in own and "Ann" not in own
    await hall.wait(31 * 24 * 3600)  # The books must also balance once the moves are gone.
    assert "Jeff · net +1" in await hall.ann.type("leaderboard", game="craps", scope="channel")


async def test_side_bets_alone_show_no_count_of_line_bets(hall):
    await hall.jeff.type("craps bet", bet="field", amount=3)
    await hall.jeff.type("craps ready")
    await hall.come_out(hall.ann, 7)
    assert "Jeff · net -3\n" in await hall.jeff.type("leaderboard")
    stats = await hall.jeff.type("stats")
    assert stats.texts[1:] == [
        "**Craps**\nNet winnings: -3, over all bets\n"
        "The house edge cost 0.08, and luck cost 2.92.\n7 credits"
    ]


async def test_craps_that_is_off_is_shown_only_when_it_is_named(hall):
    await hall.come_out(hall.jeff, 7)
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")
    await hall.come_out(hall.jeff, 7)
    await hall.admin.type("admin settings", craps=False)
    for command in ("leaderboard", "stats", "records", "fair"):
        answer = await hall.jeff.type(command)
        assert "Craps" not in answer and "Craps" not in answer.buttons, command
    assert "Jeff · net +1" in await hall.jeff.type("leaderboard", game="craps")
    await hall.admin.type("admin settings", craps=True)
    assert "Craps: Jeff" in await hall.jeff.type("records")

from data import realms, standings
from data.games import GameRow, Person
from tests.support.hall import on_both_back_ends

pytestmark = on_both_back_ends


async def win(hall, *players):
    await hall.pig(*players, target=2)
    await hall.roll(players[0], 2)


async def test_wins_against_people_rank_above_wins_alone(hall):
    await win(hall, hall.jeff)
    await win(hall, hall.jeff)
    await win(hall, hall.ann, hall.bob)
    assert (await hall.bob.type("leaderboard")).embeds[0].description.splitlines() == [
        "🥇 **Ann** · 1 win (1 against people)",
        "🥈 **Jeff** · 2 wins (0 against people)",
        "🥉 **Bob** · 0 wins (0 against people)",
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
    row, transaction = GameRow(hall.channel.id, "pig", hall.guild.id), []
    for user in range(1, 5001):
        transaction.append(realms.remember(row.realm, Person(user, f"{user:*>32}")))
        transaction += standings.add(row, 1, user, standings.Totals(user, user))
    await hall.db.commit(transaction)
    page = await hall.bob.type("leaderboard")
    assert "5,000 wins" in page and "4,990 wins" not in page and "Previous" not in page.enabled
    page = await hall.bob.press(page, "Next")
    assert "`11`" in page and "4,990 wins" in page and "Page 2" in page
    assert "5,000 wins" in await hall.bob.press(page, "Previous")
    assert "Nobody is ranked" in await hall.bob.press(await hall.bob.type("leaderboard"), "Craps")

from dataclasses import replace
from types import SimpleNamespace

from bot.games.craps.bets import BETS
from bot.games.craps.labels import payout
from bot.text.messages import english


async def test_it_opens_with_the_buttons_of_play_and_each_topic_ends_in_one(hall):
    screen, play = await hall.jeff.type("help"), await hall.jeff.type("play")
    assert screen.private and [*screen.buttons, "How to play"] == [*play.buttons]
    for label, (button, *lessons) in {
        "How to play Pig": ["Play with friends", "as soon as score plus turn total reaches 100"],
        "How to play Party Pig": ["Party", "choose in secret"],
        "How to play Craps": ["Craps", "7 or 11 wins 1", "The shooter is", "A hand is"],
        "The main Craps bets": ["Craps", "Commission is 5%", "place pays 9:5 on 4/10, 7:5 on 5/9"],
        "Craps side bets": ["Craps", "hard pays 7:1 on 4/10, 9:1 on 6/8"],
        "Betting faster at Craps": ["Craps", "iron cross: place 5, place 6, place 8 and field"],
        "How the daily puzzle works": ["Daily puzzle", "one try a day"],
        "Tournaments": ["Play the computer", "whoever loses one is out", "1,000 chips each"],
        "Checking the dice": ["Play the computer", "does not stop a host from looking ahead"],
        "Privacy, and who runs this bot": ["Play the computer", "cannot be bought, transferred"],
    }.items():
        screen = await hall.jeff.choose(screen, label)
        assert [lesson for lesson in lessons if lesson not in screen] == []
        [topics] = screen.menus.values()
        assert screen.private and label not in topics and len(topics) == 10
        assert screen.rows[-1][-1]["custom_id"] == play.buttons[button]["custom_id"]
    assert "Daily puzzle" in (await hall.jeff.choose(screen, "Overview")).enabled


async def test_every_bet_is_there_with_what_it_pays(hall):
    screens = [await hall.jeff.type("help", topic=topic) for topic in ("bets", "side bets")]
    entries = [line.removeprefix("- ") for screen in screens for line in screen.text.splitlines()]
    for bet in BETS.values():
        family, ratio = bet.name.rstrip(" -0123456789"), english(payout(bet)).split(",")[0]
        about_it = [line for line in entries if line.startswith((f"{family}:", f"{family} pays"))]
        assert len(about_it) == 1 and ratio in about_it[0], bet.name


async def test_the_screens_give_this_servers_settings(hall):
    await hall.admin.type(
        "admin settings", turn_seconds=86_400, starting_credits=77, max_bet=10**6, daily_credits=1
    )
    for topic, figure in (
        ("pig", "24 h"),
        ("craps", "77 credits"),
        ("craps", "1 credit a day"),
        ("bets", "maximum is 1,000,000"),
    ):
        assert figure in await hall.jeff.type("help", topic=topic)
    await hall.admin.type("admin settings", daily_credits=0, allow_channel=hall.other_channel)
    assert "daily" not in await hall.jeff.type("help", topic="craps")
    assert f"<#{hall.other_channel.id}>" in await hall.jeff.type("help")


async def test_where_craps_is_off_nothing_says_to_play_it(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.admin.type("admin settings", craps=False)
    [closed] = hall.posts()
    assert "no longer allowed" in closed and "Come out" not in closed and not closed.buttons
    assert "craps" not in await hall.jeff.type("roll")
    assert "craps" not in (await hall.jeff.type("help")).text.lower()
    for topic in ("craps", "bets", "side bets"):
        screen = await hall.jeff.type("help", topic=topic)
        assert "Craps is switched off" in screen and "/craps" not in screen and not screen.buttons
        assert not [label for menu in screen.menus.values() for label in menu if "Craps" in label]


async def test_the_policy_has_this_hosts_periods_and_names_the_owner(hall):
    screen, owner = await hall.jeff.type("help", topic="privacy"), hall.bot.application.owner
    assert f"run by {owner.name} (<@{owner.id}>)" in screen and not hall.pings_sent()
    assert "deleted 30 days after" in screen and "last 7 daily backups" in screen
    assert "[" not in screen and "docs/" not in screen and "in full" not in screen
    hall.config = replace(
        hall.config, privacy_url="https://example.com/dice", keep_days=7, database="postgresql://"
    )
    await hall.restart()
    hall.bot.application.team = SimpleNamespace(owner=SimpleNamespace(name="Ann", mention="<@5>"))
    screen = await hall.jeff.type("help", topic="privacy")
    assert "https://example.com/dice" in screen and "deleted 7 days after" in screen
    assert "daily backups" not in screen and "next UTC day" in screen and "Ann (<@5>)" in screen

from dataclasses import replace

from bot.games.craps.bets import BETS
from bot.games.craps.labels import payout
from bot.text.messages import english


async def test_every_screen_is_private_and_one_tap_from_the_others(hall):
    screen = await hall.jeff.type("help")
    assert screen.private and "/pig start" in screen and "/craps comeout" in screen
    for label, lessons in {
        "Pig": ["as soon as score plus turn total reaches 100"],
        "Craps": ["7 or 11 wins 1", "The shooter is", "A seven out is", "A hand is"],
        "Bets": ["Commission is 5%", "place pays 9:5 on 4/10, 7:5 on 5/9, 7:6 on 6/8"],
        "Side bets": ["hard pays 7:1 on 4/10, 9:1 on 6/8"],
        "Calls": ["iron cross: place 5, place 6, place 8 and field", "standing orders"],
        "Fair dice": ["does not stop a host from looking ahead", "Only the whole hash is proof"],
        "Privacy": ["cannot be bought, transferred or cashed out"],
    }.items():
        screen = await hall.jeff.press(screen, label)
        assert [lesson for lesson in lessons if lesson not in screen] == []
        assert label not in screen.enabled and len(screen.enabled) == 9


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
    for topic in ("start", "craps", "bets", "side bets"):
        screen = await hall.jeff.type("help", topic=topic)
        assert "Craps is switched off" in screen and "/craps" not in screen
        assert [*screen.buttons] == ["Overview", "Pig", "Party", "Puzzle", "Fair dice", "Privacy"]


async def test_the_privacy_screen_leads_to_the_hosts_policy(hall):
    assert "docs/privacy.md" in await hall.jeff.type("help", topic="privacy")
    hall.config = replace(hall.config, privacy_url="https://example.com/dice", keep_days=7)
    await hall.restart()
    screen = await hall.jeff.type("help", topic="privacy")
    assert "https://example.com/dice" in screen and "deleted 7 days after" in screen

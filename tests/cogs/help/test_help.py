from dataclasses import replace


async def test_every_screen_is_private_and_one_tap_from_the_others(hall):
    screen = await hall.jeff.type("help")
    assert screen.private and "/pig start" in screen and "/craps comeout" in screen
    for label, lesson in {
        "Pig": "as soon as score plus turn total gets there",
        "Craps": "7 or 11 wins 1",
        "Bets": "Commission is 5%",
        "Fair dice": "does not stop a host from looking ahead",
        "Privacy": "cannot be bought, transferred or cashed out",
    }.items():
        screen = await hall.jeff.press(screen, label)
        assert lesson in screen and label not in screen.enabled and len(screen.enabled) == 5


async def test_the_screens_give_this_servers_settings(hall):
    await hall.admin.type("admin settings", turn_seconds=45, starting_credits=77, max_bet=333)
    for topic, figure in (("pig", "45 s"), ("craps", "77 credits"), ("bets", "maximum is 333")):
        assert figure in await hall.jeff.type("help", topic=topic)


async def test_the_privacy_screen_leads_to_the_hosts_policy(hall):
    assert "docs/privacy.md" in await hall.jeff.type("help", topic="privacy")
    hall.config = replace(hall.config, privacy_url="https://example.com/dice", keep_days=7)
    await hall.restart()
    screen = await hall.jeff.type("help", topic="privacy")
    assert "https://example.com/dice" in screen and "deleted 7 days after" in screen

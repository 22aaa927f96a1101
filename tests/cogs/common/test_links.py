import pytest

from bot.text.names import escape
from cogs.common.cards.links import with_mentions

COMMANDS = {"roll": 1, "pig start": 2, "admin settings": 3, "fair": 4}


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("`/roll`, or `/pig start`.", "</roll:1>, or </pig start:2>."),
        ("`/fair phrase:`", "</fair:4> `phrase:`"),
        ("`/admin settings allow_channel`", "</admin settings:3> `allow_channel`"),
        ("`/pig poker` and `target`", "`/pig poker` and `target`"),
    ],
)
def test_a_command_that_discord_has_listed_becomes_a_mention(written, sent):
    assert with_mentions(written, COMMANDS) == sent


@pytest.mark.parametrize("name", ["`/roll`", "\\`/roll`", "`/roll x:`", "</roll:1>"])
def test_a_name_never_does(name):
    assert with_mentions(f"`a` {escape(name)} `b`", COMMANDS) == f"`a` {escape(name)} `b`"


async def test_advice_has_the_ids_that_discord_gave_also_after_a_start_with_no_sync(hall):
    await hall.restart()
    with hall.as_the_bot():
        ids = {command.name: command.id for command in await hall.bot.tree.fetch_commands()}
    assert f"</pig start:{ids['pig']}>" in (await hall.jeff.type("pig join")).raw

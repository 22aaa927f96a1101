"""Whatever people call themselves is shown as plain text, and pings nobody."""

import pytest

from bot.text.names import escape

NICKNAMES = {
    "@everyone": "@\u200beveryone",
    "**Al": r"\*\*Al",
    "# Al": r"\# Al",
    "[a](https://example.com)": "\\[a\\](https\\://example.\u200bcom)",
    "Al\u202ekcab": "Alkcab",
    "'); DROP TABLE games; {0} %s": "'); DROP TABLE games; {0} %s",
}


@pytest.mark.parametrize(("nickname", "plain"), NICKNAMES.items())
async def test_a_nickname_is_plain_text_on_every_message(hall, nickname, plain):
    al = hall.member("Al", nick=nickname)
    messages = [await hall.pig(al, hall.ann, target=5), await hall.ann.type("pig hold")]
    messages += [
        await al.type("fair", phrase=nickname),
        await hall.roll(al, 6),
        await hall.review(al),
        await hall.come_out(al, 4),
        await hall.ann.type("craps comeout"),
        await al.type("craps bet", bet="field", amount=1),
        await al.type("craps table"),
        await al.type("stats"),
        await al.type("leaderboard", game="pig"),
        await hall.admin.type("admin credits", player=al, amount=5),
        await hall.admin.type("admin reset", player=al),
    ]
    for message in messages:
        assert plain in message.raw and not message.pinged
        assert nickname == plain or nickname not in message.raw.replace(plain, "")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("<@123>", "\\<@\u200b123\\>"),
        ("<#123> <t:0:R>", r"\<#123\> \<t\:0\:R\>"),
        ("> a ||b|| ~~c~~ `d` _e_", r"\> a \|\|b\|\| \~\~c\~\~ \`d\` \_e\_"),
        ("1. Al", r"1\. Al"),
        ("-# Al", r"\-# Al"),
        ("Al\\", "Al\\\\"),
        ("discord.gg/dice", "discord.\u200bgg/dice"),
        ("Al\n# Bo", "Al # Bo"),
        ("שרה", "\u2068שרה\u2069"),
        ("👩\u200d🚀 Zoë", "👩\u200d🚀 Zoë"),
    ],
)
def test_escaping(typed, plain):
    assert escape(typed) == plain

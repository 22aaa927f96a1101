"""Whatever people call themselves is shown as plain text, and pings nobody."""

import json

import pytest

from bot.pictures.canvas import printable
from bot.text.messages import english
from bot.text.names import escape, told_apart
from cogs.common.cards.people import drawable_names
from data.games import Person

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
        await al.type("pig review"),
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


async def test_two_sams_are_told_apart_wherever_both_are_named(hall):
    hall.own_words |= {"Sa", "Sm"}  # On their chips.
    one, other = (hall.member(name, nick="Sam", manage_guild=True) for name in ("sam1", "sam2"))
    messages = [await one.type("pig challenge", player=other), await hall.pig(one, other, target=2)]
    await hall.roll(one, 1)
    messages += [await hall.roll(other, 2), await one.type("pig review")]
    await hall.restart()
    await hall.come_out(one, 7)
    await other.type("craps bet", bet="field", amount=1)
    await one.type("craps bet", bet="field", amount=1)
    await one.type("admin credits", player=other, amount=20)
    messages += [await one.type("craps table"), hall.posts()[-1], await one.type("admin settings")]
    await one.type("craps leave")
    await hall.come_out(other, 7)
    messages.append(await one.type("leaderboard", game="craps"))
    for message in messages:
        assert "Sam (sam1)" in message and "Sam (sam2)" in message
    record = json.loads((await one.type("fair", game="pig")).file)
    assert [*record["players"].values()] == ["Sam (sam1)", "Sam (sam2)"]


@pytest.mark.parametrize(
    ("people", "names"),
    [
        ([("Sam", "a"), ("Pam", "b")], ["Sam", "Pam"]),
        ([("Sam", "a"), ("s\u200dam\u3164", "b")], ["Sam (a)", "s\u200dam\u3164 (b)"]),
        ([("Sam", "a"), ("Sam", "b"), ("Sam (a)", "c")], ["Sam (a)", "Sam (b)", "Sam (a) (c)"]),
        ([("S" * 32, "a"), ("S" * 32, "b")], ["a", "b"]),
        ([("Sam", None), ("Sam", "b")], ["Sam (#1)", "Sam (b)"]),
        ([("\u3164", None)], ["#1"]),
    ],
)
def test_telling_apart(people, names):
    assert [*told_apart((id_, *who) for id_, who in enumerate(people, 1)).values()] == names


@pytest.mark.parametrize("blank", ["\u200d", "\u3164", "\u2800 \uffa0", "\ufe0f", "\u034f"])
async def test_a_nickname_that_draws_nothing_gives_way_to_the_username(hall, blank):
    assert "al99 (0 points)" in await hall.pig(hall.member("al99", nick=blank))


def test_a_picture_has_the_username_where_its_font_would_lose_letters():
    nicknames = ["Zoë 🎲", "Søren", "Иван", "さくら", "🎲", "𝓐𝓷𝓷"]
    roster = {seat: Person(seat + 1, name, f"user{seat}") for seat, name in enumerate(nicknames)}
    drawn = [english(printable(name, 15)) for name in drawable_names(roster).values()]
    assert drawn == ["Zoë", "Søren", "Иван", "user3", "user4", "Ann"]

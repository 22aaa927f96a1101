"""Tournaments in a hall, known only by what their players can see."""

import re

from simcord.builders import ChannelHandle

TITLES = ("Pig knockout", "Craps contest")


def cards(hall):
    """Without the champion's announcement, which has one text."""
    return [
        post
        for post in hall.posts()
        if any(title in post.text.splitlines()[0] for title in TITLES)
        and post.texts
        and "mixed" not in post
        and not is_announcement(post)
    ]


def is_announcement(post):
    return bool(re.match(r"-# [\w ]+ · \d+ players\n", post.text))


def card(hall):
    return cards(hall)[-1]


def announcements(hall):
    return [post for post in hall.posts() if is_announcement(post)]


def pings(hall, channel=None):
    return [post for post in hall.posts(channel) if post.message.content]


def crowd(hall, count):
    return [hall.member(f"P{number}") for number in range(1, count + 1)]


async def opened(hall, players, game="pig", by=None, **options):
    await (by or hall.mod).type("tournament open", game=game, **options)
    for player in players:
        await player.press(card(hall), "Join")
    await hall.wait(2)
    return card(hall)


async def started(hall, players, game="pig", by=None, **options):
    await (by or hall.mod).press(await opened(hall, players, game, by, **options), "Start")
    await hall.wait(2)
    return card(hall)


def threads(hall):
    found = hall.env.backend.channels.values()
    return [ChannelHandle(hall.env, hall.guild, each) for each in found if each.is_thread]


def match_of(hall, player):
    """The channel and the board of the match that awaits them."""
    name = hall.name_of(player)
    for channel in (hall.channel, *threads(hall)):
        for post in hall.posts(channel):
            is_live = {"Ready", "Roll", "Next game"} & post.buttons.keys()
            if is_live and "Tournament: " in post and re.search(rf"\b{name}\b", post.text):
                return channel, post
    return None


async def press_in_match(hall, player, label):
    channel, board = match_of(hall, player)
    return await player.at(channel).press(board, label)


async def begin(hall, opener, other):
    await press_in_match(hall, opener, "Ready")
    first = match_of(hall, opener)[1].text.split("### ")[1].startswith(f"{hall.name_of(opener)} ")
    hall.dice.script(*((6, 1) if first else (1, 6)))
    return await press_in_match(hall, other, "Ready")


async def win(hall, winner, loser):
    """A match to 6 or less."""
    await begin(hall, winner, loser)
    hall.dice.script(6)
    result = await press_in_match(hall, winner, "Roll")
    await hall.wait(2)
    return result


async def withdraw(hall, player):
    menu = await player.press(card(hall), "More")
    answer = await player.press(await player.press(menu, "Leave"), "Leave")
    await hall.wait(2)
    return answer


async def disqualify(hall, player, by=None):
    moderator = by or hall.mod
    question = await moderator.choose(
        await moderator.press(card(hall), "More"), hall.name_of(player)
    )
    answer = await moderator.press(question, "Disqualify")
    await hall.wait(2)
    return answer

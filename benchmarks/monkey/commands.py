"""Commands as Discord's client would let someone type them, from the list that the bot synced."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from benchmarks.standin import payloads
from benchmarks.standin.payloads import Json, Place

SUBCOMMAND, TEXT, INTEGER, BOOLEAN, USER, CHANNEL, ROLE = 1, 3, 4, 5, 6, 7, 8
ODD_SHARE = 0.15
STRANGER = 999  # Who never plays.
USUAL_NUMBERS = (1, 2, 3, 5, 6, 6, 10, 12, 15, 20, 20, 30, 30, 50, 100)
ODD_NUMBERS = (0, -1, 7, 101, 500, 999, 10**6, 10**6 + 1, 2**31, 2**53 - 1, 1 - 2**53)
USUAL_TEXTS = (
    "pass", "don't pass", "come", "don't come", "field", "place 6", "place 8", "buy 4", "lay 10",
    "hard 8", "any seven", "yo", "horn", "fire", "all", "odds", "iron cross", "inside", "6", "25",
)  # fmt: skip
ODD_TEXTS = (
    "@everyone <@1> <#2>", "**_`||~~>", "```", "\\", "a\nb", "x" * 6000, "🎲" * 100, "\u202e\u200b",
    "\0", "'; DROP TABLE games; --", "%s {name} {0}", "PLACE  ６", "hard 7", "-5", "1e9", "nan",
    "0.001", "1,000", "9" * 400, "²", "[a](https://example.com)", "Pass line · 1.41%",
)  # fmt: skip
WAITS = ("30s", "1m", "2 min", "11m", "<t:0>")
# The rest weigh 3. Games must get somewhere between the commands that end them.
WEIGHTS = {
    "roll": 30, "craps bet": 20, "hold": 10, "pig start": 8, "pig join": 8, "craps comeout": 8,
    "craps ready": 8, "pig stop": 1, "craps close": 1, "craps table": 1, "pig review": 1,
    "privacy forget": 1, "privacy export": 1, "admin season": 1, "admin reset": 1,
    "pig challenge": 6, "craps review": 1, "craps break": 1, "admin bar": 1, "tournament cancel": 1,
}  # fmt: skip


class Command(NamedTuple):
    line: str
    options: list[Json]
    servers_only: bool


def commands_in(synced: Sequence[Json]) -> Iterator[Command]:
    for top in synced:
        options, servers_only = top.get("options", []), top["contexts"] == [0]
        if subcommands := [option for option in options if option["type"] == SUBCOMMAND]:
            for each in subcommands:
                line = f"{top['name']} {each['name']}"
                yield Command(line, each.get("options", []), servers_only)
        else:
            yield Command(top["name"], options, servers_only)


def pick(random: Random, commands: Sequence[Command], place: Place) -> Command:
    offered = [each for each in commands if place.guild_id or not each.servers_only]
    return random.choices(offered, [WEIGHTS.get(each.line, 3) for each in offered])[0]


def text(random: Random) -> str:
    return random.choice(ODD_TEXTS if random.random() < ODD_SHARE else USUAL_TEXTS)


def fill_in(random: Random, command: Command, place: Place, people: Sequence[int]) -> Json:
    """The interaction's type and data. Now and then it only asks for suggestions."""
    given, users = [], {}
    # Most of a tournament's options refuse one another, or whoever is no admin.
    share = 0.15 if command.line == "tournament open" else min(0.5, 2 / (len(command.options) or 1))
    for option in command.options:
        if option["type"] == ROLE and not place.guild_id:
            continue  # A DM has none to choose.
        if option.get("required") or random.random() < share:
            value = _value(random, option, place, people)
            given.append({"name": option["name"], "type": option["type"], "value": value})
            if option["type"] == USER:
                user_id = int(value)
                users[value] = payloads.user(user_id) | {"bot": user_id == payloads.APP_ID}
    suggesting = {option["name"] for option in command.options if option.get("autocomplete")}
    focused = [option for option in given if option["name"] in suggesting and random.random() < 0.1]
    for option in focused[:1]:
        option |= {"focused": True, "value": str(option["value"])[: random.randrange(8)]}
    name, *subcommands = command.line.split()
    for subcommand in subcommands:
        given = [{"name": subcommand, "type": SUBCOMMAND, "options": given}]
    channels = {str(place.channel_id): payloads.channel(place) | {"permissions": "0"}}
    roles = {str(place.guild_id): payloads.role(place.guild_id or 0)}
    resolved = {"users": users} | ({"channels": channels, "roles": roles} if place.guild_id else {})
    data = {"id": "1", "name": name, "type": 1, "options": given}
    return {"type": 4 if focused else 2, "data": data | {"resolved": resolved}}


def _value(random: Random, option: Json, place: Place, people: Sequence[int]) -> str | int:
    is_odd = random.random() < ODD_SHARE
    if choices := option.get("choices"):
        chosen: str | int = random.choice(choices)["value"]
        return chosen
    if option["type"] == INTEGER:
        number = random.choice(ODD_NUMBERS if is_odd else USUAL_NUMBERS)
        return int(
            min(max(number, option.get("min_value", number)), option.get("max_value", 2**53))
        )
    if option["type"] == BOOLEAN:
        return random.random() < 0.8
    if option["type"] == USER:
        return str(random.choice((payloads.APP_ID, STRANGER) if is_odd else people))
    if option["type"] == CHANNEL:
        return str(place.channel_id)
    if option["type"] == ROLE:
        return str(place.guild_id)
    if option["name"] == "starts" and not is_odd:
        return random.choice(WAITS)
    return text(random)[: option.get("max_length")]

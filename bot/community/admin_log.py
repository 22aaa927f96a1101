"""What admins have changed. A change's `detail` is a JSON object of the values that they set."""

import re
from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from bot.engine import Engine
from bot.engine.settings import AUTO, NO_CAP, Settings
from bot.text.catalogues import language_for
from bot.text.durations import duration
from bot.text.markup import channel_links
from bot.text.messages import Text, concat, english, join, say, say_as
from data import changes, realms
from data.changes import Change
from data.database import to_json
from data.games import Person

WITH_RECORDS = '{"records":true}'
BARRED, LIFTED = '{"barred":true}', '{"barred":false}'
SETTING_NAMES = {
    "channels": say_as("setting", "channels"),
    "games_off": say_as("setting", "craps"),
    "turn_seconds": say_as("setting", "turn time"),
    "starting_credits": say_as("setting", "starting credits"),
    "max_bet": say_as("setting", "maximum bet"),
    "daily_credits": say_as("setting", "daily credits"),
    "rebuys_a_day": say_as("setting", "rebuys a day"),
    "season": say_as("setting", "season"),
    "season_length": say_as("setting", "season length"),
    "news_channel": say_as("setting", "news channel"),
    "language": say_as("setting", "language"),
}
CRAPS_NUMBERS = ("starting_credits", "max_bet", "daily_credits", "rebuys_a_day")
ON, OFF = say_as("setting", "on"), say_as("setting", "off")
SEASON_LENGTHS = {
    "off": OFF,
    "week": say_as("setting", "a week"),
    "month": say_as("setting", "a month"),
}
AUTOMATIC = say_as("setting", "automatic")
UNCAPPED = say_as("setting", "no cap")


class _Credits(msgspec.Struct):
    credits: int


def credits_detail(amount: int) -> str:
    return to_json(_Credits(amount))


def reset_detail(with_records: bool) -> str:
    return WITH_RECORDS if with_records else "{}"


def settings_detail(old: Settings, new: Settings) -> str:
    changed = {name: to for name, to in asdict(new).items() if to != getattr(old, name)}
    return to_json(changed)


def setting_values(settings: Settings) -> dict[str, Text]:
    unlisted = say_as("channel", "none") if settings.channels else say_as("channels", "all")
    return {
        "channels": channel_links(settings.listed_channels) or unlisted,
        "games_off": OFF if "craps" in settings.games_off else ON,
        "turn_seconds": duration(settings.turn_seconds),
        "starting_credits": settings.starting_credits,
        "max_bet": settings.max_bet,
        "daily_credits": settings.daily_credits or OFF,
        "rebuys_a_day": UNCAPPED if settings.rebuys_a_day == NO_CAP else settings.rebuys_a_day,
        "season": settings.season,
        "season_length": SEASON_LENGTHS[settings.season_length],
        "news_channel": channel_links(filter(None, [settings.news_channel]))
        or say_as("channel", "none"),
        "language": AUTOMATIC
        if settings.language == AUTO
        else language_for(settings.language).name,
    }


async def latest(engine: Engine, realm: int, most: int) -> list[Change]:
    return await changes.by_admins(engine.db, realm, most)


async def people_in(engine: Engine, realm: int, made: Sequence[Change]) -> dict[int, Person]:
    named = {id_ for change in made for id_ in (change.admin_id, change.user_id) if id_}
    return await realms.people(engine.db, realm, [*named])


def describe(change: Change, admin: Text, player: Text) -> Text:
    if change.reason == "season":
        begun = int(re.sub(r"\D", "", change.detail))  # In any format, it has no other number.
        return say(
            "{admin} ended season {ended} and began season {begun}",
            admin=admin,
            ended=begun - 1,
            begun=begun,
        )
    if _is_english(change.detail):
        return concat(admin, " ", change.detail, concat(" for ", player) if change.user_id else "")
    if change.reason == "credits":
        return say(
            "{admin} set credits to {amount} for {player}",
            admin=admin,
            amount=_credits(change.detail),
            player=player,
        )
    if change.reason == "topup":
        amount = _credits(change.detail)
        return say("{admin} topped everyone up to {amount}", admin=admin, amount=amount)
    if change.reason == "bar":
        if change.detail == BARRED:
            return say("{admin} barred {player}", admin=admin, player=player)
        return say("{admin} lifted the bar on {player}", admin=admin, player=player)
    if change.detail == WITH_RECORDS:
        return say(
            "{admin} cleared the standings and server records for {player}",
            admin=admin,
            player=player,
        )
    if change.reason == "reset":
        return say("{admin} cleared the standings for {player}", admin=admin, player=player)
    # Translators: {settings} is a list of "{setting} to {value}".
    return say("{admin} set {settings}", admin=admin, settings=_settings(change.detail))


def exported(reason: str, detail: str) -> str:
    """An export gives the detail in English, in every language, with numbers as plain digits."""
    if _is_english(detail):
        return detail
    if reason == "credits":
        return f"set credits to {_credits(detail)}"
    if reason == "topup":
        return f"topped everyone up to {_credits(detail)}"
    if reason == "bar":
        return "barred" if detail == BARRED else "lifted the bar"
    if reason == "reset":
        return "cleared the standings" + " and server records" * (detail == WITH_RECORDS)
    ungrouped = re.sub(r"(?<=\d),(?=\d)", "", english(_settings(detail)))
    return f"set {ungrouped}"


def _is_english(detail: str) -> bool:
    """Database format 1 stored a phrase, such as "set credits to 30"."""
    return not detail.startswith("{")


def _credits(detail: str) -> int:
    return msgspec.json.decode(detail, type=_Credits).credits


def _settings(detail: str) -> Text:
    values = setting_values(msgspec.json.decode(detail, type=Settings))
    each = (
        # Translators: follows "{admin} set", as in "turn time to 15 s".
        say("{setting} to {value}", setting=SETTING_NAMES[name], value=values[name])
        for name in msgspec.json.decode(detail)
    )
    return join(", ", each)

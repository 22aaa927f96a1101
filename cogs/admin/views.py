"""The settings card, and the questions before what cannot be undone."""

from collections.abc import Mapping, Sequence
from typing import Literal

from bot.community import admin_log
from bot.engine.settings import AUTO, Settings
from bot.text.lists import first_of
from bot.text.markup import (
    bold,
    bullets,
    capitalised,
    channel_links,
    italic,
    labelled,
    lines,
    sentences,
)
from bot.text.messages import Message, Text, concat, say, say_as, say_count
from bot.text.names import shown, told_apart
from cogs.common.cards.card import BLURPLE, Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.fitting import clipped
from data.changes import Change
from data.games import Person

CHANGES_SHOWN, CHANGE_LIMIT = 5, 360
BARS_SHOWN = 50
AUTOMATIC_LANGUAGE = say(
    "Public messages are in the server's own language if it is a Community server, and otherwise "
    "in that of whoever opened the game."
)


class EndSeason(CustomId, frozen=True):
    prefix = "admin:season"
    season: int


class ClearStandings(CustomId, frozen=True):
    prefix = "admin:reset"
    user_id: int
    season: int
    also: Literal["records"] | None = None


class Cancel(CustomId, frozen=True):
    prefix = "admin:cancel"


def settings_card(
    settings: Settings,
    ends_at: float | None,
    changes: Sequence[Change],
    people: Mapping[int, Person],
    barred: Sequence[Person],
    notice: Text | None,
    *,
    has_craps: bool,
) -> Card:
    text = [
        labelled(bold(capitalised(admin_log.SETTING_NAMES[name])), value)
        for name, value in admin_log.setting_values(settings).items()
        if has_craps or name not in ("games_off", *admin_log.CRAPS_NUMBERS)
    ]
    if settings.language == AUTO:
        text.append(italic(AUTOMATIC_LANGUAGE))
    if ends_at:
        text.append(
            italic(say("This season ends by itself on {date}.", date=f"<t:{ends_at:.0f}:F>"))
        )
    if ends_at and not settings.news_channel:
        text.append(
            italic(say("With no news channel, its champions are named where most people played."))
        )
    names = told_apart(people.values())
    latest = [bold(say("Latest changes")), *(_change(each, names) for each in changes)]
    told = told_apart(barred)
    kept_out = [shown(told.get(who.id or 0)) for who in barred]

    def draft(brevity: int) -> list[list[Text]]:
        named = first_of(kept_out, max(1, BARS_SHOWN - brevity))
        bars = [labelled(bold(say_as("setting", "Barred")), named)] if barred else []
        return [text, bars, latest if changes else []]

    footer = say("To change one, give `/admin settings` that option.")
    return Card(draft, say("Settings for this server"), BLURPLE, footer, notice=notice)


def _change(change: Change, names: Mapping[int, str]) -> Text:
    def name(user_id: int | None) -> Text:
        # Before database format 4, admins' names were not kept.
        return (
            f"<@{user_id}>" if user_id and user_id not in names else shown(names.get(user_id or 0))
        )

    admin = name(change.admin_id) if change.admin_id else say("A former admin")
    told = admin_log.describe(change, admin, name(change.user_id))
    return bullets(concat(f"<t:{change.made_at:.0f}:d> ", clipped(told, CHANGE_LIMIT)))


def topped_up(raised: int, amount: int, settings: Settings) -> Text:
    done = say_count(
        "Done: {count} player had less than {amount}, and now has that.",
        "Done: {count} players had less than {amount}, and now have that.",
        raised,
        amount=amount,
    )
    if amount <= settings.starting_credits:
        return done
    newcomers = say(
        "Anyone who is new to Dicehall here still starts with {start}. To change that, use "
        "`/admin settings starting_credits`.",
        start=settings.starting_credits,
    )
    return lines(done, newcomers)


def bar_set(name: Text, *, barred: bool, is_new: bool) -> Text:
    if not barred and is_new:
        return say(
            "The bar is lifted. {name} can join new games here, and is ranked again.", name=name
        )
    if not barred:
        return say("Nothing changed: {name} is not barred here.", name=name)
    done = say(
        "{name} is barred: out of any game in this server, and left out of its rankings. Their "
        "results are kept.",
        name=name,
    )
    if not is_new:
        done = say("Nothing changed: {name} is barred already.", name=name)
    return sentences(done, say("To lift it, use `/admin bar` on them again, with `barred:False`."))


def reset_question(
    name: Text,
    user_id: int,
    season: int,
    what_stays: Sequence[Text],
    *,
    has_standings: bool,
    records: int,
) -> Card:
    asked = say(
        "Clear {name}'s standings and rating for season {season}? It cannot be undone.",
        name=name,
        season=season,
    )
    text = sentences(asked, *what_stays)
    holds = say_count(
        "{name} holds {count} server record. Clearing that cannot be undone.",
        "{name} holds {count} server records. Clearing those cannot be undone.",
        records,
        name=name,
    )
    standings = ClearStandings(user_id, season)
    everything = ClearStandings(user_id, season, "records")
    choices = [(say_as("button", "Clear standings"), standings)]
    if not has_standings:
        text, choices = no_standings(name), [(say_as("button", "Clear records"), everything)]
    elif records:
        choices.append((say_as("button", "Clear records too"), everything))
    buttons = [Button(label, choice, Style.danger) for label, choice in choices]
    cancel = Button(say_as("button", "Cancel"), Cancel())
    return Card(lines(text, holds) if records else text, rows=[[*buttons, cancel]])


def no_standings(name: Text) -> Message:
    return say("{name} has no standings this season to clear.", name=name)


def season_question(ending: int, what_stays: Sequence[Text]) -> Card:
    text = say(
        "Start season {next}? This season's champions are named in public. Standings and ratings "
        "start afresh. The old ones stay at `/leaderboard season:{ending}`.",
        next=ending + 1,
        ending=ending,
    )
    start = Button(say_as("button", "Start new season"), EndSeason(ending), Style.danger)
    cancel = Button(say_as("button", "Cancel"), Cancel())
    return Card(sentences(text, *what_stays), rows=[[start, cancel]])


def season_begun(settings: Settings, *, has_just_begun: bool) -> Card:
    begun = say("Season {season} has begun.", season=settings.season)
    if not (has_just_begun and settings.news_channel):
        return Card(begun)
    channel = channel_links([settings.news_channel])
    return Card(sentences(begun, say("That will be announced in {channel}.", channel=channel)))

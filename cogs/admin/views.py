"""The settings card, and the question before a new season."""

from collections.abc import Sequence

from bot.community import history
from bot.engine.settings import Settings
from bot.text.markup import bullets, lines
from bot.text.messages import Adjusted, Text, concat, say, say_as
from cogs.common.card import BLURPLE, Card
from cogs.common.components import Button, Style
from cogs.common.custom_id import CustomId
from cogs.common.fitting import clipped
from data.changes import Change

CHANGE_LIMIT = 460


class EndSeason(CustomId, frozen=True):
    prefix = "admin:season"
    season: int


class Cancel(CustomId, frozen=True):
    prefix = "admin:cancel"


def settings_card(settings: Settings, changes: Sequence[Change], notice: Text | None) -> Card:
    text = [
        concat("**", Adjusted(history.SETTING_NAMES[name], _capitalise), ":** ", value)
        for name, value in history.setting_values(settings).items()
    ]
    if changes:
        text += [concat("### ", say("Latest changes")), bullets(*map(_change, changes))]
    footer = say("To change one, give /admin settings that option.")
    return Card(lines(*text), say("Settings for this server"), BLURPLE, footer, notice=notice)


def _capitalise(words: str) -> str:
    return words[:1].upper() + words[1:]


def _change(change: Change) -> Text:
    admin = f"<@{change.admin_id}>" if change.admin_id else say("A former admin")
    told = history.describe(change, admin, f"<@{change.user_id}>")
    return concat(f"<t:{change.made_at:.0f}:d> ", clipped(told, CHANGE_LIMIT))


def season_question(ending: int) -> Card:
    text = say(
        "Start season {next}? Standings and ratings start afresh, and credits stay. The old ones "
        "stay at `/leaderboard season:{ending}`.",
        next=ending + 1,
        ending=ending,
    )
    start = Button(say_as("button", "Start new season"), EndSeason(ending), Style.danger)
    return Card(text, rows=[[start, Button(say_as("button", "Cancel"), Cancel())]])

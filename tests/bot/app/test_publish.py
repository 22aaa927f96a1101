from copy import deepcopy
from types import SimpleNamespace

import pytest
from discord import Locale
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import locale_str

from benchmarks.standin.payloads import as_stored
from bot.app.publish import DescriptionTranslator, same_commands

OPTION = {"type": 4, "name": "sides", "description": "Sides", "required": False, "min_value": 0}
OURS = [
    {
        "name": name,
        "description": "Play",
        "type": 1,
        "options": [OPTION, {**OPTION, "name": "target"}],
        "nsfw": False,
        "dm_permission": False,
        "default_member_permissions": 32,
        "contexts": [0, 1],
    }
    for name in ("pig", "craps")
]


def test_discords_own_fields_and_order_are_no_difference():
    theirs = [as_stored(each) | {"contexts": [1, 0], "newly_added": 1} for each in reversed(OURS)]
    assert same_commands(theirs, OURS)


def test_nor_is_a_command_of_another_kind():
    theirs = [*map(as_stored, OURS), {"name": "pig", "type": 2}, {"name": "launch", "type": 4}]
    assert same_commands(theirs, OURS)


async def test_a_translation_that_equals_the_english_is_not_sent():
    context = SimpleNamespace(location=Location.command_description)
    translate = DescriptionTranslator().translate
    assert await translate(locale_str("Play Pig"), Locale.german, context)
    assert await translate(locale_str("Not in the catalogue"), Locale.german, context) is None


@pytest.mark.parametrize(
    "change",
    [
        lambda listing: listing.pop(),
        lambda listing: listing.append({"name": "poker", "type": 1}),
        lambda listing: listing[0].update(description="Older"),
        lambda listing: listing[0].update(default_member_permissions="0"),
        lambda listing: listing[0].update(default_member_permissions=None),
        lambda listing: listing[0].update(contexts=[0]),
        lambda listing: listing[0].update(name_localizations={"fr": "cochon"}),
        lambda listing: listing[0]["options"].reverse(),
        lambda listing: listing[0]["options"][0].update(required=True),
        lambda listing: listing[0]["options"][0].pop("min_value"),
    ],
)
def test_anything_else_is(change):
    theirs = [as_stored(each) for each in deepcopy(OURS)]
    change(theirs)
    assert not same_commands(theirs, OURS)

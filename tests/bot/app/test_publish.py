from copy import deepcopy

import pytest

from benchmarks.standin.payloads import as_stored
from bot.app.publish import same_commands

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


@pytest.mark.parametrize(
    "change",
    [
        lambda listing: listing.pop(),
        lambda listing: listing.append({"name": "pig", "type": 2}),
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

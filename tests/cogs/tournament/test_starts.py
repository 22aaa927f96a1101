import pytest

from bot.games.refusal import Refused
from cogs.tournament.starts import start_time

NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("typed", "wait"),
    [
        *((each, 5400) for each in ("90m", " 90 M ", "1h30m", "1.5h", "in 1 hour and 30 minutes")),
        *((each, 5400) for each in ("`90m`", "９０ｍ", "90\u00a0min", f"<t:{NOW + 5400}:R>")),
        (f"<t:{NOW + 60}>", 60),
        ("3d", 3 * 86400),
        ("1w, 2 days", 9 * 86400),
        ("30d", 30 * 86400),
    ],
)
def test_it_is_read_as_people_type_it(typed, wait):
    assert start_time(typed, NOW) == NOW + wait


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((each, "cannot tell") for each in ("", "90", "8pm", "1 month", "-5m", "1,5h", "9" * 999)),
        *((each, "has passed") for each in ("0m", f"<t:{NOW - 1}:F>")),
        *((each, "at most 30 days") for each in ("30d1m", "9" * 90 + "d", f"<t:{NOW * 1000}>")),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        start_time(typed, NOW)

import pytest

from benchmarks.monkey.run import Result, run
from benchmarks.standin.limits import COMPONENTS_V2
from bot.text.catalogues import language_for
from bot.text.messages import english
from cogs.common.base.router import APOLOGY


@pytest.mark.slow
async def test_a_short_visit_from_the_monkey(tmp_path, sqlite_path, monkeypatch):
    # A visit this short meets enough deadlines only if its time passes faster.
    monkeypatch.setattr("benchmarks.monkey.run.INTERACTIONS_PER_SKIP", 15)
    result = await run(tmp_path, sqlite_path, interactions=1500, kills=2, seed=1)
    assert result.faults == []
    assert len(result.commands) > 38 and len(result.presses) > 25 and result.replayed > 5
    assert result.deadlines >= 5


@pytest.mark.parametrize(
    "body",
    [
        {"data": {"content": "🎲" * 1001}},
        {"content": english(APOLOGY)},
        {"content": APOLOGY.render(language_for("ru"))},
        {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": "x" * 2001}] * 2},
        {
            "components": [
                {"type": 1, "components": [{"type": 2, "label": "A", "custom_id": "a"}] * 2}
            ]
        },
        {"files": {"export.json": b"0" * (10 * 2**20 + 1)}},
    ],
)
def test_it_notices(body):
    result = Result()
    result.inspect(body)
    assert len(result.faults) == 1

"""Full tournaments, through kills and Discord's errors. The benchmark times the bystander."""

import pytest

from benchmarks.tournaments.players import Contest, Knockout
from benchmarks.tournaments.run import run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "options"), [(Knockout, {"target": 30}), (Contest, {"rolls": 10})]
)
async def test_it_runs_to_its_end_with_nothing_lost_or_doubled(
    tmp_path, location, players, options
):
    result = await run(tmp_path, location, players, kills=3, **options)
    assert result.faults == []
    assert result.kills == 3 and result.errors > 3 and result.answered > 200

"""`python -m benchmarks.monkey [--interactions 200000] [--seed 1] [--postgres]`."""

import argparse
import asyncio
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.monkey.run import run
from benchmarks.standin.postgres import Server

INTERACTIONS_PER_KILL = 2000


def main() -> None:
    parser = argparse.ArgumentParser(description="Play Dicehall at random, then audit it.")
    parser.add_argument("--interactions", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    options = parser.parse_args()
    kills = options.interactions // INTERACTIONS_PER_KILL
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="dicehall-monkey-")))
        location = stack.enter_context(Server()).url if options.postgres else folder / "dicehall.db"
        result = asyncio.run(run(folder, str(location), options.interactions, kills, options.seed))
    print(
        f"{result.interactions:,} interactions, of which {kills} kills cut off {result.cut_off:,}. "
        f"They used {len(result.commands)} of {result.synced} commands and "
        f"{len(result.presses)} kinds of control, and stored {result.moves:,} moves, "
        f"of which {result.deadlines:,} were deadlines. "
        f"{result.replayed:,} ended logs and {result.files:,} files from /fair were replayed. "
        f"Faults: {len(result.faults)}."
    )
    for fault in result.faults[:50]:
        print(fault)
    raise SystemExit(bool(result.faults))


if __name__ == "__main__":
    main()

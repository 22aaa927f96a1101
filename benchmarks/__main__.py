"""`python -m benchmarks [PART...]`: Dicehall beside a bot with no game, as Markdown tables."""

import argparse
import asyncio
import shutil
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from benchmarks import history, measures, solvers
from benchmarks.crash import NO_FLOOD_LIMIT
from benchmarks.history import MET_LONG_AGO, REGULAR, RIVAL
from benchmarks.neighbours.measure import measure
from benchmarks.neighbours.scenes import SCENES
from benchmarks.party import Crowd
from benchmarks.players import (
    Channel,
    FieldBets,
    History,
    Leaderboard,
    PigByButton,
    PigByCommand,
    PigInRussian,
    Profile,
    ShortDuels,
    SimpleCraps,
    SimpleCrapsByButton,
    Yardstick,
)
from benchmarks.standin.payloads import Place
from benchmarks.standin.postgres import PostgresMissing, Server
from benchmarks.standin.process import Bot
from benchmarks.standin.server import Discord
from benchmarks.tournaments import run as tournament_run
from benchmarks.tournaments.players import Contest, Knockout
from bot.coach.solution import Model
from bot.games.pig.variants import VARIANTS
from cogs.timers import FIRST_CHORES_SECONDS, TICK_SECONDS

REALM = 1 << 22
ROUNDS, ANSWERS, WARM_UP = 5, 4000, 500
BUSY = [Place(100 + number, REALM) for number in range(64)]
WIDE = [Place(100 + number, REALM * (1 + number % 100)) for number in range(1000)]
LOADS: dict[str, tuple[type[Channel], int]] = {
    "Pig by command": (PigByCommand, 1),
    "Pig by button": (PigByButton, 1),
    "Pig by button, in Russian": (PigInRussian, 1),
    "Simple Craps by command": (SimpleCraps, 1),
    "Simple Craps by button": (SimpleCrapsByButton, 1),
    "A bet at Craps, by command": (FieldBets, 1),
    "Pig by command, two players": (PigByCommand, 2),
    "Pig by button, two players": (PigByButton, 2),
}
PARTIES = {"One party of fifty": 1, "Eight parties of fifty": 8}
FEW_CHANNELS, GROWTH_TURNS = 16, 10
GROWTH_LOADS: dict[str, tuple[type[Channel], list[int], int]] = {  # With the answers in a turn.
    "Pig move": (PigByCommand, [], 400),
    "Craps move": (SimpleCraps, [], 400),
    "`/leaderboard`": (Leaderboard, [], 400),
    "`/history`": (History, [REGULAR], 400),
    "`/history` against their rival": (History, [REGULAR, RIVAL], 400),
    "`/history` against someone met long ago": (History, [REGULAR, MET_LONG_AGO], 400),
    "`/stats`, with its chart": (Profile, [REGULAR], 32),
    "A move in short games with their rival": (ShortDuels, [REGULAR, RIVAL], 400),
}
SLOW_MATCHES, IDLE_SECONDS = 10_000, 240


class Rig:
    def __init__(self, discord: Discord, bot: Bot, places: list[Place]) -> None:
        self.bot = bot
        self.discord = discord
        self._places = places

    def channels(self, kind: type[Channel], players: int = 1) -> list[Channel]:
        return [
            kind(self.discord, place, [place.channel_id * 100 + seat for seat in range(players)])
            for place in self._places
        ]

    async def cost(self, kind: type[Channel], players: int = 1) -> measures.Cost:
        channels = self.channels(kind, players)
        await measures.play(channels, WARM_UP)
        return await measures.cost(self.bot, channels, ANSWERS)

    def channels_of(self, kind: type[Channel], users: list[int]) -> list[Channel]:
        """If any users are named, they play in each of a few channels that are not in use yet."""
        if not users:
            return self.channels(kind)[:-FEW_CHANNELS]
        return [kind(self.discord, place, users) for place in self._places[-FEW_CHANNELS:]]

    async def party_cost(self, parties: int) -> measures.Cost:
        crowds = [
            Crowd(self.discord, place, range(place.channel_id * 100, place.channel_id * 100 + 50))
            for place in self._places[:parties]
        ]
        return await measures.party_cost(self.bot, crowds, ANSWERS)


@asynccontextmanager
async def rig(
    subject: str, places: list[Place] = BUSY, start_from: Path | None = None
) -> AsyncIterator[Rig]:
    """The subject is "yardstick", "SQLite" or "PostgreSQL"."""
    async with AsyncExitStack() as stack:
        # Not the system's temporary folder, which may be in memory, where a sync is free.
        folder = Path(stack.enter_context(TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd())))
        location = str(folder / "dicehall.db")
        if subject == "PostgreSQL":
            location = stack.enter_context(Server()).url
        if start_from:
            shutil.copy(start_from, location)
        discord = await stack.enter_async_context(Discord(places))
        program = "yardstick" if subject == "yardstick" else "dicehall"
        bot = Bot(discord, folder, program, DICEHALL_DATABASE=location, **NO_FLOOD_LIMIT)
        yield Rig(discord, await stack.enter_async_context(bot), places)
        assert not bot.has_traceback, bot.log


def table(*rows: Sequence[object]) -> None:
    print()
    for cells in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        row(*cells)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


async def cpu(stores: list[str]) -> None:
    runs: dict[tuple[str, str], list[measures.Cost]] = defaultdict(list)
    for _ in range(ROUNDS):
        async with rig("yardstick") as plain:
            runs["yardstick", ""].append(await plain.cost(Yardstick))
        for store in stores:
            for load, (kind, players) in LOADS.items():
                async with rig(store) as dicehall:
                    runs[store, load].append(await dicehall.cost(kind, players))
            for load, parties in PARTIES.items():
                async with rig(store) as dicehall:
                    runs[store, load].append(await dicehall.party_cost(parties))
    costs = {key: measures.Cost(*map(median, zip(*run, strict=True))) for key, run in runs.items()}
    yardstick = costs["yardstick", ""]

    def cell(cost: measures.Cost) -> str:
        ratio = cost.cpu_ms / yardstick.cpu_ms
        return f"{cost.cpu_ms:.2f} ms, {ratio:.2f}×, {cost.per_second:,.0f}/s"

    table(
        ["CPU per move, times the yardstick's, moves a second", *stores],
        ["Yardstick", *[cell(yardstick)] * len(stores)],
        *([load, *(cell(costs[store, load]) for store in stores)] for load in (*LOADS, *PARTIES)),
    )


async def latency(stores: list[str]) -> None:
    runs: dict[str, list[float]] = defaultdict(list)
    for subject in ("yardstick", *stores) * 3:
        async with rig(subject, WIDE) as wide:
            mixes = [wide.channels(kind) for kind in (PigByCommand, PigByButton, SimpleCraps)]
            mixed = [kinds[number % 3] for number, kinds in enumerate(zip(*mixes, strict=True))]
            channels = wide.channels(Yardstick) if subject == "yardstick" else mixed
            runs[subject].append(await measures.slow_answer_ms(channels, 200, 60))
    table(
        ["99th percentile", "Yardstick", *stores],
        ["Median round", *(f"{median(run):.0f} ms" for run in runs.values())],
        ["Each round", *(", ".join(f"{ms:.0f}" for ms in sorted(run)) for run in runs.values())],
    )


async def growth(_: list[str]) -> None:
    """Both bots are alive at once and measured in turns, as the machine's speed drifts."""
    sizes = (10_000, 100_000)
    runs: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        files = {games: Path(folder, str(games)) for games in sizes}
        for games, file in files.items():
            await history.build(file, REALM, games)
        for games in sizes * ROUNDS:
            async with rig("SQLite", start_from=files[games]) as old:
                await measures.play(old.channels(PigByCommand), 1)
                runs["Start-up, to the first answer"][games].append(1000 * old.bot.cpu_seconds())
        rigs = {n: await stack.enter_async_context(rig("SQLite", BUSY, files[n])) for n in sizes}
        await asyncio.sleep(2 * FIRST_CHORES_SECONDS)  # Past the first backup.
        for load, (kind, users, answers) in GROWTH_LOADS.items():
            channels = {games: rigs[games].channels_of(kind, users) for games in sizes}
            for games in sizes:
                await measures.play(channels[games], answers)
            for games in (*sizes, *reversed(sizes)) * GROWTH_TURNS:
                cost = await measures.cost(rigs[games].bot, channels[games], answers)
                runs[load][games].append(cost.cpu_ms)
    rows = []
    for name, by_size in runs.items():
        small, large = (fmean(by_size[games]) for games in sizes)
        rows.append([name, f"{small:.2f} ms", f"{large:.2f} ms", f"{large / small:.2f}"])
    table(["CPU", *(f"{games:,} games" for games in sizes), "Ratio"], *rows)


async def slow(_: list[str]) -> None:
    """The bots run at once, so that the machine's speed is the same for all."""

    async def idle(start_from: Path) -> list[str]:
        async with rig("SQLite", WIDE, start_from) as quiet:
            await asyncio.sleep(FIRST_CHORES_SECONDS + 10)
            at_start, requests = quiet.bot.cpu_seconds(), quiet.discord.calls.total()
            await asyncio.sleep(IDLE_SECONDS)
            each_tick = (quiet.bot.cpu_seconds() - at_start) * TICK_SECONDS / IDLE_SECONDS
            since = quiet.discord.calls.total() - requests
            return [str(requests), f"{at_start:.1f} s", str(since), f"{1000 * each_tick:.1f} ms"]

    with TemporaryDirectory() as folder:
        files = {matches: Path(folder, str(matches)) for matches in (0, 1, SLOW_MATCHES)}
        for matches, file in files.items():
            await history.build_slow_matches(file, [place.guild_id or 0 for place in WIDE], matches)
        rows = await asyncio.gather(*map(idle, files.values()))
    table(
        ["Idle slow matches", "Requests at a start", "Its CPU", "Requests since", "CPU a tick"],
        *([f"{matches:,}", *cells] for matches, cells in zip(files, rows, strict=True)),
    )


async def memory(stores: list[str]) -> None:
    idle, early, late = [], [""], [""]
    for subject in ("yardstick", *stores):
        async with rig(subject) as fresh:
            await asyncio.sleep(35)  # Past the first housekeeping.
            idle.append(fresh.bot.resident_mib())
            if subject != "yardstick":
                pig, craps = fresh.channels(PigByButton), fresh.channels(SimpleCraps)
                for readings, answers in ((early, 20_000), (late, 180_000)):
                    await measures.play(pig[::2] + craps[1::2], answers)
                    readings.append(f"{fresh.bot.resident_mib():.1f} MiB")
    table(
        ["Resident memory", "Yardstick", *stores],
        ["Idle", *(f"{mib:.1f} MiB, {mib / idle[0]:.2f}×" for mib in idle)],
        ["At move 20,000", *early],
        ["At move 200,000", *late],
    )


async def solver(_: list[str]) -> None:
    rows = []
    for variant in VARIANTS:
        usual = Model(100, 6, variant)
        plain = [solvers.run(solvers.value_iteration, usual) for _ in range(ROUNDS)]
        largest = [(500, 6), (500, 100)] if variant == "classic" else [(200, 6)]
        for model in (usual, *(Model(*each, variant) for each in largest)):
            runs = [solvers.run(solvers.dicehall, model) for _ in range(ROUNDS)]
            row = [variant, model.size, model.sides, solvers.summary(runs), "", ""]
            if model == usual:
                assert abs(runs[0].wins - plain[0].wins).max() < solvers.AGREEMENT
                ratio = solvers.seconds(plain) / solvers.seconds(runs)
                row[-2:] = solvers.summary(plain), f"{ratio:.0f}"
            rows.append(row)
    table(["Variant", "Target", "Sides", "Dicehall", "Value iteration", "Times as fast"], *rows)


async def neighbours(_: list[str]) -> None:
    table(["Meanwhile", "Longest wait", "Bot", "Its helpers", "Outcome"])
    for scene in SCENES:
        for size in (scene.size, 10 * scene.size):
            toll = await measure(scene, size)
            helpers = ", ".join(f"{mib:.0f}" for mib in toll.helpers_mib)
            cells = (
                scene.title.format(size),
                f"{toll.longest_wait_ms:.0f} ms",
                f"{toll.bot_mib:.0f}",
            )
            row(*cells, helpers, f"{toll.outcome} in {toll.seconds:.1f} s")


async def tournaments(stores: list[str]) -> None:
    headings = ["Kills", "Discord's errors", "Answered moves", "Faults", "Longest wait", "Time"]
    table(["Tournament", *headings])
    for store in stores:
        for title, players in (("A knockout of 64", Knockout), ("A contest of 50", Contest)):
            with ExitStack() as stack:
                folder = stack.enter_context(
                    TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd())
                )
                is_a_file = store == "SQLite"
                location = (
                    f"{folder}/dicehall.db" if is_a_file else stack.enter_context(Server()).url
                )
                done = await tournament_run.run(Path(folder), location, players, kills=10)
            figures = (done.kills, done.errors, f"{done.answered:,}", "; ".join(done.faults) or 0)
            row(
                f"{title}, {store}",
                *figures,
                f"{done.longest_wait_ms:.0f} ms",
                f"{done.seconds:.0f} s",
            )


def main() -> None:
    parts: dict[str, Callable[[list[str]], Awaitable[None]]] = {
        part.__name__: part
        for part in (cpu, latency, growth, slow, memory, solver, neighbours, tournaments)
    }
    parser = argparse.ArgumentParser(description="Measure Dicehall beside a bot with no game.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"from {', '.join(parts)}")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part named {unknown.pop()}")
    stores = ["SQLite"]
    try:
        with Server():
            stores.append("PostgreSQL")
    except PostgresMissing as missing:
        print(f"{missing} Measuring SQLite alone.")

    async def run_parts() -> None:
        for name in chosen:
            await parts[name](stores)

    asyncio.run(run_parts())


if __name__ == "__main__":
    main()

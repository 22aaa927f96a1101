"""`dicehall db`."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from bot.cli.console import Progress
from bot.community.backups import repeat_missed
from bot.engine import Engine
from bot.engine.clock import Clock
from bot.engine.request import Unreadable
from bot.engine.store import StoredGame
from bot.games.catalog import GAMES
from bot.games.credits import figure
from bot.text.messages import english
from data import games, personal, reconcile, restrictions, schema, transfer
from data.database import Database, Session, StorageError
from data.restrictions import Restriction
from data.store import backups_of, connect, is_url

FINDINGS_SHOWN = 20


async def back_up(location: str, target: Path) -> None:
    rows = await transfer.back_up(location, target, Progress("Backing up"))
    print(f"Backed up {rows} rows to {target}.")


async def restore(location: str, file: Path | None = None, backup_folder: str = "") -> None:
    if not (backups := backups_of(location, backup_folder)):
        raise StorageError(
            "This restores a SQLite database. For PostgreSQL, copy the backup into an empty "
            "database: DICEHALL_DATABASE=FILE dicehall db copy URL"
        )

    async def forget_again(copy: Database, listed: list[Restriction]) -> None:
        async with copy.session(write=True) as session:
            # A break can wait for the start, which repeats whatever is missed.
            missed = [e for e in await restrictions.missed(session, listed) if e.kind != "break"]
            if not (missed and restrictions.identify(missed, await personal.everyone(session))):
                return  # It keeps its format, so that the release that wrote it can open it.
            if await schema.upgrade(session, copy.name) < len(schema.MIGRATIONS):
                print(
                    "Removing people from the copy took an upgrade, so an older Dicehall cannot "
                    "open it. To go back to one, copy the backup into place by hand instead."
                )
        await _repeat_missed(copy, listed)

    def passed_over(error: StorageError) -> None:
        print(f"Passing over a backup. {error}", file=sys.stderr)

    done = await transfer.restore(backups, file, forget_again, passed_over, Progress("Restoring"))
    print(f"Restored {backups.database} from {done.source}.")
    if done.set_aside:
        print(f"What it replaced is in {done.set_aside}, for a week from the bot's next start.")


async def copy(location: str, url: str, backup_folder: str = "") -> None:
    if not is_url(url):
        raise StorageError("The target must be a URL like postgresql://user:password@host/name.")
    if not (backups := backups_of(location, backup_folder)):
        raise StorageError("DICEHALL_DATABASE must name the SQLite file to copy from.")
    async with AsyncExitStack() as stack:
        source, missed = await stack.enter_async_context(transfer.stopped(backups))
        if missed:
            scratch = transfer.scratch_copy(location, Progress("Preparing"))
            await _repeat_missed(source := await stack.enter_async_context(scratch), missed)
        rows = await transfer.move(source, url, Progress("Copying", quiet_seconds=0))
    print(f"Copied {rows} rows, and checked every table against the source.")
    print("Set DICEHALL_DATABASE to that URL and start the bot.")


async def _repeat_missed(db: Database, listed: Sequence[Restriction]) -> None:
    latest = max(entry.made_at for entry in listed)  # Discord's time, unlike the host's.
    if people := await repeat_missed(Engine(db, Clock(lambda: latest), GAMES.values()), listed):
        print(f"People removed, who have asked to be forgotten since the copy was made: {people}.")


class Examined(NamedTuple):
    name: str
    version: int  # 0 if it is empty.
    damage: Sequence[str] = ()
    discrepancies: Sequence[str] = ()


async def examine(location: str) -> Examined:
    async with connect(location, read_only=True) as db, db.session(write=False) as session:
        if not (version := await schema.version(session, db.name)):
            return Examined(db.name, version)
        if damage := await session.damage():
            return Examined(db.name, version, damage)
        if version == len(schema.MIGRATIONS):
            return Examined(db.name, version, (), await _discrepancies(session))
        async with (
            transfer.scratch_copy(location, Progress("Copying, to check an upgrade")) as copy,
            copy.session(write=False) as upgraded,
        ):
            return Examined(db.name, version, (), await _discrepancies(upgraded))


async def check(location: str) -> None:
    name, version, damage, discrepancies = await examine(location)
    if not version:
        raise StorageError(f"{name} is empty.")
    findings = [*damage, *discrepancies]
    for finding in findings[:FINDINGS_SHOWN]:
        print(finding)
    if findings:
        raise StorageError(f"{name} failed the check. Problems found: {len(findings)}.")
    print(f"{name} is sound: every game reads, and credits and standings match their records.")


async def _discrepancies(session: Session) -> list[str]:
    return await reconcile.discrepancies(session) + await _games(session)


async def _games(session: Session) -> list[str]:
    """Every game must read, and its bets must be what the wallets have in play."""
    findings = []
    on_tables: Counter[tuple[int, int]] = Counter()
    async for game_id in reconcile.every_game(session):
        raw = await games.load(session, game_id)
        assert raw
        try:
            state = StoredGame.decode(game := GAMES[raw.row.game], raw).state
        except Unreadable as error:
            findings.append(str(error))
            continue
        for seat, stake in game.stakes(state).items():
            if (person := raw.roster.get(seat)) and person.id:
                on_tables[person.id, raw.row.realm] += stake
    in_wallets = Counter(await reconcile.in_play(session))
    return findings + [
        f"User {key[0]} in server {key[1]} has {english(figure(in_wallets[key]))} in play, "
        f"but {english(figure(on_tables[key]))} on the tables."
        for key in {*in_wallets, *on_tables}
        if in_wallets[key] != on_tables[key]
    ]

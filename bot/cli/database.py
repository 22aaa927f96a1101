"""`dicehall db`."""

from collections import Counter
from pathlib import Path

from bot.cli.console import Progress
from bot.engine.channel_game import ChannelGame, Unreadable
from bot.games.catalog import GAMES
from bot.games.credits import figure
from bot.text.messages import english
from data import games, reconcile, schema, transfer
from data.database import Session, StorageError
from data.store import connect, is_url

FINDINGS_SHOWN = 20


async def back_up(location: str, target: Path) -> None:
    rows = await transfer.back_up(location, target, Progress("Backing up"))
    print(f"Backed up {rows} rows to {target}.")


async def copy(location: str, url: str) -> None:
    if not is_url(url):
        raise StorageError("The target must be a URL like postgresql://user:password@host/name.")
    if is_url(location):
        raise StorageError("DICEHALL_DATABASE must name the SQLite file to copy from.")
    rows = await transfer.move(location, url, Progress("Copying", quiet_seconds=0))
    print(f"Copied {rows} rows, and checked every table against the source.")
    print("Set DICEHALL_DATABASE to that URL and start the bot.")


async def check(location: str) -> None:
    async with connect(location, read_only=True) as db, db.session(write=False) as session:
        version = await schema.version(session, db.name)
        if version < len(schema.MIGRATIONS):
            raise StorageError(
                f"{db.name} is empty or in an older format. Start the bot on it once."
            )
        findings = await session.damage()
        findings = findings or await reconcile.discrepancies(session) + await _games(session)
    for finding in findings[:FINDINGS_SHOWN]:
        print(finding)
    if findings:
        raise StorageError(f"{db.name} failed the check. Problems found: {len(findings)}.")
    print(f"{db.name} is sound: every game reads, and credits and standings match their records.")


async def _games(session: Session) -> list[str]:
    """Every game must read, and its bets must be what the wallets have in play."""
    findings = []
    on_tables: Counter[tuple[int, int]] = Counter()
    async for channel_id, name in reconcile.every_game(session):
        stored = await games.load(session, channel_id, name)
        assert stored
        try:
            current = ChannelGame.read(GAMES[name], stored)
        except Unreadable as error:
            findings.append(str(error))
            continue
        for seat, stake in GAMES[name].stakes(current.state).items():
            if (person := current.roster.get(seat)) and person.id:
                on_tables[person.id, current.row.realm] += stake
    in_wallets = Counter(await reconcile.in_play(session))
    return findings + [
        f"User {key[0]} in server {key[1]} has {english(figure(in_wallets[key]))} in play, "
        f"but {english(figure(on_tables[key]))} on the tables."
        for key in {*in_wallets, *on_tables}
        if in_wallets[key] != on_tables[key]
    ]

"""The `dicehall` command. Each subcommand imports its own parts, so that all start quickly."""

import argparse
import io
import os
import re
import sys
from importlib.metadata import version
from pathlib import Path

LEVELS = ("easy", "steady", "perfect")
VARIANTS = ("classic", "two-dice", "big")


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name that the terminal cannot show.
    from bot.cli.dispatch import FAILURES, dispatch

    try:
        status = dispatch(options)
        sys.stdout.flush()
    except FAILURES as failure:
        print(f"dicehall: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ndicehall: Interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # As in `dicehall odds craps | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dicehall",
        description="Pig and Craps for Discord. With no command, runs the bot.",
        epilog="Settings come from the environment or .env: DISCORD_TOKEN, DICEHALL_DATABASE.",
    )
    parser.add_argument("--version", action="version", version=f"dicehall {version('dicehall')}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    demo = commands.add_parser("demo", help="play in a simulated Discord in the browser")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    doctor = commands.add_parser("doctor", help="check the set-up, even while the bot runs")
    doctor.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="also post, edit and delete every kind of message there. Its link will do for its id",
    )

    play = commands.add_parser("play", help="play in the terminal")
    games = play.add_subparsers(dest="game", required=True)
    pig = games.add_parser("pig", help="play Pig")
    pig.add_argument("names", nargs="*", metavar="NAME", help="the players (default: two)")
    _add_pig_options(pig)
    pig.add_argument("--opponent", choices=LEVELS, help="seat a computer player")
    craps = games.add_parser("craps", help="play Craps")
    craps.add_argument("--auto", action="store_true", help="play one round without asking")

    odds = commands.add_parser("odds", help="show the best move, or every bet's house edge")
    games = odds.add_subparsers(dest="game", required=True)
    pig = games.add_parser("pig", help="the chance of winning by rolling and by holding")
    _add_pig_options(pig)
    pig.add_argument("--score", type=int, default=0, help="your banked score")
    pig.add_argument(
        "--opponent",
        type=int,
        nargs="+",
        default=[0],
        metavar="SCORE",
        help="each opponent's score, from the one who rolls after you",
    )
    pig.add_argument("--turn-total", type=int, default=0, help="your points so far this turn")
    craps = games.add_parser("craps", help="each bet's payout and exact house edge")
    for table in (pig, craps):
        table.add_argument("--json", action="store_true", help="print JSON")

    verify = commands.add_parser("verify", help="check a record from /fair")
    verify.add_argument("file", type=Path, metavar="FILE")

    db = commands.add_parser("db", help="back up, restore, check or move the database")
    tools = db.add_subparsers(dest="tool", required=True)
    backup = tools.add_parser("backup", help="write a consistent copy, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = tools.add_parser("restore", help="put a backup in place, with the bot stopped")
    restore.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="default: the newest sound backup"
    )
    check = tools.add_parser("check", help="verify the database and reconcile its totals")
    check.add_argument("file", nargs="?", metavar="FILE", help="default: the bot's database")
    copy = tools.add_parser("copy", help="move a SQLite database into an empty PostgreSQL one")
    copy.add_argument("url", metavar="URL")
    return parser


def _channel_id(text: str) -> int:
    """A mention of the channel will do too, and so will a link to it or to a message in it."""
    if found := re.fullmatch(
        r"(?:<#|#|https://\S+/channels/\w+/)?([1-9][0-9]{0,18})(?:>|/[0-9]*)?", text.strip()
    ):
        return int(found[1])
    raise argparse.ArgumentTypeError(
        "must be a channel's id or link. In Discord, the channel's menu has Copy Link"
    )


def _add_pig_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--target", type=int, default=100, help="points to win (default: 100)")
    parser.add_argument("--sides", type=int, default=6, help="sides of the die (default: 6)")
    parser.add_argument(
        "--variant", choices=VARIANTS, default="classic", help="which game (default: classic)"
    )

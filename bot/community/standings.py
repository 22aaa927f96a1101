"""Who may see which standings. Outside servers, everyone's direct messages share one realm."""

from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

from bot.community import bank, career, daily, exclusions
from bot.community.career import Career
from bot.engine import Engine
from bot.games.catalog import GAMES
from bot.games.pig import PIG
from bot.games.refusal import Refused
from bot.text.messages import say
from data import changes, places, standings
from data.database import Reader
from data.games import Address
from data.standings import WHOLE_REALM, Leaderboard, Scope, Skill, Totals
from data.wallets import Wallet

Order: TypeAlias = Literal["wins", "rating", "accuracy"]
Area: TypeAlias = Literal["server", "channel"]

LEAST_DECISIONS = 100  # To be ranked by accuracy. It takes about four games.
PLACES_COUNTED = 1000  # To find the asker's own, which would otherwise slow down as a list grows.
RANKED = (*GAMES, daily.NAME)
FINEST = {"rating": 0, "accuracy": 3}  # Decimal places, as they are shown.


class Remedy(Enum):
    SEE_THE_LEADERBOARD = auto()


class Entry(NamedTuple):
    rank: int | None  # Shared by equals. None is somewhere past those that are counted.
    name: str | None
    figures: Totals | Skill
    rebuys: int


class Excerpt(NamedTuple):
    """Of a leaderboard."""

    entries: list[Entry]
    has_more: bool
    own_row: Entry | None  # The asker's, if it is further down.


class PlayerStats(NamedTuple):
    """Each is None if they have yet to earn one."""

    totals: Totals | None
    skill: Skill | None
    wallet: Wallet | None
    place: int | None  # By rating. None too if it is past those that are counted.
    career: Career


async def season_named(engine: Engine, realm: int, season: int | None) -> int:
    latest = (await engine.settings.of(realm)).season
    if season is not None and not 1 <= season <= latest:
        raise Refused(
            say(
                "There is no season {season}. The seasons here run from 1 to {latest}.",
                season=season,
                latest=latest,
            )
        )
    return season or latest


async def played_last(engine: Engine, channel_id: int) -> list[str]:
    """The games of this channel and its threads, the latest first."""
    return await places.played_last(engine.db, channel_id)


def visible_area(realm: int, wanted: Area) -> Area:
    return wanted if realm else "channel"


async def ranking(
    engine: Engine, place: Address, area: Area, season: int, by: Order, rows: range, asker_id: int
) -> Excerpt:
    """These rows, counted from 0. Those above are read too, since a tie can span pages."""
    whole = visible_area(place.realm, area) == "server"
    db, scope = engine.db, Scope(place.realm, season, WHOLE_REALM if whole else place.channel_id)
    board = Leaderboard.of_totals(scope, place.game)
    if by != "wins":
        board = Leaderboard.of_skill(scope, place.game, by, LEAST_DECISIONS * (by == "accuracy"))
    top, ranks = await board.top(db, rows.stop + 1), dict[tuple[float, ...], int | None]()
    for rank, (_, figures) in enumerate(top, 1):
        ranks.setdefault(_measure(board, figures), rank)
    wanted = dict(top[rows.start : rows.stop])
    has_more = len(top) > rows.stop
    is_unseen = has_more and asker_id not in dict(top[: rows.stop])
    if own := await board.figures_of(db, asker_id) if is_unseen else None:
        wanted[asker_id] = own
        ranks.setdefault(_measure(board, own), await _place(db, board, own))
    names = await exclusions.names_to_honour(engine, place.realm, [*wanted])
    rebuys = await changes.rebuys(db, place.realm, season, [*wanted] * ("net" in board.measure))
    entries = [
        Entry(ranks[_measure(board, figures)], names.get(user_id), figures, rebuys[user_id])
        for user_id, figures in wanted.items()
    ]
    return Excerpt(entries[: len(rows)], has_more, entries[-1] if own else None)


async def _place(db: Reader, board: Leaderboard, figures: Totals | Skill) -> int | None:
    above = await board.count_above(db, _ceiling(board, figures), PLACES_COUNTED)
    return above + 1 if above < PLACES_COUNTED else None


def _measure(board: Leaderboard, figures: Totals | Skill) -> tuple[float, ...]:
    """What a place is decided by, as finely as it is shown."""
    return tuple(round(getattr(figures, name), FINEST.get(name, 0)) for name in board.measure)


def _ceiling(board: Leaderboard, figures: Totals | Skill) -> tuple[float, ...]:
    """The most that would be shown as their equal."""
    if isinstance(figures, Totals):
        return _measure(board, figures)
    return (_measure(board, figures)[0] + 0.5 / 10 ** FINEST[board.measure[0]],)


async def stats(
    engine: Engine, realm: int, season: int, user_id: int, asker_id: int
) -> dict[str, PlayerStats]:
    """For every game."""
    if not realm and user_id != asker_id:
        reason = say("Outside a server, stats are each player's own.")
        raise Refused(reason, Remedy.SEE_THE_LEADERBOARD)
    scope = Scope(realm, season)
    totals = await standings.of_player(engine.db, scope, user_id)
    skill = await standings.skill_of(engine.db, scope, user_id)
    wallet = await bank.wallet_of(engine.db, realm, user_id)
    board = Leaderboard.of_skill(scope, PIG.name, "rating", 0)
    is_ranked = realm and skill and await board.figures_of(engine.db, user_id)
    place = await _place(engine.db, board, skill) if skill and is_ranked else None
    so_far = Career()
    if season == (await engine.settings.of(realm)).season:
        # A streak belongs to no server, so another's is told only where they have played for it.
        with_streak = user_id == asker_id or daily.NAME in totals
        so_far = await career.of(engine, realm, user_id, with_streak=with_streak)
    return {name: PlayerStats(totals.get(name), skill, wallet, place, so_far) for name in RANKED}

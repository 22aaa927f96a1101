"""Every game that Dicehall plays."""

from bot.games.contract import AnyGame
from bot.games.craps import CRAPS
from bot.games.party import PARTY
from bot.games.pig import PIG

GAMES: dict[str, AnyGame] = {game.name: game for game in (PIG, PARTY, CRAPS)}
FAMILIES = tuple(dict.fromkeys(game.family for game in GAMES.values()))

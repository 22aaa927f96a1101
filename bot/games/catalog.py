"""Every game that Dicehall plays."""

from bot.games.contest import CONTEST
from bot.games.contract import AnyGame
from bot.games.craps import CRAPS
from bot.games.knockout import KNOCKOUT
from bot.games.party import PARTY
from bot.games.pig import PIG

GAMES: dict[str, AnyGame] = {game.name: game for game in (PIG, PARTY, CRAPS, KNOCKOUT, CONTEST)}
SWITCHES = tuple(dict.fromkeys(game.switch for game in GAMES.values()))

"""Who may have a hint, and when."""

from bot.games.contract import Seat
from bot.games.pig import NO_GAME
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.text.messages import say


def require_hint_allowed(game: Pig, seat: Seat | None) -> None:
    if game.ending:
        raise Refused(NO_GAME, Remedy.START)
    if [player.seat for player in game.people] != [seat]:
        reason = say("There are no hints while another person is in the game.")
        raise Refused(reason, Remedy.REVIEW_AFTERWARDS)
    if not game.current.is_person:
        raise Refused(say("The computer is still thinking. Ask again on your turn."))

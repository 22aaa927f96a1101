"""Who may have a hint, and when."""

from bot.games.contract import Seat
from bot.games.pig.remedies import Remedy
from bot.games.pig.rules import NO_GAME
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.text.messages import say


def require_hint_allowed(game: Pig, seat: Seat | None) -> None:
    if game.is_over:
        raise Refused(NO_GAME, Remedy.START)
    if seat is None or not game.player(seat):
        reason = say("A hint is for someone who plays with no other person, and you have no seat.")
        raise Refused(reason, Remedy.START_ELSEWHERE)
    if len(game.people) > 1:
        reason = say("There are no hints while another person is in the game.")
        raise Refused(reason, Remedy.REVIEW_AFTERWARDS)
    if not game.current.is_person:
        raise Refused(say("The computer is still thinking. Ask again on your turn."))

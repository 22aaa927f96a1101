"""The rules of taking a seat, and of the host's say in who may."""

from msgspec.structs import replace

from bot.games.contract import HOUSE, Seat, Step
from bot.games.pig import consent
from bot.games.pig.events import Joined, Locked
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import MAX_PLAYERS, Level, Pig, Player
from bot.games.pig.turns import PigStep
from bot.games.refusal import Refused, SeatName
from bot.text.messages import Message, say, say_count

MAX_COMPUTERS = 30  # In one game, counting those that were removed, since it remembers them.
HEAD_START = 20  # A turn total that is as good as scored, since it can be held at once.
CLOSED_MATCH = say("This is a match for two, and its seats are closed.")


def seated(game: Pig, seat: Seat) -> Player:
    if player := game.player(seat):
        return player
    if obstacle := why_not_join(game, seat):
        # Translators: {why} is a sentence, such as "The host has locked the seats."
        reason = say("You are not in this game. {why}", why=obstacle)
        raise Refused(reason, Remedy.CHALLENGE if game.best_of else Remedy.START_ELSEWHERE)
    raise Refused(say("You are not in this game."), Remedy.JOIN)


def join(game: Pig, seat: Seat) -> PigStep:
    if game.player(seat):
        raise Refused(say("You are already in this game."))
    if obstacle := why_not_join(game, seat):
        raise Refused(obstacle, Remedy.START_ELSEWHERE)
    before = next((player for player in game.all_who_sat if player.seat == seat), Player(seat))
    late = game.turn_total >= HEAD_START or any(player.score for player in game.all_who_sat)
    if before.turns:  # Or leaving and rejoining would take the rating out of a game.
        late = before.late
    game = replace(
        game,
        players=consent.with_newcomer(game.players, Player(seat, wins=before.wins, late=late)),
        leavers=tuple(leaver for leaver in game.leavers if leaver.player.seat != seat),
    )
    return Step(game, [Joined(seat, late and consent.can_be_rated(game))])


def why_not_join(game: Pig, seat: Seat) -> Message | None:
    if game.best_of:
        return CLOSED_MATCH
    if seat in game.kicked:
        return say("Your seat in this game is gone, as a moderator unseated you.")
    if seat in game.resigned:
        return say("Your seat in this game is gone, as you gave it up with a loss.")
    if game.locked:
        return say("The host has locked the seats.")
    return _why_no_room(game)


def _why_no_room(game: Pig) -> Message | None:
    if len(game.players) >= MAX_PLAYERS:
        return say_count(
            "This game is full, at {count} player.",
            "This game is full, at {count} players.",
            MAX_PLAYERS,
        )
    if not game.has_room:
        return say("The seats closed when someone banked half the target.")
    return None


def require_may_add_computer(game: Pig, seat: Seat) -> None:
    if game.best_of:
        raise Refused(CLOSED_MATCH)
    if obstacle := _why_no_room(game):
        raise Refused(obstacle)
    if seat != game.host and (game.locked or consent.any_have_met(game)):
        host = SeatName(game.host)
        raise Refused(say("Only the host, {host}, can add a computer now.", host=host))
    seated(game, seat)
    if sum(not player.is_person for player in game.all_who_sat) >= MAX_COMPUTERS:
        raise Refused(
            say_count(
                "This game has had {count} computer, which is the limit.",
                "This game has had {count} computers, which is the limit.",
                MAX_COMPUTERS,
            )
        )


def add_computer(game: Pig, seat: Seat, level: Level) -> PigStep:
    require_may_add_computer(game, seat)
    computer = Player(min(HOUSE, *(player.seat for player in game.all_who_sat)) - 1, level)
    game = replace(game, players=consent.with_newcomer(game.players, computer))
    return Step(game, [Joined(computer.seat)])


def require_host_of_seats(game: Pig, seat: Seat) -> None:
    if game.best_of:
        raise Refused(CLOSED_MATCH)
    if seat != game.host:
        raise Refused(say("Only the host, {host}, can change the seats.", host=SeatName(game.host)))


def lock(game: Pig, seat: Seat, on: bool) -> PigStep:
    require_host_of_seats(game, seat)
    if on == game.locked:
        raise Refused(
            say("The seats are locked already.") if on else say("The seats are not locked.")
        )
    return Step(replace(game, locked=on), [Locked(seat, on)])

"""What the Pig board says in a knockout: who is still to press Ready, and who goes through."""

from bot.engine.request import Outcome
from bot.engine.view import View
from bot.games.contract import Names
from bot.games.knockout.bracket import FINAL, rounds_after
from bot.games.knockout.narration import ROUNDS, with_why
from bot.games.knockout.reports import who_goes_through, why_out
from bot.games.pig.events import Event
from bot.games.pig.narration import RULES
from bot.games.pig.pairing import MOVE_SECONDS, READY_SECONDS
from bot.games.pig.state import Pig
from bot.text.durations import duration
from bot.text.lists import all_of
from bot.text.markup import bold, heading, relative_time, small
from bot.text.messages import Text, say, say_as
from cogs.common.cards.card import GREY, PINK, Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.people import names_in
from cogs.common.live.presenter import Summons
from cogs.pig.ids import OpenMenu, PigMove
from data.games import GameRow

DISQUALIFIED = say("That is a disqualification, so this game is in nobody's standings.")


def before_the_start(outcome: Outcome[Pig, Event], terms: Text, status: Text) -> Card:
    match, log_id = outcome.after.state, outcome.after.row.log_id
    name = names_in(outcome.after.roster)
    one, other = (name(player.seat) for player in match.all_who_sat)
    top = [terms, heading(say("{name} against {rival}", name=one, rival=other)), status]
    if match.ending:
        over = [*top, *what_it_means(outcome.after, name)]
        return Card(lambda _: [over], colour=GREY, language=outcome.language)
    ends_at = outcome.now + seconds_to_be_ready(outcome)
    how = [
        say(
            "You have {time} (ends {end}). Whoever is not ready by then is out.",
            time=duration(READY_SECONDS),
            end=relative_time(ends_at),
        ),
        small(RULES[match.variant]),
        small(
            say(
                "Each move has {time}. Missing two turns in a row loses the match.",
                time=duration(MOVE_SECONDS),
            )
        ),
    ]
    buttons = [
        Button(say_as("button", "Ready"), PigMove("ready", log_id), Style.success),
        Button(say_as("button", "More"), OpenMenu(log_id)),
    ]
    return Card(lambda _: [top, how], colour=PINK, rows=[buttons], language=outcome.language)


def seconds_to_be_ready(outcome: Outcome[Pig, Event]) -> int:
    return max(0, READY_SECONDS - outcome.context.waited) if outcome.after.is_running else 0


def never_began(match: Pig) -> bool:
    """Then its board has no game to show."""
    has_play = match.begun or any(player.wins for player in match.all_who_sat)
    return bool(match.unready or (match.in_knockout and match.leavers and not has_play))


def why_no_play(match: Pig, name: Names) -> Text:
    if not match.unready:
        [gone] = [leaver.player for leaver in match.leavers]
        return bold(say("Out: {players}", players=with_why(name(gone.seat), why_out(match, gone))))
    names = all_of([name(seat) for seat in match.unready])
    if not match.ending:
        return bold(say("Still to press Ready: {names}", names=names))
    if match.unready[1:]:
        return bold(say("Neither pressed Ready in time, so both are out."))
    return bold(say("{name} did not press Ready in time, and is out.", name=names))


def round_of(row: GameRow) -> Text:
    return say("Tournament: {round}", round=ROUNDS[rounds_after(row.pairing or FINAL)])


def what_it_means(view: View[Pig], name: Names) -> list[Text]:
    match, row = view.state, view.row
    if not (winner := who_goes_through(match) if match.in_knockout and match.is_over else None):
        return []
    told: list[Text] = []
    if not winner.wins:
        told.append(say("That is a walkover for {name}.", name=name(winner.seat)))
    if row.pairing != FINAL:
        player = name(winner.seat)
        told.append(say("{name} is through, and will be pinged for any next match.", name=player))
    if row.parent_id:
        told.append(
            small(say("Follow the tournament in {channel}.", channel=f"<#{row.parent_id}>"))
        )
    return told


def summons(view: View[Pig]) -> Summons:
    match = view.state

    def words(players: Text, link: str) -> Text:
        return say(
            "{players}, your tournament match is set up ({round}). Press Ready within {time}: "
            "{link}",
            players=players,
            round=ROUNDS[rounds_after(view.row.pairing or FINAL)],
            time=duration(READY_SECONDS),
            link=link,
        )

    return Summons([player.seat for player in match.players], words)

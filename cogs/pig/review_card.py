"""A review as the channel sees it: the result, the turning point and the chart."""

from bot.coach.review import Review
from bot.coach.review.plays import Entrant, Play
from bot.coach.review.turning_point import TurningPoint
from bot.games.contract import Names
from bot.games.pig.events import Departure
from bot.games.pig.narration import ENDINGS, TITLES, departure, score
from bot.games.pig.result import result_of
from bot.games.pig.state import MAX_PLAYERS
from bot.text.lists import first_of
from bot.text.markup import bold, dotted, labelled, lines, sentences
from bot.text.messages import Text, say, say_as, say_count
from bot.text.numbers import Number, decimals, percent
from cogs.common.cards.card import PINK, Card
from cogs.common.cards.components import Button
from cogs.common.cards.fitting import without_the_middle
from cogs.common.cards.upload import Upload
from cogs.pig.chances import chance
from cogs.pig.ids import ReviewDetails
from cogs.pig.scores import games_won


def review_card(review: Review, log_id: int, chart: bytes, name: Names, plain_name: Names) -> Card:
    text = [_result(review, name), *_who_played(review.entrants, name)]
    if review.final.best_of > 1:
        text.append(games_won(review.final, name))
    if review.partial:
        text.append(say("The bot was restored from a backup, so only the moves since are counted."))
    moment = [_turning_point(review, review.turning_point, name)] if review.turning_point else []
    game = TITLES[review.final.variant]
    title: Text = say("{game} review", game=game)
    if review.estimate:
        title = say("{game} review (an estimate)", game=game)
    if review.final.best_of > 1 and (result := result_of(review.final)):
        title = dotted(title, say("game {number}", number=result.number))
    footer = say("Turns are counted against best play with average dice.") if review.solo else None
    details = Button(say_as("button", "My luck and skill"), ReviewDetails(log_id))
    upload = Upload("review.png", chart, _alt_text(review, plain_name))
    return Card(
        lambda brevity: [without_the_middle(text, brevity), moment],
        title,
        PINK,
        footer,
        [[details]],
        upload,
    )


def _result(review: Review, name: Names) -> Text:
    final = review.final
    if final.ending in ENDINGS:
        return bold(ENDINGS[final.ending])
    winner = None if final.winner is None else final.player(final.winner)
    if not winner:
        told = [bold(say("This game was left unfinished."))]
    elif winner.score < final.target:
        told = [bold(say("{name} won, as no opponent remained.", name=name(winner.seat)))]
    elif review.solo:
        won = say_count(
            "{name} won alone, in {count} turn.",
            "{name} won alone, in {count} turns.",
            winner.turns,
            name=name(winner.seat),
        )
        told = [bold(won)]
    else:
        told = [bold(say("{name} won.", name=name(winner.seat)))]
    if final.champion is not None:
        told.append(say("The match went to {name}.", name=name(final.champion)))
    return sentences(*told)


def _who_played(entrants: list[Entrant], name: Names) -> list[Text]:
    def scores(departure: Departure | None) -> list[Text]:
        return [score(e.seat, e.score, name) for e in entrants if e.departure == departure]

    groups = [
        (say("Final score"), scores(None)),
        (say("Joined late"), [name(e.seat) for e in entrants if e.joined_late]),
        (say("Left and came back, from zero"), [name(e.seat) for e in entrants if e.came_back]),
        (say("Left the game"), scores("left")),
        (say("Lost the seat by missing turns"), scores("absent")),
        (say("Unseated by a moderator"), scores("kicked")),
        (say("Removed by the host"), scores("removed")),
    ]
    return [labelled(label, first_of(who, MAX_PLAYERS)) for label, who in groups if who]


def _turning_point(review: Review, moment: TurningPoint, name: Names) -> Text:
    winner = review.entrants[0].seat
    turns, is_setback = decimals(abs(moment.after - moment.before), 1), moment.after < moment.before
    if is_setback:
        effect = say_count("That cost {count} turn.", "That cost {count} turns.", turns)
    elif review.solo:
        effect = say_count("That saved {count} turn.", "That saved {count} turns.", turns)
    else:
        is_decided = moment.play.after.ending or len(moment.play.after.players) == 1
        effect = say(
            "{name}'s chance of winning rose from {before} to {after}.",
            name=name(winner),
            before=chance(moment.before, 0),
            after=percent(1) if is_decided else chance(moment.after, 0),
        )
    tell = _scoring_turn if moment.play.seat == winner and not is_setback else _mishap
    what = tell(moment.play, name(moment.play.seat))
    return lines(bold(say("The turning point")), sentences(what, effect))


def _scoring_turn(play: Play, name: Text) -> Text:
    if play.kind == "roll":
        return say_count(
            "{name} reached the target with a turn of {count} point.",
            "{name} reached the target with a turn of {count} points.",
            play.gain,
            name=name,
        )
    return say_count(
        "{name} banked {count} point in one turn.",
        "{name} banked {count} points in one turn.",
        play.gain,
        name=name,
    )


def _mishap(play: Play, name: Text) -> Text:
    match play.kind:
        case "left" | "kicked" | "removed":
            return departure(play.kind, name)
        case "absent":
            return say("{name} lost the seat by missing turns.", name=name)
        case "timeout":
            return say("{name} let the time run out.", name=name)
        case "hold":
            return say(
                "{name} held a turn total of {total}, when rolling was better.",
                name=name,
                total=play.gain,
            )
    if play.gain < 0:
        return say_count(
            "{name} lost a whole score of {count} point to two 1s.",
            "{name} lost a whole score of {count} points to two 1s.",
            -play.gain,
            name=name,
        )
    if total := play.before.turn_total:
        return say("{name} lost a turn total of {total} to a 1.", name=name, total=total)
    return say("{name} began a turn with a 1, and scored nothing.", name=name)


def _alt_text(review: Review, name: Names) -> Text:
    if review.solo:
        [account] = review.accounts.values()
        return say(
            "Line chart of the turns saved, move by move. It ends at {saved}.",
            saved=Number(account.result - account.start, "+z,.1f"),
        )

    def share(value: float) -> Text:
        return chance(value, 0) if value and review.final.winner is None else percent(value)

    curves = (
        say(
            "{name}: {start} to {result}, peak {peak}.",
            name=name(account.seat),
            start=percent(account.start),
            result=share(account.result),
            peak=share(max(account.curve.values())),
        )
        for account in review.accounts.values()
    )
    if review.estimate:
        return sentences(say("Line chart of each player's estimated chance of winning."), *curves)
    return sentences(say("Line chart of each player's chance of winning."), *curves)

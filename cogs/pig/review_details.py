"""One player's part of a review, which only they see."""

from bot.coach.review import Review
from bot.coach.review.accounts import Account, Cause, Mistake
from bot.coach.review.plays import Entrant
from bot.games.pig.events import Departure
from bot.text.markup import bold, bullets, labelled, lines, paragraphs, sentences
from bot.text.messages import Text, say, say_count
from bot.text.numbers import Number, decimals, percent
from cogs.common.base.shared_ids import PRACTISE
from cogs.common.cards.card import PINK, Card
from cogs.pig.chances import VISIBLE_CHANCE, VISIBLE_TURNS, chance

MISTAKES_TOLD = 3
CAUSES: dict[Cause, Text] = {
    "luck": say("Luck (the dice)"),
    "skill": say("Skill (your decisions)"),
    "opponents": say("Your opponents' mistakes"),
    "clock": say("Running out of time"),
    "idlers": say("Others running out of time"),
    "joiners": say("Others joining"),
    "leavers": say("Others leaving"),
    "unseated": say("Others being unseated"),
    "removed": say("Computers being removed"),
}
OWN_SEAT: dict[Departure | None, Text] = {
    None: say("Leaving and joining again"),
    "left": say("Leaving the game"),
    "absent": say("Losing your seat by missing turns"),
    "kicked": say("Being unseated by a moderator"),
}


def details_card(review: Review, account: Account) -> Card:
    story = _turns_saved(review, account) if review.solo else _chance_of_winning(review, account)
    title = say("Your game (an estimate)") if review.estimate else say("Your game")
    footer = say("Plus is good for you. With the best move every time, skill is 0.")
    text = [story, _decisions(review, account)]
    if account.played_on_alone:
        text.append(say("Your moves with no opponent left are not counted."))
    return Card(paragraphs(*text), title, PINK, footer, [[PRACTISE]])


def _chance_of_winning(review: Review, account: Account) -> Text:
    start, result = round(account.start * 1000), round(account.result * 1000)
    changes = _changes(review, account, 1000, result - start)
    began = say("At the start")
    if _entrant(review, account).joined_late:
        began = say("When you joined")
    elif review.partial:
        began = say("When the bot was restored")
    elif review.began_alone:
        began = say("When your first opponent joined")
    is_decided = review.final.winner is not None or _entrant(review, account).departure
    ended = say("At the end") if is_decided else say("When play stopped")
    return lines(
        bold(say("Your chance of winning")),
        labelled(began, percent(start / 1000, 1)),
        bullets(*(labelled(label, _signed(change / 1000, ".1%")) for label, change in changes)),
        "",  # Or the next line would join the list's last item.
        labelled(ended, percent(result / 1000, 1)),
    )


def _turns_saved(review: Review, account: Account) -> Text:
    def turns(tenths: int) -> Text:
        return say_count("{count} turn", "{count} turns", _signed(tenths / 10, ",.1f"))

    start, result = round(account.start * 10), round(account.result * 10)
    changes = _changes(review, account, 10, result - start)
    return lines(
        bold(say("Turns saved or lost")),
        say("These are counted from when the bot was restored.")
        if review.partial
        else say_count(
            "With best play, this game takes {count} turn on average.",
            "With best play, this game takes {count} turns on average.",
            decimals(-start / 10, 1),
        ),
        bullets(*(labelled(label, turns(change)) for label, change in changes)),
        "",
        say("In all: {turns}", turns=turns(result - start)),
    )


def _changes(review: Review, account: Account, scale: int, total: int) -> list[tuple[Text, int]]:
    """Rounded so that they still add up. The largest besides skill takes what is left over."""
    labels = {**CAUSES, "own seat": OWN_SEAT[_entrant(review, account).departure]}
    changes = {cause: round(account.causes[cause] * scale) for cause in labels}
    largest = max((cause for cause in changes if cause != "skill"), key=lambda c: abs(changes[c]))
    changes[largest] += total - sum(changes.values())
    return [
        (labels[c], change) for c, change in changes.items() if change or c in ("luck", "skill")
    ]


def _entrant(review: Review, account: Account) -> Entrant:
    return next(entrant for entrant in review.entrants if entrant.seat == account.seat)


def _signed(value: float, spec: str) -> Number:
    return Number(value, f"+{spec}" if value else spec)


def _decisions(review: Review, account: Account) -> Text:
    heading = bold(say("Your decisions"))
    if not account.decisions:
        if review.solo:
            return lines(heading, say("You never had the choice of rolling or holding."))
        return lines(heading, say("You had no decision that could change your chance of winning."))
    share = say_count(
        "You made the best move in {best} of {count} decision.",
        "You made the best move in {best} of {count} decisions.",
        account.decisions,
        best=account.best,
    )
    costliest = account.mistakes[:MISTAKES_TOLD]
    least = VISIBLE_TURNS if review.solo else VISIBLE_CHANCE
    if told := [_mistake(mistake) for mistake in costliest if mistake.cost >= least]:
        return lines(heading, sentences(share, say("What cost you most:")), bullets(*told))
    if account.mistakes:
        return lines(heading, sentences(share, say("No single mistake cost much.")))
    return lines(heading, share)


def _mistake(mistake: Mistake) -> Text:
    return sentences(_position(mistake), _move(mistake), _better_move(mistake))


def _position(mistake: Mistake) -> Text:
    match mistake.rival_scores:
        case []:
            return say_count("You had {count} point.", "You had {count} points.", mistake.score)
        case [rival]:
            return say_count(
                "You had {count} point, and your opponent had {rival}.",
                "You had {count} points, and your opponent had {rival}.",
                mistake.score,
                rival=rival,
            )
    return say_count(
        "You had {count} point, and your leading opponent had {rival}.",
        "You had {count} points, and your leading opponent had {rival}.",
        mistake.score,
        rival=max(mistake.rival_scores),
    )


def _move(mistake: Mistake) -> Text:
    if mistake.held:
        return say("You held a turn total of {total}.", total=mistake.turn_total)
    return say("You rolled on with a turn total of {total}.", total=mistake.turn_total)


def _better_move(mistake: Mistake) -> Text:
    if mistake.rival_scores:
        chosen, better = chance(mistake.chosen), chance(mistake.better)
        if mistake.held:
            return say(
                "Rolling would have raised your chance of winning from {chosen} to {better}.",
                chosen=chosen,
                better=better,
            )
        return say(
            "Holding would have raised your chance of winning from {chosen} to {better}.",
            chosen=chosen,
            better=better,
        )
    turns = decimals(mistake.cost, 2)
    if mistake.held:
        return say_count(
            "Rolling would have saved {count} turn on average.",
            "Rolling would have saved {count} turns on average.",
            turns,
        )
    return say_count(
        "Holding would have saved {count} turn on average.",
        "Holding would have saved {count} turns on average.",
        turns,
    )

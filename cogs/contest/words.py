"""What a contest's board and its panel both say."""

from bot.games.contest.state import Bettor, Contest
from bot.games.craps.bets import NATURALS, Throw
from bot.games.craps.narration import thrown
from bot.games.credits import figure
from bot.text.lists import first_of
from bot.text.markup import bold, sentences, small
from bot.text.messages import Text, say, say_count

TOTALS_TOLD = 20


def chips(hundredths: int) -> Text:
    return say_count("{count} chip", "{count} chips", figure(hundredths))


def last_roll(contest: Contest) -> list[Text]:
    if not contest.throws:
        return []
    last, *after = contest.throws
    if not after:
        return [_roll(last)]
    totals = first_of([throw.total for throw in after], TOTALS_TOLD)
    on = say("To decide the line and come bets, the dice went on: {totals}.", totals=totals)
    point = [say("The point was {point}.", point=last.next_point)] if last.next_point else []
    return [_roll(last), small(sentences(*point, on))]


def _roll(throw: Throw) -> Text:
    dice = thrown(throw.first, throw.second)
    if throw.is_seven_out:
        return say("The house rolled {dice}: seven out!", dice=dice)
    if throw.total == throw.point:
        return say("The house rolled {dice} and made the point!", dice=dice)
    if throw.point or throw.next_point:
        return say("The house rolled {dice}.", dice=dice)
    if throw.total in NATURALS:
        return say("The house rolled {dice}: a natural!", dice=dice)
    return say("The house rolled {dice} and crapped out!", dice=dice)


def status(contest: Contest) -> Text:
    left = say_count("{count} roll left.", "{count} rolls left.", contest.rolls_left)
    if point := contest.point:
        return bold(sentences(left, say("The point is {point}.", point=point)))
    return bold(sentences(left, say("No point is on.")))


def place(contest: Contest, bettor: Bettor) -> list[Text]:
    told: list[Text] = [say("You have {chips}.", chips=chips(bettor.chips))]
    if bettor.has_bet:
        told[0] = say(
            "You rank {place} of {players}, with {chips}.",
            place=contest.place_of(bettor),
            players=len(contest.bettors),
            chips=chips(bettor.chips),
        )
    unranked = say("To win, you need at least one bet of your own.")
    has_one_down = bettor.own and any(wager.in_spread for wager in bettor.own.table.wagers)
    return told if bettor.has_bet or has_one_down else [*told, small(unranked)]

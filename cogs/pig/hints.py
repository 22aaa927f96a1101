"""A hint in words."""

from bot.coach.solution import is_estimate
from bot.coach.turn import TIE, Choice
from bot.games.pig.state import Pig
from bot.text.markup import bold, lines, sentences
from bot.text.messages import Text, say, say_as, say_count
from bot.text.numbers import decimals
from cogs.common.cards.card import Card
from cogs.pig.chances import VISIBLE_CHANCE, VISIBLE_TURNS, chance

VERDICTS = {
    "roll": say_as("hint", "Roll."),
    "hold": say_as("hint", "Hold."),
    "either": say("Roll or hold: they are equally good."),
}


def hint(game: Pig, choice: Choice) -> Card:
    def worth(value: float) -> Text:
        if len(game.players) > 1:
            return say("{chance} chance of winning", chance=chance(value))
        return say_count(
            "{count} more turn after this one, on average",
            "{count} more turns after this one, on average",
            decimals(abs(value), 2),
        )

    verdict = [bold(VERDICTS[choice.best])]
    close = VISIBLE_CHANCE if len(game.players) > 1 else VISIBLE_TURNS
    if choice.hold is not None and TIE < abs(choice.roll - choice.hold) < close:
        verdict.append(say("It is a close call."))
    if is_estimate(game):
        verdict.append(say("This is an estimate."))
    return Card(
        lines(
            sentences(*verdict),
            say("Rolling: {worth}", worth=worth(choice.roll)),
            say("Holding: you have to roll first")
            if choice.hold is None
            else say("Holding: {worth}", worth=worth(choice.hold)),
        )
    )

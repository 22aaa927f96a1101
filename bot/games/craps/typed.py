"""The action that a player means by a bet and an amount."""

from bot.games.craps import actions, spelling
from bot.games.craps.actions import LAY_ODDS, ODDS
from bot.games.craps.calls import CALLS, Call, in_units, sized
from bot.games.craps.labels import title_of
from bot.games.refusal import Refused
from bot.text.languages import Language
from bot.text.markup import code
from bot.text.messages import concat, say


class TotalOrEach(Refused):
    """An amount for a call that players use as its total. A front end asks which is meant."""

    def __init__(self, call: Call, amount: int) -> None:
        most = sum(sized(name, amount, 2 * amount) for name in call.bets)
        question = say(
            "Is that {amount} in all for `{call}`, or {amount} on each of its bets, which takes up "
            "to {most}? Nothing is staked yet.",
            call=call.title,
            amount=amount,
            most=most,
        )
        super().__init__(question)
        self.call, self.amount = call.name, amount


def to_place(text: str, amount: int | None, *languages: Language) -> actions.Action:
    """The amount may be in the text instead. Before a call, as in "44 inside", it is the total."""
    name, written = spelling.name_and_amount(text, *languages)
    if written is None and amount is None:
        usual = in_units(CALLS[name].shares).total() if name in CALLS else 5
        example = code(concat("$", usual, " ", title_of(name)))
        raise Refused(say("Say how much: give an amount, or write {example}.", example=example))
    if written is not None and name in CALLS:
        return actions.PlaceTotal(name, _agreed(written, amount))
    return to_stake(name, amount if written is None else _agreed(written, amount))


def to_stake(name: str, amount: int | None) -> actions.Action:
    """With no amount, it is all-in."""
    if name in (ODDS, LAY_ODDS):
        return actions.TakeOdds(amount, only_lay=name == LAY_ODDS)
    if name not in CALLS:
        return actions.PlaceBet(name, amount)
    if amount and CALLS[name].has_usual_total(amount):
        raise TotalOrEach(CALLS[name], amount)
    return actions.PlaceCall(name, amount)


def _agreed(written: int, amount: int | None) -> int:
    if amount not in (None, written):
        raise Refused(
            say("That names two amounts, {one} and {other}. Give one.", one=written, other=amount)
        )
    return written


def to_press(text: str | None, *languages: Language) -> actions.Press:
    if text is None:
        return actions.Press()
    return actions.Press(*spelling.wager_named(text, *languages))


def to_remove(text: str, amount: int | None, *languages: Language) -> actions.Remove:
    if spelling.is_everything(text, *languages):
        return actions.Remove(amount=amount)
    if amount is None:
        amount = spelling.amount_in_label(text, *languages)
    return actions.Remove(*spelling.wager_named(text, *languages), amount)

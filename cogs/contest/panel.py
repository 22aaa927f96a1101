"""The Craps panel, as an entrant of a contest sees it."""

from bot.games.contest import rounds
from bot.games.contest.state import Bettor, Contest
from bot.games.craps import narration
from bot.games.craps.betting import MOST_ON_A_LONG_SHOT
from bot.games.craps.narration import WHOLE
from bot.games.credits import figure
from bot.text.markup import bold, relative_time, sentences, small
from bot.text.messages import Text, say, say_as
from cogs.common.cards import board_parts
from cogs.common.cards.board_parts import Emojis
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.fitting import Draft
from cogs.common.cards.people import names_in
from cogs.contest import words
from cogs.craps.board import FELT
from cogs.craps.ids import GroupName, PanelButton, Screen
from cogs.craps.panel import Panel

TITLE = say("Your contest panel")


class ContestPanel(Panel, frozen=True, kw_only=True):
    contest: Contest
    bettor: Bettor  # With their own table.
    rolls_at: float | None

    def bets(
        self, done: Draft, emojis: Emojis, screen: Screen, pages: dict[GroupName, int]
    ) -> Card:
        if not (self.contest.ending or self.bettor.is_broke):
            return super().bets(done, emojis, screen, pages)
        why = say("You are out of chips, and a contest has no rebuys.")
        over = [bold(say("This tournament is over.") if self.contest.ending else why)]
        over += words.place(self.contest, self.bettor)
        return Card(lambda _: [self._last_roll(emojis, is_compact=False), over], colour=FELT)

    def _last_roll(self, emojis: Emojis, *, is_compact: bool) -> list[Text]:
        contest, own, name = self.contest, self.bettor.own, names_in(self.outcome.after.roster)
        assert own
        told = [small(TITLE)]
        if contest.throws and not is_compact:
            told.append(board_parts.dice_row(emojis, contest.throws[0][:2]))
        if own.staked_for_them:
            staked = say("{amount} went on the line for you.", amount=own.staked_for_them)
            told.append(small(staked))
        detail = WHOLE._replace(is_compact=is_compact)
        return [*told, *words.last_roll(contest), *narration.narrate(own.roll, name, {}, detail)]

    def _where_play_stands(self, *, is_compact: bool) -> list[Text]:
        contest, table = self.contest, self.outcome.after.state
        told = [words.status(contest)]
        if self.rolls_at:
            told.append(
                small(
                    say("The house rolls {when} at the latest.", when=relative_time(self.rolls_at))
                )
            )
        place, *unranked = words.place(contest, self.bettor)
        free = [say("Free to bet: {free}.", free=figure(self.wallet.free))] * bool(
            self.wallet.in_play
        )
        told += [sentences(place, *free), *unranked]
        if not (table.point or table.has_line_bet(self.seat)):
            needed = say(
                "A round needs {least} on pass or don't pass. Unless you choose, that is staked "
                "for you.",
                least=rounds.LEAST_ON_THE_LINE,
            )
            told.append(small(needed))
        return told

    def _limits(self) -> Text:
        return say(
            "The most on a bet is {most}, and {less} on a one-roll bet other than the field.",
            most=rounds.MOST_ON_A_BET,
            less=MOST_ON_A_LONG_SHOT,
        )

    def _play(self, screen: Screen) -> list[Button]:
        ready = Button(say_as("button", "Ready"), PanelButton("ready", self.chip), Style.success)
        return [ready, self._back()] if screen else [ready, *self._more_and_refresh()]

    def _leave(self) -> list[Button]:
        """That is on the board's own menu, which asks first."""
        return []

"""The private panel, from which a player can bet and roll without seeing the board."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from bot.community import bank
from bot.games.contract import Seat
from bot.games.craps import bet_narration, shooting
from bot.games.craps.narration import WHOLE
from bot.games.craps.state import Player
from bot.games.credits import CREDIT, balance, figure
from bot.text.markup import bold, sentences, small
from bot.text.messages import Text, say, say_as
from cogs.common.cards import board_parts
from cogs.common.cards.board_parts import Emojis, whole_hash
from cogs.common.cards.card import Card
from cogs.common.cards.components import DIE, Button, Form, Menu, Style
from cogs.common.cards.fitting import Draft
from cogs.common.cards.people import names_in
from cogs.craps import chips, first_bets, menus, turn
from cogs.craps.board import FELT
from cogs.craps.buttons import ways_to_stop
from cogs.craps.ids import (
    ALL_IN,
    AmountForm,
    BetMenu,
    GroupName,
    OrderSwitch,
    PanelButton,
    PanelRoll,
    Screen,
)
from cogs.craps.story import CrapsOutcome, bets_of, detail_at, own_roll, point_is
from data.wallets import Wallet

TITLE: Text = say("Your panel")
OFF = say(
    "A bet that is off sits out the come-out roll. **Working**, under **More**, turns yours on."
)
ORDERS = say(
    "Standing orders bet for you. **Auto odds** takes full odds as soon as it can, and **Auto "
    "repeat** puts your bets back when they come down. The dice then do not wait for you."
)


class Panel(Struct, frozen=True):
    outcome: CrapsOutcome
    seat: Seat
    wallet: Wallet
    chip: str
    how_to_top_up: Text | None  # For a player who is out of credits.
    is_full: bool = True  # Or else it has only a newcomer's bets.

    def bets(
        self, done: Draft, emojis: Emojis, screen: Screen, pages: dict[GroupName, int]
    ) -> Card:
        """The dice's button is in the first row, which a phone shows however it is scrolled."""
        table, max_bet = self.outcome.after.state, self.outcome.context.max_bet
        rows: list[Sequence[Button] | Menu] = [self._play(screen), self._chips(screen)]
        if self.is_full or screen:
            offered = [
                menus.bet_menu(table, self.seat, max_bet, BetMenu(self.chip, to), pages.get(to, 0))
                for to, group in menus.GROUPS.items()
                if group.screen == screen
            ]
            rows += [menu for menu in offered if menu.options]
            rows += [self._orders(), self._settings()] if screen else [self._tools()]
        else:
            rows += [
                first_bets.buttons(table, self.seat, max_bet, self.chip),
                self._beyond_first_bets(),
            ]
        if bank.is_broke(self.wallet) and not screen:
            rows[1:] = [[*self._top_ups(), *ways_to_stop(None)], self._leave()]

        def draft(brevity: int, is_compact: bool = False) -> list[Sequence[Text]]:
            detail = detail_at(brevity)._replace(is_compact=is_compact)
            position = self._position(detail.others, is_compact=is_compact)
            if screen:
                return [*done(brevity), [ORDERS], position + whole_hash(self.outcome.after)]
            roll = self._last_roll(emojis, is_compact=is_compact)
            if not (self.is_full or self.how_to_top_up):
                position += first_bets.lines(table, self.seat, max_bet)
            return [*done(brevity), roll, position]

        return Card(draft, colour=FELT, rows=rows, compact=partial(draft, is_compact=True))

    def take_down(self, page: int) -> Card:
        menu = menus.take_down_menu(self.outcome.after.state, self.seat, self.chip, page)
        if not menu.options:
            return Card(
                say("You have no bet that can come down."), TITLE, FELT, rows=[[self._back()]]
            )
        everything = say_as("button", "Take down everything")
        buttons = [Button(everything, PanelButton("clear", self.chip), Style.danger), self._back()]
        return Card(say("Choose what comes down."), TITLE, FELT, rows=[menu, buttons])

    @property
    def _player(self) -> Player:
        return self.outcome.after.state.player(self.seat) or Player(self.seat)

    @property
    def _is_seated(self) -> bool:
        table = self.outcome.after.state
        return table.is_open and self._player in table.present

    def _last_roll(self, emojis: Emojis, *, is_compact: bool) -> list[Text]:
        """Their own result is never cut."""
        current = self.outcome.after
        table, hand, heading = current.state, current.recap.hand, [TITLE]
        if table.is_open and table.rolls and hand:
            heading.append(say("roll {number}", number=hand.rolls))
        told = own_roll(self.outcome, self.seat, WHOLE._replace(is_compact=is_compact))
        if table.is_open and table.rolls and (self.is_full or not is_compact):
            told.insert(0, board_parts.dice_row(emojis, table.rolls[-1]))
        return [small(*heading), *told]

    def _position(self, most_bets: int, *, is_compact: bool) -> list[Text]:
        table, wallet, player = self.outcome.after.state, self.wallet, self._player
        told = self._where_play_stands(is_compact=is_compact)
        if table.wagers_of(self.seat):
            bets = say("Your bets: {bets}.", bets=bets_of(table, self.seat, most_bets))
            told.append(small(bets) if is_compact else bets)
        if any(map(table.is_off, table.wagers_of(self.seat))):
            told.append(small(OFF))
        if player.has_orders:
            orders = bet_narration.standing_orders(player.auto_odds, player.auto_repeat)
            told.append(small(say("Standing orders: {orders}.", orders=orders)))
        if self.how_to_top_up:
            return [*told, self.how_to_top_up]
        pick = say("Pick a bet to put all you can on it.")
        if self.chip != ALL_IN:
            pick = say("Pick a bet to put {amount} on it.", amount=int(self.chip))
        hint = small(sentences(pick, self._limits())) if self.is_full else pick
        return told if wallet.free < CREDIT else [*told, hint]

    def _where_play_stands(self, *, is_compact: bool) -> list[Text]:
        outcome, name = self.outcome, names_in(self.outcome.after.roster)
        return [
            sentences(bold(point_is(outcome.after.state)), turn.whose_roll(outcome, name)),
            *map(small, turn.countdown(outcome, name, 1 if is_compact else turn.NAMES_AWAITED)),
            _credits(self.wallet),
        ]

    def _limits(self) -> Text:
        return say("The table maximum is {most}.", most=self.outcome.context.max_bet)

    def _chips(self, screen: Screen) -> list[Button]:
        def chip(label: Text, size: str, enabled: bool) -> Button:
            style = Style.primary if size == self.chip else Style.secondary
            return Button(label, PanelButton("chip", size, screen), style, enabled)

        sizes = chips.sizes_for(self.wallet, self.outcome.context.max_bet)
        sized = [
            chip(size, str(size), size * CREDIT <= self.wallet.free)
            for size in chips.with_chosen(sizes, self.chip)
        ]
        if not (self.is_full or screen):
            return sized
        return [
            *sized,
            chip(say_as("button", "All-in"), ALL_IN, enabled=True),
            Button(say_as("button", "Other…"), PanelButton("type", self.chip, screen)),
        ]

    def _top_ups(self) -> list[Button]:
        settings, buttons = self.outcome.settings, []
        if bank.may_claim_daily(self.wallet, settings, self.outcome.now):
            daily = PanelButton("daily", self.chip)
            buttons.append(Button(say_as("button", "Daily credits"), daily, Style.success))
        if settings.rebuys_a_day:
            buttons.append(Button(say_as("button", "Rebuy"), PanelButton("rebuy", self.chip)))
        return buttons

    def _tools(self) -> list[Button]:
        """These stay enabled: the table moves on while the panel is not looking."""
        return [
            Button(say_as("button", "Full odds"), PanelButton("odds", self.chip)),
            Button(say_as("button", "Repeat"), PanelButton("repeat", self.chip)),
            Button(say_as("button", "Press"), PanelButton("press", self.chip)),
            self._take_down(),
        ]

    def _take_down(self) -> Button:
        return Button(say_as("button", "Take down"), PanelButton("list", self.chip))

    def _play(self, screen: Screen) -> list[Button]:
        current, chip, buttons = self.outcome.after, self.chip, []
        table = current.state
        is_theirs = turn.roller(table) is None or shooting.may_roll(
            table, self.seat, self.outcome.context
        )
        if is_theirs and (table.wagers or table.point or not bank.is_broke(self.wallet)):
            roll = PanelRoll(
                "roll" if table.point else "comeout", current.row.log_id, current.row.turn, chip
            )
            label = say_as("button", "Roll") if table.point else say_as("button", "Come out")
            buttons.append(Button(label, roll, Style.primary, emoji=DIE))
        if screen:
            return [*buttons, self._back()]
        may_bet = self._is_seated and not bank.is_broke(self.wallet)
        if may_bet and len(table.present) > 1 and turn.roller(table) != self.seat:
            ready = PanelButton("ready", chip)
            buttons.append(Button(say_as("button", "Ready"), ready, Style.success))
        return [*buttons, *self._more_and_refresh()]

    def _more_and_refresh(self) -> list[Button]:
        more = Button(say_as("button", "More"), PanelButton("show", self.chip, "more"))
        refresh = Button(say_as("button", "Refresh"), PanelButton("show", self.chip))
        may_change = self.is_full or self.outcome.after.state.is_open
        return [*[more] * self.is_full, *[refresh] * may_change]

    def _orders(self) -> list[Button]:
        odds = Button(say_as("button", "Auto odds: off"), OrderSwitch("odds", "on", self.chip))
        if self._player.auto_odds:
            odds = Button(say_as("button", "Auto odds: on"), OrderSwitch("odds", "off", self.chip))
        label, to = say_as("button", "Auto repeat: off"), OrderSwitch("repeat", "on", self.chip)
        if self._player.auto_repeat:
            label, to = say_as("button", "Auto repeat: on"), OrderSwitch("repeat", "off", self.chip)
        return [odds, Button(label, to)]

    def _settings(self) -> list[Button]:
        working = Button(say_as("button", "Working: off"), PanelButton("on", self.chip, "more"))
        if self._player.working:
            working = Button(say_as("button", "Working: on"), PanelButton("off", self.chip, "more"))
        return [working, *self._leave()]

    def _beyond_first_bets(self) -> list[Button]:
        mine = self.outcome.after.state.wagers_of(self.seat)
        everything = Button(say_as("button", "All bets"), PanelButton("full", self.chip))
        take_down = [self._take_down()] * any(wager.is_removable for wager in mine)
        return [everything, *take_down, *self._leave()]

    def _leave(self) -> list[Button]:
        leave = PanelButton("leave", self.chip)
        return [Button(say_as("button", "Leave table"), leave, Style.danger)] * self._is_seated

    def _back(self) -> Button:
        return Button(say_as("button", "Back"), PanelButton("show", self.chip))


def _credits(wallet: Wallet) -> Text:
    credits = balance(wallet.free, wallet.in_play)
    if not wallet.in_play:
        return say("You have {credits}.", credits=credits)
    return say("You have {credits} and {free} free.", credits=credits, free=figure(wallet.free))


def amount_form(chip: str, screen: Screen) -> Form:
    about = say("Such as 15, 2k, half or all. Then pick the bet to put it on.")
    return Form(say("Choose an amount"), say("Whole credits"), about, AmountForm(chip, screen))

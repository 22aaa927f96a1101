"""The Craps board."""

from functools import partial

from msgspec.structs import replace

from bot.community import bank
from bot.engine.view import View
from bot.games.contract import Names
from bot.games.craps import CRAPS, events, shooting
from bot.games.craps.bets import POINTS
from bot.games.craps.state import Craps
from bot.text.durations import duration
from bot.text.markup import bold, dotted, sentences, small
from bot.text.messages import Text, join, say, say_as
from cogs.common.cards import board_parts
from cogs.common.cards.board_parts import Emojis
from cogs.common.cards.card import GREEN, GREY, RED, Card
from cogs.common.cards.components import DIE, Button, Rows, Style
from cogs.common.cards.people import names_in, purse
from cogs.common.live.presenter import Awaited, Presenter
from cogs.craps import endings, turn
from cogs.craps.buttons import review_button, ways_to_stop
from cogs.craps.ids import CrapsMove, OpenPanel, Rebuy
from cogs.craps.story import FEWEST_WORDS, CrapsOutcome, aim, bets_of, detail_at, point_is, story

FELT = 0x1F8B4C
CUT_SHORT = say("`/craps panel` shows your own bets and results in full.")
OFF = say("Off: it sits out the come-out roll.")


class CrapsPresenter(Presenter[Craps, events.Event]):
    game = CRAPS

    def board(self, outcome: CrapsOutcome, can_post: bool) -> Card:
        table, name = outcome.after.state, names_in(outcome.after.roster)
        bests = board_parts.new_bests(CRAPS, outcome.after, name)

        def draft(brevity: int, is_compact: bool = False) -> list[list[Text]]:
            detail = detail_at(brevity)._replace(is_compact=is_compact)
            emojis = {} if brevity > FEWEST_WORDS else self.emojis
            top = [_heading(outcome.after, name)]
            if table.rolls and table.is_open:
                top.append(board_parts.dice_row(emojis, table.rolls[-1]))
            felt = _felt(outcome, name, emojis, is_compact) if table.is_open else []
            if table.is_open:
                players = _players(outcome, name, detail.others)
            else:
                players = endings.sittings(
                    table, outcome.after.recap, outcome.wallets, name, terse=detail.is_terse
                )
            cut_short = [small(CUT_SHORT)] if brevity else []
            return [top + story(outcome, detail) + bests, felt, players + cut_short]

        return Card(
            draft,
            colour=_colour(outcome.after),
            footer=_small_print(outcome),
            rows=_rows(outcome),
            language=outcome.language,
            compact=partial(draft, is_compact=True) if len(table.players) > 1 else None,
        )

    def status(self, outcome: CrapsOutcome) -> Text:
        table = outcome.after.state
        return point_is(table) if table.is_open else say("The table is closed.")

    def awaited(self, outcome: CrapsOutcome) -> Awaited | None:
        table = outcome.after.state
        if len(table.players) < 2 or (roller := turn.roller(table)) is None:
            return None
        others = {*table.waiting, *(p.seat for p in table.present if table.wagers_of(p.seat))}
        others |= {player.seat for player in table.company(roller)}
        if not others - {roller}:
            return None
        return Awaited(roller, table.pause if turn.still_betting(outcome) else 0)

    def ends_turn(self, outcome: CrapsOutcome) -> bool:
        round_is_over = not outcome.after.state.point
        return any(
            isinstance(event, events.DicePassed)
            or (round_is_over and isinstance(event, events.Rolled))
            for event in outcome.events
        )

    def seconds_true(self, outcome: CrapsOutcome) -> int:
        return turn.seconds_unchanged(outcome)

    def lasting_buttons(self, ended: View[Craps]) -> Rows:
        return [_lasting(ended)]

    def keepsake(self, outcome: CrapsOutcome) -> Card | None:
        if not (outcome.played and outcome.after.is_running and not outcome.refusal):
            return None
        move, language = outcome.played[-1], outcome.language
        ending = endings.hand_summary(move, language) or endings.farewell(move, language)
        return ending and replace(
            ending, without_names=lambda: self.keepsake(outcome.without_names()) or ending
        )


def _heading(current: View[Craps], name: Names) -> Text:
    table, hand = current.state, current.recap.hand
    if not table.is_open:
        return small(CRAPS.title, say("the table is closed"))
    if table.shooter is None:
        return small(CRAPS.title, say("no shooter yet"))
    parts = [CRAPS.title, say("{name} shooting", name=name(table.shooter))]
    if hand and not table.new_shooter:
        parts.append(say("roll {number}", number=hand.rolls))
    return small(*parts)


def _felt(outcome: CrapsOutcome, name: Names, emojis: Emojis, is_compact: bool) -> list[Text]:
    table = outcome.after.state
    point, whose_roll = bold(point_is(table)), turn.whose_roll(outcome, name)
    if is_compact:
        countdown = turn.countdown(outcome, name, most_names=1)
        return [sentences(point, whose_roll), *map(small, countdown)]
    felt: list[Text] = [_numbers(table.point, emojis)] if table.point else []
    felt += [sentences(point, aim(table)), whose_roll, *map(small, turn.countdown(outcome, name))]
    if len(table.rolls) > 1:
        totals = join(", ", [first + second for first, second in table.rolls])
        felt.append(small(say("Last rolls: {totals}", totals=totals)))
    return felt


def _numbers(point: int, emojis: Emojis) -> str:
    names = [f"point{number}" if number == point else f"box{number}" for number in POINTS]
    shown = board_parts.pictured(emojis, names, " ")
    plain = (f"**[{number}]**" if number == point else str(number) for number in POINTS)
    return f"### {shown}" if shown else " · ".join(plain)


def _players(outcome: CrapsOutcome, name: Names, most_bets: int) -> list[Text]:
    table, told = outcome.after.state, []
    for player in table.players:
        if not (wallet := outcome.wallets.get(player.seat)):
            continue
        line = [board_parts.unbroken(purse(bold(name(player.seat)), wallet))]
        if player.gone:
            line.append(say_as("player", "left"))
        if player.ready:
            line.append(say_as("player", "ready"))
        if player.has_orders:
            line.append(say_as("player", "on standing orders"))
        told.append(dotted(*line))
        if table.wagers_of(player.seat):
            told.append(small(bets_of(table, player.seat, most_bets)))
        elif bank.is_broke(wallet):
            told.append(small(say("Out of credits.")))
    return [*told, small(OFF)] if any(map(table.is_off, table.wagers)) else told


def _colour(current: View[Craps]) -> int:
    if not current.state.is_open:
        return GREY
    net = sum([event.net for event in current.recap.roll if isinstance(event, events.Settled)])
    return GREEN if net > 0 else RED if net < 0 else FELT


def _small_print(outcome: CrapsOutcome) -> Text:
    table = outcome.after.state
    parts = board_parts.dice_note(outcome.after, not table.is_open)
    ended, hand = outcome.after.row.ended_hash, outcome.after.recap.hand
    if table.is_open and ended and not (hand and len(hand.nets) > 1):  # Or else its summary does.
        parts.insert(0, say("last hand's dice hash {hash}", hash=ended[: board_parts.HASH_DIGITS]))
    is_awaited = turn.roller(table) is not None and not turn.betting_seconds(outcome)
    if len(table.present) > 1 and is_awaited:
        time = duration(outcome.context.turn_seconds)
        parts.insert(0, say("after {time} with no roll, anyone may roll", time=time))
    return dotted(*parts)


def _rows(outcome: CrapsOutcome) -> list[list[Button]]:
    table, row = outcome.after.state, outcome.after.row
    moment, come_out = (row.log_id, row.turn), say_as("button", "Come out")
    if not table.is_open:
        reopen = Button(come_out, CrapsMove("open", *moment), Style.primary)
        return [[*_lasting(outcome.after), reopen]] if outcome.settings.allows(row.address) else []
    roll = CrapsMove("roll", *moment)
    main = [
        Button(come_out, CrapsMove("comeout", *moment), Style.primary, not table.point),
        Button(say_as("button", "Roll"), roll, Style.primary, bool(table.point), DIE),
        Button(say_as("button", "Bet"), OpenPanel(), Style.success),
    ]
    extra = []
    if turn.betting_seconds(outcome):
        extra.append(Button(say_as("button", "Ready"), CrapsMove("ready", *moment)))
    if len(table.present) > 1 and not table.point and shooting.dice_are_kept(table):
        extra.append(Button(say_as("button", "Pass dice"), CrapsMove("passdice", *moment)))
    wallets = [outcome.wallets.get(player.seat) for player in table.present]
    if not any(each and bank.is_broke(each) for each in wallets):
        return [main, extra]
    rebuy = [Button(say_as("button", "Rebuy"), Rebuy())] * bool(outcome.settings.rebuys_a_day)
    return [main, extra, [*rebuy, *ways_to_stop(row.id)]]


def _lasting(closed: View[Craps]) -> list[Button]:
    return [review_button(closed.row.id)] if closed.state.rolls else []

"""Craps's boards, panel and picture, from a full table with every bet down."""

from msgspec.structs import replace

from bot.coach.sitting import LIMITS
from bot.games.craps import CRAPS, actions
from bot.games.craps.bets import BETS
from bot.games.craps.state import MAX_PLAYERS
from bot.pictures import jobs
from bot.records import archive
from bot.text.languages import ENGLISH
from cogs.common.cards.people import drawable_names
from cogs.craps import breaks, endings
from cogs.craps.panel import Panel
from cogs.craps.picture import picture_card
from cogs.craps.reviews import review_card
from cogs.craps.story import CrapsOutcome
from cogs.samples.stage import LONG_ID, MOST, PEOPLE, Stage

STAKE = MOST // (2 * len(BETS))
PLAYERS = PEOPLE[:MAX_PLAYERS]


async def play(stage: Stage) -> None:
    stage.move_to_a_new_channel()
    outcome = await stage.play(CRAPS, PLAYERS[0], actions.ComeOut())
    for who in PLAYERS:
        for name in BETS:  # Those that are not legal just now are refused.
            outcome = await stage.play(CRAPS, who, actions.PlaceBet(name, STAKE))
    outcome = await stage.play(CRAPS, PLAYERS[0], None)
    stage.show_board("Craps's board", outcome)
    _panels(stage, outcome)
    picture = jobs.draw_layout(outcome.after.state, drawable_names(outcome.after.roster), ENGLISH)
    stage.show("Picture of the table", picture_card(outcome.after, *picture))
    summary = None
    while not summary:
        action = actions.Roll() if outcome.after.state.point else actions.ComeOut()
        outcome = await stage.play(CRAPS, PLAYERS[0], action)
        if outcome.refusal:
            raise outcome.refusal
        if len(stage.cards["Craps's board"]) < 2:  # The first roll has the most to tell.
            stage.show_board("Craps's board", outcome)
            _panels(stage, outcome)
        summary = endings.hand_summary(outcome.played[-1], ENGLISH)
    stage.show("Summary of a hand", summary)
    outcome = await stage.play(CRAPS, PLAYERS[-1], actions.Leave())
    stage.show("Farewell from a table", endings.farewell(outcome.played[-1], ENGLISH))
    stage.show_board("A closed table", await stage.play(CRAPS, None, CRAPS.close("moderator")))
    sitting = await archive.sitting(
        stage.bot.engine, LONG_ID, stage.address(CRAPS.name), None, LIMITS
    )
    reviewed = jobs.sitting_with_chart(sitting, ENGLISH)
    stage.show("Review of Craps", reviewed and review_card(*reviewed))
    stage.show("Question before a break", breaks.question(stage.bot, "year"))


def _panels(stage: Stage, outcome: CrapsOutcome) -> None:
    panel, emojis = Panel(outcome, 0, outcome.wallets[0], str(STAKE), None), stage.bot.emojis_ready
    stage.show("Betting panel", panel.bets(lambda _: [], emojis, None, {}))
    stage.show("Betting panel, under More", panel.bets(lambda _: [], emojis, "more", {}))
    first = replace(panel, is_full=False).bets(lambda _: [], emojis, None, {})
    stage.show("A newcomer's betting panel", first)
    stage.show("Taking bets down", panel.take_down(0))

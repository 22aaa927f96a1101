"""Tournaments' cards, with every place taken."""

from typing import Any

from bot.community import knockouts
from bot.community.tournaments import Ended
from bot.engine import AnyOutcome
from bot.games.contest import CONTEST, FEWEST_ROLLS
from bot.games.craps.actions import PlaceBet
from bot.games.knockout import KNOCKOUT, Draw, Report
from bot.games.knockout.bracket import Verdict
from bot.games.tournament import NOT_IN, TournamentGame, actions
from bot.games.tournament.state import Terms
from bot.pictures import jobs
from bot.text.languages import ENGLISH
from cogs.common.base.game_cog import game_cogs
from cogs.common.cards.people import drawable_names
from cogs.common.live.pings import ping_for
from cogs.knockout.board import KnockoutPresenter
from cogs.knockout.bracket_card import bracket_card
from cogs.knockout.lines import LiveMatch
from cogs.samples.stage import CROWD, LONG_ID, MOST, Stage
from cogs.tournament.endings import announcement
from cogs.tournament.menu import menu
from data.places import BoardRow

TERMS = Terms(2**32, has_check_in=True, role_id=LONG_ID, games=7, target=MOST, rolls=FEWEST_ROLLS)


async def play(stage: Stage) -> None:
    stage.bot.engine.listeners.clear()  # They would run these tournaments, and post to Discord.
    for game, scene in ((KNOCKOUT, _knockout), (CONTEST, _contest)):
        if game.name not in stage.bot.not_hosted:
            final = await scene(stage, await _gather(stage, game))
            stage.show_board(f"The podium of a {game.name}", final)
            last = Ended(game, final.after.state, final.after.roster, final.now)
            stage.show("A tournament's champion", announcement(last, None))


async def _gather(stage: Stage, game: TournamentGame[Any]) -> AnyOutcome:
    stage.move_to_a_new_channel()
    await stage.play(game, CROWD[0], actions.Open(TERMS))
    for _ in ("joining", "checking in"):
        for who in CROWD[: game.most_players]:
            outcome = await stage.play(game, who, actions.Join())
        stage.show_board("A tournament's lobby", outcome)
        outcome = await stage.play(game, None, actions.Timeout())
        if summons := game_cogs(stage.bot)[game.name].presenter.awaited(outcome):
            stage.show("A tournament's ping", ping_for(outcome, summons, game.title, LONG_ID))
    stage.show("A tournament's menu", menu(outcome.after, -1, [NOT_IN], is_moderator=True))
    return outcome


async def _knockout(stage: Stage, outcome: AnyOutcome) -> AnyOutcome:
    bot, presenter = stage.bot, game_cogs(stage.bot)[KNOCKOUT.name].presenter
    assert isinstance(presenter, KnockoutPresenter)
    outcome = await stage.play(KNOCKOUT, None, Draw(outcome.after.state.entrants))
    knockout, pairings = outcome.after, outcome.after.state.open_pairings
    match = await knockouts.open_match(bot.places, knockout, pairings[0], None)
    stage.show_board("A knockout's match", match)
    live = LiveMatch.of(match.after, BoardRow(message_id=LONG_ID), knockout.row)
    presenter.matches[knockout.row.id] = {pairing.number: live for pairing in pairings}
    stage.show_board("A knockout's card", outcome)
    while pairings := outcome.after.state.open_pairings:
        winner, loser = pairings[0].players
        report = Report(pairings[0].number, Verdict(winner, (4, 3), True), {loser: "beaten"})
        outcome = await stage.play(KNOCKOUT, None, report)
    state, roster = outcome.after.state, outcome.after.roster
    png = await bot.picture_worker.run(jobs.draw_bracket, state, drawable_names(roster), ENGLISH)
    stage.show("A knockout's bracket", bracket_card(state, roster, png))
    return outcome


async def _contest(stage: Stage, outcome: AnyOutcome) -> AnyOutcome:
    for who in CROWD[: CONTEST.most_players]:  # The same bet, so that they all share the title.
        await stage.play(CONTEST, who, PlaceBet("field", 1))
    while not outcome.after.state.ending:
        stage.show_board("A contest's board", outcome)
        outcome = await stage.play(CONTEST, None, actions.Timeout())
    return outcome

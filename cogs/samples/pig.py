"""Pig's boards, menus, challenge and review, from a game of ten and a match."""

from bot.coach.odds import needs
from bot.community import challenges, history
from bot.engine.request import Request
from bot.engine.view import Moment
from bot.games.pig import PIG, actions
from bot.games.pig.state import MAX_PLAYERS
from bot.pictures import jobs
from bot.records import archive
from bot.records.record import MAX_BYTES
from bot.text.languages import ENGLISH
from bot.text.names import shown
from cogs import fair
from cogs.common.base import which_game
from cogs.common.cards.card import Card
from cogs.common.cards.people import drawable_names, names_in, unescaped_names
from cogs.common.live.pings import ping_for
from cogs.common.live.presenter import Awaited
from cogs.history.card import history_card
from cogs.pig import challenge_cards, hints, menu
from cogs.pig.board import PigOutcome
from cogs.pig.guide import DICE_GUIDE
from cogs.pig.ids import ReviewGame
from cogs.pig.review_card import review_card
from cogs.pig.review_details import details_card
from cogs.samples.stage import LONG_ID, PEOPLE, REALM, Stage

TARGET, HOLD_AT = 60, 20


async def play(stage: Stage) -> None:
    outcome = await stage.play(PIG, PEOPLE[0], actions.Start(TARGET))
    stage.show_board("Pig, waiting for players", outcome)
    stage.show("Pig's menu", menu.menu(outcome.after, 0, is_moderator=True, is_alone=False))
    stage.show("Choice of computer", menu.level_chooser(outcome.after.row.log_id))
    for who in PEOPLE[1:MAX_PLAYERS]:
        outcome = await stage.play(PIG, who, actions.Join())
    stage.show("Ping", ping_for(outcome, Awaited(0), PIG.title, LONG_ID))
    views = [outcome.after] * which_game.MOST_BUTTONS
    numbers = iter(range(LONG_ID, LONG_ID + len(views)))
    question = which_game.QUESTIONS["kick"]
    stage.show(
        "Choice of game",
        which_game.question_card(stage.bot, question, views, lambda _: ReviewGame(next(numbers))),
    )
    game = outcome.after.state
    odds = await stage.bot.solutions.odds(game, None)
    stage.show("Hint", hints.hint(game, odds.turn(*needs(game)).choice(0)))
    outcome = await _play_out(stage, outcome, "Pig's board")
    stage.show_board("Pig's result", outcome)
    await _afterwards(stage, outcome)
    await _match(stage)


async def _play_out(stage: Stage, outcome: PigOutcome, kind: str) -> PigOutcome:
    while not (game := outcome.after.state).ending:
        who, moment = outcome.after.roster[game.current.seat], Moment(outcome.after.row.log_id)
        if game.turn_total >= HOLD_AT:
            stage.show_board(kind, outcome)
        action = actions.Hold() if game.turn_total >= HOLD_AT else actions.Roll()
        before, outcome = outcome, await stage.play(PIG, who, action, drawn_for=moment)
        if outcome.after.state.ending:
            stage.show_board(kind, before)
    return outcome


async def _afterwards(stage: Stage, ended: PigOutcome) -> None:
    bot, row = stage.bot, ended.after.row
    log = await archive.find(bot.engine, row.channel_id, row.log_id, MAX_BYTES)
    assert log
    odds = await bot.solutions.odds(ended.after.state, None)
    review, chart = jobs.review_with_chart(log, odds, drawable_names(log.roster), ENGLISH)
    name = names_in(log.roster)
    plain_name = unescaped_names(log.roster).__getitem__
    stage.show("Review", review_card(review, row.log_id, chart, name, plain_name))
    stage.show("Luck and skill", *(details_card(review, one) for one in review.accounts.values()))
    about, upload = await fair.record_of(log, DICE_GUIDE.last_record)
    stage.show("Record of the dice", Card(about, upload=upload))


async def _match(stage: Stage) -> None:
    stage.move_to_a_new_channel()
    one, other, options = *PEOPLE[:2], actions.StartMatch(7, TARGET, "big", "slow")
    request = Request(stage.address(PIG.name), one, LONG_ID)
    challenge = await challenges.issue(stage.bot.places, request, other, options)
    stage.show("Challenge", challenge_cards.offer(challenge, one, other, ENGLISH, can_ping=False))
    stage.invitations = [
        challenge_cards.invitation(challenge._replace(id=who.id or 0), who, shown(who.name))
        for who in PEOPLE[:MAX_PLAYERS]
    ]
    stage.show(
        "Lapsed challenge", challenge_cards.closed(challenge_cards.lapsed(challenge, one), ENGLISH)
    )
    outcome = await _play_out(
        stage, await stage.play(PIG, other, options, guest=one), "A match's board"
    )
    stage.show_board("A match, between games", outcome)
    while outcome.after.is_running:
        moment = Moment(outcome.after.row.log_id)
        outcome = await stage.play(PIG, one, actions.Rematch(), drawn_for=moment)
        outcome = await _play_out(stage, outcome, "A match's board")
    stage.show_board("A match's result", outcome)
    page = await history.page(stage.bot.engine, REALM, LONG_ID, other.id or 0)
    stage.show("History", history_card(page, one, other, stage.bot.config.keep_days))

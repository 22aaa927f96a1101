"""The cards that belong to no one game, and the puzzle's."""

from msgspec.structs import replace

from bot.coach.puzzle import POSITIONS
from bot.community import admin_log, bests, daily, standings, tournaments
from bot.community.career import RatingCurve
from bot.community.challenges import MOST_SLOW_MATCHES
from bot.community.daily import DailyPuzzle, Result
from bot.community.practice import Round
from bot.community.seasons import Titles
from bot.engine.settings import MAX_CHANNELS
from bot.games.craps import CRAPS
from bot.text.languages import ENGLISH
from bot.text.names import shown
from cogs import privacy
from cogs.admin import views as admin_views
from cogs.common.base.champions import NAMES_SHOWN, end_of_season
from cogs.common.base.cog import UNKNOWN_BUTTON, guides
from cogs.common.base.guide import OVERVIEW
from cogs.common.base.offer import Offer
from cogs.common.cards.card import Card
from cogs.help import screens
from cogs.play.cards import Unfinished, play_card, welcome_card
from cogs.puzzle import cards as puzzle_cards
from cogs.puzzle.practice_card import practice_card
from cogs.samples.stage import LONG_ID, MOST, PEOPLE, REALM, Stage
from cogs.seasons.bests_card import SEASONS_SHOWN, BestsPage, bests_card
from cogs.standings import views as standings_views
from cogs.standings.rating_chart import rating_chart
from data.changes import Change
from data.games import GameRow
from data.seasons import Champion
from data.standings import Totals

NOTE = Card(UNKNOWN_BUTTON)
NAME = PEOPLE[0].name or ""


async def play(stage: Stage) -> None:
    stage.move_to_a_new_channel()
    await _ways_in(stage)
    if daily.NAME in guides(stage.bot):
        await _puzzle(stage)
    for scene in (_standings, _seasons, _admin):
        await scene(stage)
    stage.show("Question before forgetting", privacy.question(stage.bot.clock.now()))


async def _ways_in(stage: Stage) -> None:
    bot = stage.bot
    offer = Offer(guides(bot), await bot.engine.settings.of(REALM), stage.address(""))
    row = GameRow(LONG_ID, LONG_ID, "", REALM, deadline=bot.clock.now(), is_slow=1)
    game = Unfinished(row, offer.games[0].title, [shown(NAME)] * 2, LONG_ID, is_their_turn=True)
    stage.show("Welcome", welcome_card(offer))
    stage.show("/play", play_card(offer, stage.invitations, [game] * MOST_SLOW_MATCHES, 9))
    topics = screens.all_screens(bot)
    for topic in (OVERVIEW, *topics):
        stage.show(f"/help topic:{topic}", screens.card(topics, topic, offer))


async def _puzzle(stage: Stage) -> None:
    bot = stage.bot
    today = await DailyPuzzle(bot.engine, bot.solutions).todays_try(LONG_ID)
    tries = [today._replace(marks=[False] * answered) for answered in range(POSITIONS + 1)]
    *going, finished = tries
    result = Result(1000, dict.fromkeys(range(POSITIONS + 1), 1000), is_a_new_best=True)
    stage.show("Puzzle", *(puzzle_cards.question(each, bot.emojis_ready, None) for each in going))
    stage.show("The puzzle's result", puzzle_cards.ending(finished, result, shown(NAME), None))
    practice = Round([False], today.positions[0], today.positions[1:], POSITIONS)
    stage.show("Practice", practice_card(practice, bot.emojis_ready))
    stage.show("Shared puzzle", puzzle_cards.shared(finished, result.streak, shown(NAME)))


async def _standings(stage: Stage) -> None:
    engine, all_guides = stage.bot.engine, guides(stage.bot)
    settings = await engine.settings.of(REALM)
    for game in all_guides:
        page = standings_views.Page(game, "server", "wins", 1, 0, "en")
        excerpt = await standings.ranking(
            engine, stage.address(game), page.area, 1, page.by, page.rows, LONG_ID
        )
        card = standings_views.leaderboard(page, all_guides, excerpt, settings, may_play=True)
        stage.show("Leaderboard", card)
    by_game = await standings.stats(engine, REALM, 1, LONG_ID, LONG_ID)
    now = engine.clock.now()
    chart = await rating_chart(stage.bot, RatingCurve([1000, 1100, 1050], now, now), ENGLISH)
    titles = await tournaments.titles_of(engine, REALM, LONG_ID)
    card = standings_views.stats(NAME, all_guides, by_game, 1, settings, chart, titles)
    stage.show("Stats", card)


async def _seasons(stage: Stage) -> None:
    engine, all_guides = stage.bot.engine, guides(stage.bot)
    seasons, holders = [*range(SEASONS_SHOWN + 1, 0, -1)], PEOPLE[: NAMES_SHOWN + 1]
    champions = [
        Champion(season, game, who.id, Totals(MOST, MOST, MOST, MOST))
        for season in seasons
        for game in all_guides
        for who in holders
    ]
    titles = Titles(champions, {who.id or 0: who.name or "" for who in holders})
    held = await bests.of_server(engine, REALM, await engine.settings.of(REALM))
    first, honours = BestsPage(0, "en"), await tournaments.honours(engine, REALM)
    records = bests_card(first, held, seasons, titles, all_guides, engine.clock.now(), honours)
    stage.show("Records", records)
    stage.show("End of a season", end_of_season(1, titles, all_guides))


async def _admin(stage: Stage) -> None:
    now, old = stage.bot.clock.now(), await stage.bot.engine.settings.of(REALM)
    new = replace(old, channels=tuple(range(LONG_ID, LONG_ID + MAX_CHANNELS)))
    change = Change(REALM, now, "settings", None, LONG_ID, 0, admin_log.settings_detail(old, new))
    changes = [change] * admin_views.CHANGES_SHOWN
    has_craps, admins = CRAPS.name in guides(stage.bot), {LONG_ID: PEOPLE[0]}
    card = admin_views.settings_card(new, now, changes, admins, PEOPLE, None, has_craps=has_craps)
    stage.show("Settings", card)
    reset = admin_views.reset_question(shown(NAME), LONG_ID, 1, [], has_standings=True, records=2)
    stage.show("An admin's question", reset, admin_views.season_question(1, []))

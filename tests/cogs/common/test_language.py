"""The `hall` fixture looks for untranslatable English on every card. These are the other texts."""

from PIL import ImageDraw

from bot.community import standings
from bot.engine import request, settings
from bot.games.craps.remedies import Remedy as CrapsRemedy
from bot.games.party.remedies import Remedy as PartyRemedy
from bot.games.pig.remedies import Remedy as PigRemedy
from tests.support.hall import in_this_process
from tests.support.language import Blots, words_in


async def test_boards_and_suggestions_are_put_into_words_as_they_are_sent(hall):
    hall.bot.language = Blots()
    board = await hall.come_out(hall.jeff, 4)
    assert words_in(" ".join([board.text, *board.buttons])) == {"Jeff"}
    await hall.jeff.type("craps bet", bet="field", amount=1)
    for command in ("craps bet", "craps remove"):
        choices = await hall.jeff.actor.autocomplete(hall.channel, command, "bet", "fi")
        assert "field" in [choice["value"] for choice in choices]
        assert words_in(" ".join(choice["name"] for choice in choices)) == set()


async def test_so_are_pictures(hall, monkeypatch):
    drawn = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda _, at, text, *style: drawn.append(text))
    monkeypatch.setattr(hall.bot.picture_worker, "run", in_this_process)
    hall.bot.language = Blots()
    await hall.come_out(hall.jeff, 4)
    await hall.jeff.type("craps table")
    await hall.pig(hall.jeff, opponent="easy", target=2)
    await hall.roll(hall.jeff, 2)
    await hall.review(hall.jeff)
    assert len(drawn) > 25 and words_in(" ".join(drawn)) == {"Jeff"}


async def test_discord_has_advice_for_every_remedy(hall):
    advised = {remedy for cog in hall.bot.cogs.values() for remedy in cog.advice}
    assert advised == {*PigRemedy, *CrapsRemedy, *PartyRemedy} | {
        *request.Remedy,
        *settings.Remedy,
        *standings.Remedy,
    }

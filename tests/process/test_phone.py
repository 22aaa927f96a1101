"""What has to fit a phone, measured in a browser, in every language."""

import pytest

from bot.text.catalogues import all_languages
from tests.support.language import words_in
from tests.support.phone import needs_a_browser, phone

LOCALES = {"en": "en-US", "es": "es-ES"}
# Each score in a message, with the number of lines that the browser makes of it.
SCORES = r"""message => {
  const found = [];
  const texts = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const score of text.data.matchAll(/\(\d+\s[^+)]*\)/g)) {
      const range = new Range();
      range.setStart(text, score.index);
      range.setEnd(text, score.index + score[0].length);
      const rows = new Set([...range.getClientRects()].map((box) => box.top));
      found.push([score[0], rows.size]);
    }
  }
  return found;
}"""


async def play_pig_against_a_computer(hall, player):
    await hall.pig(player, opponent="steady")
    hall.dice.script(5, 6, 4, *[2, 3, 4, 2, 3, 6])
    for _ in range(3):
        await player.type("pig roll")
    await player.type("hold")


async def make_a_point(hall, shooter, second, third):
    """Everyone has a result, two have several, one's bet is off, and the dice wait for more."""
    await hall.bet_directly([shooter, second, third], ["pass"], 5)
    await hall.wait(16)
    await hall.come_out(shooter, 9)
    await shooter.type("craps odds")
    await hall.bet_directly([second], ["place 6"], 12)
    await hall.bet_directly([third], ["field"], 5)
    await hall.wait(16)
    assert "made the point" in await hall.shoot(shooter, 9)


@pytest.mark.slow
@needs_a_browser
@pytest.mark.parametrize(
    "names",
    [("Joe", "Amy", "Max"), ("Alexander", "Katharina_92", "Christopher Lee")],
    ids=["short names", "longer names"],
)
async def test_boards_and_the_way_in_fit_the_screen_and_no_score_is_broken(hall, names):
    first, *others = map(hall.member, names)
    await hall.admin.type("admin settings", starting_credits=100)
    await play_pig_against_a_computer(hall, first)
    await make_a_point(hall, first, *others)
    too_tall, broken = {}, []
    hall.own_words |= words_in(" ".join(language.name for language in all_languages()))
    async with phone(hall, first) as look:
        for language in all_languages():
            await hall.admin.type("admin settings", language=language.code)
            await first.speaks(LOCALES.get(language.code, language.code)).type("play")
            await hall.wait(2)
            page = await look()
            room = (await page.locator("#channel-timeline").bounding_box())["height"]
            boxes = await page.locator("#channel-message-list .component-container").all()
            shown, scores = {"Pig": boxes[0], "Craps": boxes[1], "/play": boxes[-1]}, []
            for name, box in shown.items():
                if (height := (await box.bounding_box())["height"]) > room:
                    too_tall[language.code, name] = f"{height} of {room} px"
                scores += await box.evaluate(SCORES)
            assert len(scores) == 5, scores
            broken += [score for score, lines in scores if lines > 1]
    assert not (too_tall or broken), f"{too_tall} {broken}"


@pytest.mark.slow
@needs_a_browser
async def test_a_review_fits_the_screen_and_so_does_a_panel_down_to_its_dice(hall):
    jeff, too_tall = hall.jeff, {}
    await hall.admin.type("admin settings", starting_credits=100)
    await make_a_point(hall, jeff, hall.ann, hall.bob)
    await hall.bet_directly([jeff], ["don't pass", "any seven"], 5)
    await hall.wait(16)
    await hall.come_out(jeff, 4)
    await jeff.type("craps remove", bet="don't pass", amount=2)
    await hall.admin.type("admin credits", player=jeff, amount=200)
    await hall.wait(16)
    await hall.shoot(jeff, 5)
    kinds = {}
    for kind in ("first panel", "full panel", "review"):
        for language in all_languages():
            jeff.speaks(LOCALES.get(language.code, language.code))
            line = "craps review" if kind == "review" else "craps panel"
            shown = await (jeff.full_panel() if kind == "full panel" else jeff.type(line))
            kinds[language.code, kind] = shown.id
    async with phone(hall, jeff) as look:
        page = await look()
        room = (await page.locator("#channel-timeline").bounding_box())["height"]
        for key, message_id in kinds.items():
            card = page.locator(f'[data-message-id="{message_id}"] .component-container')
            box = await card.bounding_box()
            top, bottom = box["y"], box["y"] + box["height"]
            if key[1] != "review":  # Whichever end of it the screen shows.
                dice = await card.locator("button").first.bounding_box()
                top, bottom = 0, max(dice["y"] + dice["height"] - top, bottom - dice["y"])
            if bottom - top > room:
                too_tall[key] = bottom - top
    assert not too_tall

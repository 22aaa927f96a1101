from gettext import NullTranslations

from PIL import ImageDraw, ImageFont

from bot.pictures import layout
from bot.pictures.lettering import FONT, can_draw
from bot.text.languages import Language
from tests.support.felt import Felt


def test_the_font_has_every_character_that_it_is_given():
    font = ImageFont.truetype(FONT, 16)
    empty_box = bytes(font.getmask("さ"))
    given = [chr(code) for code in range(0x3100) if can_draw(chr(code))]
    assert {*"éßçñЖё\u202f"} < {*given}
    assert [char for char in given if bytes(font.getmask(char)) == empty_box] == []


def test_words_that_it_cannot_draw_stay_english(monkeypatch):
    class Japanese(NullTranslations):
        def pgettext(self, context, message):
            return "フィールド" if message == "pass" else message

    drawn = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda _, at, text, *style: drawn.append(text))
    layout.draw(Felt().table, {}, Language("ja", Japanese()))
    assert "pass" in drawn and all(map(can_draw, drawn))

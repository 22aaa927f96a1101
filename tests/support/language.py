"""A language with no letters, in which any English that cannot be translated stands out."""

import re
from gettext import NullTranslations

from bot.text.messages import render

# The same in every language: links and emojis, hashes, addresses, files, commands and options.
UNTRANSLATED = re.compile(
    r"<[^>]*>|[0-9a-f]{64}|https?://\S+|\S+\.json|/\w+ \w+|[a-z]+_[a-z]+|Dicehall"
)


class Blots(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "░", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)


def words_in(text):
    return set(re.findall("[A-Za-z]+", UNTRANSLATED.sub("", text)))


def english_in(card):
    """The words on a card that no catalogue could change. People's own words are among them."""
    texts = [card.text, card.title, card.footer, card.notice, card.upload and card.upload.alt_text]
    for row in card.rows:
        for item in row:
            options = getattr(item, "options", [])
            texts.append(item.placeholder if options else item.label)
            texts += [text for option in options for text in (option.label, option.description)]
    return words_in("\n".join(render(text, Blots()) for text in texts if text))

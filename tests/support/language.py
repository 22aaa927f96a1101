"""A pseudo-language in which any English stands out, and what a message must meet in every one."""

import re
from gettext import NullTranslations
from string import ascii_lowercase

from benchmarks.standin import limits
from benchmarks.standin.exchange import walk
from bot.text.languages import Language

# The same in every language: links and emojis, hashes, addresses, files, commands and options.
UNTRANSLATED = re.compile(
    r"</\w+:\d+> `\w+:\w*`"
    r"|<[^>]*>|[0-9a-f]{12,}|https?://\S+|\S+\.json|/\w+ \w+(:\w+)?|[a-z]+_[a-z]+|Dicehall"
    r"|\b[A-L]\b"  # And the letters on chips.
)
CYRILLIC = "абцдефгхижклмнопщрстувшчыз"
LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), CYRILLIC + CYRILLIC.upper())


def pseudo(english):
    return re.sub(
        r"(\{\w+\})|[A-Za-z]+", lambda found: found[1] or found[0].translate(LETTERS), english
    )


class _Pseudo(NullTranslations):
    def gettext(self, message):
        return pseudo(message)

    def ngettext(self, singular, plural, count):
        return pseudo(plural)

    def pgettext(self, context, message):
        return pseudo(message)


PSEUDO = Language("pseudo", _Pseudo())


def words_in(text):
    return set(re.findall("[A-Za-z]+", UNTRANSLATED.sub("", text)))


def as_sent(arguments):
    """The JSON for what `Card.arguments` gives."""
    view = arguments.get("view")
    return {
        "content": arguments.get("content"),
        "components": view.to_components() if view else [],
        "flags": limits.COMPONENTS_V2 if view else 0,
    }


def texts_in(message):
    texts = [message["content"]]
    for item in walk(message):
        for part in (item, *item.get("options", ()), *item.get("items", ())):
            texts += map(part.get, ("content", "label", "placeholder", "description"))
    return [*filter(None, texts)]

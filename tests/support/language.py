"""A language with no letters, in which any English that cannot be translated stands out."""

import re
from gettext import NullTranslations

from benchmarks.standin.exchange import walk

# The same in every language: links and emojis, hashes, addresses, files, commands and options.
UNTRANSLATED = re.compile(
    r"<[^>]*>|[0-9a-f]{12,}|https?://\S+|\S+\.json|/\w+ \w+(:\w+)?|[a-z]+_[a-z]+|Dicehall"
    r"|\b[A-L]\b"  # And the letters on chips.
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


def english_in(arguments):
    """Of a card written in blots, the words that are left. People's own words are among them."""
    texts = [arguments.get("content")]
    for embed in arguments.get("embeds", ()):
        texts += [embed.title, embed.description, embed.footer.text]
    texts += [
        file.description for file in arguments.get("files") or arguments.get("attachments", ())
    ]
    if view := arguments.get("view"):
        for item in walk({"components": view.to_components()}):
            for part in (item, *item.get("options", ())):
                texts += map(part.get, ("content", "label", "placeholder", "description"))
    return words_in("\n".join(filter(None, texts)))

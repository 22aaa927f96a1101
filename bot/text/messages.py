"""Translatable messages. They keep their parts, and are put into words only when shown.

Give `say`, `say_count` and `say_as` literal English, which is how Babel finds it. Write a whole
sentence with a `{named}` place for each part, since other languages order them differently.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.text.languages import ENGLISH, Language
from bot.text.numbers import Number


class Renderable(Protocol):
    def render(self, language: Language) -> str: ...


Text: TypeAlias = Renderable | str | int
"""A plain string reads the same in every language: a name, a command, a sign or markup."""


def render(text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, int):
        return str(text) if -1000 < text < 1000 else language.number(f"{text:,}")
    return text.render(language)


def render_all(texts: Iterable[Text], language: Language) -> list[str]:
    words = []
    for text in texts:  # `render` is spelled out, since every line of a board comes through here.
        if isinstance(text, str):
            words.append(text)
        else:
            words.append(render(text, language) if isinstance(text, int) else text.render(language))
    return words


def english(text: Text) -> str:
    return render(text, ENGLISH)


class Message(Struct, frozen=True, gc=False):
    singular: str
    parts: Mapping[str, Text]
    plural: str | None = None
    count: int | Number = 0
    context: str | None = None

    def with_parts(self, parts: Mapping[str, Text]) -> Self:
        return replace(self, parts={**self.parts, **parts})

    def render(self, language: Language) -> str:
        catalogue = language.catalogue
        if self.plural:
            count = self.count if isinstance(self.count, int) else self.count.for_plurals(language)
            template = catalogue.ngettext(self.singular, self.plural, count)
        elif self.context:
            template = catalogue.pgettext(self.context, self.singular)
        else:
            template = catalogue.gettext(self.singular)
        if not self.parts:
            return template
        words = {}
        for key, part in self.parts.items():
            words[key] = part if isinstance(part, str) else render(part, language)
        return template.format_map(words)


def say(sentence: str, /, **parts: Text) -> Message:
    return Message(sentence, parts)


def say_count(singular: str, plural: str, count: int | Number, /, **parts: Text) -> Message:
    """The form that the language uses with this count, which is also the part `{count}`."""
    parts["count"] = count
    return Message(singular, parts, plural, count)


def say_as(context: str, words: str, /, **parts: Text) -> Message:
    """For words too short to translate without knowing what they are, such as the bet "all"."""
    return Message(words, parts, context=context)


class _Joined(Struct, frozen=True, gc=False):
    separator: str
    items: Sequence[Text]

    def render(self, language: Language) -> str:
        return self.separator.join(render_all(self.items, language))


def join(separator: str, items: Iterable[Text]) -> Text:
    return _Joined(separator, tuple(items))


def concat(*items: Text) -> Text:
    """For signs and markup around a message. Never for building a sentence."""
    return _Joined("", items)


class Adjusted(Struct, frozen=True, gc=False):
    """Text that is changed once it is in words, as by capitalising or shortening it."""

    text: Text
    adjust: Callable[[str], str]

    def render(self, language: Language) -> str:
        return self.adjust(render(self.text, language))


def reworded(text: Text, wording: Mapping[str, Message]) -> Text:
    """With other sentences for some, by their English. Each keeps the parts of the one before."""
    if isinstance(text, Message):
        new, parts = wording.get(text.singular, text), text.parts.items()
        parts_now = {key: reworded(part, wording) for key, part in parts}
        return replace(text, singular=new.singular, plural=new.plural, parts=parts_now)
    if isinstance(text, _Joined):
        return replace(text, items=[reworded(item, wording) for item in text.items])
    if isinstance(text, Adjusted):
        return replace(text, text=reworded(text.text, wording))
    return text

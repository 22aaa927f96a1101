"""Markup that goes around whole messages, and ways to set them one after another."""

from collections.abc import Iterable

from bot.text.messages import Adjusted, Text, concat, join, say


def bold(text: Text) -> Text:
    return concat("**", text, "**")


def heading(text: Text) -> Text:
    return concat("### ", text)


def italic(text: Text) -> Text:
    return concat("*", text, "*")


def capitalised(text: Text) -> Text:
    return Adjusted(text, lambda words: words[:1].upper() + words[1:])


def dotted(*items: Text) -> Text:
    return join(" · ", items)


def small(*items: Text) -> Text:
    """A line of small print."""
    return concat("-# ", items[0] if len(items) == 1 else dotted(*items))


def code(text: Text) -> Text:
    return concat("`", text, "`")


def labelled(label: Text, value: Text) -> Text:
    return say("{label}: {value}", label=label, value=value)


def bullets(*items: Text) -> Text:
    return join("\n", (concat("- ", item) for item in items))


def lines(*items: Text) -> Text:
    return join("\n", items)


def paragraphs(*items: Text) -> Text:
    return join("\n\n", items)


def sentences(*items: Text) -> Text:
    return join(" ", items)


def channel_links(channel_ids: Iterable[int]) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in channel_ids)


def date_and_time(moment: float) -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{moment:.0f}:f>"


def relative_time(moment: float) -> str:
    """Such as "in 3 hours", which Discord keeps up to date."""
    return f"<t:{moment:.0f}:R>"

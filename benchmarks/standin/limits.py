"""Discord's documented limits on what a bot sends."""

from collections.abc import Iterator

from benchmarks.standin.exchange import walk
from benchmarks.standin.payloads import Json

COMPONENTS_V2 = 1 << 15
ROW, BUTTON, MENU, GALLERY = 1, 2, 3, 12
UPLOAD_BYTES = 10 * 2**20
Measure = tuple[str, int, int, int]  # What, how many, the fewest and the most allowed.


def breaches(body: Json) -> list[str]:
    """Of a request that carries a message, a form or suggestions."""
    sent = body.get("data") or body
    measures = [("upload", len(file), 1, UPLOAD_BYTES) for file in body.get("files", {}).values()]
    return [
        f"{what} is {size}, outside {fewest} to {most}"
        for what, size, fewest, most in (*measures, *_measures(sent))
        if not fewest <= size <= most
    ]


def _length(text: str | None) -> int:
    return len((text or "").encode("utf-16-le")) // 2


def _measures(sent: Json) -> Iterator[Measure]:
    yield "content", _length(sent.get("content")), 0, 2000
    yield "a form's title", _length(sent.get("title")), 0, 45
    yield "suggestions", len(sent.get("choices", ())), 0, 25
    for choice in sent.get("choices", ()):
        for field in ("name", "value"):
            yield f"a suggestion's {field}", _length(str(choice[field])), 1, 100
    yield "embeds, which not everyone can see", len(sent.get("embeds") or ()), 0, 0
    components = list(walk(sent))
    if sent.get("flags", 0) & COMPONENTS_V2:
        yield "components", len(components), 1, 40
        yield "text", sum(_length(each.get("content")) for each in components), 1, 4000
        yield "content beside components", _length(sent.get("content")), 0, 0
    else:
        yield "rows", len(sent.get("components") or ()), 0, 5
    ids = [each["custom_id"] for each in components if "custom_id" in each]
    yield "repeated custom ids", len(ids) - len(set(ids)), 0, 0
    yield from (("a custom id", _length(id_), 1, 100) for id_ in ids)
    for component in components:
        if "content" in component:
            yield "a text", _length(component["content"]), 1, 4000
        elif component["type"] == GALLERY:
            for item in component["items"]:
                yield "alt text", _length(item.get("description")), 1, 1024
        elif component["type"] == ROW:
            has_menu = any(each["type"] == MENU for each in component["components"])
            yield "a row", len(component["components"]), 1, 1 if has_menu else 5
        elif component["type"] == BUTTON:
            yield "a button's label", _length(component.get("label")), 1, 80
        elif component["type"] == MENU:
            options = component["options"]
            yield "a placeholder", _length(component.get("placeholder")), 0, 150
            yield "options", len(options), 1, 25
            yield "repeated values", len(options) - len({each["value"] for each in options}), 0, 0
            for option in options:
                for field, fewest in (("label", 1), ("value", 1), ("description", 0)):
                    yield f"an option's {field}", _length(option.get(field)), fewest, 100

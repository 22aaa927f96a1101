"""One interaction, and what came back."""

import asyncio
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from benchmarks.standin.payloads import EPHEMERAL, Json, Place

MENTION = re.compile(r"</([a-z ]+):\d+>(?: `([\w: ]+)`)?")


def walk(parent: Json) -> Iterator[Json]:
    """Every component of a message, nested ones included."""
    for component in parent.get("components", ()):
        yield component
        yield from walk(component)


def plain(text: str) -> str:
    """Without bold, with ordinary spaces, and with each command as it is written in the source."""
    typed = MENTION.sub(lambda found: f"`/{' '.join(filter(None, found.groups()))}`", text)
    return typed.replace("**", "").replace("\N{NO-BREAK SPACE}", " ")


@dataclass(frozen=True)
class Message:
    payload: Json

    @property
    def text(self) -> str:
        texts = (item["content"] for item in walk(self.payload) if "content" in item)
        return plain("\n".join(filter(None, [self.payload["content"], *texts])))

    @property
    def private(self) -> bool:
        return bool(self.payload["flags"] & EPHEMERAL)

    @property
    def buttons(self) -> dict[str, str]:
        """The enabled ones' custom ids, by label. `Hold 14` is under `Hold`."""
        return {
            item["label"].rstrip("0123456789, "): item["custom_id"]
            for item in walk(self.payload)
            if "label" in item and not item.get("disabled")
        }

    def __contains__(self, words: str) -> bool:
        return words in self.text


@dataclass
class Exchange:
    id: int
    place: Place
    payload: Json
    sent_at: float = field(default_factory=time.perf_counter)
    seconds: float | None = None  # Until it was acknowledged.
    deferred: bool = False
    prompt: Json | None = None  # A form or suggestions, in place of a message.
    original: Json = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    _answered: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, message: Json) -> None:
        if Message(message).text != "…":  # That one is about to be rewritten or deleted.
            self.messages.append(Message(message))
            self._answered.set()

    async def answer(self, patience: float = 30) -> Message:
        try:
            async with asyncio.timeout(patience):
                await self._answered.wait()
        except TimeoutError:
            raise TimeoutError(
                f"No answer to interaction {self.id}, {self.payload['data']}. "
                f"Seconds until it was acknowledged: {self.seconds}."
            ) from None
        return self.messages[0]

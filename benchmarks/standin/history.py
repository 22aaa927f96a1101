"""The bot's messages, as the channels hold them."""

from collections import defaultdict

from benchmarks.standin import payloads
from benchmarks.standin.exchange import Message
from benchmarks.standin.payloads import Json

KEPT = 200  # For each channel, so that a long benchmark does not fill the memory.


class History:
    def __init__(self) -> None:
        self.kept = KEPT
        self._channels: dict[int, dict[str, Json]] = defaultdict(dict)

    def of(self, channel_id: int) -> list[Message]:
        """What is left in the channel, oldest first, private messages included."""
        return [Message(message) for message in self._channels[channel_id].values()]

    def has(self, message: Json) -> bool:
        return message["id"] in self._channels[int(message["channel_id"])]

    def add(self, channel_id: int, body: Json) -> Json:
        messages, message = self._channels[channel_id], payloads.message(channel_id, body)
        messages[message["id"]] = message
        if len(messages) > self.kept:
            del messages[next(iter(messages))]
        return message

    def meet(self, message: Json) -> None:
        """For a message that was posted before this stand-in started."""
        self._channels[int(message["channel_id"])][message["id"]] = message

    def edit(self, channel_id: int, message_id: str, body: Json) -> Json | None:
        if not (old := self._channels[channel_id].get(message_id)):
            return None
        flags = old["flags"] | body.get("flags", 0)
        edited = payloads.message(channel_id, {**old, **body, "flags": flags}, message_id)
        self._channels[channel_id][message_id] = edited
        return edited

    def delete(self, channel_id: int, message_id: str) -> bool:
        return self._channels[channel_id].pop(message_id, None) is not None

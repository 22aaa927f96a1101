"""The websocket: sessions by shard, heartbeats, and resuming with a replay."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from benchmarks.standin import payloads
from benchmarks.standin.payloads import Json, Place

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
UNKNOWN_ERROR = 4000
REPLAY_LENGTH = 5000


@dataclass
class Session:
    shard: int
    count: int
    socket: web.WebSocketResponse
    sequence: int = 0
    sent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=REPLAY_LENGTH))

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        with suppress(ConnectionError):  # It stays in `sent`, for a resume.
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, places: list[Place]) -> None:
        self.url = ""
        self.sessions: dict[str, Session] = {}
        self.identifies: list[Json] = []
        self.places = [*places]
        self._accepting = asyncio.Event()
        self._accepting.set()

    @property
    def live(self) -> list[Session]:
        return [session for session in self.sessions.values() if not session.socket.closed]

    async def deliver(self, place: Place, data: Json, event: str = "INTERACTION_CREATE") -> None:
        for session in list(self.sessions.values()):
            if place.shard(session.count) == session.shard:
                await session.dispatch(event, data)

    async def cut(self) -> None:
        """Drops every connection, and takes no new one until `mend`."""
        self._accepting.clear()
        await asyncio.gather(*(session.socket.close(code=UNKNOWN_ERROR) for session in self.live))

    def mend(self) -> None:
        self._accepting.set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        await self._accepting.wait()
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                received: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if received["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif received["op"] == IDENTIFY:
                    await self._identify(socket, received["d"])
                elif received["op"] == RESUME:
                    await self._resume(socket, received["d"])
        return socket

    async def _identify(self, socket: web.WebSocketResponse, data: Json) -> None:
        self.identifies.append(data)
        self.sessions = {id_: old for id_, old in self.sessions.items() if not old.socket.closed}
        shard, count = data.get("shard", (0, 1))
        session, session_id = Session(shard, count, socket), str(payloads.snowflake())
        guilds = {p.guild_id for p in self.places if p.guild_id and p.shard(count) == shard}
        ready = {
            "user": payloads.user(payloads.APP_ID),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session_id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        await session.dispatch("READY", ready)
        for guild_id in guilds:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild_id, self.places))
        self.sessions[session_id] = session

    async def _resume(self, socket: web.WebSocketResponse, data: Json) -> None:
        session = self.sessions[data["session_id"]]
        for sequence, frame in list(session.sent):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        session.socket = socket
        await session.dispatch("RESUMED", {})

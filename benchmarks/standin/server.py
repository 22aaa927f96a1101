"""The REST side, with Discord's rules for answering and with faults on request."""

import asyncio
import json
import time
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from email.utils import formatdate
from fnmatch import fnmatch
from typing import Any, Self

from aiohttp import web
from cachetools import LRUCache

from benchmarks.standin import payloads
from benchmarks.standin.exchange import Exchange, Message
from benchmarks.standin.gateway import Gateway
from benchmarks.standin.history import History
from benchmarks.standin.limits import COMPONENTS_V2
from benchmarks.standin.payloads import EPHEMERAL, USE_EXTERNAL_APPS, Json, Place

TOKEN = "loopback.only.token"
ANSWER_SECONDS = 3
GLOBAL_LIMIT = 50  # Requests in any second, other than those with an interaction's token.
UNKNOWN_MESSAGE = 10008
NEW_MESSAGE, SILENT, UPDATE, SUGGESTIONS, FORM = 4, 6, 7, 8, 9
ENTRY_POINT = 4  # The kind of command that Discord adds for Activities.
LARGEST_REQUEST = 64 * 2**20  # Well over Discord's limit, so that a file over that is seen.


@dataclass
class Fault:
    route: str  # A pattern such as "POST /interactions/*".
    status: int
    code: int = 0
    times: int = 1
    retry_after: float = 0.2
    takes_effect: bool = False  # The request is carried out, and only its response is lost.


def _json(body: object, status: int = 200) -> web.Response:
    # discord.py wants the bare content type, and waits out a 429 only if it came through a proxy.
    headers = {"Content-Type": "application/json", "Via": "1.1 standin"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _error(status: int, code: int, retry_after: float = 0.2) -> web.Response:
    return _json({"code": code, "message": "Refused", "retry_after": retry_after}, status)


def _found(message: Json | None) -> web.Response:
    return _json(message) if message else _error(404, UNKNOWN_MESSAGE)


def _deleted(was_there: bool) -> web.Response:
    return web.Response(status=204) if was_there else _error(404, UNKNOWN_MESSAGE)


def _is_entry_point(command: Json) -> bool:
    return command.get("type") == ENTRY_POINT


class Discord:
    """The bot is a member of the servers of `places`. Anywhere else, it is a user's install."""

    def __init__(self, places: list[Place], shards: int = 1, port: int = 0) -> None:
        self.port = port
        self.gateway = Gateway(places)
        self.faults: list[Fault] = []
        self.delays: list[tuple[str, float]] = []  # Each holds up one request on a route.
        self.posts: dict[int, list[Message]] = defaultdict(list)
        self.history = History()
        self.calls: Counter[str] = Counter()
        self.emojis: list[Json] = []
        self.commands: list[Json] = []
        self.application = payloads.application()
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.botless: set[int | None] = set()  # Servers that added the commands alone.
        self.may_attach = True  # To what it posts unasked.
        self.locales: dict[int, str] = {}  # Of users.
        self.time_skipped = 0.0  # Seconds, by which its ids and dates are ahead of the host's.
        self.inspect: Callable[[Json], None] = lambda body: None  # Sees each request's body.
        self._recent: deque[float] = deque(maxlen=GLOBAL_LIMIT)
        self._by_nonce: LRUCache[str, Json] = LRUCache(20_000)
        self._places = set(places)
        self._shards = shards
        self._exchanges: LRUCache[str, Exchange] = LRUCache(20_000)

    async def __aenter__(self) -> Self:
        app = web.Application(middlewares=[self._meddle], client_max_size=LARGEST_REQUEST)
        webhook = "/webhooks/{app}/{token}"
        app.add_routes(
            [
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch(f"{webhook}/messages/{{message}}", self._edit_by_token),
                web.delete(f"{webhook}/messages/{{message}}", self._delete_by_token),
                web.post(webhook, self._follow_up),
                web.post("/channels/{id}/messages", self._post, name="post"),
                web.get("/channels/{id}/messages", self._read),
                web.post("/channels/{id}/threads", self._make_thread, name="thread"),
                web.patch("/channels/{id}/messages/{message}", self._edit),
                web.delete("/channels/{id}/messages/{message}", self._delete),
                web.put("/applications/{app}/commands", self._sync, name="sync"),
                web.get("/applications/{app}/commands", self._list_commands, name="list"),
                web.get("/applications/{app}/emojis", self._list_emojis),
                web.post("/applications/{app}/emojis", self._upload_emoji, name="upload"),
                web.get("/users/@me", self._log_in),
                web.get("/oauth2/applications/@me", self._application, name="application"),
                web.patch("/applications/@me", self._edit_application, name="profile"),
                web.get("/gateway/bot", self._recommend),
                web.get("/", self.gateway.serve),
            ]
        )
        app.on_response_prepare.append(self._date)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()
        # aiohttp caches the middleware, and so keeps this object. Left to pile up over a
        # benchmark, its exchanges make the garbage collector pause for over three seconds.
        self._exchanges.clear()
        self.history = History()
        self.gateway.sessions.clear()

    async def type(
        self, place: Place, user_id: int, line: str, permissions: int = 0, **options: Any
    ) -> Exchange:
        fields = {"type": 2, "data": payloads.command(line, options)}
        return await self.interact(place, user_id, permissions, fields)

    async def press(
        self, place: Place, user_id: int, message: Message, label: str, permissions: int = 0
    ) -> Exchange:
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        fields = {"type": 3, "data": data, "message": message.payload}
        return await self.interact(place, user_id, permissions, fields)

    async def repeat(self, exchange: Exchange) -> None:
        await self.gateway.deliver(exchange.place, exchange.payload)

    async def interact(
        self, place: Place, user_id: int, allowed: int, fields: Json, nickname: str | None = None
    ) -> Exchange:
        id_ = payloads.snowflake(self.time_skipped)
        payload = payloads.interaction(id_, place, user_id, allowed, place in self._places) | fields
        if place.guild_id in self.botless:
            payload["authorizing_integration_owners"] = {"0": str(place.guild_id)}
        payload["locale"] = self.locales.get(user_id, "en-US")
        if nickname and "member" in payload:
            payload["member"]["nick"] = nickname
        exchange = self._exchanges[payload["token"]] = Exchange(id_, place, payload)
        await self.repeat(exchange)
        return exchange

    @web.middleware
    async def _meddle(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        self.calls[request.match_info.route.name or "other"] += 1
        route = f"{request.method} {request.path}"
        if request.path.startswith("/channels/") and self._is_over_the_limit():
            self.calls["over the limit"] += 1
            return _error(429, 0)
        if self.delays and fnmatch(route, self.delays[0][0]):
            await asyncio.sleep(self.delays.pop(0)[1])
        for fault in self.faults:
            if fault.times and fnmatch(route, fault.route):
                fault.times -= 1
                if fault.takes_effect:
                    await handler(request)
                return _error(fault.status, fault.code, fault.retry_after)
        try:
            return await handler(request)
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response()

    async def _date(self, _: web.Request, response: web.StreamResponse) -> None:
        if self.time_skipped:
            response.headers["Date"] = formatdate(time.time() + self.time_skipped, usegmt=True)

    def _is_over_the_limit(self) -> bool:
        now = time.monotonic()
        if len(self._recent) == GLOBAL_LIMIT and now - self._recent[0] < 1:
            return True
        self._recent.append(now)
        return False

    async def _body(self, request: web.Request) -> Json:
        body: Json = {}
        if request.content_type == "application/json":
            body |= await request.json()
        else:
            form = await request.post()
            body |= json.loads(str(form["payload_json"]))
            uploads = [field for field in form.values() if isinstance(field, web.FileField)]
            body["files"] = {upload.filename: upload.file.read() for upload in uploads}
        self.inspect(body)
        return body

    async def _callback(self, request: web.Request) -> web.Response:
        exchange, body = self._exchanges[request.match_info["token"]], await self._body(request)
        seconds = time.perf_counter() - exchange.sent_at
        if exchange.seconds is not None:
            return _error(400, 40060)
        if seconds > ANSWER_SECONDS:
            return _error(404, 10062)
        exchange.seconds, kind, data = seconds, body["type"], body.get("data") or {}
        exchange.acknowledged.set()
        response: Json = {"interaction": {"id": str(exchange.id)}}
        if kind in (SUGGESTIONS, FORM):
            exchange.prompt = data
            return _json(response)
        if kind in (SILENT, UPDATE):
            exchange.original = exchange.payload["message"]
        else:
            exchange.original = self._add(exchange, data)
        if kind in (NEW_MESSAGE, UPDATE):
            if not (message := self._rewrite(exchange, data)):
                return _error(404, UNKNOWN_MESSAGE)
            response["resource"] = {"type": kind, "message": message}
        else:
            exchange.deferred = True
        return _json(response) if request.query.get("with_response") else web.Response(status=204)

    def _add(self, exchange: Exchange, data: Json) -> Json:
        is_external = "0" not in exchange.payload["authorizing_integration_owners"]
        outsider = exchange.payload.get("member") if is_external else None
        if outsider and not int(outsider["permissions"]) & USE_EXTERNAL_APPS:
            data = {**data, "flags": data.get("flags", 0) | EPHEMERAL}
        return self.history.add(exchange.place.channel_id, data)

    def _rewrite(self, exchange: Exchange, data: Json) -> Json | None:
        edited = self.history.edit(exchange.place.channel_id, exchange.original["id"], data)
        if edited:
            exchange.show(edited)
        return edited

    async def _edit_by_token(self, request: web.Request) -> web.Response:
        exchange, body = self._exchanges[request.match_info["token"]], await self._body(request)
        if (message_id := request.match_info["message"]) == "@original":
            return _found(self._rewrite(exchange, body))
        edited = self.history.edit(exchange.place.channel_id, message_id, body)
        if edited and body.get("files"):  # It fills a follow-up.
            exchange.show(edited)
        return _found(edited)

    async def _delete_by_token(self, request: web.Request) -> web.Response:
        exchange, named = (
            self._exchanges[request.match_info["token"]],
            request.match_info["message"],
        )
        message_id = exchange.original["id"] if named == "@original" else named
        return _deleted(self.history.delete(exchange.place.channel_id, message_id))

    async def _edit(self, request: web.Request) -> web.Response:
        where, body = request.match_info, await self._body(request)
        return _found(self.history.edit(int(where["id"]), where["message"], body))

    async def _delete(self, request: web.Request) -> web.Response:
        where = request.match_info
        return _deleted(self.history.delete(int(where["id"]), where["message"]))

    async def _follow_up(self, request: web.Request) -> web.Response:
        exchange = self._exchanges[request.match_info["token"]]
        body = await self._body(request)
        if body.get("files") and body.get("flags", 0) & COMPONENTS_V2:  # As the docs have it.
            return _error(400, 50035)
        message = self._add(exchange, body)
        exchange.show(message)
        return _json(message)

    async def _post(self, request: web.Request) -> web.Response:
        channel_id, body = int(request.match_info["id"]), await self._body(request)
        if body.get("files") and not self.may_attach:
            return _error(403, 50013)
        if body.get("enforce_nonce") and (earlier := self._by_nonce.get(body["nonce"])):
            return _json(earlier)
        message = self._by_nonce[body.get("nonce", "")] = self.history.add(channel_id, body)
        self.posts[channel_id].append(Message(message))
        return _json(message)

    async def _read(self, request: web.Request) -> web.Response:
        after, messages = (
            int(request.query["after"]),
            self.history.of(int(request.match_info["id"])),
        )
        found = [m.payload for m in messages if int(m.payload["id"]) > after and not m.private]
        return _json(found[: int(request.query["limit"])][::-1])

    async def _make_thread(self, request: web.Request) -> web.Response:
        parent_id, name = int(request.match_info["id"]), (await request.json())["name"]
        [guild_id] = [each.guild_id for each in self._places if each.channel_id == parent_id]
        thread = Place(payloads.snowflake(), guild_id, payloads.THREAD, parent_id, name)
        self._places.add(thread)
        self.gateway.places.append(thread)
        self.history.add(parent_id, {"type": payloads.THREAD_NOTICE, "content": name})
        await self.gateway.deliver(thread, payloads.channel(thread), "THREAD_CREATE")
        return _json(payloads.channel(thread))

    async def _sync(self, request: web.Request) -> web.Response:
        sent = await request.json()
        if any(_is_entry_point(each) for each in self.commands) > any(map(_is_entry_point, sent)):
            return _error(400, 50240)
        self.commands = [payloads.as_stored(command) for command in sent]
        return _json(self.commands)

    async def _list_commands(self, _: web.Request) -> web.Response:
        return _json(self.commands)

    async def _list_emojis(self, _: web.Request) -> web.Response:
        return _json({"items": self.emojis})

    async def _upload_emoji(self, request: web.Request) -> web.Response:
        self.emojis.append(
            {"id": str(payloads.snowflake()), "name": (await self._body(request))["name"]}
        )
        return _json(self.emojis[-1])

    async def _log_in(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0)
        return _json(payloads.user(payloads.APP_ID))

    async def _application(self, _: web.Request) -> web.Response:
        return _json(self.application)

    async def _edit_application(self, request: web.Request) -> web.Response:
        self.application |= await request.json()
        return _json(self.application)

    async def _recommend(self, _: web.Request) -> web.Response:
        gateway = {"url": self.gateway.url, "shards": self._shards}
        return _json({**gateway, "session_start_limit": self.logins})

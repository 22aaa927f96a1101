"""Stands between the browser and simcord's preview, to add what its page lacks.

The preview has no hook for a script or for a typed line, and lets no other page frame or call it.
"""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files
from typing import Any, TypeAlias

import aiohttp
from aiohttp import web
from discord import ComponentType
from yarl import URL

Json: TypeAlias = dict[str, Any]
Catalog: TypeAlias = Callable[[], Awaitable[Json]]
"""Fetches the commands that the page's viewer may use."""
Rewrite: TypeAlias = Callable[[Json, Catalog], Awaitable[Json]]
"""Is given each action of the page, and returns the one that the preview gets."""

SCRIPTS = ("take_input.js", "show_answers.js")
SCRIPT_TAGS = "".join(f'<script type="module" src="/demo/{name}"></script>' for name in SCRIPTS)
FRAMING_HEADERS = ("connection", "content-length", "transfer-encoding")


class MenuKeys:
    """Empties the page's menus after each pick, as Discord does when it redraws a message.

    The page keeps a pick for as long as a menu's key is the same, and ignores the same pick again.
    The key comes from the menu's place in its message, so a new custom id does not change it.
    """

    def __init__(self) -> None:
        self._picks = 0

    def mark(self, snapshot: str) -> str:
        return json.dumps(json.loads(snapshot, object_hook=self._mark_menu))

    def unmark(self, action: dict[str, Any]) -> dict[str, Any]:
        if action["kind"] != "select":
            return action
        self._picks += 1
        return action | {"control_key": action["control_key"].partition("#")[0]}

    def _mark_menu(self, part: dict[str, Any]) -> dict[str, Any]:
        if self._picks and "control_key" in part and part.get("type") == ComponentType.select.value:
            part["control_key"] += f"#{self._picks}"
        return part


@asynccontextmanager
async def proxy(preview_url: str, rewrite: Rewrite) -> AsyncIterator[str]:
    """Gives the address to open in place of the preview's."""
    preview = URL(preview_url)
    # A solve may take minutes, and simcord has a time limit of its own.
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session:
        relay = _Relay(session, preview.origin(), rewrite)
        app = web.Application()
        app.add_routes(web.get(f"/demo/{name}", partial(_script, name)) for name in SCRIPTS)
        app.router.add_get("/", relay.page)
        app.router.add_get("/api/state", relay.snapshot)
        app.router.add_post("/api/action", relay.action)
        app.router.add_get("/api/assets/{id}", relay.picture)
        app.router.add_route("*", "/{path:.+}", relay.forward)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, preview.host, 0).start()
            relay.port = runner.addresses[0][1]
            yield str(preview.with_port(relay.port))
        finally:
            await runner.cleanup()


async def _script(name: str, _: web.Request) -> web.Response:
    return web.Response(
        body=(files(__package__) / name).read_bytes(), content_type="text/javascript"
    )


class _Relay:
    port: int

    def __init__(self, session: aiohttp.ClientSession, preview: URL, rewrite: Rewrite) -> None:
        self._session = session
        self._preview = preview
        self._rewrite = rewrite
        self._menus = MenuKeys()

    async def forward(self, request: web.Request) -> web.Response:
        return await self._ask(request, query=request.query, data=await request.read())

    async def page(self, request: web.Request) -> web.Response:
        response = await self._ask(request)
        # Scripts run in order, so the page takes no input until ours are listening.
        response.text = (response.text or "").replace("</head>", f"{SCRIPT_TAGS}</head>")
        return response

    async def snapshot(self, request: web.Request) -> web.Response:
        response = await self._ask(request)
        if response.status == web.HTTPOk.status_code and response.text:
            response.text = self._menus.mark(response.text)
        return response

    async def picture(self, request: web.Request) -> web.Response:
        # A download skips simcord's decoder, which starts a process for each picture in turn
        # and refuses a ninth at once. The only pictures here are the bot's own.
        return await self._ask(request, query={"download": "1"})

    async def action(self, request: web.Request) -> web.Response:
        action = await self._rewrite(await request.json(), partial(self._catalog, request))
        return await self._ask(request, json=self._menus.unmark(action))

    async def _catalog(self, request: web.Request) -> Json:
        url = self._preview.with_path("/api/commands")
        async with self._session.get(url, headers=self._headers(request)) as reply:
            if not reply.ok:
                raise web.HTTPUnauthorized
            catalog: Json = await reply.json()
            return catalog

    async def _ask(
        self, request: web.Request, query: Mapping[str, str] | None = None, **body: Any
    ) -> web.Response:
        url = self._preview.with_path(request.path).with_query(query)
        try:
            async with self._session.request(
                request.method, url, headers=self._headers(request), **body
            ) as reply:
                headers = _without_framing(reply.headers)
                return web.Response(status=reply.status, headers=headers, body=await reply.read())
        except aiohttp.ClientError:
            raise web.HTTPBadGateway from None

    def _headers(self, request: web.Request) -> dict[str, str]:
        """Only our port is changed, so the preview still refuses other sites and wrong keys."""
        headers = _without_framing(request.headers)
        for name in headers.keys() & {"host", "origin"}:
            headers[name] = headers[name].replace(f":{self.port}", f":{self._preview.port}")
        return headers


def _without_framing(headers: Mapping[str, str]) -> dict[str, str]:
    lowered = {name.lower(): value for name, value in headers.items()}
    return {name: value for name, value in lowered.items() if name not in FRAMING_HEADERS}

"""The HTTP side: who may come in, the page's files, and its socket."""

import asyncio
import json
import secrets
from contextlib import suppress
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from nimfasele.errors import NimfaseleError
from nimfasele.files import word
from nimfasele_browser.problems import problem
from nimfasele_browser.session import Session, Tab
from nimfasele_browser.workspace import most_bytes, too_large
from nimfasele_ls.text import Json

HOST = "127.0.0.1"
PAGE = Path(__file__).parent / "page"
# Windows' registry, where Python looks these up, often has them wrong.
ASSETS = {"main.js": "text/javascript", "style.css": "text/css", "Vazirmatn.woff2": "font/woff2"}
HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; font-src 'self'; img-src data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HTML = """<!DOCTYPE html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Nimfasele</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<body data-nonce="{nonce}">
<noscript>This page needs JavaScript. <span dir="rtl">این صفحه به جاوااسکریپت نیاز دارد.</span></noscript>
<script src="main.js"></script>
"""
REFUSAL = (
    "Use the address that `nimfasele open` printed. Each run has a new one.\n"
    "نشانی‌ای را باز کنید که فرمان چاپ کرده است. هر اجرا نشانی تازه‌ای دارد.\n"
)


def application(session: Session, port: int, token: str) -> web.Application:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not _is_allowed(request, port, token):
            raise web.HTTPForbidden(text=REFUSAL)
        return await handler(request)

    site, app = _Site(session), web.Application(middlewares=[guard], client_max_size=word.MOST_BYTES)
    app.add_routes(
        [
            web.get(f"/{token}/", site.page),
            web.get(f"/{token}/socket", site.socket),
            web.post(f"/{token}/dropped", site.dropped),
            web.post(f"/{token}/download", site.download),
            *(web.get(f"/{token}/{name}", site.asset) for name in ASSETS),
        ]
    )
    app.on_shutdown.append(site.hang_up)
    return app


def _is_allowed(request: web.Request, port: int, token: str) -> bool:
    """Host stops a site whose name is made to point here, and Origin any other page. The token stops the rest."""
    host, origin = request.headers.get("Host"), request.headers.get("Origin")
    only_reads = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
    given = request.rel_url.raw_path.removeprefix("/").partition("/")[0]
    return (
        host in (f"{HOST}:{port}", f"localhost:{port}")
        and (origin == f"http://{host}" or (origin is None and only_reads))
        and secrets.compare_digest(given.encode(errors="replace"), token.encode())
    )


class _Site:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._tabs: list[Tab] = []

    async def page(self, request: web.Request) -> web.Response:
        nonce = secrets.token_urlsafe()
        headers = HEADERS | {"Content-Security-Policy": POLICY.format(nonce=nonce, host=request.host)}
        return web.Response(text=HTML.format(nonce=nonce), content_type="text/html", headers=headers)

    async def asset(self, request: web.Request) -> web.FileResponse:
        name = request.rel_url.name
        return web.FileResponse(PAGE / name, headers=HEADERS | {"Content-Type": ASSETS[name]})

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=word.MOST_BYTES, compress=False, timeout=1)
        await socket.prepare(request)
        outbox: asyncio.Queue[Json | None] = asyncio.Queue()
        tab, sending = Tab(outbox.put_nowait), asyncio.create_task(_deliver(outbox, socket))
        self._tabs.append(tab)
        try:
            async for message in socket:
                if message.type == WSMsgType.TEXT:
                    await self._session.hear(tab, json.loads(message.data))
        finally:
            self._tabs.remove(tab)
            tab.send(None)
            await sending
        return socket

    async def dropped(self, request: web.Request) -> web.Response:
        name = request.query.get("name", "")
        if not self._session.may_take_dropped(request.query.get("tab", "")):
            raise web.HTTPForbidden
        try:
            # The page sends the size alone for a file that no limit allows.
            if int(request.query.get("size", 0)) > most_bytes(name):
                raise too_large(name)
            await self._session.take_dropped(name, await request.read())
        except NimfaseleError as error:
            return web.json_response(problem(error), status=422)
        return web.Response()

    async def download(self, request: web.Request) -> web.Response:
        wanted = await request.json()
        try:
            return web.Response(body=await self._session.bytes_of(wanted["text"], wanted["manner"]), headers=HEADERS)
        except NimfaseleError as error:
            return web.json_response(problem(error), status=422)

    async def hang_up(self, _: web.Application) -> None:
        for tab in self._tabs:
            tab.send(None)


async def _deliver(outbox: asyncio.Queue[Json | None], socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while message := await outbox.get():
            await socket.send_json(message)
    await socket.close()

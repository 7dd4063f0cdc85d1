"""A session in a browser. Its socket carries the screen as bytes, and all else as JSON: a kind, and a value."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec
from aiohttp import WSMsgType, web

from sabacc_tui.model.days import zone_called
from sabacc_tui.plain.console import LONGEST_LINE
from sabacc_tui.server.app import RemoteApp
from sabacc_tui.server.limits import LAST_WORDS, Limits, Refused
from sabacc_tui.server.lines.app import LineApp
from sabacc_tui.server.people import BROWSER
from sabacc_tui.server.server import Server
from sabacc_tui.server.session import CLOSING, CLOSING_UNSAVED, TAKEN_OVER, Session
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.text import clean
from sabacc_tui.web.app import BrowserApp

# What a message costs a client's allowance besides its own length, so that empty ones aren't free.
MESSAGE_COST = 8


class Socket:
    def __init__(self, request: web.BaseRequest, limits: Limits) -> None:
        self.request, self.limits = request, limits
        # aiohttp waits half as long again for the answer to a heartbeat.
        silence = limits.keepalive_seconds * limits.keepalives_missed
        self.web = web.WebSocketResponse(
            timeout=LAST_WORDS,
            heartbeat=silence / 1.5,
            autoping=False,
            # Limits count bytes on the wire, which compression would multiply.
            compress=False,
            max_msg_size=limits.wire_bytes.burst,
        )
        self._unsent: asyncio.Queue[bytes | str | None] = asyncio.Queue()
        self.backlog = 0
        self.resize(request.query.get("width"), request.query.get("height"))

    def resize(self, *size: object) -> None:
        width, height = (int(str(cells)) if str(cells).isdecimal() and len(str(cells)) < 9 else 0 for cells in size)
        self.size = self.limits.clamped(width, height)

    def send(self, text: str) -> None:
        self._queue(text.encode(errors="replace"))

    def tell(self, kind: str, value: object) -> None:
        self._queue(json.dumps([kind, value]))

    def _queue(self, message: bytes | str) -> None:
        self.backlog += len(message)
        self._unsent.put_nowait(message)
        # Frames stop at the backlog, so far more than that is answers to a client that asks and never listens.
        if self.backlog > 8 * self.limits.backlog:
            self._abort()

    def close(self) -> None:
        self._unsent.put_nowait(None)
        asyncio.get_running_loop().call_later(LAST_WORDS, self._abort)

    def _abort(self) -> None:
        if self.request.transport:
            self.request.transport.abort()

    async def write(self) -> None:
        with suppress(ConnectionError):
            while (message := await self._unsent.get()) is not None:
                if isinstance(message, bytes):
                    await self.web.send_bytes(message)
                else:
                    await self.web.send_str(message)
                self.backlog -= len(message)
            await self.web.close()


class WebSession(Session):
    channel: Socket
    WAY_BACK = "This browser was only visiting. To come back as you, choose Ways in, and type a code."

    def __init__(self, server: Server, socket: Socket, peer: str, token: str, refusal: Callable[[], str]) -> None:
        super().__init__(server, peer, socket)
        self._token, self._refusal = token, refusal

    async def run(self) -> None:
        socket = self.channel
        writing = asyncio.create_task(socket.write())
        self.start()
        try:
            async for message in socket.web:
                if message.type is WSMsgType.ERROR or not self.within_limit(len(message.data) + MESSAGE_COST):
                    continue
                if message.type is WSMsgType.TEXT:
                    with suppress(msgspec.DecodeError, RecursionError):
                        self._take(msgspec.json.decode(message.data))
        finally:
            self.end()
            await writing

    def _take(self, message: object) -> None:
        match message:
            case ["ping", _]:
                self.channel.tell("alive", True)
            case ["resize", {"width": width, "height": height}]:
                self.channel.resize(width, height)
                if self.driver:
                    self.driver.resize()
            case ["stdin", str(typed)] if self.driver:
                self.driver.keyboard.feed(typed.encode())
            case ["line", str(typed)]:
                self.take_lines(f"{clean(typed, LONGEST_LINE)}\n".encode())
            case ["text", str(text)] if self.driver and isinstance(self.app, BrowserApp):
                self.app.call_later(self.app.fill_in, text)

    def _identify(self) -> Visitor:
        if refusal := self._refusal():
            raise Refused(refusal)
        visitor = self._server.people.identify("", self._token.encode(), self.address, BROWSER)
        return replace(visitor, invitation=self.channel.request.query.get("invitation", ""))

    def _make_app(self, visitor: Visitor) -> RemoteApp | LineApp:
        query, registry = self.channel.request.query, self._server.registry
        zone = name if zone_called(name := query.get("zone", "")) else ""
        if "lines" not in query:
            return BrowserApp(visitor, registry, zone, self.channel.tell)
        app = LineApp(visitor, registry, self.lines, self.send_lines, zone)
        app.on_seated = partial(self.channel.tell, "seated", True)
        return app

    def _leave(self, words: str, status: int) -> None:
        # With no button, the page comes back by itself.
        button = "Play here" if words.startswith(TAKEN_OVER) else "Play again"
        closing = words.startswith((CLOSING, CLOSING_UNSAVED))
        self.channel.tell("bye", {"words": words or "Until next time.", "button": "" if closing else button})
        self.channel.close()

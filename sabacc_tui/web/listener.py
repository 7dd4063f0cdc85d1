"""Listening for browsers, and answering each request."""

import asyncio
import logging
import re
from dataclasses import replace
from functools import partial
from typing import Any

from aiohttp import web
from yarl import URL

from sabacc_tui.server.limits import Connections, Limits, Refused, origin
from sabacc_tui.server.server import Server
from sabacc_tui.server.session import CANNOT_KEEP, CLOSING
from sabacc_tui.ssh.listener import UNLISTED, CannotListen, SshListener
from sabacc_tui.storage.files import cause
from sabacc_tui.web.entry import Entry
from sabacc_tui.web.pages import HEADERS, entry_page, game_page, lines_page, read_files
from sabacc_tui.web.session import Socket, WebSession
from sabacc_tui.web.site import Site

# A chat app may take a full stop or a bracket after a link for a part of it.
_PAGE = re.compile(r"(?:/|(?P<lines>/lines)/?)(?:(?<=/)join/(?P<code>\w{1,20})\W{0,3})?", re.ASCII)
# A browser opens several connections to fetch a page's files.
FETCHES = 4
NO_COOKIE = "Your seat is kept by a cookie. Allow cookies for this page, and try again."
NOT_ADMITTED = "This server doesn't let this browser in yet."
NO_HTTPS = "Without HTTPS a browser would send the password in the clear, so browsers get in only by Add a device."

log = logging.getLogger("sabacc")
# aiohttp reports each malformed request with a traceback, and a public port gets those all day.
_unheard = logging.Logger("sabacc.web", logging.CRITICAL)


class _Http(web.Server):
    """Limits the connections that have yet to become games, in number and in time."""

    def __init__(self, listener: "WebListener", limits: Limits) -> None:
        super().__init__(listener.answer, access_log=None, logger=_unheard, auto_decompress=False)
        self._site, self._seconds = listener.site, limits.login_seconds
        most = {name: FETCHES * getattr(limits, name) for name in ("connections", "per_address", "from_loopback")}
        self._fetching = Connections(replace(limits, **most))
        self._deadlines: dict[object, asyncio.TimerHandle] = {}

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        peer = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        refused = self._fetching.admit(handler, "127.0.0.1" if self._site.is_proxy(peer) else origin(peer))
        self._deadlines[handler] = self._loop.call_later(0 if refused else self._seconds, transport.abort)

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        self.stop_limiting(handler)
        super().connection_lost(handler, exc)

    def stop_limiting(self, handler: object) -> None:
        self._fetching.release(handler)
        if deadline := self._deadlines.pop(handler, None):
            deadline.cancel()


class WebListener:
    def __init__(self, host: str, port: int, ssh: SshListener, site: Site) -> None:
        # With port 0, the system picks one as it opens. Whoever may come in by `ssh` may come in here.
        self.host, self.port, self.site, self._ssh = host, port, site, ssh
        self.public_host = host
        self.sessions: set[WebSession] = set()

    @property
    def link(self) -> str:
        return str(self.site.public or self.link_at(self.public_host))

    def link_at(self, host: str) -> str:
        return str(URL.build(scheme="http", host=host, port=self.port))

    def invitation(self, code: str) -> str:
        return f"{self.link}/join/{code}"

    def login_line(self, code: str) -> str:
        return f"or, at {self.link}, choose Ways in and type {code}"

    async def open(self, server: Server) -> list[str]:
        self._server, self._files = server, read_files()
        self._entry = Entry(self.site, server.people, lambda: self._ssh.policy)
        self._http = _Http(self, server.limits)
        with CannotListen.at(self.host, self.port, "web-"):
            self._acceptor = await asyncio.get_running_loop().create_server(self._http, self.host, self.port)
        self.port = self._acceptor.sockets[0].getsockname()[1]
        log.info("Listening for browsers on %s, port %d.", self.host, self.port)
        return [NO_HTTPS] if self._ssh.policy.password and not self.site.https else []

    async def close(self) -> None:
        self._acceptor.close()
        for session in self.sessions:
            session.end(CLOSING)
        while self.sessions:
            await asyncio.sleep(0.01)
        self._http.pre_shutdown()
        await self._http.shutdown(0.1)

    def reload(self) -> str:
        """Disconnects the browsers that no longer have a way in. The SSH listener has just read the files."""
        for session in self.sessions:
            if not self._entry.admits(session.channel.request):
                session.end(NOT_ADMITTED if self._ssh.policy.password else UNLISTED, 1)
        return ""

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            self.site.check_host(request)
            if request.path == "/socket":
                return await self._play(request)
            response = await self._fetch(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=refusal.text)
        except ConnectionError:
            response = web.Response(status=400)
        except OSError as error:
            response = web.Response(status=503, text=CANNOT_KEEP.format(cause(error)))
        except Exception:
            log.exception("A browser's request couldn't be answered.")
            raise
        response.headers.update(HEADERS)
        response.force_close()
        return response

    async def _fetch(self, request: web.BaseRequest) -> web.Response:
        if file := self._files.get(request.path):
            return file.answer(request)
        if not (path := _PAGE.fullmatch(request.path)):
            raise web.HTTPNotFound(text="There is no such page. Check that you have the whole link.")
        if request.method == "POST":
            return await self._enter(request)
        if not self._entry.admits(request):
            response = entry_page(self._entry)
        else:
            response = lines_page() if path["lines"] else game_page(path["code"])
        self._entry.give_cookies(request, response)
        return response

    async def _enter(self, request: web.BaseRequest) -> web.Response:
        self.site.check_origin(request)
        # A form is written as a query is.
        form = (await request.clone(client_max_size=self._server.limits.typed_bytes.burst).read()).decode("latin-1")
        try:
            if not self._entry.token_of(request):
                raise Refused(NO_COOKIE)
            earned = self._entry.try_word(request, URL.build(query_string=form, encoded=True).query.get("word", ""))
        except Refused as refusal:
            response, earned = entry_page(self._entry, str(refusal)), False
        else:
            response = web.Response(status=303, headers={"Location": request.rel_url.raw_path})
        self._entry.give_cookies(request, response, earned)
        return response

    async def _play(self, request: web.BaseRequest) -> web.StreamResponse:
        self.site.check_origin(request)
        socket = Socket(request, self._server.limits)
        await socket.web.prepare(request)
        peer, token = self.site.peer_of(request), self._entry.token_of(request)
        session = WebSession(self._server, socket, peer, token, partial(self._admit, request))
        self.sessions.add(session)
        try:
            await session.run()
        finally:
            self.sessions.discard(session)
            self._server.connections.release(request.protocol)
        return socket.web

    def _admit(self, request: web.BaseRequest) -> str:
        """Counts a game's connection in, or says why not."""
        if not self._acceptor.is_serving():
            return CLOSING
        if not self._entry.token_of(request):
            return NO_COOKIE
        if not self._entry.admits(request):
            return NOT_ADMITTED
        if refusal := self._server.connections.admit(request.protocol, self.site.address_of(request)):
            return refusal
        self._http.stop_limiting(request.protocol)
        return ""

"""The pages, and the files that they load."""

import gzip
import hashlib
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from string import Template

from aiohttp import web

from sabacc_tui.web.entry import Entry

_OURS, _CLIENT = files(__package__) / "page", files("textual_serve") / "static"
_FILES = {
    "/page.js": (_OURS / "page.js", "text/javascript"),
    "/lines.js": (_OURS / "lines.js", "text/javascript"),
    "/page.css": (_OURS / "page.css", "text/css"),
    "/textual.js": (_CLIENT / "js/textual.js", "text/javascript"),
    "/xterm.css": (_CLIENT / "css/xterm.css", "text/css"),
    "/letters.ttf": (_CLIENT / "fonts/RobotoMono-VariableFont_wght.ttf", "font/ttf"),
}
HEADERS = {
    # The terminal's script adds styles of its own.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
BY_PASSWORD = "This server has a password, which its host can give you."
BY_DEVICE_CODE = (
    "This server lets a browser in only by a code. If you play here, get one from Ways in, under Add a device, or "
    "from the host.\n\nIf you are new, tell the host: for your browser, the server must be open, or have a password "
    "and HTTPS."
)


@dataclass(frozen=True, slots=True)
class File:
    plain: bytes
    packed: bytes
    kind: str
    version: str

    def answer(self, request: web.BaseRequest) -> web.Response:
        headers = {"ETag": self.version, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self.version:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(
                body=self.packed, content_type=self.kind, headers=headers | {"Content-Encoding": "gzip"}
            )
        return web.Response(body=self.plain, content_type=self.kind, headers=headers)


def read_files() -> dict[str, File]:
    """By path. They are packed once, since doing that for each visitor would hold up every table."""
    found = {}
    for path, (file, kind) in _FILES.items():
        data = file.read_bytes()
        found[path] = File(data, gzip.compress(data), kind, f'W/"{hashlib.sha256(data).hexdigest()[:16]}"')
    return found


def _page(name: str, status: int, **words: str) -> web.Response:
    body = Template((_OURS / name).read_text("utf-8")).substitute({key: escape(one) for key, one in words.items()})
    text = Template((_OURS / "head.html").read_text("utf-8")).substitute(body=body)
    return web.Response(text=text, status=status, content_type="text/html", headers={"Cache-Control": "no-store"})


def game_page(invitation: str | None) -> web.Response:
    return _page("game.html", 200, lines=f"/lines/join/{invitation}" if invitation else "/lines")


def lines_page() -> web.Response:
    return _page("lines.html", 200)


def entry_page(entry: Entry, fault: str = "") -> web.Response:
    if entry.takes_password:
        words, label, kind = BY_PASSWORD, "Password", "password"
    else:
        words, label, kind = BY_DEVICE_CODE, "Code", "text"
    return _page("entry.html", 403 if fault else 200, words=words, label=label, kind=kind, fault=fault)

"""Where the game is on the web, and which requests really came there."""

import ipaddress
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network

from aiohttp import web
from yarl import URL

from sabacc_tui.server.limits import is_loopback, origin


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


def public_url(typed: str) -> URL:
    """Reads the address that a host gives to friends. Raises `ValueError` if it isn't a whole site's."""
    url = URL(typed.strip())
    if url.scheme not in ("http", "https") or not url.host or url.user or url.path_qs != "/":
        raise ValueError(typed)
    return url.origin()


@dataclass(frozen=True, slots=True)
class Site:
    public: URL | None = None
    # Besides loopback.
    proxies: Sequence[IPv4Network | IPv6Network] = ()

    @property
    def https(self) -> bool:
        return self.public is not None and self.public.scheme == "https"

    def is_proxy(self, peer: str) -> bool:
        return self.https and (is_loopback(peer) or any(ipaddress.ip_address(peer) in net for net in self.proxies))

    def peer_of(self, request: web.BaseRequest) -> str:
        """The visitor's address. A proxy adds the one that it saw to the end of whatever the visitor claimed."""
        peer = request.remote or "0.0.0.0"
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).rpartition(",")[2].strip()
        return forwarded if self.is_proxy(peer) and _is_address(forwarded) else peer

    def address_of(self, request: web.BaseRequest) -> str:
        return origin(self.peer_of(request))

    def check_host(self, request: web.BaseRequest) -> None:
        """Refuses a name that isn't ours, which another site could have pointed here, and a way round HTTPS."""
        try:
            name = URL(f"//{request.headers.get('Host', '')}").raw_host or ""
        except ValueError:
            name = ""
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        ours = ("localhost", machine, short, f"{short}.local", self.public.raw_host if self.public else None)
        if not (name in ours or _is_address(name)):
            raise web.HTTPMisdirectedRequest(text="This server has no such name. Its host can set --public-url.")
        proxied = self.is_proxy(request.remote or "0.0.0.0")
        if self.https and not (proxied and request.headers.get("X-Forwarded-Proto") == "https"):
            cure = "If you did, its host's proxy must send X-Forwarded-Proto, and be on loopback or a --trusted-proxy."
            raise web.HTTPForbidden(text=f"Open {self.public} to play. {cure}")

    def check_origin(self, request: web.BaseRequest) -> None:
        """Refuses what another site's page has sent, since a browser would add the visitor's cookie to it."""
        ours = [str(self.public)] if self.public else []
        if not self.https:
            ours.append(f"http://{request.host}")
        if request.headers.get("Origin") not in ours:
            raise web.HTTPForbidden(text="Only this server's own page may ask that.")

"""`sabacc serve`: start the server, say how to reach it, and stop when told to."""

import asyncio
import errno
import ipaddress
import os
import signal
import socket
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sabacc_tui.cli.output import complain, say
from sabacc_tui.signals import ending_signals
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.folders import data_folder
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.text import counted

with warnings.catch_warnings():
    # asyncssh names old ciphers that its library warns about, which is nothing that a host can mend.
    warnings.simplefilter("ignore")
    from sabacc_tui.server import admin_socket
    from sabacc_tui.server.admin import Admin
    from sabacc_tui.server.collector import collect_seldom
    from sabacc_tui.server.limits import Limits, is_loopback
    from sabacc_tui.server.notices import NoticeService
    from sabacc_tui.server.server import Server
    from sabacc_tui.ssh import server_files
    from sabacc_tui.ssh.authorized_keys import read_authorized_keys
    from sabacc_tui.ssh.connection import AccessPolicy
    from sabacc_tui.ssh.hooks import check_hooks
    from sabacc_tui.ssh.listener import CannotListen, SshListener

if TYPE_CHECKING:
    from sabacc_tui.web.listener import WebListener

# For each version of IP: loopback, and an address that is reserved for examples.
LOOPBACK, EXAMPLE = {4: "127.0.0.1", 6: "::1"}, {4: "192.0.2.1", 6: "2001:db8::1"}


def serve(arguments: Namespace) -> int:
    if not arguments.host.strip():
        arguments.parser.error("--host is empty. Give an address, such as 0.0.0.0 to let other machines in")
    check_hooks()
    rules = read_rules(arguments.rules) if arguments.rules else Profile.local().rules()
    ssh = SshListener(arguments.host, arguments.port, _policy(arguments))
    ssh.read_policy, ssh.has_password_file = partial(_policy, arguments), bool(arguments.password_file)
    ssh.public_host, web = _reachable(ssh.host), _web_listener(arguments, ssh)
    server = Server(data_folder() / "server", rules, [ssh, web] if web else [ssh], _limits(arguments))
    if arguments.notify_url is not None:
        server.notice_service = _ntfy(arguments.notify_url, arguments.parser)
    try:
        asyncio.run(_run(server, ssh, web))
    except CannotListen as error:
        complain(_cannot_listen(error))
        return 1
    with _terminal_or_nowhere():
        for trouble in server.unsaved:
            complain(trouble)
        if server.unsaved:
            complain("Closed, but not everything is saved. Free some space: each game goes on from its last good save.")
        else:
            say("Closed. Every table is saved.")
    return 1 if server.unsaved else 0


def _ntfy(url: str, parser: ArgumentParser) -> NoticeService:
    from sabacc_tui.web.ntfy import Ntfy

    try:
        return Ntfy(url)
    except ValueError:
        parser.error("--notify-url must be an ntfy service, such as https://ntfy.sh, with no password in it")


def _web_listener(arguments: Namespace, ssh: SshListener) -> "WebListener | None":
    refuse = arguments.parser.error
    if arguments.web_port is None:
        if arguments.web_host or arguments.public_url or arguments.trusted_proxy:
            refuse("--web-host, --public-url and --trusted-proxy are for browsers. Add --web-port 8023")
        return None
    from sabacc_tui.web.listener import WebListener
    from sabacc_tui.web.site import Site, public_url

    try:
        site = Site(None if arguments.public_url is None else public_url(arguments.public_url))
    except ValueError:
        refuse("--public-url must be a whole site with no path, such as https://sabacc.example.org")
    try:
        site = replace(site, proxies=[ipaddress.ip_network(one, strict=False) for one in arguments.trusted_proxy])
    except ValueError:
        refuse("--trusted-proxy must be an IP address or a network, such as 10.0.0.2 or 10.0.0.0/24")
    if site.proxies and not site.https:
        refuse("--trusted-proxy is believed only behind HTTPS. Add an https --public-url")
    host = (arguments.web_host or "").strip() or (LOOPBACK[4] if site.https else ssh.host)
    web = WebListener(host, arguments.web_port, ssh, site)
    web.public_host = _reachable(host)
    if site.public and site.public.raw_host and not is_loopback(ssh.host):
        ssh.public_host = site.public.raw_host
    return web


def _policy(arguments: Namespace) -> AccessPolicy:
    keys, file = arguments.authorized_keys, arguments.password_file
    password = server_files.read_password(file) if file else os.environ.get("SABACC_PASSWORD")
    if password == "":
        # Most likely a script's unset variable, and the server would be open when its host thinks it locked.
        arguments.parser.error("SABACC_PASSWORD is empty. Give it a password, or unset it to let anyone in")
    return AccessPolicy(read_authorized_keys(keys) if keys else None, password or "")


def _limits(arguments: Namespace) -> Limits:
    limits = Limits()
    if most := arguments.max_connections:
        limits = replace(limits, connections=most, from_loopback=most)
    if most := arguments.max_per_address:
        limits = replace(limits, per_address=most, from_loopback=most)
    return limits


def _cannot_listen(error: CannotListen) -> str:
    host, port, flag = error.host, error.port, f"--{error.prefix}"
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use. Stop what is using it, or choose another with {flag}port."
    if error.errno == errno.EACCES:
        return f"You aren't allowed to listen on port {port}. Choose one above 1023 with {flag}port."
    reason = (os.strerror(error.errno) if error.errno and error.errno > 0 else str(error.strerror)).lower()
    return f"It can't listen on {host} ({reason}). Give {flag}host one of this machine's addresses, or 0.0.0.0 for all."


async def _run(server: Server, ssh: SshListener, web: "WebListener | None") -> None:
    stop, loop = server.stopping, asyncio.get_running_loop()
    # Windows has no such handlers, and there Ctrl+C cancels this task. A script's `&` leaves SIGINT ignored.
    with suppress(NotImplementedError):
        for number in {signal.SIGINT, *ending_signals()}:
            loop.add_signal_handler(number, stop.set)
    collect_seldom()
    troubles = await server.open()
    async with AsyncExitStack() as undo:
        undo.push_async_callback(server.close)
        try:
            await undo.enter_async_context(admin_socket.listening(server.folder, Admin(server).obey))
        except OSError as error:
            troubles.append(f"`sabacc admin` won't work: {server.folder} can't hold a socket ({cause(error)}).")
        with _terminal_or_nowhere():
            for trouble in troubles:
                complain(trouble)
            say(banner(server, ssh, web))
        await stop.wait()


@contextmanager
def _terminal_or_nowhere() -> Iterator[None]:
    """Discards output once the host's terminal has vanished, since the players don't need it."""
    try:
        yield
        sys.stdout.flush()
    except OSError:
        with Path(os.devnull).open("wb") as nowhere:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(nowhere.fileno(), stream.fileno())


def banner(server: Server, ssh: SshListener, web: "WebListener | None" = None) -> str:
    host = ssh.host

    def line(address: str) -> str:
        return f"ssh {address}" if ssh.port == 22 else f"ssh -p {ssh.port} {address}"

    everywhere = _every_address_of(host)
    if is_loopback(host):
        friends = "once you add --host 0.0.0.0. For now, only this machine can connect"
    else:
        friends = line(_reachable(host))
    ways = [way for way, on in (("a listed key", ssh.policy.keys), ("the password", ssh.policy.password)) if on]
    entry = f"with {' or '.join(ways)}" if ways else "open to anyone who can connect"
    if web and ways and not (web.site.https and ssh.policy.password):
        entry += "; a browser only by Add a device"
    rows = {
        **(_links(web) if web else {}),
        "Friends join": friends,
        "You join": f"{line(LOOPBACK.get(everywhere, host))}   (in another terminal)",
        "Fingerprint": ssh.fingerprint,
        "Entry": entry,
        **({"Notices go by": server.notice_service.address("")} if server.notice_service else {}),
        "Look after it": "sabacc admin --help",
        "Files and log": str(server.folder),
    }
    kept = f", with {counted(tables, 'table')} kept" if (tables := server.registry.count_tables()) else ""
    address = f"[{host}]" if ":" in host else host
    heading = f"Sabacc is listening on {address}:{ssh.port}{kept}. Ctrl+C stops it.\n"
    return "\n".join([heading, *(f"  {label:<15}{words}" for label, words in rows.items())])


def _links(web: "WebListener") -> dict[str, str]:
    own = web.link_at(LOOPBACK.get(_every_address_of(web.host), web.host))
    if web.site.https:
        return {"Everyone opens": web.link, "Proxy it to": own}
    if is_loopback(web.host) and not web.site.public:
        return {"You open": own}
    return {"Friends open": web.link, "You open": own}


def _reachable(host: str) -> str:
    everywhere = _every_address_of(host)
    return _own_address(everywhere) if everywhere else host


def _every_address_of(host: str) -> int:
    """The version of IP, if `host` stands for all its addresses. Otherwise 0."""
    with suppress(ValueError):
        if (address := ipaddress.ip_address(host)).is_unspecified:
            return address.version
    return 0


def _own_address(version: int) -> str:
    """This machine's address on its network, or failing that its name."""
    family = socket.AF_INET6 if version == 6 else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        # Nothing is sent: this only asks which address the route out would use.
        probe.connect((EXAMPLE[version], 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()

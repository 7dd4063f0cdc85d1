"""The line to one client: its connection, the time that it is given, and its terminal's channel."""

import asyncio
from contextlib import suppress

import asyncssh

from sabacc_tui.model.days import zone_called
from sabacc_tui.server.limits import LAST_WORDS, Limits, origin
from sabacc_tui.ssh.throttled_transport import READ_SIZE, ThrottledTransport
from sabacc_tui.ui.paint.terminal import Terminal

BAD_LOGIN = "That login is too long, or isn't UTF-8. Log in by a plain name; you can change it in the lobby."
BAD_PASSWORD = "That password isn't UTF-8. Set your terminal to UTF-8, and connect again."
# What asyncssh says of a password that it can't decode.
_UNDECODED = ("Invalid password auth request", "Invalid keyboard interactive info response")


class Link:
    def __init__(self, ssh: asyncssh.SSHServerConnection, limits: Limits) -> None:
        self.ssh, self.transport = ssh, ThrottledTransport(ssh, limits)
        self.peer: str = (ssh.get_extra_info("peername") or ["0.0.0.0"])[0]
        self.address = origin(self.peer)
        self.gone = asyncio.Event()
        self._deadline: asyncio.TimerHandle | None = None
        self._send_disconnect = ssh._send_disconnect
        ssh._send_disconnect = self._send_disconnect_in_our_words  # type: ignore[method-assign]

    def _send_disconnect_in_our_words(self, code: int, reason: str, lang: str) -> None:
        if code == asyncssh.DISC_ILLEGAL_USER_NAME:
            reason = BAD_LOGIN
        elif reason in _UNDECODED:
            reason = BAD_PASSWORD
        self._send_disconnect(code, reason, lang)

    def disconnect(self, why: str) -> None:
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def disconnect_soon(self, why: str = "Goodbye.", seconds: float = LAST_WORDS) -> None:
        self.keep_open()
        if not self.gone.is_set():
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.disconnect, why)

    def keep_open(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


class Channel:
    def __init__(self, link: Link, limits: Limits) -> None:
        self.link, self.limits = link, limits
        self.ssh = link.ssh.create_server_channel(encoding=None, window=16 * READ_SIZE, max_pktsize=READ_SIZE)

    def terminal(self) -> Terminal:
        return Terminal.described_by({**self.ssh.get_environment(), "TERM": self.ssh.get_terminal_type() or ""})

    def time_zone(self) -> str:
        """The time zone that the client has named, if it is known here."""
        name = self.ssh.get_environment().get("TZ", "").removeprefix(":").rpartition("zoneinfo/")[2]
        return name if zone_called(name) else ""

    @property
    def size(self) -> tuple[int, int]:
        return self.limits.clamped(*self.ssh.get_terminal_size()[:2])

    @property
    def backlog(self) -> int:
        return self.ssh.get_write_buffer_size() + self.link.transport.backlog

    def send(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self.ssh.write(text.encode(errors="replace"))

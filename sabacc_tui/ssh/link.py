"""The line to one client: its connection, the time that it is given, and its terminal's channel."""

import asyncio
from contextlib import suppress

import asyncssh
from asyncssh.packet import SSHPacket

from sabacc_tui.ssh.limits import Limits, origin
from sabacc_tui.ssh.throttled_transport import READ_SIZE, ThrottledTransport
from sabacc_tui.ui.paint.terminal import Terminal

# Seconds that a client has to read its last words and hang up.
LAST_WORDS = 2.0


class Link:
    def __init__(self, ssh: asyncssh.SSHServerConnection, limits: Limits) -> None:
        self.ssh, self.transport = ssh, ThrottledTransport(ssh, limits)
        self.peer: str = (ssh.get_extra_info("peername") or ["0.0.0.0"])[0]
        self.address = origin(self.peer)
        self.gone = asyncio.Event()
        self._deadline: asyncio.TimerHandle | None = None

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


class Channel(asyncssh.SSHServerChannel[bytes]):
    """Keeps the few variables that describe a terminal. asyncssh would keep all that it is ever sent."""

    def __init__(self, link: Link, limits: Limits) -> None:
        super().__init__(
            link.ssh,
            asyncio.get_running_loop(),
            allow_pty=True,
            line_editor=False,
            line_echo=False,
            line_history=0,
            max_line_length=0,
            encoding=None,
            errors="strict",
            window=16 * READ_SIZE,
            max_pktsize=READ_SIZE,
        )
        self.link, self.limits = link, limits
        self.environ: dict[str, str] = {}

    def _process_env_request(self, packet: SSHPacket) -> bool:
        name, value = (packet.get_string()[:100].decode(errors="replace") for _ in range(2))
        if name in ("COLORTERM", "NO_COLOR", "LANG", "LC_CTYPE", "LC_ALL"):
            self.environ[name] = value
        return True

    def terminal(self) -> Terminal:
        return Terminal.described_by(self.environ | {"TERM": self.get_terminal_type() or ""})

    @property
    def size(self) -> tuple[int, int]:
        return self.limits.clamped(*self.get_terminal_size()[:2])

    @property
    def backlog(self) -> int:
        return self.get_write_buffer_size() + self.link.transport.backlog

    def send(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self.write(text.encode(errors="replace"))

"""The socket under an SSH connection, read no faster than the limit whatever the packets hold."""

import asyncio
from typing import Any, cast

from asyncssh import SSHServerConnection

from sabacc_tui.server.limits import Limits, Meter

# Small, so that one read is never a long job for the event loop.
READ_SIZE = 4096
LARGEST_PACKET = 262_144


class ThrottledTransport(asyncio.BufferedProtocol):
    """Stands between the socket and asyncssh, which reads at any speed, and would queue 128 MiB to send."""

    def __init__(self, connection: SSHServerConnection, limits: Limits) -> None:
        assert connection._transport
        self._connection, self._transport = connection, connection._transport
        self._limits, self._meter = limits, Meter(limits.wire_bytes)
        self._buffer = bytearray(READ_SIZE)
        self._paused_by_asyncssh = self._paused_by_limit = False
        self._transport.set_protocol(self)
        # asyncssh pauses and resumes reading too, and its resuming must not end a pause of ours.
        connection._transport = cast(asyncio.Transport, self)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    @property
    def backlog(self) -> int:
        # asyncssh holds packets back during a key exchange, which a client can leave unfinished.
        return self._transport.get_write_buffer_size() + self._connection._deferred_bytes

    def pause_reading(self) -> None:
        self._paused_by_asyncssh = True
        self._transport.pause_reading()

    def resume_reading(self) -> None:
        self._paused_by_asyncssh = False
        if not self._paused_by_limit:
            self._transport.resume_reading()

    def _end_own_pause(self) -> None:
        self._paused_by_limit = False
        if not self._paused_by_asyncssh:
            self._transport.resume_reading()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._connection.data_received(bytes(self._buffer[:nbytes]))
        self._meter.spend(nbytes)
        # Frames stop at the backlog, so far more than that is answers to a client that asks and never listens.
        if self.backlog > 8 * self._limits.backlog or len(self._connection._inpbuf) > LARGEST_PACKET:
            self._connection.abort()
        elif (debt := -self._meter.left) > 0:
            self._paused_by_limit = True
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(debt / self._meter.rate.a_second, self._end_own_pause)

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)

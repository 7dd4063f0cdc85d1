"""A session over SSH: it needs a terminal and runs no commands."""

import re
from dataclasses import replace

import asyncssh

from sabacc_tui.server.app import RemoteApp
from sabacc_tui.server.server import Server
from sabacc_tui.server.session import Session
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.ssh.link import Channel
from sabacc_tui.text import printable

NO_TERMINAL = "Sabacc needs a terminal, so connect with `ssh -t` and no command."
NO_COMMANDS = "This server plays Sabacc and runs no commands, so connect without one."


class SshSession(Session, asyncssh.SSHServerSession[bytes]):
    channel: Channel
    WAY_BACK = "To come back as you, log in with your guest code in place of a name."

    def __init__(self, server: Server, channel: Channel, key: bytes | None) -> None:
        super().__init__(server, channel.link.peer, channel)
        self._link, self._key = channel.link, key

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Accepted only so that the client can be told why not.
        return True

    def session_started(self) -> None:
        if self.channel.ssh.get_command() is not None:
            self._leave(NO_COMMANDS, 1)
        elif self.channel.ssh.get_terminal_type() is None:
            self._leave(NO_TERMINAL, 1)
        else:
            self._link.keep_open()
            self.start()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.within_limit(len(data)) and self.driver:
            self.driver.keyboard.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.driver:
            self.driver.resize()

    def eof_received(self) -> bool:
        self.end()
        # Our side stays open, to put the terminal back as it was.
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()
        self._link.disconnect_soon()

    def _identify(self) -> Visitor:
        login, people = self._link.ssh.get_extra_info("username"), self._server.people
        if invited := re.fullmatch("join-(.+)", login, re.IGNORECASE | re.DOTALL):
            return replace(people.identify("", self._key, self.address), invitation=invited[1])
        return people.identify(login, self._key, self.address)

    def _make_app(self, visitor: Visitor) -> RemoteApp:
        return RemoteApp(visitor, self.channel.terminal(), self._server.registry, self.channel.time_zone())

    def _leave(self, words: str, status: int) -> None:
        if len(words) > self.channel.size[0]:
            # The terminal would break the line in mid-word.
            words = words.replace(". ", ".\n")
        if words:
            self.channel.send(
                f"{printable(words)}\n".replace("\n", "\r\n" if self.channel.ssh.get_terminal_type() else "\n")
            )
        self.channel.ssh.exit(status)
        self._link.disconnect_soon()

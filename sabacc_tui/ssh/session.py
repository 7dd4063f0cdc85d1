"""A session over SSH: screens for a terminal that can draw them, and otherwise lines. It runs no commands."""

import re
from contextlib import suppress
from dataclasses import replace

import asyncssh

from sabacc_tui.schema import BadFile
from sabacc_tui.server.app import RemoteApp
from sabacc_tui.server.lines.app import LineApp
from sabacc_tui.server.server import Server
from sabacc_tui.server.session import Session
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.ssh.line_editor import LineEditor
from sabacc_tui.ssh.link import Channel
from sabacc_tui.storage.settings import read_settings
from sabacc_tui.text import printable

NO_COMMANDS = "This server plays Sabacc and runs no commands, so connect without one."


class SshSession(Session, asyncssh.SSHServerSession[bytes]):
    channel: Channel
    WAY_BACK = "To come back as you, log in with your guest code in place of a name."

    def __init__(self, server: Server, channel: Channel, key: bytes | None) -> None:
        super().__init__(server, channel.link.peer, channel)
        self._link, self._key = channel.link, key
        self._editor = LineEditor(self.send_lines, self.take_lines, self.lines.end)
        # What a terminal sent before it was known whether it gets lines.
        self._early = b""

    @property
    def _has_terminal(self) -> bool:
        return self.channel.ssh.get_terminal_type() is not None

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Accepted only so that the client can be told why not.
        return True

    def session_started(self) -> None:
        if self.channel.ssh.get_command() is not None:
            self._leave(NO_COMMANDS, 1)
        else:
            self._link.keep_open()
            self.start()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self.within_limit(len(data)):
            return
        if self.driver:
            self.driver.keyboard.feed(data)
        elif not self._has_terminal:
            self.take_lines(data)
        elif isinstance(self.app, LineApp):
            self._editor.feed(data)
        elif not self.app:
            self._early += data

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.driver:
            self.driver.resize()

    def eof_received(self) -> bool:
        self.lines.end()
        if isinstance(self.app, RemoteApp):
            self.end()
        # Our side stays open, to answer the lines that are left or put the terminal back as it was.
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()
        self._link.disconnect_soon()

    def _identify(self) -> Visitor:
        login, people = self._link.ssh.get_extra_info("username"), self._server.people
        if invited := re.fullmatch("join-(.+)", login, re.IGNORECASE | re.DOTALL):
            return replace(people.identify("", self._key, self.address), invitation=invited[1])
        return people.identify(login, self._key, self.address)

    def _wants_lines(self, visitor: Visitor) -> bool:
        if self.channel.ssh.get_terminal_type() in (None, "dumb"):
            return True
        with suppress(BadFile):
            return read_settings(visitor.profile.settings_file).plain
        return False

    def _make_app(self, visitor: Visitor) -> RemoteApp | LineApp:
        registry, zone = self._server.registry, self.channel.time_zone()
        early, self._early = self._early, b""
        if not self._wants_lines(visitor):
            return RemoteApp(visitor, self.channel.terminal(), registry, zone)
        if not self._has_terminal:
            return LineApp(visitor, registry, self.lines, self.send_lines, zone)
        self._editor.feed(early)
        app = LineApp(visitor, registry, self.lines, self._editor.write, zone)
        app.console.prompt = "> "
        return app

    def _leave(self, words: str, status: int) -> None:
        if self._has_terminal and len(words) > self.channel.size[0]:
            # The terminal would break the line in mid-word.
            words = words.replace(". ", ".\n")
        if words:
            text = f"{printable(words)}\n"
            self.channel.send(self._editor.for_terminal(text) if self._has_terminal else text)
        self.channel.ssh.exit(status)
        self._link.disconnect_soon()

"""The app as a remote player has it: the lobby is its home, and the host's files are none of its business."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual import events
from textual.widget import Widget

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.ssh.screens.lobby import Lobby
from sabacc_tui.ssh.screens.table import SharedTable
from sabacc_tui.ssh.table_registry import TableRegistry
from sabacc_tui.ssh.visitor import Visitor
from sabacc_tui.table.sharing import SharedClient, SharedHost
from sabacc_tui.ui.app import Cantina
from sabacc_tui.ui.base import Item
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.widgets.page import Page


class RemoteCantina(Cantina):
    def __init__(self, visitor: Visitor, terminal: Terminal, registry: TableRegistry) -> None:
        super().__init__(visitor.profile, terminal)
        self.visitor, self.registry = visitor, registry
        self.badge = visitor.code and f"guest {visitor.code}"
        self._client: SharedClient | None = None

    @property
    def player_name(self) -> str:
        return self.settings.name or self.visitor.name

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseUp):
            self.registry.paint_queue.typed(self)
        await super().on_event(event)

    def ask_to_paint(self, paint: Callable[[], None]) -> None:
        self.registry.paint_queue.ask(self, partial(self._paint, paint))

    def _paint(self, paint: Callable[[], None]) -> None:
        try:
            if self.is_running and self.screen_stack:
                paint()
        except Exception as fault:
            self.fail(fault)

    def home_page(self) -> Page[Any]:
        host = self.registry.table_of(self.visitor.id)
        return self._table_page(host) if host else Lobby(self.visitor, self.registry, self.join)

    def join(self, host: SharedHost, watching: bool = False) -> None:
        try:
            if host not in self.registry.tables:
                raise Illegal("That table has closed.")
            self.start_over(self._table_page(host, watching))
        except Illegal as refusal:
            self.say(str(refusal))

    def _table_page(self, host: SharedHost, watching: bool = False) -> SharedTable:
        self._client = host.admit(self.visitor.id, self.player_name, watching)
        return SharedTable(self._client)

    def leave_table(self) -> None:
        super().leave_table()
        if self._client:
            self._client.detach()
            self._client = None

    def ask(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        super().ask(title, words.replace(f"{self.profile.data}{os.sep}", ""), items, field)

"""The app as a remote player has it: the lobby is its home, and the host's files are none of its business."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from textual import events
from textual.widget import Widget

from sabacc_tui.schema import BadFile
from sabacc_tui.server.driver import Channel, RemoteDriver
from sabacc_tui.server.identity import Identity
from sabacc_tui.server.joining import Joining
from sabacc_tui.server.loaded_tables import table_id_of
from sabacc_tui.server.scheduler import AppJobs, Urgency
from sabacc_tui.server.screens.code_page import CodePage
from sabacc_tui.server.screens.invite import SharePage
from sabacc_tui.server.screens.invited import Invited
from sabacc_tui.server.screens.lobby import Lobby
from sabacc_tui.server.screens.slow_table import SlowTableScreen
from sabacc_tui.server.screens.table import SharedTable, TableLinks
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.server.turn_alert import TurnAlert
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.table.slow import SlowClient
from sabacc_tui.text import ordinal
from sabacc_tui.ui.app import SabaccApp
from sabacc_tui.ui.base import Item
from sabacc_tui.ui.paint.canvas import Action
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.dialog import Prompt
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page

log = logging.getLogger("sabacc")


class RemoteApp(SabaccApp):
    QUEUES_LAYOUTS = True

    def __init__(self, visitor: Visitor, terminal: Terminal, registry: TableRegistry, time_zone: str = "") -> None:
        self._jobs = AppJobs(self, registry.scheduler)
        super().__init__(visitor.profile, terminal)
        self.visitor, self.registry = visitor, registry
        for fault in self.faults:
            log.warning("%s", fault)
        cure = "It is damaged, so you have the usual ones. Ask the server's host to mend it or delete it."
        self.faults = [BadFile(fault.file, cure) for fault in self.faults]
        self.identity = Identity(self, visitor, registry.people, self._become)
        # Who they have shown themselves to be, once the app has ended to make way for that player's.
        self.proved: Visitor | None = None
        self.joining = Joining(self, self.identity, registry, lambda host: self.start_over(self._table_page(host)))
        # Why the last game that they played alone wasn't saved.
        self.own_save_error = ""
        self._zone_is_stored = bool(self.settings.time_zone)
        self.settings = replace(self.settings, name=self.player_name, time_zone=self.settings.time_zone or time_zone)
        # Word from the host that is waiting for the first screen.
        self.warning = ""
        self._alert = TurnAlert(self._send)
        # An invitation is followed once, in place of the first home page.
        self._invitation = visitor.invitation
        self._arriving = True

    async def run_on(self, channel: Channel) -> None:
        self.driver_class = cast(Any, partial(RemoteDriver, channel))
        await self.run_on_shared_loop(channel.size)

    def on_ready(self) -> None:
        if invited := self._invited:
            invited.invitation.follow()
        self.identity.greet()
        if self.warning:
            self.hear_host(self.warning)

    @property
    def _invited(self) -> Invited | None:
        return next((page for page in self.screen_stack if isinstance(page, Invited)), None)

    def _become(self, visitor: Visitor) -> None:
        self.proved = replace(visitor, invitation=self.visitor.invitation if self._invited else "")
        self.exit()

    def change_settings(self, **changes: Any) -> None:
        if replace(self.settings, **changes) != self.settings:
            self.identity.once_known(partial(self.keep_settings, changes))

    def keep_time_zone(self) -> None:
        if self.settings.time_zone and not self._zone_is_stored:
            self._zone_is_stored = True
            super().change_settings(time_zone=self.settings.time_zone)

    def remember(self, **changes: Any) -> None:
        if self.identity.known:
            super().remember(**changes)
        else:
            # This is no reason to enrol someone, so it is remembered for this visit.
            self.settings = replace(self.settings, **changes)

    def keep_settings(self, changes: dict[str, Any]) -> None:
        super().change_settings(**changes)
        self.registry.people.saw(self.visitor.id, self.player_name, self.visitor.address)
        cast(Page[Any], self.screen).repaint()

    @property
    def playing_alone(self) -> bool:
        return self._hosting is not None

    def hear_host(self, words: str) -> None:
        """Shows a notice from the host. Any task may call this."""
        if self.screen_stack:
            self.call_later(self._show_notice, words)
        else:
            self.warning = words

    def _show_notice(self, words: str) -> None:
        if not self.screen_stack:
            return
        table = next((page for page in self.screen_stack if isinstance(page, SharedTable)), None)
        if table:
            table.show_notice("From the host", words)
        if self.screen is not table:
            self.ask("From the host", words)

    def _send(self, codes: str) -> None:
        if self.driver:
            self.driver.write(codes)

    def exit(self, *result: Any, **options: Any) -> None:
        self._alert.clear()
        super().exit(*result, **options)

    @property
    def player_name(self) -> str:
        return self.identity.name

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseUp) and not event.is_forwarded:
            await self._jobs.wait_for_key(Urgency.PLAYING if self._at_table else Urgency.BROWSING)
            self._alert.typed()
        await super().on_event(event)

    @property
    def _at_table(self) -> bool:
        return any(isinstance(screen, TableScreen) for screen in self.screen_stack)

    def ask_to_lay_out(self, lay_out: Callable[[], None]) -> None:
        self._jobs.lay_out(lay_out)

    def ask_to_paint(self, paint: Callable[[], None]) -> None:
        self._jobs.paint(paint)

    @property
    def overloaded(self) -> bool:
        return self.registry.scheduler.overloaded

    def rating_words(self) -> str:
        board = self.registry.leaderboard
        if not (self.joining.client and (mine := board.rank_of(self.visitor.id, "points"))):
            return ""
        return f"Your rating is {mine.standing.points:,}: {ordinal(mine.place)} of {board.size('points'):,} here."

    async def wait_to_show(self) -> None:
        await self._jobs.wait_for_news()

    async def wait_to_animate(self) -> None:
        await self.registry.scheduler.wait(Urgency.ANIMATING)

    def home_page(self) -> Page[Any]:
        self.own_save_error = self.joining.save_error = ""
        arriving, self._arriving = self._arriving, False
        if self._invitation:
            self._invitation = ""
            return Invited(self.joining)
        if arriving and (host := self.registry.table_of(self.visitor.id)):
            self.joining.admit(host)
            return self._table_page(host)
        return Lobby(self.joining)

    def _table_page(self, host: SharedHost) -> SharedTable:
        code, client = self.registry.code_of(host), self.joining.client
        assert client
        rematch = partial(self.joining.join_rematch, code, not client.player)
        links = TableLinks(self, self._alert, self.identity, self.registry.invitations(code), rematch)
        if isinstance(client, SlowClient):
            links = replace(links, zone=self.settings.time_zone)
            return SlowTableScreen(client, links, partial(self._next_table, table_id_of(host)))
        return SharedTable(client, links)

    def _next_table(self, but: str) -> Key | None:
        own = self.registry.slow.next_for(self.visitor.id, but)
        return Key("j", "Next table", partial(self.joining.join_by_id, own.id)) if own else None

    def leave_table(self) -> None:
        own = self._hosting
        super().leave_table()
        self._alert.clear()
        if own:
            self.own_save_error = own[0].save_error
        self.joining.detach()

    def ask(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        super().ask(title, words.replace(f"{self.profile.data}{os.sep}", ""), items, field)

    def ask_text(
        self, title: str, words: str, usual: str, button: str, check: Callable[[str], str], then: Callable[[str], None]
    ) -> None:
        self.push_screen(Prompt(title, words, usual, button, check, then))

    def show_code(self, heading: str, code: str, use: str, warning: str, then: Action) -> None:
        self.push_screen(CodePage(heading, code, use, warning, then), self._act)

    def show_link(self, heading: str, words: str, link: str, use: str) -> None:
        self.push_screen(SharePage(heading, words, link, use=use))

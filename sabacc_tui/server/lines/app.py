"""A remote player's visit in lines: the lobby, and the way from it to each table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from sabacc_tui.description.asking import Ask, Choice
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.plain.console import Quit
from sabacc_tui.plain.forms import fill_in
from sabacc_tui.plain.menu import show_menu
from sabacc_tui.server.driver import Channel
from sabacc_tui.server.identity import Identity
from sabacc_tui.server.invitation import Invitation
from sabacc_tui.server.joining import Joining
from sabacc_tui.server.lines.console import RemoteConsole, TypedLines
from sabacc_tui.server.lines.dialogs import LineDialogs, sentences
from sabacc_tui.server.lines.slow_table import SlowLineTable
from sabacc_tui.server.lines.table import SharedLineTable
from sabacc_tui.server.listing import Row, describe, rows_for
from sabacc_tui.server.screens.leaders import rankings
from sabacc_tui.server.slow_tables import OwnTable
from sabacc_tui.server.table_form import TableForm
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.table.slow import SlowClient
from sabacc_tui.text import counted, ordinal

LEADERS_TOLD = 3
TALKING = "Type say and your words to chat. While you are asked something, talk waits for your Enter."


class LineApp(LineDialogs):
    # A fault is raised by `run_on`.
    crash = None

    def __init__(
        self, visitor: Visitor, registry: TableRegistry, typed: TypedLines, write: Callable[[str], object], zone: str
    ) -> None:
        super().__init__(RemoteConsole(visitor.profile, typed, write, registry.scheduler))
        self.visitor, self.registry = visitor, registry
        self.identity = Identity(self, visitor, registry.people, self._become)
        self.joining = Joining(self, self.identity, registry, self._go_to)
        self.settings = replace(self.settings, name=self.player_name, time_zone=self.settings.time_zone or zone)
        self.console.prompt = ""
        self.console.on_settings = lambda: registry.people.saw(visitor.id, self.player_name, visitor.address)
        self.on_seated: Callable[[], object] = lambda: None
        self.proved: Visitor | None = None
        self.warning, self.farewell, self.playing_alone = "", "Goodbye.", False
        self._invitation = visitor.invitation
        self._table: SharedLineTable | None = None
        self._life = asyncio.timeout(None)

    @property
    def player_name(self) -> str:
        return self.identity.name

    @property
    def own_save_error(self) -> str:
        return self.console.save_error

    async def run_on(self, channel: Channel) -> None:
        try:
            with suppress(Quit, TimeoutError):
                async with self._life:
                    await self._visit()
        finally:
            self.console.close()

    def exit(self) -> None:
        if not self._life.expired():
            self._life.reschedule(0)

    def leave_table(self) -> None:
        self.joining.detach()

    def hear_host(self, words: str) -> None:
        tell = self.joining.client.tell if self.joining.client else self.console.quote
        tell(f"From the host: {words}")

    def change_settings(self, **changes: Any) -> None:
        self.identity.once_known(partial(self.keep_settings, changes))

    def _become(self, visitor: Visitor) -> None:
        self.proved = replace(visitor, invitation=self._invitation)
        raise Quit

    def _go_to(self, host: SharedHost) -> None:
        kind = SlowLineTable if isinstance(self.joining.client, SlowClient) else SharedLineTable
        self._table = kind(self, self.joining, host)
        self.on_seated()

    async def _visit(self) -> None:
        welcome = "Welcome" if self.identity.needs_name else f"Welcome, {self.player_name}"
        self.console.quote(f"Sabacc. {welcome}. Type a number, or help.")
        if self.warning:
            self.hear_host(self.warning)
        self.identity.greet()
        await self.settle()
        if self._invitation:
            await self._follow_invitation()
        elif host := self.registry.table_of(self.visitor.id):
            self.joining.join(host)
        tip = TALKING
        while True:
            await self.settle()
            if table := self._table:
                self._table = None
                await table.sit(tip)
                tip = ""
            if not self._table:
                self.leave_table()
                self.joining.save_error = ""
                self.joining.read_letters()
                await self._choose(self._lobby())

    async def _follow_invitation(self) -> None:
        invitation = Invitation(self.joining)
        action: Callable[[], object] | None = invitation.follow
        while action:
            action()
            await self.settle()
            choices = [Choice("The lobby", False), *(Choice(key.label, key.action) for key in invitation.choices)]
            action = None if self._table else await self.console.ask(Ask(invitation.words, choices))
        self._invitation = ""
        if self._table:
            self.say(sentences(*describe(self._table.host)))

    def _lobby(self) -> Ask:
        identity, joining = self.identity, self.joining
        rows = rows_for(self.registry, self.visitor.id)
        own = [self._row(one, row) for one, row in rows.items() if isinstance(row, OwnTable)]
        lines = "Use screens where they work" if self.settings.plain else "Always use lines"
        more = [
            Choice("Leaderboard", self._tell_leaders),
            Choice("Your name", identity.ask_name),
            Choice("Ways in", identity.show_menu),
            Choice("Notices", joining.ask_about_notices),
            Choice(lines, partial(identity.once_known, self._turn_lines)),
        ]
        choices = [
            *own,
            Choice("Public tables", partial(self.later, self._list_tables)),
            Choice("Quick seat", joining.sit_quickly),
            Choice("Open a table", partial(identity.once_named, partial(self.later, self._open_table))),
            Choice("By code", joining.ask_code),
            Choice("Play alone", partial(identity.once_known, partial(self.later, self._play_alone))),
            Choice("More", Ask("More.", more)),
            *(replace(choice, listed=False) for choice in more),
        ]
        return Ask(f"The lobby has {counted(len(rows) - len(own), 'public table')}.", choices)

    def _row(self, table_id: str, row: Row) -> Choice:
        if isinstance(row, OwnTable):
            return Choice(f"{row.name}: {row.words.rstrip('.')}", partial(self.joining.join_by_id, table_id))
        return Choice(f"{row.table.night.name}: {describe(row)[0]}", partial(self.joining.offer, row))

    async def _list_tables(self) -> None:
        rows = rows_for(self.registry, self.visitor.id)
        if choices := [self._row(one, row) for one, row in rows.items() if not isinstance(row, OwnTable)]:
            await self._choose(Ask("Which table? Or type back.", choices))
        else:
            self.say("There is none just now.")

    async def _open_table(self) -> None:
        form = TableForm(self.console, self.registry, self.visitor.id, self.player_name)
        self.say(form.notice)
        if await fill_in(self.console, "Open a table", form):
            try:
                self.joining.join(form.open())
            except Illegal as refusal:
                self.say(str(refusal))

    async def _play_alone(self) -> None:
        if self.settings.time_zone:
            # So that the day's puzzle turns at the same midnight, whatever the next terminal says.
            self.change_settings(time_zone=self.settings.time_zone)
        self.playing_alone = True
        await show_menu(self.console, "Play alone, or type back for the lobby.")
        self.playing_alone, self.console.save_error = False, ""

    def _turn_lines(self) -> None:
        self.change_settings(plain=not self.settings.plain)
        self.say(f"From your next visit, a terminal over SSH gets {'lines' if self.settings.plain else 'screens'}.")

    def _tell_leaders(self) -> None:
        board = self.registry.leaderboard
        for tab in rankings(board, self.visitor.id, board.season):
            ranks = [rank for place, rank in enumerate(tab.ranks) if place < LEADERS_TOLD or rank.mine]
            rows = (
                f"{ordinal(rank.place)}, {'you' if rank.mine else rank.standing.name}, {tab.figure(rank.standing)}"
                for rank in ranks
            )
            self.say(sentences(f"{tab.title}:", *rows) if ranks else f"{tab.title}: nobody yet. {tab.way_in}.")

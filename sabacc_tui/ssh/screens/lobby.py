"""The lobby: the open tables, and the ways to sit down."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal

from sabacc_tui.catalog import GAMES
from sabacc_tui.ssh.screens.leaders import Leaders
from sabacc_tui.ssh.screens.opening import OpenTable, clock_words
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.text import counted, listed
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.play.help import house_rules_page
from sabacc_tui.ui.screens.home import Home, Title
from sabacc_tui.ui.widgets.form import Line
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from sabacc_tui.ssh.app import RemoteCantina


def describe(host: SharedHost) -> list[str]:
    """Where a table stands and who is at it, and then its rules."""
    night, room = host.table.night, host.room
    game, free = GAMES[night.game], len(night.seated) - len(night.people)
    stage = f"{game.bout} {host.table.bout.setup.hand}" if night.bouts else "about to start"
    people = [
        person.name + (" (gone)" if person.id in host.table.absent else " (sitting out)" * person.away)
        for person in night.people
    ]
    return [
        f"{game.title}, {stage}, {counted(free, 'free seat') if free else 'full'}",
        listed(people),
        f"Clock: {clock_words(room.clock).lower()}. {'Coach allowed' if room.coach else 'No coach'}",
        *game.summary(host.table.rules),
    ]


class Lobby(Page[None]):
    heading = "Sabacc: the lobby"

    def __init__(self, app: "RemoteCantina") -> None:
        super().__init__()
        self.remote, self.registry = app, app.registry
        self.list = TableList([], self.press)

    def body(self) -> ComposeResult:
        yield Title()
        yield Horizontal(self.list, Particulars(self), id="tables")
        yield Welcome(self)

    def on_mount(self) -> None:
        self.registry.watchers.add(self._read)
        self._read()

    def on_unmount(self) -> None:
        self.registry.watchers.discard(self._read)

    @property
    def chosen(self) -> SharedHost | None:
        return self.list.hosts[self.list.cursor] if self.list.hosts else None

    def _read(self) -> None:
        # The cursor stays with its table, so that Enter never joins one that has just slid under it.
        chosen, hosts = self.chosen, self.registry.listed()
        self.list.hosts = hosts
        self.list.cursor = hosts.index(chosen) if chosen in hosts else 0
        self.list.show([Item(host.table.night.name, partial(self.remote.join, host)) for host in hosts])
        self.repaint()

    def offered(self) -> list[Key]:
        app, host = self.remote, self.chosen
        opening = Key("o", "Open a table", lambda: app.push_screen(OpenTable(app)), button=True)
        if host:
            keys = [
                Key("enter", "Join", partial(app.join, host), button=True),
                Key("w", "Watch", partial(app.join, host, watching=True), button=True),
                *self.list.offered()[:-1],
                Key("r", "its rules", partial(self._show_rules, host)),
            ]
        else:
            keys = [Key("enter", "", opening.action)]
        return [
            *keys,
            opening,
            Key("c", "By code", self._ask_code, button=True),
            Key("p", "Play alone", lambda: app.push_screen(Alone()), button=True),
            Key("l", "leaders", self._show_leaders),
            Key("n", "name", self._ask_name),
            Key("s", "settings", partial(app.visit, "settings")),
            Key("question_mark", "help", self._ask_help),
            Key("ctrl+q", "quit", app.exit),
        ]

    def _show_rules(self, host: SharedHost) -> None:
        self.app.push_screen(Help({"House rules": house_rules_page(host.table.rules)}))

    def _show_leaders(self) -> None:
        self.app.push_screen(Leaders(self.registry.leaderboard.ranks(self.remote.visitor.id)))

    def _ask_help(self) -> None:
        app = self.remote
        lessons = [Item(f"Learn {game.title}", partial(app.learn, name)) for name, game in GAMES.items()]
        rules = [Item(f"Rules of {game.title}", partial(app.show_help, name)) for name, game in GAMES.items()]
        app.ask("How to play", "A lesson takes under three minutes.", [*lessons, *rules])

    def _ask_code(self) -> None:
        line = Line()
        items = [Item("Find it", lambda: self._find(line.words)), Item("Cancel", nothing)]
        self.remote.ask("A table's code", "Type the letters that its opener gave you.", items, line)

    def _find(self, code: str) -> None:
        if not (host := self.registry.with_code(code)):
            self.say("No table has that code. Ask its opener: it is in their menu.")
            return
        items = [
            Item("Join", partial(self.remote.join, host)),
            Item("Watch", partial(self.remote.join, host, watching=True)),
            Item("Read all its rules", partial(self._show_rules, host)),
        ]
        self.remote.ask(host.table.night.name, "\n".join(describe(host)), items)

    def _ask_name(self) -> None:
        line = Line(self.remote.player_name)
        items = [Item("Done", lambda: self.remote.change_settings(name=line.words)), Item("Cancel", nothing)]
        self.remote.ask("What should the tables call you?", "", items, line)


class Alone(Home):
    def offered(self) -> list[Key]:
        return [*super().offered(), Key("escape", "lobby", self.close)]


class TableList(Menu):
    hosts: list[SharedHost] = []
    LOOK_FIRST = True

    def paint(self, canvas: Canvas) -> None:
        inside = canvas.frame("Tables")
        super().paint(canvas.window(1, 1, canvas.width - 2, canvas.height - 2))
        if not self.hosts:
            inside.centre(inside.height // 2 - 1, ("No table is open yet.", "text"))
            inside.centre(inside.height // 2, ("Open one, and friends see it here.", "muted"))

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        host = self.hosts[place]
        night, ink = host.table.night, ink if host.attended or place == self.cursor else "muted"
        end = row.right(row.width, 0, (f"{GAMES[night.game].short:<7}{len(night.people)}/{len(night.seated)}", ink))
        row.put(0, 0, fit(night.name, end - 1), ink)


class Particulars(Painted):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self.lobby = lobby

    def paint(self, canvas: Canvas) -> None:
        if not (host := self.lobby.chosen):
            inside, y = canvas.frame("On offer"), 0
            for game in GAMES.values():
                end = inside.paragraph(y, f"{game.title}: {game.pitch}", "muted")
                inside.put(0, y, f"{game.title}:", "text bold")
                y = end
            return
        inside, (stage, people, *rules) = canvas.frame(host.table.night.name), describe(host)
        inside.put(0, 0, fit(stage, inside.width), "text bold")
        y = min(inside.window(0, 0, inside.width, 3).paragraph(1, people, "accent"), 3)
        for row, line in enumerate(rules, y + (y + len(rules) < inside.height)):
            inside.put(0, row, fit(line, inside.width), "muted")


class Welcome(Painted):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self.lobby = lobby

    def paint(self, canvas: Canvas) -> None:
        app, name = self.lobby.remote, fit(self.lobby.remote.player_name, 16)
        how = [(". To come back as you, log in as ", "muted"), (app.visitor.code, "shift bold"), (".", "muted")]
        known = how if app.visitor.code else [(". Your SSH key keeps your seat and your games.", "muted")]
        canvas.write(1, 0, ("Welcome, ", "muted"), (name, "text bold"), *known)
        buttons = [key for key in self.lobby.offered() if key.button]
        draw_buttons(canvas.window(0, 1, canvas.width, 3), buttons, self.lobby.press)

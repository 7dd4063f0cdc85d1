"""The lobby: the open tables, and the ways to sit down."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from sabacc_tui.catalog import GAMES, usual_game
from sabacc_tui.server.joining import Joining
from sabacc_tui.server.listing import Row, describe, describe_own, free_seats, id_of, name_of, people_at, rows_for
from sabacc_tui.server.screens.leaders import Leaders
from sabacc_tui.server.screens.opening import OpenTable
from sabacc_tui.server.slow_tables import OwnTable
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.text import listed, spanned
from sabacc_tui.ui.base import Item, app_of
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.play.help import house_rules_page
from sabacc_tui.ui.screens.home import Home
from sabacc_tui.ui.widgets.box import Box
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.keys import Key, draw_button_rows, draw_buttons, draw_thumb_buttons
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import NoteBox, paging_buttons
from sabacc_tui.ui.widgets.title import Title


class Lobby(Page[None]):
    DEFAULT_CSS = """
    #tables { height: 11; layout: horizontal; }
    #tables TableList { height: 1fr; }
    #details { padding: 0 1; }
    Lobby.-narrow #tables { height: 2fr; layout: vertical; }
    Lobby.-narrow #details { height: 7; }
    Lobby.-narrow.-short Title { display: none; }
    """
    THUMBS = True
    heading = "Sabacc: the lobby"

    def __init__(self, joining: Joining) -> None:
        super().__init__()
        self.joining, self.identity, self.registry = joining, joining.identity, joining.registry
        self.visitor, self.join = self.identity.visitor, joining.join
        self._has_played = self.visitor.has_played
        self._stale = False
        self.list = TableList([], self.press)
        self.details = NoteBox(Sheet(self._draw_details), id="details")

    def body(self) -> ComposeResult:
        tables = Box(self.list)
        tables.border_title = "Tables"
        yield Title()
        yield Container(tables, self.details, id="tables")
        yield Sheet(self._draw_welcome)

    def on_mount(self) -> None:
        self.registry.watchers.add(self._tables_changed)
        self.watch(self.list, "cursor", self._name_details)
        self._read()

    def on_unmount(self) -> None:
        self.registry.watchers.discard(self._tables_changed)

    def _tables_changed(self) -> None:
        # The news comes from another player's task, where `self.app` is that player's app.
        if not self._stale:
            self._stale = True
            self.call_next(self._catch_up)

    def _catch_up(self) -> None:
        if self._stale and self.is_active:
            self._stale = False
            self._read()

    def on_screen_resume(self) -> None:
        self._catch_up()
        self.repaint()

    @property
    def newcomer(self) -> bool:
        seated = any(isinstance(row, OwnTable) for row in self.list.rows)
        return not (self._has_played or seated or app_of(self).settings.lessons)

    @property
    def chosen(self) -> SharedHost | None:
        row = self.list.row
        return row if isinstance(row, SharedHost) else None

    def _read(self) -> None:
        # The cursor stays with its table, so that Enter never joins one that has just slid under it.
        chosen, rows = self.list.row, rows_for(self.registry, self.visitor.id)
        self.list.rows = list(rows.values())
        self.list.cursor = list(rows).index(id_of(chosen)) if chosen and id_of(chosen) in rows else 0
        self.list.show([Item(name_of(row), partial(self.joining.join_by_id, one)) for one, row in rows.items()])
        self._name_details()
        self.joining.read_letters()

    def _name_details(self) -> None:
        title = name_of(self.list.row) if self.list.row else "On offer"
        self.details.border_title = Content(title)
        self.repaint()

    def offered(self) -> list[Key]:
        app, host = app_of(self), self.chosen
        opening = Key("o", "Open a table", self._open_table, button=True)
        if host:
            watch = Key("w", "Watch", partial(self.join, host, watching=True), button=True)
            ways_in = [Key("enter", "Join", partial(self.join, host), button=True), watch]
            if not (free_seats(host) or host.holds(self.visitor.id)):
                ways_in = [replace(watch, key="enter"), replace(watch, label="", button=False)]
            keys = [
                *ways_in,
                *(replace(key, label="") for key in self.list.offered()[:-1]),
                Key("r", "rules", partial(self._show_rules, host)),
            ]
        elif self.list.row:
            keys = [
                Key("enter", "Sit down", self.list.current.action, button=True),
                *(replace(key, label="") for key in self.list.offered()[:-1]),
            ]
        else:
            keys = [Key("enter", "", opening.action)]
        if calling := next((row for row in self.list.rows if isinstance(row, OwnTable) and row.calls), None):
            keys.append(Key("j", "" if host else "next move", partial(self.joining.join_by_id, calling.id)))
        return [
            *self.details.scroll_keys(arrows=False),
            *keys,
            opening,
            Key("c", "By code", self._ask_code, button=True),
            Key("p", "Play alone", partial(self.identity.once_known, self._play_alone), button=True),
            *(replace(key, label="", button=False) for key in self._first_steps()),
            Key("m", "", self._ask_more),
            Key("l", "leaders", self._show_leaders),
            Key("n", "" if self.registry.notices else "name", self.identity.ask_name),
            Key("y", "ways in", self.identity.show_menu),
            Key("b", "notices" if self.registry.notices else "", self.joining.ask_about_notices),
            Key("s", "settings", partial(app.visit, "settings")),
            Key("question_mark", "help", self._ask_help),
            Key("ctrl+q", "quit", app.exit),
        ]

    def _first_steps(self) -> list[Key]:
        lesson = partial(app_of(self).learn, usual_game().name)
        return [
            Key("t", "Take the lesson", lesson, button=True),
            Key("g", "Quick seat", self.joining.sit_quickly, button=True),
        ]

    def _play_alone(self) -> None:
        self.app.push_screen(Alone())

    def thumb_keys(self) -> list[Key]:
        buttons = [key for key in self.offered() if key.button]
        # Only the likeliest is bright.
        buttons[1:] = [replace(key, button=False) for key in buttons[1:]]
        return [*buttons, *paging_buttons(self.list), Key("m", "More", self._ask_more)]

    def _ask_more(self) -> None:
        app, host = app_of(self), self.chosen
        items = [
            Item("Quick seat", self.joining.sit_quickly),
            Item("Leaderboard", self._show_leaders),
            Item("Your name", self.identity.ask_name),
            Item("Ways in", self.identity.show_menu),
            Item("Notices for your phone", self.joining.ask_about_notices),
            Item("Settings", partial(app.visit, "settings")),
            Item("How to play", self._ask_help),
            Item("Quit", app.exit),
        ]
        if host:
            items.insert(0, Item("This table's rules", partial(self._show_rules, host)))
        app.ask("The lobby", "", items)

    def _open_table(self) -> None:
        if self.identity.needs_name:
            # The table is called after its opener, and so is its invitation.
            self.identity.once_named(self._open_table)
            return
        self.app.push_screen(OpenTable(app_of(self), self.identity, self.registry, self.join))

    def _show_rules(self, host: SharedHost) -> None:
        self.app.push_screen(Help({"House rules": house_rules_page(host.table.rules)}))

    def _show_leaders(self) -> None:
        self.app.push_screen(Leaders(self.registry.leaderboard, self.visitor.id))

    def _ask_help(self) -> None:
        app = app_of(self)
        lessons = [Item(f"Learn {game.title}", partial(app.learn, name)) for name, game in GAMES.items()]
        rules = [Item(f"Rules of {game.title}", partial(app.show_help, name)) for name, game in GAMES.items()]
        app.ask("How to play", "A lesson takes under three minutes.", [*lessons, *rules])

    def _ask_code(self) -> None:
        self.joining.ask_code(lambda host: [Item("Read all its rules", partial(self._show_rules, host))])

    def _draw_details(self, canvas: Canvas) -> int:
        if row := self.list.row:
            stage, people, *rules = describe_own(row) if isinstance(row, OwnTable) else describe(row)
            y = canvas.paragraph(canvas.paragraph(0, stage, "text bold"), people, "accent")
            return canvas.paragraph(y, "\n".join(rules), "muted")
        for y, game in enumerate(GAMES.values()):
            canvas.put(0, y, game.title, "text bold")
            canvas.right(canvas.width, y, (f"{spanned(game.seats)} seats", "muted"))
        if app_of(self).narrow:
            return len(GAMES)
        return canvas.paragraph(len(GAMES) + 1, "Press ? for a short lesson in any.", "muted")

    def _draw_welcome(self, canvas: Canvas) -> int:
        spans = [("Welcome, ", "muted"), (self.identity.name, "text bold"), (". ", "muted")]
        if self.identity.by_key:
            spans.append((f"Your {self.identity.key_name} keeps your seat and your games.", "muted"))
        elif self.identity.has_guest_code:
            spans.append(("Your guest code keeps your seat and your games.", "muted"))
        elif self.identity.known:
            spans.append(("This device is only visiting. To add it, choose Ways in.", "muted"))
        else:
            spans.append(("When you sit down, you get a code to come back by.", "muted"))
        y = canvas.window(1, 0, canvas.width - 2, 4).flow(0, *spans)
        if self.newcomer and app_of(self).narrow:
            y = canvas.window(1, 0, canvas.width - 2, canvas.height).flow(
                y, ("New here? Start with one:", "accent bold")
            )
            draw_thumb_buttons(canvas.window(0, y, canvas.width, 2), self._first_steps(), self.press)
            y += 3
        elif self.newcomer:
            x = canvas.put(1, y, "New here?", "accent bold")
            draw_buttons(canvas.window(x, y, canvas.width - x, 1), self._first_steps(), self.press)
            y += 1
        if app_of(self).narrow:
            return y
        return y + draw_button_rows(canvas.window(0, y, canvas.width, canvas.height), self.offered(), self.press)


class Alone(Home):
    def offered(self) -> list[Key]:
        return [*super().offered(), Key("escape", "lobby", self.close)]

    def thumb_keys(self) -> list[Key]:
        return [Key("escape", "Back to the lobby", self.close)]


class TableList(Menu):
    rows: list[Row] = []
    LOOK_FIRST = DETAILED = True

    @property
    def row(self) -> Row | None:
        return self.rows[min(self.cursor, len(self.rows) - 1)] if self.rows else None

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self.rows:
            y = draw_centred(canvas, max(canvas.height // 2 - 1, 0), "No table is open yet.", "text")
            draw_centred(canvas, y, "Open one, and friends see it here.", "muted")

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        host = self.rows[place]
        if isinstance(host, OwnTable):
            self._paint_own(row, place, host, ink)
            return
        night, ink = host.table.night, ink if host.attended or place == self.cursor else "muted"
        end = row.right(row.width, 0, (f"{GAMES[night.game].short:<6} {len(night.people)}/{len(night.seated)}", ink))
        row.put(0, 0, fit(night.name, end - 1), ink)
        self.paint_detail(row, place, people_at(host))

    def _paint_own(self, row: Canvas, place: int, own: OwnTable, ink: str) -> None:
        end = row.right(row.width, 0, (own.tag, "accent bold" if own.calls and place != self.cursor else ink))
        row.put(0, 0, fit(own.name, end - 1), ink)
        self.paint_detail(row, place, listed(own.people))

"""A screen of rows to fill in, beside a note about the chosen row."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget

from sabacc_tui.description.forms import Form
from sabacc_tui.ui.base import nothing
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.keys import Key, draw_button_rows
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.scrolling import NoteBox, Scroller, paging_buttons
from sabacc_tui.ui.widgets.title import Title


def rows_of(form: Form) -> list[Stepper | TextRow]:
    return [
        TextRow(key, label, form.values[key], kind)
        if isinstance(kind, int)
        else Stepper(key, label, kind, form.values[key])
        for key, (label, kind) in form.choices().items()
    ]


class FormPage(Page[None]):
    DEFAULT_CSS = """
    #form { max-width: 120; padding: 1 1 0 1; }
    #fields { layout: horizontal; }
    #rows { width: 42; margin-top: 1; padding-right: 1; }
    #rows.-airy > * { height: 2; }
    #note { padding: 1 1 0 1; }
    FormPage Title { display: none; }
    FormPage.-tall Title { display: block; max-height: 100%; }
    FormPage.-tall #form { height: 24; }
    FormPage.-tall #form.-few { height: 21; }
    FormPage.-wide #rows { width: 56; }
    FormPage.-narrow #form { padding: 0; }
    FormPage.-narrow #fields { layout: vertical; }
    FormPage.-narrow #rows { width: 1fr; }
    FormPage.-narrow #rows > * { height: 2; }
    FormPage.-narrow #note { height: 8; padding: 0 1; }
    FormPage.-narrow #buttons { display: none; }
    """
    THUMBS = True
    # Textual's own first focus would scroll the rows above it out of sight.
    AUTO_FOCUS = ""
    FIRST_FOCUS = "TextBox, Stepper"
    # Taken before the next key is routed, because a slow link delivers several at once.
    BINDINGS = [
        Binding("up,shift+tab", "app.focus_previous", priority=True),
        Binding("down,tab", "app.focus_next", priority=True),
    ]

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__()
        self.values = values
        self.rows = {row.key: row for row in self.make_rows()}
        for row in self.rows.values():
            row.changed = self._take_value
        self.note_box = NoteBox(Sheet(self.draw_note), id="note")
        self.scroller = Scroller(*self.laid_out_rows(), id="rows")

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        raise NotImplementedError

    def buttons(self) -> list[Key]:
        raise NotImplementedError

    def note(self, key: str) -> list[Span]:
        """Paragraphs about a row."""
        raise NotImplementedError

    def draw_note(self, canvas: Canvas) -> int:
        y = -1
        for words, ink in self.note(self.focused_row):
            if words:
                y = canvas.paragraph(y + 1, words, ink)
        return y

    def laid_out_rows(self) -> Sequence[Widget]:
        return list(self.rows.values())

    def edited(self, key: str) -> None:
        """Called after a row's value has changed."""

    def follow(self, form: Form) -> None:
        """Brings the rows into line with a form."""
        for key, (label, options) in form.choices().items():
            row = self.rows[key]
            if isinstance(row, Stepper) and isinstance(options, Mapping):
                row.label, row.values = label, options
                row.set(form.value(key))
            row.display = form.shows(key)

    def body(self) -> ComposeResult:
        airy = sum(row.display for row in self.rows.values()) <= 10
        yield Title()
        with Vertical(id="form").set_class(airy, "-few"):
            yield Container(self.scroller.set_class(airy, "-airy"), self.note_box, id="fields")
            yield Sheet(lambda canvas: draw_button_rows(canvas, self.buttons(), self.press), id="buttons")

    def on_mount(self) -> None:
        self.set_focus(self.query(self.FIRST_FOCUS).first(), scroll_visible=False)

    def thumb_keys(self) -> list[Key]:
        return [*super().thumb_keys(), *paging_buttons(self.scroller), *self.buttons()]

    def offered(self) -> list[Key]:
        return [
            *self.buttons(),
            Key("up", "choose", self.focus_previous),
            Key("down", "choose", self.focus_next),
            Key("left", "change", nothing),
            Key("right", "change", nothing),
            *self.note_box.scroll_keys(arrows=False),
            *super().offered(),
        ]

    def _take_value(self, key: str, value: Any) -> None:
        self.values[key] = value
        self.say("")
        self.edited(key)

    def on_descendant_focus(self) -> None:
        row = self.rows[self.focused_row]
        row.scroll_visible(animate=False, immediate=True)
        self.note_box.border_title = Content(row.label)
        self.note_box.scroll_home(animate=False, immediate=True)
        self.say("")

    @property
    def focused_row(self) -> str:
        holders = self.focused.ancestors_with_self if self.focused else []
        return next((key for key, row in self.rows.items() if row in holders), next(iter(self.rows)))

"""What every screen has: its keys, a heading, a footer, and something to show in too small a window."""

from functools import partial
from typing import Any, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from sabacc_tui.text import printable
from sabacc_tui.ui.base import SMALLEST, app_of
from sabacc_tui.ui.compat import CompatScreen
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.keys import Key, draw_key_line, draw_thumb_buttons
from sabacc_tui.ui.widgets.painted import Painted, Sheet

Answer = TypeVar("Answer")


class Page(CompatScreen[Answer], inherit_bindings=False):
    DEFAULT_CSS = """
    Page { background: $background !important; layers: base talk cramped; overflow: hidden; align-horizontal: center; }
    Page .box { border: round $secondary; border-title-color: $primary; border-title-style: bold; }
    Page .box { border-subtitle-color: $primary; }
    Heading, KeyLine { height: 1; }
    Heading { dock: top; }
    KeyLine { dock: bottom; }
    Page.-narrow KeyLine { height: 2; }
    ThumbBar { dock: bottom; display: none; }
    Page.-narrow.-thumbs > ThumbBar { display: block; }
    Page.-narrow.-thumbs > KeyLine { display: none; }
    Cramped { layer: cramped; dock: top; width: 100%; height: 100%; display: none; }
    """
    heading = ""
    # Whether a narrow screen has `thumb_keys` as buttons, in place of the line of keys.
    THUMBS = False
    # What to say in the footer in place of the keys, until the next key.
    notice = ""

    def __init__(self) -> None:
        super().__init__()
        self.cramped = Cramped()

    def compose(self) -> ComposeResult:
        if self.heading:
            yield Heading(self.heading)
        yield from self.body()
        yield KeyLine(self)
        if self.THUMBS:
            self.add_class("-thumbs", *app_of(self).size_classes, update=False)
            yield ThumbBar(self)
        yield self.cramped

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def offered(self) -> list[Key]:
        return [Key("escape", "back", self.close)]

    def thumb_keys(self) -> list[Key]:
        """A phone's buttons, for all that a tap on the page can't do. Each is also in `offered`, for the keyboard."""
        return [Key("escape", "Back", self.close)]

    def close(self, answer: Answer | None = None) -> None:
        # A doubled key must not close the screen underneath as well.
        if self.is_active:
            self.dismiss(answer)

    def press(self, key: Key) -> None:
        if not self.is_active:
            return
        if key.repaints and not key.refusal:
            key.action()
            return
        self.say(key.refusal or "")
        if not key.refusal:
            key.action()
            self.repaint()

    def say(self, notice: str) -> None:
        self.notice = notice
        self.repaint()

    def repaint(self) -> None:
        for widget in self.walk_children(Painted):
            widget.repaint()

    def on_key(self, event: events.Key) -> None:
        name = event.key.lower() if len(event.key) == 1 else event.key
        if key := next((key for key in self.offered() if key.key == name), None):
            event.stop()
            self.press(key)
            return
        self.stray_key(event)
        if event.is_printable and event.character and not event.character.isascii():
            # Not the key in the same place: layouts disagree about that, and a wrong guess could fold a hand.
            self.say(f"{printable(event.character)} is not a key here. Switch to Latin letters, or click.")

    def stray_key(self, event: events.Key) -> None:
        self.say("")

    def on_resize(self) -> None:
        self.cramped.display = app_of(self).cramped

    def on_screen_resume(self) -> None:
        self.on_resize()
        self.repaint()


def page_of(widget: Widget) -> Page[Any]:
    return cast(Page[Any], widget.screen)


class Heading(Painted):
    PAPER = "panel"

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    def paint(self, canvas: Canvas) -> None:
        end = canvas.right(canvas.width - 1, 0, ("SABACC", "muted"))
        canvas.write(1, 0, ("◆ ", "accent"), (fit(self.heading, end - 4), "text bold"))


class KeyLine(Painted):
    PAPER = "panel"

    def __init__(self, page: Page[Answer]) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        if self.page.notice:
            words = canvas.window(1, 0, canvas.width - 2, canvas.height)
            words.paragraph(0, fit(self.page.notice, words.width * words.height), "accent bold")
            canvas.on_click(partial(self.page.say, ""), height=canvas.height)
        elif self.page.is_active:
            keys = [key for key in self.page.offered() if key.label and not key.button]
            draw_key_line(canvas, keys, self.page.press)


class ThumbBar(Sheet):
    """A phone's bar of buttons. A notice goes above them, so that there is always something to tap."""

    def __init__(self, page: Page[Answer]) -> None:
        super().__init__(self._draw_bar)
        self.page = page

    def repaint(self) -> None:
        super().repaint()
        if self.display and self.page.notice and not self.size.height:
            # With no rows it is never painted, and so would never find that it has to grow.
            self.refresh(layout=True)

    def _draw_bar(self, canvas: Canvas) -> int:
        page, y = self.page, 0
        if page.notice:
            y = canvas.window(1, 0, canvas.width - 2, canvas.height).paragraph(0, page.notice, "accent bold")
        # Under a dialog the buttons keep their room, but only the dialog's own show.
        buttons = canvas.window(0, y, canvas.width, 4 if page.is_active else 0)
        return y + draw_thumb_buttons(buttons, page.thumb_keys(), page.press, across=5)


class Cramped(Painted):
    FITS_ANYWHERE = True

    def paint(self, canvas: Canvas) -> None:
        need = "×".join(map(str, SMALLEST))
        words = f"Sabacc needs {need}, and this window is {canvas.width}×{canvas.height}. Make it larger to play on."
        text = canvas.window(1, max(canvas.height // 2 - 2, 0), canvas.width - 2, canvas.height)
        text.paragraph(text.paragraph(0, words, "accent bold"), "Nothing is lost. Ctrl+Q quits.", "muted")

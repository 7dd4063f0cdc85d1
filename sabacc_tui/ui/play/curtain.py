"""What hides a hand while the keyboard changes hands."""

from textual.app import ComposeResult

from sabacc_tui.ui.paint.canvas import Canvas, cell_len, fit
from sabacc_tui.ui.paint.cards import SMALL, draw_back
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted, draw_centred


class Curtain(Page[None]):
    THUMBS = True

    def __init__(self, name: str) -> None:
        super().__init__()
        self.player = name

    def body(self) -> ComposeResult:
        yield CurtainPane(self)

    def offered(self) -> list[Key]:
        # Not Space, which drew it: a held key must not lift it again.
        return [
            Key("enter", f"I am {fit(self.player, self.app.size.width - 20)}", self.close, button=True),
            Key("ctrl+q", "quit", self.app.exit),
        ]

    def thumb_keys(self) -> list[Key]:
        return [Key("ctrl+q", "Quit", self.app.exit)]


class CurtainPane(Painted):
    def __init__(self, page: Curtain) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        top = canvas.height // 2 - 9
        for place in range(3):
            draw_back(canvas.window(canvas.width // 2 - 17 + 12 * place, top, *SMALL))
        y = draw_centred(canvas, top + 9, f"Pass the keyboard to {self.page.player}.", "accent bold")
        y = draw_centred(canvas, y, "Everyone else, look away.", "muted")
        ready = self.page.offered()[0]
        left = (canvas.width - cell_len(ready.label) - 11) // 2
        draw_buttons(canvas.window(left, y + 1, canvas.width, 3), [ready], self.page.press)

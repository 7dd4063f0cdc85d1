"""A secret code, on a page of its own so that no picture of a game ever has it."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Action, Canvas, wrap
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred


class CodePage(Page[Action]):
    """Shows a code, and answers with the next action. Only `y` closes it: the Enter that led here may come twice."""

    DEFAULT_CSS = """
    CodePage { align-vertical: middle; }
    CodePage #code { max-width: 66; }
    """
    THUMBS = True

    def __init__(self, heading: str, code: str, use: str, warning: str, then: Action) -> None:
        super().__init__()
        self.heading, self.code, self.use, self.warning, self.then = heading, code, use, warning, then

    def body(self) -> ComposeResult:
        yield Sheet(self._draw, id="code")

    def _draw(self, canvas: Canvas) -> int:
        y = draw_centred(canvas, 0, self.use, "text") + 1
        card = canvas.window((canvas.width - 41) // 2, y, 41, 7).frame("SECRET", "bad", title_ink="bad bold")
        card.centre(1, (f"  {self.code}  ", "background bold"), paper="accent")
        card.centre(3, ("Put it before the ", "muted"), ("@", "text bold"), (" in your ssh line.", "muted"))
        card.centre(4, ("In a browser, choose Ways in.", "muted"))
        y += 8
        for line in wrap(self.warning, canvas.width - 2):
            canvas.centre(y, (line, "muted"))
            y += 1
        if app_of(self).narrow:
            return y
        draw_buttons(canvas.window((canvas.width - 34) // 2, y + 1, 34, 3), self.thumb_keys(), self.press)
        return y + 4

    def thumb_keys(self) -> list[Key]:
        return [
            Key("y", "I have noted it", partial(self.close, self.then), button=True),
            Key("c", "Copy", self._copy, button=True),
        ]

    def offered(self) -> list[Key]:
        remind = partial(self.say, "Note the code first: it is shown only once. Then press y.")
        return [*self.thumb_keys(), *(Key(key, "", remind) for key in ("enter", "escape", "space"))]

    def _copy(self) -> None:
        app_of(self).copy(self.code)

"""A table's invitations, on a page of their own so that no picture of a hand lets a stranger in."""

from functools import partial

import segno
from textual.app import ComposeResult

from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Drawing, draw_centred

# The light border of a QR code, in modules: the standard's, and then the narrower ones that phones still read.
QUIET_ZONES = (4, 3, 2)
INVITING = "Send this to friends, and it seats them here."
BLACK, WHITE = "#000000", "#ffffff"


def draw_qr(canvas: Canvas, code: segno.QRCode) -> bool:
    """Draws a QR code dark on light, two modules to a cell. Returns whether it could."""
    room, palette = min(canvas.width, 2 * canvas.height), canvas.palette
    border = next((zone for zone in QUIET_ZONES if code.symbol_size(border=zone)[0] <= room), None)
    if border is None or not palette.has_blocks:
        return False
    rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=border)]
    left = (canvas.width - len(rows)) // 2
    rows.append([False] * len(rows))
    for y in range(len(rows) // 2):
        for x, (top, bottom) in enumerate(zip(rows[2 * y], rows[2 * y + 1], strict=True), left):
            if palette.shaded:
                canvas.put(x, y, " " if top == bottom else "▀", BLACK if top else WHITE, BLACK if bottom else WHITE)
            else:
                canvas.put(x, y, " ▄▀█"[2 * (top != palette.dark) + (bottom != palette.dark)])
    return True


class SharePage(Page[None]):
    """A link with its QR code, or a command, or both, to copy."""

    THUMBS = True

    def __init__(self, heading: str, words: str, link: str, command: str = "", use: str = "In a browser") -> None:
        super().__init__()
        self.heading, self.words, self.link, self.command, self.use = heading, words, link, command, use
        self._qr = segno.make_qr(self.link, error="L") if self.link else None
        self._qr_alone = False

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def _draw(self, canvas: Canvas) -> None:
        if self._qr and self._qr_alone:
            if not draw_qr(canvas, self._qr):
                draw_centred(canvas, 1, "This window is too small or too plain for the QR code. Copy the link.", "text")
            return
        ways = [(use, line) for use, line in ((self.use, self.link), ("In a terminal", self.command)) if line]
        if self._qr and not app_of(self).narrow and all(len(f"{use}  {line}") < canvas.width for use, line in ways):
            top = max(canvas.height - 24, 0) // 2
            if draw_qr(canvas.window(0, top + 3, canvas.width, canvas.height - top - 3), self._qr):
                for y, (use, line) in enumerate(ways, top):
                    canvas.centre(y, (f"{use}  ", "muted"), (line, "accent bold"))
                return
        y = draw_centred(canvas, max(canvas.height // 2 - 5, 0), self.words, "text")
        for use, line in ways:
            canvas.centre(y + 1, (use, "muted"))
            y += 2
            for part in wrap(line, canvas.width):
                canvas.centre(y, (part, "accent bold"))
                y += 1

    def thumb_keys(self) -> list[Key]:
        keys = [Key("c", "Copy link" if self.link else "Copy", partial(app_of(self).copy, self.link or self.command))]
        if self.link and self.command:
            keys.append(Key("s", "Copy ssh", partial(app_of(self).copy, self.command)))
        if self.link:
            keys.append(Key("q", "Text" if self._qr_alone else "QR code", self._turn_page))
        return [*keys, Key("escape", "Back", self.close)]

    def offered(self) -> list[Key]:
        return self.thumb_keys()

    def _turn_page(self) -> None:
        self._qr_alone = not self._qr_alone


class Invite(SharePage):
    def __init__(self, table: str, invitations: list[str]) -> None:
        link = next((line for line in invitations if line.startswith(("http://", "https://"))), "")
        command = next((line for line in invitations if line != link), "")
        super().__init__(f"Invite friends to {table}", INVITING, link, command)

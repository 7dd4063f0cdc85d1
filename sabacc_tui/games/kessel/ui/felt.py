"""Kessel's centrepiece: a token, as it is played."""

from textual.geometry import Region

from sabacc_tui.games.kessel.rules import events
from sabacc_tui.ui.cardkit.felt import Felt
from sabacc_tui.ui.cardkit.seating import cloth
from sabacc_tui.ui.paint.canvas import HEAVY, Canvas, wrap
from sabacc_tui.ui.paint.lettering import draw_lettering


class KesselFelt(Felt):
    def draw_over(self, canvas: Canvas, middle: Region) -> None:
        """Draw a token being slapped down in the middle of the table."""
        if not isinstance(used := self.board.moving, events.Used):
            return
        voice, progress = self.board.model.voice, self.board.model.progress
        large = middle.height > 9
        full = min(canvas.width - 2 * cloth(canvas.width, canvas.height).x, 74)
        effect = wrap(used.effect(voice), full - 4)
        height, width = len(effect) + (9 if large else 3), max(round(full * min(progress * 7, 1)), 4)
        top = min(middle.y + max(middle.height - height, 0) // 2, middle.bottom - height)
        box = canvas.window((canvas.width - width) // 2, max(top, 0), width, height)
        box.fill("panel")
        inside = box.frame(voice.does(used.seat, "play") if width == full else "", "shift", HEAVY, "text bold")
        if width < full:
            return
        if large:
            draw_lettering(inside.window(0, 0, inside.width, 7), used.token.label, "shift", sheen=progress * 1.4)
        else:
            inside.centre(0, (f"◆ {used.token.label.upper()} ◆", "shift bold"))
        for y, line in enumerate(effect, inside.height - len(effect)):
            inside.centre(y, (line, "text"))

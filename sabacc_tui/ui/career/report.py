"""What a visit came to."""

from textual.app import ComposeResult

from sabacc_tui.career import fence
from sabacc_tui.career.keeping import Settled
from sabacc_tui.description.career.report import VisitReport
from sabacc_tui.ui.cardkit.inks import INKS, ink_of
from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.career.shelf import draw_card_back
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import tone
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import Scroller, paging_buttons


class Report(CareerPage):
    DEFAULT_CSS = """
    Report Scroller { align: center middle; }
    Report Scroller Sheet { max-width: 100; }
    """

    def __init__(self, ways: Ways, settled: Settled) -> None:
        super().__init__(ways)
        self.told = VisitReport(ways.keeper, settled)
        self.house, self.stop = self.told.house, self.told.stop
        self.heading, self.scroller = self.house.name, Scroller()

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Sheet(self._draw)

    def _go_on(self) -> Key:
        label = "To the fence" if fence.is_open(self.run) else "Go on"
        return Key("enter", label, self.ways.show_fence, button=True, answers=True)

    def offered(self) -> list[Key]:
        return [self._go_on(), Key("escape", "", self.ways.show_fence), *self.scroller.scroll_keys()]

    def thumb_keys(self) -> list[Key]:
        return [*paging_buttons(self.scroller), self._go_on()]

    def _draw(self, canvas: Canvas) -> int:
        stop, tall = self.stop, self.has_class("-tall")
        title, sentence = self.told.verdict()
        y, gap = 3 if canvas.palette.has_blocks else 5, 0
        if tall:
            y, gap = 8, 1
        draw_lettering(canvas.window(1, 0, canvas.width - 2, y), title.text, INKS[title.tone])
        y = draw_centred(canvas, y + gap, sentence, "text bold") + (0 if canvas.width < 60 else 1)
        width = min(canvas.width - 2, 56)
        middle = canvas.window((canvas.width - width) // 2, 0, width, canvas.height)
        if stop.played_out:
            y += self._draw_champion(middle.window(0, y, width, 6 if tall else 4)) + gap
        for words, credits, mark, trophy in self.told.accounts():
            words = f"{mark} {words}".strip()
            if trophy and len(words) + len(trophy) + 8 <= width:
                words += f": {trophy}"
            end = middle.right(width, y, (f"{credits:+,}" if credits else "", f"{tone(credits)} bold"))
            middle.put(0, y, fit(words, end - 1))
            y += 1
        middle.write(0, y, ("Bankroll ", "text bold"), ("─" * width, "line"))
        middle.right(width, y, (f" {stop.bankroll:,}", "accent bold"))
        y += 1 + gap
        for phrase in self.told.news():
            y = draw_centred(canvas, y, phrase.text, ink_of(phrase))
        if self.told.new_back:
            y = self._draw_back(canvas, y + gap)
        if canvas.width >= 79:
            rows, key = 3 if tall else 1, self._go_on()
            draw_buttons(canvas.window((canvas.width - len(key.label) - 11) // 2, y + 1, 40, rows), [key], self.press)
            y += rows + 1
        return y

    def _draw_champion(self, canvas: Canvas) -> int:
        champion, large = self.house.champion, canvas.height >= 2 * portraits.HEIGHT
        mood, words = (portraits.Mood.HURT, champion.loses) if self.stop.ahead else (portraits.Mood.GLAD, champion.wins)
        face = canvas.window(0, 0, portraits.WIDTH * (1 + large), portraits.HEIGHT * (1 + large))
        if large:
            portraits.draw_reaction(face, champion.name, mood, 0)
        else:
            portraits.draw_portrait(face, champion.name, mood=mood)
        speech = canvas.window(face.width + 2, large, canvas.width - face.width - 2, 4)
        speech.put(0, 0, champion.name, "text bold")
        speech.paragraph(1, f"“{words}”", "shift")
        return canvas.height

    def _draw_back(self, canvas: Canvas, y: int) -> int:
        words = self.told.new_back
        if not self.has_class("-tall"):
            return draw_centred(canvas, y, words, "muted")
        x = (canvas.width - len(words) - 13) // 2
        draw_card_back(canvas.window(x, y, 9, 5), self.house)
        canvas.put(x + 11, y + 2, words, "muted")
        return y + 5

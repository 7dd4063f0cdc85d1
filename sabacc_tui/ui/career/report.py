"""What a visit came to."""

from collections.abc import Iterator

from textual.app import ComposeResult

from sabacc_tui.career import fence, progress
from sabacc_tui.career.keeping import Settled
from sabacc_tui.career.visit import is_one_bout
from sabacc_tui.text import counted, listed, times
from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.career.shelf import draw_card_back, unlocks
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit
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
        self.terms, self.shelf_before, house = settled.terms, settled.shelf, settled.terms.cantina
        self.house, self.new_back, self.stop = house, self.career.shelf.backs != settled.shelf.backs, self.run.stops[-1]
        self.heading, self.scroller = house.name, Scroller()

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

    def _verdict(self) -> tuple[str, str, str]:
        """The visit's verdict: a headline, its ink, and a sentence."""
        stop, name = self.stop, self.house.champion.name
        if not stop.played_out:
            return "Cleaned out", "bad", "Nobody stakes an empty pocket, so there is no duel."
        length = "" if is_one_bout(self.house) else f" in {counted(stop.duel_hands, 'hand')}"
        if stop.ahead:
            return "Champion!" if self.terms.is_final else "Marker!", "accent", f"You beat {name}{length}."
        return "Not tonight", "shift", f"{name} won the duel{length}."

    def _lines(self, width: int) -> Iterator[tuple[str, int]]:
        stop = self.stop
        yield f"Open table: in for {stop.bought:,}, out with {stop.credits:,}", stop.credits - stop.bought
        if stop.purse:
            yield f"★ {self.house.champion.name}'s purse", stop.purse
        for goal in self.house.goals:
            if goal.trophy in stop.goals:
                in_full = f"● {goal.words}: {goal.trophy}"
                yield in_full if len(in_full) + 6 <= width else f"● {goal.words}", goal.pays
        if stop.furniture:
            yield "Broken furniture", -stop.furniture
        if stop.interest:
            yield "Interest", stop.interest
        if stop.repaid:
            yield "The loan shark collects", -stop.repaid

    def _news(self) -> Iterator[Span]:
        stop, run, champion = self.stop, self.run, self.house.champion.name
        if stop.played_out and (trick := self.terms.champions_trick):
            used = f"used {trick.name} {times(stop.cheated)}" if stop.cheated else "never cheated"
            fine = f" for a fine of {stop.fines_received:,}" if stop.fines_received else ""
            yield f"{champion} {used}{f', and you exposed it{fine}' if stop.exposed else ''}.", "text"
        if stop.caught:
            yield f"You were caught {times(stop.caught)}.", "bad"
        if stop.fines_paid:
            yield f"Fines took {stop.fines_paid:,} from your stack.", "bad"
        if run.tells != self.terms.run.tells:
            yield f"You have learnt the tell: {champion} {self.terms.gestures[0]}.", "good bold"
        had = range(len(self.shelf_before.trophies) + 1, len(self.career.shelf.trophies) + 1)
        if opened := [name for needed, name, _ in unlocks(self.content) if needed in had]:
            yield (
                f"Your trophies open {listed(opened)} for your next {'ordinary ' if run.daily else ''}run.",
                "good bold",
            )
        if run.end:
            return
        if not stop.ahead:
            yield f"You have {counted(run.spare_visits, 'visit') if run.spare_visits else 'no visit'} to spare.", "text"
        if away := [name for name in dict.fromkeys(stop.beat) if name != champion]:
            yield f"{listed(away)} will stay away next time.", "text"
        if champion in stop.beat:
            yield f"{champion} is shaken, and will play worse next time.", "text"
        if run.debt:
            yield progress.debt_words(run), "bad"

    def _draw(self, canvas: Canvas) -> int:
        stop, tall = self.stop, self.has_class("-tall")
        title, ink, sentence = self._verdict()
        y, gap = 3 if canvas.palette.has_blocks else 5, 0
        if tall:
            y, gap = 8, 1
        draw_lettering(canvas.window(1, 0, canvas.width - 2, y), title, ink)
        y = draw_centred(canvas, y + gap, sentence, "text bold") + (0 if canvas.width < 60 else 1)
        width = min(canvas.width - 2, 56)
        middle = canvas.window((canvas.width - width) // 2, 0, width, canvas.height)
        if stop.played_out:
            y += self._draw_champion(middle.window(0, y, width, 6 if tall else 4)) + gap
        for words, credits in self._lines(width):
            end = middle.right(width, y, (f"{credits:+,}" if credits else "", f"{tone(credits)} bold"))
            middle.put(0, y, fit(words, end - 1))
            y += 1
        middle.write(0, y, ("Bankroll ", "text bold"), ("─" * width, "line"))
        middle.right(width, y, (f" {stop.bankroll:,}", "accent bold"))
        y += 1 + gap
        for words, ink in self._news():
            y = draw_centred(canvas, y, words, ink)
        if self.new_back:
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
        words = f"{self.house.champion.name}'s card back is on your shelf."
        if not self.has_class("-tall"):
            return draw_centred(canvas, y, words, "muted")
        x = (canvas.width - len(words) - 13) // 2
        draw_card_back(canvas.window(x, y, 9, 5), self.house)
        canvas.put(x + 11, y + 2, words, "muted")
        return y + 5

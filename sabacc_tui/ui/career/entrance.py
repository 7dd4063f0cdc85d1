"""The champion comes in for the duel."""

from collections.abc import Iterator
from functools import partial
from time import monotonic

from textual.app import ComposeResult

from sabacc_tui.career.visit import CHAMPION, is_one_bout
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.career import duel
from sabacc_tui.text import listed, signed
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.inks import ink_of
from sabacc_tui.ui.career.bar import meter, stacks
from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, Span, wrap
from sabacc_tui.ui.paint.charts import tone
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.model import TICK
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import Scroller, paging_buttons

WALK_SECONDS = 0.9


class Entrance(CareerPage):
    DEFAULT_CSS = """
    Entrance Scroller { align: center middle; }
    Entrance Scroller Sheet { max-width: 100; }
    """

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways)
        assert self.career.visit
        self.visit, self.terms = self.career.visit, ways.keeper.terms_of(self.career.visit)
        self.champion, self.scroller = self.terms.cantina.champion, Scroller()
        self.heading = duel.duel_title(self.terms)
        # How far the champion has come into the room, from 0 to 1.
        self.walked = 1.0

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Sheet(self._draw)

    def on_mount(self) -> None:
        if app_of(self).animated and not app_of(self).overloaded:
            self.walked = 0
            self.set_interval(TICK, partial(self._walk, monotonic()), repeat=round(WALK_SECONDS / TICK) + 2)

    def _walk(self, start: float) -> None:
        self.walked = min((monotonic() - start) / WALK_SECONDS, 1)
        self.repaint()

    def _sit_down(self) -> Key:
        return Key("enter", "Sit down", partial(self.ways.sit_down, None), button=True, answers=True)

    def offered(self) -> list[Key]:
        return [self._sit_down(), Key("escape", "main menu", app_of(self).go_home), *self.scroller.scroll_keys()]

    def thumb_keys(self) -> list[Key]:
        return [Key("escape", "Menu", app_of(self).go_home), *paging_buttons(self.scroller), self._sit_down()]

    def _about_you(self) -> Iterator[list[Span]]:
        games, lost = [GAMES[game] for game in self.terms.cantina.games], self.visit.cheating.lost
        wares = self.terms.run.owned(self.terms.content)
        working = [ware for ware in wares if ware.key not in lost and any(map(ware.works_in, games))]
        if working:
            yield [("You bring ", "text"), (listed(ware.name for ware in working), "good bold")]
        if idle := [ware.name + " (caught)" * (ware.key in lost) for ware in wares if ware not in working]:
            yield [(f"No use here: {listed(idle)}", "muted")]
        if self.terms.tricks or self.visit.cheating.suspicion:
            yield meter(self.visit.cheating.suspicion, 10)

    def _draw(self, canvas: Canvas) -> int:
        cantina, shelf, takings = self.terms.cantina, self.career.shelf, self.visit.at_the_open_table
        tall, narrow, name = self.has_class("-tall"), app_of(self).narrow, self.champion.name
        net = takings.credits - takings.bought
        left_with = f"You leave the open table with {takings.credits:,} "
        canvas.centre(0, (left_with, "muted"), (f"({signed(net)})", f"{tone(net)} bold"))
        canvas.centre(1, (duel.swing_words(self.terms, takings), tone(net)))
        rows = 3 if canvas.palette.has_blocks else 1
        if tall:
            rows = 7
        draw_lettering(canvas.window(1, 2, canvas.width - 2, rows), name, "shift", sheen=self.walked * 1.4)
        y, scale = 2 + rows + tall, 4 if tall and not narrow and canvas.palette.has_pixels else 2
        wide, high = portraits.WIDTH * scale, portraits.HEIGHT * scale
        left = max((canvas.width - wide - 50) // 2, 1)
        x = round(left - (left + wide) * (1 - self.walked) ** 2)
        portraits.draw_reaction(canvas.window(x, y, wide, high), name, portraits.Mood.CALM, 0)
        words = canvas.window(left + wide + 2, y, min(canvas.width - left - wide - 3, 50), high + 8)
        greeting = duel.greeting(self.terms, shelf)
        about = [(phrase.text, ink_of(phrase)) for phrase in duel.about_the_champion(self.terms)]
        below = words.paragraph((high - 4) // 2 if not narrow else 0, greeting, "shift bold") + (not narrow)
        y += max(high, words.flow(below, *about)) + tall
        if self.terms.champions_trick:
            y = draw_centred(canvas, y, f"{duel.tell_words(self.terms)} {duel.ACCUSING}", "shift") + tall
        if not is_one_bout(cantina):
            mine, theirs = self.visit.me.credits, self.visit.save.night.player(CHAMPION).credits
            canvas.centre(y, *stacks(mine, theirs, name, min(canvas.width - 30, 40)))
            y += 1
        y = draw_centred(canvas, y, duel.duel_rules(cantina), "text") + tall
        for spans in self._about_you():
            lines = wrap("".join(words for words, _ in spans), canvas.width - 2)
            for line in lines:
                canvas.centre(y, *(spans if len(lines) == 1 else [(line, spans[-1][1])]))
                y += 1
        if not narrow:
            rows, key = 3 if tall else 1, self._sit_down()
            draw_buttons(canvas.window((canvas.width - len(key.label) - 11) // 2, y + 1, 40, rows), [key], self.press)
            y += rows + 1
        return y

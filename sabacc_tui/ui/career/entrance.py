"""The champion comes in for the duel."""

from collections.abc import Iterator
from functools import partial
from time import monotonic

from textual.app import ComposeResult

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import CAP, CHAMPION, DUEL_ANTE, Duel, Takings, duel_stacks, is_one_bout
from sabacc_tui.catalog import GAMES
from sabacc_tui.text import counted, listed, signed
from sabacc_tui.ui.base import app_of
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
TELL_ODDS = "comes 3 times in 4 when they cheat, and seldom otherwise"


def duel_antes(terms: Terms, bought: int, credits: int) -> tuple[int, int]:
    """The player's stack and the champion's, after leaving the open table with these credits."""
    mine, theirs = duel_stacks(terms, Takings(bought, credits))
    return mine // DUEL_ANTE, theirs // DUEL_ANTE


def tell_words(terms: Terms) -> str:
    if terms.known_tell:
        return f"The tell: {terms.known_tell}. It {TELL_ODDS}."
    return f"Of their two gestures, one {TELL_ODDS}."


def duel_rules(cantina: Cantina) -> str:
    if is_one_bout(cantina):
        return f"It is one {GAMES[cantina.games[0]].bout}, heads-up. The house stakes you."
    return f"Till one is broke. At most {CAP} antes a hand; the ante doubles every {Duel.hands_an_ante} hands."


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
        self.heading = f"The duel for the {'ship' if self.terms.is_final else 'marker'}"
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

    def _about_them(self) -> list[Span]:
        if not (trick := self.terms.champions_trick):
            return [("Plays it straight tonight.", "text")]
        often = f" in {self.terms.champion_cheats:.0%} of the hands where it could help."
        return [("Cheats with ", "text"), (trick.name, "bad bold"), (often, "text")]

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
        mine, even = (duel_antes(self.terms, takings.bought, left)[0] for left in (takings.credits, takings.bought))
        if swing := mine - even:
            change = f"{counted(abs(swing), 'ante')} {'more' if swing > 0 else 'fewer'}"
            canvas.centre(1, (f"so the house stakes you {change}", tone(swing)))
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
        greeting = f"“{self.terms.greeting(cantina.key in (*shelf.visited, *shelf.backs))}”"
        below = words.paragraph((high - 4) // 2 if not narrow else 0, greeting, "shift bold") + (not narrow)
        y += max(high, words.flow(below, *self._about_them())) + tall
        if self.terms.champions_trick:
            y = draw_centred(canvas, y, f"{tell_words(self.terms)} You may accuse once.", "shift") + tall
        if not is_one_bout(cantina):
            mine, theirs = self.visit.me.credits, self.visit.save.night.player(CHAMPION).credits
            canvas.centre(y, *stacks(mine, theirs, name, min(canvas.width - 30, 40)))
            y += 1
        y = draw_centred(canvas, y, duel_rules(cantina), "text") + tall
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

"""The player's file on each patron."""

from collections.abc import Mapping
from functools import partial

from textual.app import ComposeResult

from sabacc_tui.model.patrons import HABITS, PATRONS
from sabacc_tui.model.rivals import Rival
from sabacc_tui.schema import BadFile
from sabacc_tui.table.frames import NightView
from sabacc_tui.text import counted, percent, signed
from sabacc_tui.ui.base import BaseApp
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit
from sabacc_tui.ui.paint.charts import tone
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.scrolling import Columns, Scroller, paging_buttons

# With fewer hands than this, a share says little.
FEW_HANDS = 10
# The columns of a habit's name, and of its numbers.
LABEL, NUMBERS = 11, 15


def present(night: NightView) -> list[str]:
    return [player.name for player in night.seated if player.bot and player.credits]


class RivalFile(Page[None]):
    DEFAULT_CSS = """
    RivalFile Scroller { max-width: 110; }
    RivalFile Columns { grid-columns: 2fr 3fr; }
    """
    THUMBS = True
    heading = "Your rivals"

    def __init__(self, app: BaseApp, night: NightView, name: str = "") -> None:
        super().__init__()
        self.rivals: Mapping[str, Rival] = {}
        self.fault = ""
        try:
            self.rivals = app.profile.statistics.read().rivals
        except BadFile as fault:
            self.fault = str(fault)
        self.here = present(night)
        self.tonight = {player.name: player for player in night.players if player.bot}
        self.names = list(dict.fromkeys([*self.here, *self.tonight, *PATRONS, *self.rivals]))
        self.patron, self.scroller = name or self.names[0], Scroller()

    @property
    def rival(self) -> Rival:
        return self.rivals.get(self.patron, Rival())

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Sheet(self._draw_names)
            yield Sheet(self._draw_patron)
            yield Columns(Sheet(self._draw_account, "Between you"), Sheet(self._draw_habits, "What you have seen"))
            yield Sheet(self._draw_bluffs, "Bluffs shown")

    def offered(self) -> list[Key]:
        turns = [Key(key, "patron", partial(self._turn, by)) for key, by in (("left", -1), ("right", 1))]
        return [*turns, *self.scroller.scroll_keys(), Key("i", "", self.close), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        turns = [Key("left", "◂", partial(self._turn, -1)), Key("right", "▸", partial(self._turn, 1))]
        return [*super().thumb_keys(), *paging_buttons(self.scroller), *turns]

    def _turn(self, by: int) -> None:
        self._open(self.names[(self.names.index(self.patron) + by) % len(self.names)])

    def _open(self, name: str) -> None:
        self.patron = name
        self.repaint()
        self.query(Sheet).refresh(layout=True)

    def _draw_names(self, canvas: Canvas) -> int:
        if self.has_class("-narrow"):
            return 0
        x, y = 1, 1 if self.has_class("-tall") else 0
        for name in self.names:
            label = f"[{name}]" if name == self.patron else f" {name} "
            if x + len(label) > canvas.width:
                x, y = 1, y + 1
            if name == self.patron:
                ink = "accent bold"
            else:
                ink = "text" if name in self.here else "muted"
            start, x = x, canvas.put(x, y, label, ink)
            canvas.on_click(partial(self._open, name), start, y, x - start)
        return y + 1

    def _draw_patron(self, canvas: Canvas) -> int:
        name, patron, tall = self.patron, PATRONS.get(self.patron), self.has_class("-tall")
        if self.has_class("-narrow"):
            left, top, foot = portraits.WIDTH + 3, 0, portraits.HEIGHT
            portraits.draw_portrait(canvas.window(1, 0, portraits.WIDTH, portraits.HEIGHT), name)
        else:
            left, top = 2 * portraits.WIDTH + 5, 2 if tall else 1
            foot = top + 2 * portraits.HEIGHT + tall
            face = canvas.window(2, top, 2 * portraits.WIDTH, 2 * portraits.HEIGHT)
            portraits.draw_reaction(face, name, portraits.Mood.CALM, 0)
            top += 1
        words = canvas.window(left, 0, canvas.width - left - 1, canvas.height)
        words.write(0, top, (fit(name, words.width // 2), "accent bold"), *self._whereabouts())
        y = top + 1
        if patron:
            y = words.paragraph(y, patron.about)
            y = words.paragraph(y + (left > 10), f"{patron.style.title()}. {HABITS[patron.style]}", "muted")
        return max(words.paragraph(y, self.fault, "bad") if self.fault else y, foot)

    def _whereabouts(self) -> list[Span]:
        if player := self.tonight.get(self.patron):
            return [(f" is here, a {player.bot}", "good") if player.credits else (" has left, broke", "muted")]
        return [(" is not at the table", "muted")]

    def _draw_account(self, canvas: Canvas) -> int:
        rival, counts, y = self.rival, self.rival.counts, 0
        if not rival.met:
            return canvas.paragraph(0, "Nothing yet.", "muted")
        if self.has_class("-tall"):
            draw_lettering(canvas.window(0, 1, canvas.width, 3), signed(rival.net), tone(rival.net))
            y = 5
        if rival.net > 0:
            verdict = "You are up"
        else:
            verdict = "You are down" if rival.net else "You are even"
        rows = [
            (verdict, f"{abs(rival.net):,}", f"{tone(rival.net)} bold"),
            ("Won from them", f"{counts.won:,}", "text"),
            ("Lost to them", f"{counts.lost:,}", "text"),
        ]
        if counts.brawls:
            rows.append(("Brawls you won", f"{counts.brawls_lost:,} of {counts.brawls:,}", "text"))
        if rival.last_brawl:
            rows.append(("The last one", "you won" if rival.last_brawl == "lost" else "you lost", "text"))
        for row, (label, value, ink) in enumerate(rows, y):
            canvas.put(0, row, label, "muted")
            canvas.right(canvas.width, row, (value, ink))
        return y + len(rows)

    def _draw_habits(self, canvas: Canvas) -> int:
        counts = self.rival.counts
        if not counts.hands:
            return canvas.paragraph(0, f"Play a hand with {self.patron}, and what you see is noted here.", "muted")
        habits = [
            ("Folds", counts.folded, counts.betting),
            ("Bets", counts.bet, counts.betting),
            ("Wins", counts.pots, counts.hands),
            ("Bombs out", counts.bombed, counts.hands),
            ("Is caught", counts.caught, counts.hands if counts.caught else 0),
        ]
        step = 2 if self.has_class("-tall") else 1
        y = step - 1
        for label, times, hands in (habit for habit in habits if habit[2]):
            share, numbers = min(times / hands, 1), f"{times:,} of {hands:,}"
            width = canvas.width - LABEL - max(NUMBERS, 2 * len(f"{counts.hands:,}") + 10)
            filled = max(round(share * width), 1 if times else 0)
            canvas.put(0, y, label, "muted")
            canvas.write(LABEL, y, ("■" * filled, "accent"), ("·" * (width - filled), "line"))
            canvas.right(LABEL + width + 5, y, (percent(share), "text bold"))
            canvas.right(canvas.width, y, (numbers, "muted"))
            y += step
        return canvas.paragraph(y, "Too few hands to be sure.", "muted") if counts.hands < FEW_HANDS else y

    def _draw_bluffs(self, canvas: Canvas) -> int:
        rival = self.rival
        if not rival.bluffs:
            return canvas.paragraph(0, "None yet. A bluff that works is never shown.", "muted")
        hands = counted(rival.counts.bet, "hand")
        y = canvas.paragraph(0, f"{rival.counts.bluffed:,} in {hands} with a bet. The latest:", "muted")
        for bluff in rival.bluffs:
            y = canvas.paragraph(y, f"• {bluff}")
        return y

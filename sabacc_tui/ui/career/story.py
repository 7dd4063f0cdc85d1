"""The end of a run, won or lost, on one screen."""

from functools import lru_cache

from textual.app import ComposeResult

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.run import BANKROLL, LEGS, End, Run, Stop
from sabacc_tui.text import counted, listed, ordinal
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.career import space
from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import tone
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import Scroller, paging_buttons


def ending(run: Run, road: tuple[Cantina, ...]) -> tuple[str, str]:
    """How the run ended: a headline, and a sentence."""
    final, last = road[-1], run.stops[-1] if run.stops else None
    where = last.name if last else road[0].name
    match run.end:
        case End.WON:
            beaten = final.champion.name
            return "Captain", f"You came with {BANKROLL} credits, beat {beaten}, and leave in your own ship."
        case End.BEATEN:
            place = ordinal(last.place if last else 1)
            return "So close", f"You finished {place} in the final, and watched the ship leave."
        case End.SHORT:
            return "Too dear", f"You held every marker, but a seat in the final cost {final.buy_in:,}."
        case End.LATE:
            return "Too late", f"The final began without you, {counted(LEGS - run.leg, 'marker')} short."
        case End.DEBT:
            return "Collected", f"The loan shark was waiting outside {where}, and you were {run.debt:,} short."
        case End.BROKE:
            return "Broke", f"{where} had the last of it, and nobody lends twice."
    return "Retired", f"You got up with {counted(run.bankroll, 'credit')}, which few people do."


def highlights(run: Run) -> str:
    trophies, brawls = sum(len(stop.goals) for stop in run.stops), sum(len(stop.beat) for stop in run.stops)
    won = {"marker": len(run.markers) - (run.end is End.WON), "side goal": trophies, "brawl": brawls}
    deeds = [counted(count, deed) for deed, count in won.items() if count]
    words = f"You won {listed(deeds) if deeds else 'no marker'}."
    if (best := max(run.stops, key=lambda stop: stop.best_pot, default=None)) and best.best_pot:
        words += f" Your biggest pot was {best.best_pot:,}, at {best.name}."
    if run.borrowed:
        words += f" You borrowed {run.borrowed:,}{'' if run.debt else ', and paid up'}."
    return words


def _what_happened(stop: Stop, road: tuple[Cantina, ...]) -> str:
    if stop.cantina == road[-1].key:
        return "won the ship" if stop.ahead else f"finished {ordinal(stop.place)}"
    if stop.ahead:
        return "won the marker" if stop.marker else "ahead again"
    if not stop.credits:
        return "cleaned out"
    return "beaten" if stop.played_out else "cashed out"


@lru_cache(maxsize=8)
def _banner(width: int, height: int, palette: Palette, kind: str, colour: str) -> Canvas:
    def add(pixels: space.Pixels) -> None:
        radius = min(height * 1.25 if kind == "ship" else height - 1, width / 8)
        if kind:
            space.place(pixels, space.world(kind, space.rgb(colour), radius), round(width * 0.19), height)

    return space.picture(width, height, palette, add)


class Story(CareerPage):
    DEFAULT_CSS = """
    Story Scroller { align-horizontal: center; }
    Story Scroller Sheet { max-width: 170; }
    """

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways)
        self.scroller = Scroller()

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Sheet(self._draw)

    def offered(self) -> list[Key]:
        return [
            Key("enter", "new run", self.ways.start_again, answers=True),
            Key("t", "trophies", self.ways.show_shelf),
            *self.scroller.scroll_keys(),
            Key("escape", "main menu", app_of(self).go_home),
        ]

    def thumb_keys(self) -> list[Key]:
        return [
            Key("enter", "New run", self.ways.start_again, button=True, answers=True),
            Key("t", "Shelf", self.ways.show_shelf),
            *paging_buttons(self.scroller),
            Key("escape", "Menu", app_of(self).go_home),
        ]

    def _draw(self, canvas: Canvas) -> int:
        run, narrow = self.run, canvas.width < 70
        title, words = ending(run, self.content.road)
        y = 5 if narrow else 7
        if self.has_class("-tall"):
            y = 20
        self._draw_banner(canvas.window(0, 0, canvas.width, y), title)
        gap = 0 if len(run.stops) > 8 and narrow else 1
        y = draw_centred(canvas, y + gap, words, "text bold") + gap
        width = min(canvas.width - 2, 90)
        y += self._draw_stops(canvas.window((canvas.width - width) // 2, y, width, canvas.height))
        return draw_centred(canvas, y + gap, highlights(run), "muted")

    def _draw_banner(self, canvas: Canvas, title: str) -> None:
        """Draws the title with the ship if it was won, and otherwise with the furthest world that was reached."""
        won, (width, height) = self.run.end is End.WON, (canvas.width, canvas.height)
        if not canvas.palette.has_pixels:
            draw_lettering(canvas, title, "accent" if won else "text")
            return
        house = self.content.road[-1 if won else 0]
        beside = width >= 70
        canvas.copy(_banner(width, height, canvas.palette, house.world if beside else "", house.colour))
        left = round(width * 0.37) if beside else 0
        colour = space.ink(space.GOLD if won else space.WHITE)
        draw_lettering(canvas.window(left, 0, width - left - 1, height), title, colour)

    def _draw_stops(self, canvas: Canvas) -> int:
        stops = self.run.stops
        most = max((stop.bankroll for stop in stops), default=0) or 1
        for y, stop in enumerate(stops):
            x = canvas.write(0, y, (f"{y + 1:>2} ", "muted"), ("★ " if stop.marker else "  ", "accent"))
            canvas.put(x, y, fit(stop.name, 20))
            end = canvas.right(canvas.width, y, (f"{stop.bankroll:>6,}", "text bold"))
            if canvas.width >= 68:
                canvas.put(26, y, _what_happened(stop, self.content.road), "accent" if stop.marker else "muted")
                canvas.put(50, y, "■" * round(stop.bankroll / most * (end - 50)), "rail")
                end = 49
            canvas.right(end - 1, y, (f"{stop.net:+,}", tone(stop.net)))
        return len(stops)

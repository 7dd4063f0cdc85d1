"""What the career's pages share: the ways between them, the line that says how a run stands, and a guard on Enter."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Protocol

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.content import Content
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.run import LEGS, Run
from sabacc_tui.text import counted
from sabacc_tui.ui.paint.canvas import Action, Canvas, Span, fit
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.page import Page

# A key or a tap this soon after the last was meant for the page before.
TOO_SOON = 0.3

Change = Callable[[Run, Content], Run]


class Ways(Protocol):
    keeper: Keeper

    def open(self, seed: str | None = None) -> None: ...
    def show_map(self) -> None: ...
    def show_fence(self, says: str = "", chosen: str = "") -> None: ...
    def show_shelf(self) -> None: ...
    def show_new_run(self) -> None: ...
    def sit_down(self, cantina: Cantina | None) -> None: ...
    def change(self, change: Change, then: Action | None = None) -> None: ...
    def retire(self) -> None: ...
    def name_ship(self, name: str) -> None: ...
    def start_again(self, heat: int = 0, character: str = "drifter", daily: str = "") -> None: ...


def draw_rule(canvas: Canvas, y: int, title: str) -> int:
    """Draws a title with a line after it, and returns the next row."""
    canvas.write(0, y, (f"{fit(title, canvas.width - 2)} ", "muted"), ("─" * canvas.width, "line"))
    return y + 1


class CareerPage(Page[None]):
    THUMBS = True

    def __init__(self, ways: Ways) -> None:
        super().__init__()
        self.ways, self.content, self.career = ways, ways.keeper.content, ways.keeper.career
        self.run, self.pressed_at = self.career.run, monotonic()
        self.owned = self.run.owned(self.content)

    def press(self, key: Key) -> None:
        if key.answers:
            last, self.pressed_at = self.pressed_at, monotonic()
            if self.pressed_at - last < TOO_SOON:
                return
        super().press(key)

    def tap(self, action: Callable[..., object], *arguments: object) -> None:
        self.press(Key("", "", partial(action, *arguments)))

    def draw_buttons(self, canvas: Canvas) -> int:
        return draw_buttons(canvas, [key for key in self.offered() if key.button], self.press)

    def draw_status(self, canvas: Canvas) -> None:
        run, roomy = self.run, canvas.width >= 80
        spans: list[Span] = [("◆ ", "accent"), (f"{run.bankroll:,}", "accent bold")]
        if roomy or not run.debt:
            spans.append((" credits", "muted"))
        if run.debt:
            due = f" after {counted(run.due - len(run.stops), 'visit')}" if roomy else ""
            spans.append((f"  owe {run.debt:,}{due}", "bad bold"))
        spare = max(run.spare_visits, 0)
        words = f"{counted(spare, 'visit')} to spare" if roomy or not run.debt else f"{spare} to spare"
        spans.append((f"  {words}", "text" if spare else "bad bold"))
        if roomy and (run.daily or run.heat) and (canvas.width >= 100 or not run.debt):
            spans.append((f"  Daily run {run.daily}" if run.daily else f"  Heat {run.heat}", "shift"))
        canvas.fill("panel")
        canvas.write(1, 0, *spans)
        markers = ("★" * run.leg, "accent"), ("·" * (LEGS - run.leg), "muted")
        canvas.right(canvas.width - 1, 0, ("Markers " if roomy else "", "muted"), *markers)

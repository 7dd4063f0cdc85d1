"""What the career's pages share: the ways between them, and a guard on Enter."""

from collections.abc import Callable
from time import monotonic
from typing import Protocol

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.content import Content
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.run import Run
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page

# A key or a tap this soon after the last was meant for the page before.
TOO_SOON = 0.3


class Ways(Protocol):
    keeper: Keeper

    def open(self, seed: str | None = None) -> None: ...
    def show_map(self) -> None: ...
    def show_shelf(self) -> None: ...
    def sit_down(self, cantina: Cantina | None) -> None: ...
    def change(self, change: Callable[[Run, Content], Run]) -> None: ...
    def retire(self) -> None: ...
    def start_again(self) -> None: ...


class CareerPage(Page[None]):
    THUMBS = True

    def __init__(self, ways: Ways) -> None:
        super().__init__()
        self.ways, self.content, self.career = ways, ways.keeper.content, ways.keeper.career
        self.run, self.pressed_at = self.career.run, monotonic()

    def press(self, key: Key) -> None:
        if key.answers:
            last, self.pressed_at = self.pressed_at, monotonic()
            if self.pressed_at - last < TOO_SOON:
                return
        super().press(key)

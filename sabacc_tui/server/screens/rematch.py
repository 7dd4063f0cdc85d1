"""How a shared night went, with a rematch and a recap to paste."""

from dataclasses import replace

from sabacc_tui.table.frames import NightView
from sabacc_tui.table.recap import recap
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.play.closing import Closing
from sabacc_tui.ui.widgets.keys import Key


class SharedClosing(Closing):
    def __init__(self, night: NightView, rematch: Key) -> None:
        super().__init__(night)
        self._more = [rematch, Key("c", "Copy recap", lambda: app_of(self).copy(recap(night)))]

    def offered(self) -> list[Key]:
        return [*(replace(key, label=key.label.lower(), button=False) for key in self._more), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        return [*self._more, *super().thumb_keys()]

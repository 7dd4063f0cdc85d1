"""A thrown drink in flight."""

from math import pi, sin
from random import Random
from time import monotonic

from textual.app import ComposeResult

from sabacc_tui.model.night import Player
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite
from sabacc_tui.ui.play.model import TICK
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

FLIGHT, DRIPPING = 0.9, 0.9
DROPS = 46
_GLASS = ("#######..", "#xxx.....", "#xxxx....", "#######..")


class Splash(Page[None]):
    def __init__(self, thrower: Player, target: Player, speed: float) -> None:
        super().__init__()
        self.thrower, self.target = thrower, target
        self._speed, self._start = speed, monotonic()

    @property
    def seconds(self) -> float:
        return (monotonic() - self._start) / self._speed

    def body(self) -> ComposeResult:
        yield Flight(self)

    def on_mount(self) -> None:
        self.set_interval(TICK, self._tick)

    def _tick(self) -> None:
        if self.seconds > FLIGHT + DRIPPING:
            self.close()
        self.repaint()

    def offered(self) -> list[Key]:
        return [Key("space", "skip", self.close), Key("escape", "", self.close)]


class Flight(Painted):
    DEFAULT_CSS = "Flight { height: 1fr; }"

    def __init__(self, page: Splash) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        width = min(canvas.width, 72)
        scene = canvas.window((canvas.width - width) // 2, (canvas.height - 20) // 2, width, 20)
        page, luck, seat_width = self.page, Random(0), 20 if width == 72 else 13
        landed = page.seconds > FLIGHT
        for left, player in ((0, page.thrower), (width - seat_width, page.target)):
            seat = scene.window(left, 9, seat_width, 5)
            face = seat.window((seat.width - portraits.WIDTH) // 2, 0, portraits.WIDTH, portraits.HEIGHT)
            portraits.draw_portrait(face, player.name if player.bot else "")
            seat.centre(4, (player.name, "text bold"))
        glass = seat_width // 2 + 5
        sprite(scene, glass, 9, _GLASS, {"#": "muted", "x": "shift"})
        start = glass + 5
        for _ in range(DROPS):
            late, height = luck.uniform(0, 0.3), luck.uniform(3, 8)
            reach, way = luck.gauss(width - seat_width // 2 - start, 2.5), max(page.seconds - late, 0) / (FLIGHT - 0.3)
            x = start + reach * min(way, 1)
            y = 10 - height * sin(pi * min(way, 1)) + min(max(way - 1, 0) * height / 3, 2)
            scene.put(round(x), round(y), luck.choice("●•·•"), mix("shift", "background", late))
        if landed:
            draw_lettering(scene.window(0, 1, width, 6), "Splash!", "shift")
            scene.centre(16, (f"{fit(page.thrower.name, 16)} throws a Chuma juice!", "accent bold"))

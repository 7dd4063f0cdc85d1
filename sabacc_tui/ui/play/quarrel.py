"""Trouble on the screen: the question, and the drink in flight."""

from math import pi, sin
from random import Random
from time import monotonic
from typing import Any

from textual.app import ComposeResult

from sabacc_tui.table.frames import BuyRound, Fight, LetGo, NightView, Throw, price_of_a_round
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.play.model import TICK
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

FLIGHT, DRIPPING = 0.9, 0.9
DROPS = 46
_CAUSES = {
    "cheat": "{} was caught cheating.",
    "beaten": "{} beat a hand that should have won.",
    "fleeced": "{} took half your credits or more.",
}
_GLASS = ("#######..", "#xxx.....", "#xxxx....", "#######..")


def quarrel_words(night: NightView, by_name: bool) -> tuple[str, str]:
    """For the player who is being asked, who at a shared keyboard must be named."""
    assert night.grudge
    thrower, target, stake = night.quarrel
    prize = f"{stake:,} credits" if stake else "pride"
    peace = "buy you a round" if price_of_a_round(stake) else "back down"
    one, other = fit(thrower.name, 16), fit(target.name, 16)
    if night.grudge.thrown:
        why = "for cheating" if night.grudge.why == "cheat" else "over that pot"
        return (
            f"Trouble! {one} throws a drink at {other if by_name else 'you'}, {why}.",
            f"Fight, and it's a five-minute brawl for {prize}. Then play goes on.",
        )
    return (
        f"Trouble{f', {one}' * by_name}! {_CAUSES[night.grudge.why].format(other)}",
        f"Throw your drink, and {other} must either brawl with you for {prize} or {peace}.",
    )


def quarrel_keys(board: Board[Any]) -> list[Key]:
    night = board.night
    if not (night.grudge and night.grudge.thrown):
        return [board.move_key("y", "Throw your drink", Throw()), board.move_key("l", "Let it go", LetGo())]
    price = price_of_a_round(night.quarrel[2])
    peace = f"Buy a round for {price:,}" if price else "Back down"
    return [board.move_key("y", "Fight", Fight()), board.move_key("b", peace, BuyRound())]


class Splash(Page[None]):
    def __init__(self, night: NightView, speed: float) -> None:
        super().__init__()
        self.thrower, self.target, _ = night.quarrel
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
    def __init__(self, page: Splash) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        stage = canvas.window((canvas.width - 72) // 2, (canvas.height - 18) // 2, 72, 18)
        page, luck = self.page, Random(0)
        for left, player in ((0, page.thrower), (52, page.target)):
            seat = stage.window(left, 9, 20, 5)
            face = seat.window((seat.width - portraits.WIDTH) // 2, 0, portraits.WIDTH, portraits.HEIGHT)
            portraits.draw_portrait(face, player.name if player.bot else "")
            seat.centre(4, (player.name, "text bold"))
        sprite(stage, 15, 9, _GLASS, {"#": "muted", "x": "shift"})
        for _ in range(DROPS):
            late, reach, height = luck.uniform(0, 0.3), luck.gauss(42, 2.5), luck.uniform(3, 8)
            way = max(page.seconds - late, 0) / (FLIGHT - 0.3)
            x, y = 20 + reach * min(way, 1), 10 - height * sin(pi * min(way, 1)) + min(max(way - 1, 0) * height / 3, 2)
            stage.put(round(x), round(y), luck.choice("●•·•"), mix("shift", "background", late))
        if page.seconds > FLIGHT:
            stage.centre(16, (f"{fit(page.thrower.name, 20)} throws a drink!", "accent bold"))

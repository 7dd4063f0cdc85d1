"""Dice that tumble and land."""

from collections.abc import Sequence
from typing import NamedTuple

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.rounds import CARD_DIE, DEAL_DICE, SHIFT_DIE, SKIFTER_DIE, History, Round
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.felt import draw_die

PIPPED_WIDTH = 7


class Die(NamedTuple):
    sides: int
    face: int
    ink: str = "text"


def dealt_dice(history: History) -> list[Die]:
    return [Die(*die) for die in zip(DEAL_DICE, history.dealt, strict=True)]


def round_dice(played: Round) -> list[Die]:
    inks = {
        SKIFTER_DIE: "bad" if played.status is Status.CAUGHT else "text",
        SHIFT_DIE: "shift" if played.shifted else "text",
    }
    return [Die(sides, face, inks.get(sides, "text")) for sides, face, _ in played.rolls()]


def tumbling(die: Die, place: int, landed: float) -> Die:
    """It says nothing of how it will land."""
    return Die(die.sides, hash((place, int(landed * 7))) % die.sides + 1, "muted")


def draw_one(canvas: Canvas, x: int, die: Die, small: bool = False) -> int:
    """Three rows tall, with pips or with its kind on its top edge. Returns the column after it."""
    if die.sides == CARD_DIE and not small and canvas.palette.has_pixels:
        draw_die(canvas.window(x, 0, PIPPED_WIDTH, 3), die.face, die.sides, die.ink)
        return x + PIPPED_WIDTH
    kind = f"d{die.sides}"
    box = canvas.window(x, 0, len(kind) + 2, 3)
    box.frame(ink=die.ink)
    box.put(1, 0, kind, "muted")
    box.centre(1, (str(die.face), f"{die.ink} bold"))
    return x + box.width


def draw_dice(canvas: Canvas, dice: Sequence[Die], landed: float, small: bool = False) -> None:
    """In a row. `landed` counts the dice that lie still."""
    x = 0
    for place, die in enumerate(dice):
        x = draw_one(canvas, x, die if landed >= place + 1 else tumbling(die, place, landed), small)
        x += 0 if small else 1

"""Coruscant Shift's deck, to print."""

from collections.abc import Iterable

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.coruscant.rules.target import GOLD, SILVER
from sabacc_tui.games.coruscant.ui.help import help_pages
from sabacc_tui.text import signed
from sabacc_tui.ui.printing.corellian import front
from sabacc_tui.ui.printing.kit import BETTING, Kit


def _die(sides: Iterable[str]) -> str:
    numbers: dict[str, list[str]] = {}
    for number, side in enumerate(sides, 1):
        numbers.setdefault(side, []).append(str(number))
    return "On a plain die, " + "; ".join(f"{' or '.join(rolls)} means {side}" for side, rolls in numbers.items()) + "."


def kit(house: HouseRules) -> Kit:
    dice = ("Gold die", _die(map(signed, GOLD))), ("Silver die", _die(SILVER))
    return Kit(front, help_pages(house), [*BETTING, *dice])

"""Coruscant Shift's deck, to print."""

from collections.abc import Iterable

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.coruscant.rules.target import GOLD, SILVER
from sabacc_tui.games.coruscant.ui.help import help_pages
from sabacc_tui.text import signed
from sabacc_tui.ui.printing.corellian import front
from sabacc_tui.ui.printing.kit import BETTING, Kit


def _die(sides: Iterable[str]) -> str:
    return f"Any die will do: {', '.join(f'{number} is {side}' for number, side in enumerate(sides, 1))}."


def kit(house: HouseRules) -> Kit:
    dice = ("Gold die", _die(map(signed, GOLD))), ("Silver die", _die(SILVER))
    return Kit(front, help_pages(house), [*BETTING, *dice])

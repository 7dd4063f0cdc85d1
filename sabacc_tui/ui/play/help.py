"""The help that every game shares."""

from dataclasses import asdict

from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.storage.house_rules import RULES
from sabacc_tui.text import capital
from sabacc_tui.ui.screens.help import Block

TABLE_KEYS: list[Block] = [
    ("h", "A hint from the coach."),
    ("n  r", "New Hand. As the dealer, n keeps the ante and r raises it."),
    ("1 2 3 4", "The tabs along the top."),
    ("esc", "The menu."),
    ("ctrl+q", "Quit. The game is saved after every move."),
    "The mouse works too: click a button, a card, a tab or a key in the footer. D marks the dealer.",
]


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "None"
    if value == 0 and not isinstance(value, bool):
        return "None"
    return ("Yes" if value else "No") if isinstance(value, bool) else capital(str(value).replace("-", " "))


def house_rules_page(rules: HouseRules) -> list[Block]:
    return [(RULES[key].title, f"{_shown(value)}. {RULES[key].meaning}") for key, value in asdict(rules).items()]

"""The help that every game shares."""

from sabacc_tui.engine.house_rules import HouseRules, Rules
from sabacc_tui.model.house_rules import all_rules, flattened
from sabacc_tui.text import capital
from sabacc_tui.ui.widgets.help import Block

BETTING_KEYS: list[Block] = [
    ("k  e  f", "Check, see, fold."),
    ("b", "Place Bet or raise. Use the arrows or type an amount."),
]
BETWEEN_HANDS: list[Block] = [
    ("n  r", "New Hand. As the dealer (D), n keeps the ante and r raises it."),
    ("o", "Between hands, change to another game."),
    ("y  l  b", "When trouble comes: throw or fight; let it go; buy a round."),
]
TABLE_KEYS: list[Block] = [
    ("h", "The coach: a hint on your move, and a review once it is over."),
    ("i", "Your file on each patron. A click on a face or a name opens it too."),
    ("1 2 3 4", "The tabs along the top."),
    ("q", "End the night, or leave a shared table."),
    ("esc", "The menu. Look back, there, steps through past hands with ← and →."),
    ("ctrl+q", "Quit. The game is saved after every move."),
    ("ctrl+l", "Draw the screen again. Ctrl+Z suspends the game, except over SSH."),
    "The mouse works too, and so do taps: on the board, a button, a tab or a key in the footer.",
]


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "None"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return "None" if value == 0 else capital(str(value).replace("-", " "))


def house_rules_page(rules: HouseRules, first: type[Rules] = HouseRules) -> list[tuple[str, str]]:
    """A night can change game, so every rule is here, with this game's `first`."""
    values, declared = flattened(rules), first.declared() | HouseRules.declared() | all_rules()
    return [(rule.title, f"{_shown(values[key])}. {rule.meaning}") for key, rule in declared.items()]

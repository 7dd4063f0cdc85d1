"""The help page at a visit's table."""

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.description.career.help import cheating_page, house_page
from sabacc_tui.ui.career.bar import ACCUSE_KEY, GOALS_KEY, TRICKS_KEY
from sabacc_tui.ui.widgets.help import Block


def visit_help(cantina: Cantina) -> list[Block]:
    keys: list[Block] = [
        (TRICKS_KEY, "Your tricks."),
        (ACCUSE_KEY, "In the duel, accuse the champion."),
        (GOALS_KEY, "The duel's rules, and your side goals."),
        ("q", "Between hands at the open table, challenge the champion."),
    ]
    return [*keys, "# Cheating", *cheating_page(), "# This cantina", *house_page(cantina)]

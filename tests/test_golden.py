"""A seed plays the same night in every release: each step of the first bouts, and the ledger after each.

No master plays in them, so that one can be improved without touching a file that pins the deals and the rules.
"""

from dataclasses import replace

import pytest

from sabacc_tui.table.opening import new_table
from tests.helpers import ROOT, advance, plan

NIGHTS = [
    ("sabacc", "novice", 4),
    ("sabacc", "regular", 4),
    ("denon", "novice", 6),
    ("denon", "regular", 6),
    ("spike", "novice", 4),
    ("spike", "regular", 4),
    ("kessel", "novice", 1),
    ("kessel", "regular", 1),
    ("coruscant", "novice", 4),
    ("coruscant", "regular", 4),
    ("brawl", "novice", 1),
    ("brawl", "regular", 1),
]


def story(game, level, bouts):
    table = new_table(replace(plan(seats=5, seed="golden", sabacc_ante=3, crowd=8), game=game, bots=level))
    table.advance()
    lines = []
    for number in range(1, bouts + 1):
        while number not in table.night.finished:
            advance(table)
        lines += [f"# {table.bout.setup.game} {number}", ", ".join(map(str, table.bout.steps))]
        lines += [f"{player.name}: {player.credits}, {player.last}" for player in table.night.players]
        lines.append(f"Sabacc pot: {table.night.sabacc_pot}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(("game", "level", "bouts"), NIGHTS)
def test_a_seeded_night_goes_as_it_always_has(game, level, bouts):
    assert story(game, level, bouts) == (ROOT / "tests" / "golden" / f"{game}-{level}.txt").read_text("utf-8")

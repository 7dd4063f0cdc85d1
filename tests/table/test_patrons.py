from collections import Counter
from functools import partial
from random import Random

import pytest

from sabacc_tui.cardkit.moves import Bet, Fold
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Play
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.table.simulation import play_bout
from sabacc_tui.ui.paint.portraits import has_portrait
from tests.helpers import dealt, setup


def moves_of(game, level, style, hands=60):
    """Seat 1's moves, among plain players of its level."""
    luck, plain = Random("styles"), partial(GAMES[game].bots()[level], style=Style.PLAIN)
    players = [(partial(GAMES[game].bots()[level], style=style), luck), (plain, luck), (plain, luck)]
    bouts = [play_bout(setup([300] * 3, game), players, luck) for _ in range(hands)]
    return [step.move for bout in bouts for step in bout.steps if isinstance(step, Play) and step.seat == 1]


@pytest.mark.parametrize("level", ["novice", "regular"])
def test_the_styles_show_at_cards(level):
    kinds = {style: Counter(map(type, moves_of("sabacc", level, style))) for style in Style}
    assert kinds[Style.WILD][Bet] > kinds[Style.TIGHT][Bet] > kinds[Style.SLY][Bet]
    assert kinds[Style.TIGHT][Fold] > kinds[Style.WILD][Fold]


@pytest.mark.parametrize("level", ["novice", "regular"])
def test_the_sly_cheat_most_at_dice(level):
    cheats = {
        style: sum(bool(getattr(post, "skifter", 0)) for post in moves_of("denon", level, style)) for style in Style
    }
    assert cheats[Style.SLY] > cheats[Style.PLAIN] > cheats[Style.TIGHT]


@pytest.mark.parametrize("level", ["novice", "regular"])
@pytest.mark.parametrize("style", Style)
def test_nobody_shoves_junk(level, style):
    view, bot = (
        dealt("1-coins 2-coins", "10-coins 11-coins").view(1),
        partial(GAMES["sabacc"].bots()[level], style=style),
    )
    assert all(getattr(bot(view, Random(seed)), "amount", 0) <= 4 * view.ante for seed in range(100))


@pytest.mark.parametrize("name", PATRONS)
def test_each_patron_has_a_face(name):
    assert has_portrait(name)

from collections import Counter
from functools import cache
from itertools import product
from math import prod
from random import Random

import pytest
from pytest import approx

from sabacc_tui.catalog import begin
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.bots.levels import FOR_DISTANCE, for_the_pot
from sabacc_tui.games.denon.bots.odds import BOMBED, CAUGHT, State, deals
from sabacc_tui.games.denon.bots.rivals import Rivals
from sabacc_tui.games.denon.bots.solver import Solver, flash_posts
from sabacc_tui.games.denon.rules.posts import Thunder
from sabacc_tui.games.denon.rules.rounds import deal, dice_for, resolve
from sabacc_tui.games.denon.rules.view import OPTIONS
from tests.helpers import play, setup

THUNDERS = [Thunder(*options) for options in OPTIONS]
# One face from each side of the d100's threshold stands for the rest.
FACES = {sides: [(face, 1 / sides) for face in range(1, sides + 1)] for sides in (6, 20)}
FACES[100] = [(66, 0.66), (67, 0.34)]
OUT = {Status.BOMBED: BOMBED, Status.CAUGHT: CAUGHT}


def any_worth(ending):
    """Values with no pattern, so that no slip can hide behind a symmetry."""
    return Random(str(ending)).random()


def brute_force(worth):
    worth = cache(worth)

    @cache
    def value(held, post):
        total = 0
        for dice in product(*(FACES[sides] for sides in dice_for(post))):
            played = resolve(held, post, [face for face, _ in dice])
            if played.status in OUT or isinstance(post, Thunder):
                then = worth(OUT.get(played.status, State(played.after.net, played.after.skifter)))
            else:
                then = best(played.after)
            total += prod(chance for _, chance in dice) * then
        return total

    @cache
    def best(held):
        return max(value(held, post) for post in THUNDERS)

    return value


def test_playing_for_a_sabacc_alone_gets_the_known_figure():
    solver = Solver(lambda ending: abs(ending.net) == 23, skifters=False)
    assert solver.hand_value() * 100 == approx(13.6308, abs=0.00005)


@pytest.mark.parametrize("dealt", [(20, 1, 1), (2, 6, 6), (7, 5, 5), (9, 2, 4)])
def test_values_agree_with_the_rules_rolled_out(dealt):
    held, solver, value = deal(dealt), Solver(any_worth), brute_force(any_worth)
    best = solver.best_flash(held)
    whole = [post for post in flash_posts(held) if post.locked == held]
    for post in [best, *whole, *Random(1).sample(list(flash_posts(held)), 20), *THUNDERS]:
        assert solver.value(held, post) == approx(value(held, post)), post
        assert value(held, post) <= value(held, solver.best_thunder(held) if post in THUNDERS else best) + 1e-9


@pytest.mark.parametrize("solver", [Solver(any_worth), FOR_DISTANCE, for_the_pot(4)])
def test_no_legal_flash_post_beats_the_best(solver):
    for held in [deal((1, 1, 1)), deal((20, 1, 1)), *(held for held, _ in Random(2).sample(list(deals()), 8))]:
        values = {post: solver.value(held, post) for post in flash_posts(held)}
        assert values[solver.best_flash(held)] == approx(max(values.values()))


def test_shares_agree_with_the_outcome_of_real_hands():
    scripts = {BOMBED: (20, "thunder card=core, roll 6")}
    for net in (10, 20):
        scripts[State(net)] = net, "thunder"
        scripts[State(net, True)] = net - 5, "thunder skifter=+5, roll 1"
    chances = dict(zip(scripts, (0.1, 0.15, 0.2, 0.25, 0.3), strict=True))
    shares, ties = Counter(), Counter()
    for endings in product(scripts, repeat=4):
        # An ante of 9 makes twelve chips, which split evenly among any number of the four.
        hand = play(begin(setup([9] * 4, "denon", ante=9)), "4 ante 9")
        for ending in endings:
            play(hand, f"roll {scripts[ending][0]}, roll 1, roll 1")
        for seat, (_, thunder) in enumerate(map(scripts.get, endings), 1):
            play(hand, f"{seat} flash, roll 2, {seat} {thunder}")
        chance, mine = prod(map(chances.get, endings[1:])), hand.result.seats[1]
        shares[endings[0]] += chance * mine.credits / 36
        ties[endings[0]] += chance * (mine.status is Status.CAUGHT)
    rivals = Rivals(chances, 3)
    assert {ending: rivals.share(ending) for ending in scripts} == approx(dict(shares))
    assert {ending: rivals.tie(ending) for ending in scripts} == approx(dict(ties))

"""Redeal all that a seat may not know: nothing that it gets may change.

Each game says what is secret in the `secrets.py` beside its tests:

- `redeal(bout, seat, rng)` gives other steps that this seat, or a spectator, must not be able to tell from the bout's.
  It goes by the rules of the game and never by a view, so that a leak can't make a secret count as seen.
- `LEAKS` has functions that each plant a leak with `monkeypatch`, to prove that it would be caught.
- `next_step(bout, rng)` is optional. It steers random play towards secrets that are rare.
"""

from functools import cache
from importlib import import_module
from random import Random

import pytest

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.table.programs import question
from tests.games.every_game import EVERY_GAME
from tests.helpers import advise, random_setup, random_step

BOUTS, MOST_STEPS, REDEALS_A_BOUT = 30, 150, 6

pytestmark = [pytest.mark.parametrize("game", EVERY_GAME), pytest.mark.usefixtures("tiny_game")]


def secrets_of(game):
    return import_module(f"{EVERY_GAME[game]}.secrets")


@cache
def redeals(game, seed):
    """Some from one random bout: its setup, a seat, the real steps so far, and other steps."""
    secrets, rng, found = secrets_of(game), Random(seed), []
    next_step = getattr(secrets, "next_step", random_step)
    bout = begin(random_setup(rng, game))
    while not bout.result and len(bout.steps) < MOST_STEPS:
        bout.apply(next_step(bout, rng))
        if not bout.chance():
            for seat in dict.fromkeys((None, *bout.waiting_for()[:1], rng.choice(list(bout.setup.names)))):
                if (other := secrets.redeal(bout, seat, rng)) != bout.steps:
                    found.append((bout.setup, seat, list(bout.steps), other))
    return rng.sample(found, min(len(found), REDEALS_A_BOUT))


def all_redeals(game):
    return [redeal for seed in range(BOUTS) for redeal in redeals(game, seed)]


def given_to(seat, setup, steps):
    """Each event with its view, the view whenever a seat is to move, and then what programs get and bots say."""
    bout, given = begin(setup), []
    bout.on_event = lambda event: given.append((event.seen_by(seat), bout.view(seat)))
    for step in steps:
        bout.apply(step)
        if not bout.chance():
            given.append(bout.view(seat))
    view = bout.view(seat)
    if view.my_move:
        given.append(question(bout, seat))
        given += [bot(view, Random(1)) for bot in GAMES[setup.game].bots().values()]
        given.append(advise(view))
    return given


def test_nothing_that_a_seat_gets_depends_on_a_secret(game):
    for setup, seat, real, other in all_redeals(game):
        assert given_to(seat, setup, other) == given_to(seat, setup, real)


def test_many_redeals_change_something_for_spectators_and_for_seats_to_move(game):
    spectators = movers = 0
    for setup, seat, real, _ in all_redeals(game):
        bout = begin(setup)
        for step in real:
            bout.apply(step)
        spectators += seat is None
        movers += bout.view(seat).my_move
    assert spectators >= 30
    assert movers >= 30


def test_a_planted_leak_is_caught(game, monkeypatch):
    cases, leaks = all_redeals(game), secrets_of(game).LEAKS
    assert len(leaks) >= 2, "Plant a leak in a view, and one in an event."
    for plant in leaks:
        with monkeypatch.context() as patch:
            plant(patch)
            caught = (given_to(seat, setup, other) != given_to(seat, setup, real) for setup, seat, real, other in cases)
            assert any(caught), plant.__name__

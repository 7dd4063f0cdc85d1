"""Random Sabacc beside RLCard's no-limit hold'em, in moves a second. It needs `pip install rlcard`.

On both sides a move is one of the legal ones at random, and its cost includes the dealing, the mover's view and the
payouts. RLCard is stepped directly, which is quicker than its own `RandomAgent`.
"""

from importlib.util import find_spec
from random import Random
from statistics import median
from time import process_time

from benchmarks.report import Figure
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Play
from sabacc_tui.table.simulation import play_bout

# The two take turns, so that a busy machine slows both alike.
TURNS, HANDS = 41, 200


def any_move(view, rng):
    return rng.choice(view.moves())


def sabacc_speed(seats, rng):
    setup, moves, seconds = Setup("sabacc", (Seat("Bot", 300),) * seats, seats, 3, HouseRules()), 0, 0
    for _ in range(HANDS):
        began = process_time()
        hand = play_bout(setup, [(any_move, rng)] * seats, rng)
        seconds += process_time() - began
        moves += sum(isinstance(step, Play) for step in hand.steps)
    return moves / seconds


def holdem_speed(table, rng):
    before, began = table.timestep, process_time()
    for _ in range(HANDS):
        state, _ = table.reset()
        while not table.is_over():
            state, _ = table.step(rng.choice(list(state["legal_actions"])))
        table.get_payoffs()
    return (table.timestep - before) / (process_time() - began)


def measure():
    if not find_spec("rlcard"):
        print("  Skipped. To run it: .venv/bin/pip install rlcard")
        return
    import rlcard

    for seats in (2, 5):
        table, rng = rlcard.make("no-limit-holdem", {"seed": seats, "game_num_players": seats}), Random(seats)
        pairs = [(sabacc_speed(seats, rng), holdem_speed(table, rng)) for _ in range(TURNS)]
        detail = "{:,.0f} against {:,.0f}, by CPU time".format(*map(median, zip(*pairs, strict=True)))
        ratio = median(ours / theirs for ours, theirs in pairs)
        yield Figure(f"random Sabacc over hold'em, {seats} seats: moves a second", ratio, least=2, detail=detail)

"""Whether a night among five bots lasts: the size of the pots, and when the first seat goes broke."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median

from benchmarks.report import SEED, Figure
from sabacc_tui.cardkit.stakes import SABACC_POT, Awarded
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.patrons import style_of
from sabacc_tui.table import books
from sabacc_tui.table.opening import NightPlan, new_table
from sabacc_tui.table.simulation import play_bout

NIGHTS = 21
MOST_HANDS = 400
RULES = HouseRules()


def play_hand(setup, bot, rng):
    return play_bout(setup, [(bot, rng)] * len(setup.seats), rng)


def play_in_character(setup, level, rng):
    """Each seat plays in its patron's style, as at a real table."""
    return play_bout(
        setup, [(partial(GAMES[setup.game].bots()[level], style=style_of(seat.name)), rng) for seat in setup.seats], rng
    )


def play_night(level, seed, game="sabacc"):
    """Each hand's pot in antes, the first hand to leave a seat broke, and the length of the night."""
    night = new_table(NightPlan(game, "Five", 5, level, RULES, seed)).night
    rng = Random(seed)
    pots, broke = [], None
    while len(books.solvent(night)) > 1 and night.hands < MOST_HANDS:
        night = books.begin_bout(night)
        hand = play_in_character(books.setup_for(night, RULES), level, rng)
        night = books.settle(night, night.game, hand.result)
        awards = [event for event in hand.events if isinstance(event, Awarded) and event.pot != SABACC_POT]
        pots.append(sum(award.amount for award in awards) / night.ante)
        if not broke and len(books.solvent(night)) < len(night.players):
            broke = night.hands
    return pots, broke or MOST_HANDS, night.hands


def measure():
    seeds = [f"{SEED} pacing {night}" for night in range(NIGHTS)]
    for level in ("novice", "regular"):
        with ProcessPoolExecutor() as pool:
            pots, broke, lengths = zip(*pool.map(partial(play_night, level), seeds), strict=True)
        yield Figure(f"{level}: median hand pot, in antes", median(pot for night in pots for pot in night), 8, 25)
        yield Figure(f"{level}: median first hand to leave a seat broke", median(broke), least=20)
        yield Figure(f"{level}: median hands until one seat has it all", median(lengths))

"""What the preset Quick does to a night among five regulars: the prize for a Sabacc, and the prompts in a hand."""

from random import Random
from statistics import mean, median

from benchmarks.pacing import play_in_character
from benchmarks.report import SEED, Figure
from sabacc_tui.cardkit.stakes import SABACC_POT, Ante, Awarded, dealt_in
from sabacc_tui.cardkit.tallies import SABACCS
from sabacc_tui.engine.steps import Play
from sabacc_tui.model.house_rules import house_rules, presets
from sabacc_tui.table import books
from sabacc_tui.table.opening import NightPlan, new_table

NIGHTS, HANDS = 20, 25


def play_hands(rules):
    for number in range(NIGHTS):
        seed = f"{SEED} presets {number}"
        night, rng = new_table(NightPlan("sabacc", "Five", 5, "regular", rules, seed)).night, Random(seed)
        while len(books.solvent(night)) > 1 and night.hands < HANDS:
            night = books.begin_bout(night)
            hand = play_in_character(books.setup_for(night, rules), "regular", rng)
            night = books.settle(night, night.game, hand.result)
            yield hand


def measure():
    for name in ("Classic", "Quick"):
        prizes, prompts = [], []
        for hand in play_hands(house_rules(presets()[name].changes)):
            moves = [step for step in hand.steps if isinstance(step, Play) and not isinstance(step.move, Ante)]
            prompts.append(len(moves) / len(dealt_in(hand.setup)))
            if any(
                end.won and (end.tally.get(SABACCS.key) or end.tally.get("array")) for end in hand.result.seats.values()
            ):
                prizes.append(
                    sum(won.amount for won in hand.events if isinstance(won, Awarded) and won.pot == SABACC_POT)
                )
        yield Figure(f"{name}: median Sabacc pot that a Sabacc wins", median(prizes), detail=f"of {len(prizes)}")
        yield Figure(f"{name}: prompts that a seat answers in a hand", mean(prompts), detail=f"of {len(prompts)}")

"""How often Kessel's levels win as one seat of four."""

from benchmarks.report import SEED, Figure
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import Trial, simulate

EVEN_SHARE = 25
# The bot, its three rivals, and how many games with tokens and without. Never lengthen a run to make it pass.
MATCHES = (
    ("master", "sampler", 2000, 2000),
    ("master", "regular", 4000, 4000),
    ("master", "gap", 1000, 1000),
    ("master", "random", 400, 400),
    ("regular", "novice", 2000, 2000),
)


def measure():
    for bot, rival, *counts in MATCHES:
        for tokens, games in zip((3, 0), counts, strict=True):
            trial = Trial("kessel", (bot, *[rival] * 3), games, SEED, house_rules({"kessel_tokens": tokens}))
            won = simulate(trial, cores=1)[0]
            name = f"{bot} against {rival}, {tokens} tokens: % won, low end"
            detail = f"mean {won.mean:.1%}, high {won.high:.1%}, {games} games"
            yield Figure(name, 100 * won.low, least=EVEN_SHARE, detail=detail)

"""Whether the card coach's chances of winning come true, and whether it keeps to its plans.

One seat follows the coach, among masters and regulars. At each of its moves, a copy of the hand goes to a showdown at
once, after one roll for a shift, which is what the chance is a chance of.
"""

from collections import defaultdict
from random import Random
from statistics import mean

from benchmarks.duels import SHIFTS, USUAL
from benchmarks.report import SEED, Figure
from sabacc_tui.catalog import begin
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.sabacc.bots.coach import advise
from sabacc_tui.games.sabacc.bots.levels import regular
from sabacc_tui.games.sabacc.bots.master import master
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.master.judgement import estimate
from sabacc_tui.games.sabacc.rules.view import Phase
from sabacc_tui.games.sabacc.training.showdown import expected_share

# By the number of seats.
HANDS = {2: 1500, 5: 3500}
BANDS = 5


def coached_moves(seats, coached, rng):
    """Plays a hand, and yields it with the view and the advice before each of the coached seat's moves."""
    hand = begin(Setup("sabacc", (Seat("Bot", 300),) * seats, seats, 3, USUAL))
    rivals = [rng.choice((master, regular)) for _ in range(seats)]
    while not hand.result and coached in hand.seats_in:
        if chance := hand.chance():
            hand.apply(chance.outcome(rng.randrange(chance.ways)))
            continue
        view = hand.view(hand.waiting_for()[0])
        if view.seat == coached and view.phase is not Phase.ANTE:
            yield hand, view, (advice := advise(view))
            hand.apply(Play(view.seat, advice.best))
        else:
            hand.apply(Play(view.seat, rivals[view.seat - 1](view, rng)))


def measure():
    rng, kept = Random(SEED), []
    for seats, hands in HANDS.items():
        bands = defaultdict(list)
        for number in range(hands):
            plan = ""
            for hand, view, advice in coached_moves(seats, number % seats + 1, rng):
                said = estimate(Facts(view)).wins
                bands[min(int(said * BANDS), BANDS - 1)].append((said, expected_share(hand, view.seat, rng, SHIFTS)))
                if plan and view.phase is Phase.DRAW:
                    kept.append(str(advice.best).startswith(plan))
                plan = advice.do.partition(", then ")[2]
        gaps = {band: 100 * mean(won - said for said, won in pairs) for band, pairs in sorted(bands.items())}
        note = ", ".join(f"{gap:+.1f} of {len(bands[band]):,}" for band, gap in gaps.items())
        yield Figure(f"largest gap at {seats} seats, points", max(map(abs, gaps.values())), most=5, detail=note)
    yield Figure("plans from the betting that the draw's advice keeps, %", 100 * mean(kept), detail=f"of {len(kept):,}")

"""Whether the size or the time of a bet gives away the hand, among five of the card game's masters."""

from random import Random

from benchmarks.duels import USUAL
from benchmarks.pacing import play_hand
from benchmarks.report import SEED, Figure
from sabacc_tui.cardkit.moves import Wager
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.games.sabacc.bots.master import master
from sabacc_tui.games.sabacc.rules.cards import rank

HANDS = 1500


def share(name, answers):
    return Figure(name, 100 * sum(answers) / len(answers), most=85, detail=f"of {len(answers):,}")


def measure():
    rng, wagers = Random(SEED), []

    def watched(view, rng):
        if isinstance(move := master(view, rng), Wager):
            wagers.append((move.amount, view.turn < view.rules.call_turn, rank(view.cards)))
        return move

    for _ in range(HANDS):
        play_hand(Setup("sabacc", (Seat("Bot", 300),) * 5, 5, 3, USUAL), watched, rng)
    biggest = sorted(wagers, key=lambda wager: -wager[0])[: len(wagers) // 20]
    yield share("Sabaccs among the biggest twentieth of wagers, %", [held.sabacc for *_, held in biggest])
    early = [held.distance >= 20 for _, before_call, held in wagers if before_call]
    yield share("20 or better among wagers before call_turn, %", early)

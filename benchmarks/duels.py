"""One card bot at a table of another, under the usual rules, with the luck of the last roll taken out."""

from random import Random

from benchmarks.report import Figure
from sabacc_tui.catalog import begin
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Die, Play
from sabacc_tui.games.sabacc.training.showdown import cards_in, expected_share, share
from sabacc_tui.table.simulation import estimate

USUAL = HouseRules()
# The shifts to imagine, for a mean.
SHIFTS = 8


def _play(setup, seat, bot, rival, rng):
    """The seat's score, and the Sabacc pot that is left. What is taken out as luck is 0 on average."""
    hand, expected, antes = begin(setup), 0, 0
    while not hand.result:
        if chance := hand.chance():
            if isinstance(chance, Die) and seat in hand.seats_in and (hand.caller or hand.turn == hand.rules.max_turns):
                expected, antes = expected_share(hand, seat, rng, SHIFTS), hand.pots.hand_pot / setup.ante
            hand.apply(chance.outcome(rng.randrange(chance.ways)))
        else:
            mover = hand.waiting_for()[0]
            hand.apply(Play(mover, (bot if mover == seat else rival)(hand.view(mover), rng)))
    luck = antes * (share(cards_in(hand), seat) - expected)
    return hand.score(seat) - luck, hand.result.sabacc_pot


def duel(bot, rival, hands, seed, seats=2):
    """As in `simulate`, the bot takes each seat in turn, stacks are fresh and the Sabacc pot carries over."""
    rng, scores, fresh, pot = Random(seed), [], [], 0
    for hand in range(hands):
        if not pot:
            fresh.append(hand)
        setup = Setup("sabacc", (Seat("Bot", 300),) * seats, seats, 3, USUAL, sabacc_pot=pot)
        score, pot = _play(setup, hand % seats + 1, bot, rival, rng)
        scores.append(score)
    return estimate("bot", scores, fresh)


def winning(name, found, hands, target=0):
    """Make a figure whose whole 95% interval must lie above the target."""
    return Figure(f"{name}, foot of the interval", found.low, least=target, detail=summary(found, hands))


def summary(found, hands):
    verdict = "undecided"
    if found.low > 0 or found.high < 0:
        verdict = "wins" if found.mean > 0 else "loses"
    return f"{found.mean:.2f} ± {found.high - found.mean:.2f} over {hands:,} hands, {verdict}"

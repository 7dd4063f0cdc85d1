"""One card bot at a table of another, under the usual rules, with the luck of the last roll taken out."""

from random import Random
from statistics import fmean

from sabacc_tui.catalog import begin
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Die, Play
from sabacc_tui.games.sabacc.rules.pots import best_hands
from sabacc_tui.table.simulation import estimate

USUAL = HouseRules()
# The shifts to imagine, for a mean.
_SHIFTS = 8


def _share(cards, seat):
    winners = best_hands(cards)
    return 1 / len(winners) if seat in winners else 0


def _shifted(cards, rng):
    kept = [list(held) for held in cards.values()]
    lost = [held.pop(rng.randrange(len(held))) for held in kept]
    return {seat: [*held, card] for seat, held, card in zip(cards, kept, lost[1:] + lost[:1], strict=True)}


def _cards_in(hand):
    return {seat: tuple(hand.cards[seat]) for seat in hand.seats_in}


def expected_share(hand, seat, rng):
    """The seat's part of a showdown held after one more roll."""
    cards, chance = _cards_in(hand), hand.rules.shift_chance
    shifted = fmean(_share(_shifted(cards, rng), seat) for _ in range(_SHIFTS))
    return (1 - chance) * _share(cards, seat) + chance * shifted


def _play(setup, seat, bot, rival, rng):
    """The seat's score, and the Sabacc pot that is left. What is taken out as luck is 0 on average."""
    hand, expected, antes = begin(setup), 0, 0
    while not hand.result:
        if chance := hand.chance():
            if isinstance(chance, Die) and seat in hand.seats_in and (hand.caller or hand.turn == hand.rules.max_turns):
                expected, antes = expected_share(hand, seat, rng), hand.pots.hand_pot / setup.ante
            hand.apply(chance.outcome(rng.randrange(chance.ways)))
        else:
            mover = hand.waiting_for()[0]
            hand.apply(Play(mover, (bot if mover == seat else rival)(hand.view(mover), rng)))
    luck = antes * (_share(_cards_in(hand), seat) - expected)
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

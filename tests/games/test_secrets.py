"""Redeal all that a seat has not seen: nothing that it gets may change."""

from dataclasses import replace
from random import Random

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.sabacc.rules.cards import DECK
from sabacc_tui.games.sabacc.rules.steps import CardLuck, Switch
from tests.helpers import positions, random_setup


def another_deal(hand, seen, rng):
    seen = seen | {step.move.card for step in hand.steps if isinstance(step, Play) and isinstance(step.move, Switch)}
    swaps = {}
    # A face card has a twin, so it can only change places with another face card.
    for suited in (True, False):
        hidden = sorted(card for card in set(DECK) - seen if bool(card.suit) == suited)
        swaps |= zip(hidden, rng.sample(hidden, len(hidden)), strict=True)
    return [
        replace(step, card=swaps.get(step.card, step.card)) if isinstance(step, CardLuck) else step
        for step in hand.steps
    ]


def watched(table, steps, seat):
    hand, frames = begin(table), []
    hand.on_event = lambda event: frames.append((event.seen_by(seat), hand.view(seat)))
    for step in steps:
        hand.apply(step)
    view = hand.view(seat)
    return frames, view, [bot(view, Random(1)) for bot in GAMES["sabacc"].bots().values() if view.my_move]


def test_no_view_event_or_bot_move_depends_on_hidden_cards():
    changed = 0
    for seed in range(30):
        rng = Random(seed)
        table = random_setup(rng)
        held = {seat: set() for seat in (None, *table.names)}
        for hand in positions(begin(table), rng):
            for seat, cards in hand.cards.items():
                held[seat].update(cards)
            if hand.waiting_for() and rng.random() < 0.1:
                for seat in (None, *hand.waiting_for()):
                    other = another_deal(hand, held[seat], rng)
                    changed += other != hand.steps
                    assert watched(table, other, seat) == watched(table, hand.steps, seat)
    assert changed > 50

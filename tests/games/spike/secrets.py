"""A card is secret from a seat until the seat holds it, or it lies face up."""

from dataclasses import replace

from sabacc_tui.cardkit.corellian_deck import DECK, total
from sabacc_tui.cardkit.dealing import Deal, Dealt
from sabacc_tui.engine.steps import Play, Roll
from sabacc_tui.games.spike.rules.hand import SpikeHand
from sabacc_tui.games.spike.rules.steps import Discarding
from sabacc_tui.games.spike.rules.view import Phase
from tests.helpers import leak_in_view


def known_to(seat, hand):
    known, again = set(), SpikeHand(hand.setup)
    for step in hand.steps:
        if isinstance(step, Roll) and isinstance(last := again.steps[-1], Roll) and last == step:
            known.update(card for other in again.pots.seats_in for card in again.cards[other])
        elif isinstance(step, Play) and isinstance(step.move, Discarding):
            known.add(step.move.card)
        elif hasattr(step, "card") and (not isinstance(step, Deal) or step.seat == seat):
            known.add(step.card)
        again.apply(step)
    if hand.phase is Phase.SHOWDOWN:
        known.update(card for shown in hand.pots.seats_in for card in hand.cards[shown])
    return known


def redeal(hand, seat, rng):
    # A sylop has a twin, so it stays where it is.
    hidden = sorted(card for card in set(DECK) - known_to(seat, hand) if card.suit)
    swaps = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    return [
        replace(step, card=swaps.get(step.card, step.card)) if isinstance(step, Deal) else step for step in hand.steps
    ]


def view_tells_the_dealers_total(patch):
    leak_in_view(patch, SpikeHand, lambda hand: total(hand.cards[hand.setup.dealer]))


def cards_are_dealt_face_up(patch):
    patch.setattr(Dealt, "seen_by", lambda event, seat: event)


LEAKS = [view_tells_the_dealers_total, cards_are_dealt_face_up]

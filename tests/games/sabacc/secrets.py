"""A card is secret from a seat until the seat holds it, or it is switched away, locked or shown."""

from dataclasses import replace

from sabacc_tui.cardkit.dealing import CardLuck, Dealt
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import DECK, total
from sabacc_tui.games.sabacc.rules.hand import Hand
from sabacc_tui.games.sabacc.rules.steps import Lock, Switch
from sabacc_tui.games.sabacc.rules.view import Phase
from tests.helpers import leak_in_view


def known_to(seat, hand):
    # Whatever a seat has held, it still holds, or has switched away or lost in a shift.
    known = set(hand.cards.get(seat, ()))
    for step in hand.steps:
        if isinstance(step, Play) and isinstance(step.move, Switch | Lock):
            known.add(step.move.card)
        elif isinstance(step, CardLuck) and step.seat == seat:
            known.add(step.card)
    if hand.phase is Phase.SHOWDOWN:
        known.update(card for shown in hand.seats_in for card in hand.cards[shown])
        known.update(event.cards[-1] for event in hand.events if isinstance(event, events.Shown))
    return known


def redeal(hand, seat, rng):
    unknown, swaps = set(DECK) - known_to(seat, hand), {}
    # A face card has a twin, so it can only change places with another face card.
    for suited in (True, False):
        hidden = sorted(card for card in unknown if bool(card.suit) == suited)
        swaps |= zip(hidden, rng.sample(hidden, len(hidden)), strict=True)
    return [
        replace(step, card=swaps.get(step.card, step.card)) if isinstance(step, CardLuck) else step
        for step in hand.steps
    ]


def view_tells_the_dealers_total(patch):
    leak_in_view(patch, Hand, lambda hand: total(hand.cards[hand.setup.dealer]))


def cards_are_dealt_face_up(patch):
    patch.setattr(Dealt, "seen_by", lambda event, seat: event)


def a_shift_shows_every_card_passed(patch):
    patch.setattr(events.Shifted, "seen_by", lambda event, seat: event)


LEAKS = [view_tells_the_dealers_total, cards_are_dealt_face_up, a_shift_shows_every_card_passed]

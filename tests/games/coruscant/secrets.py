"""A card is secret from a seat until it holds it or it is shown. So is the size of a choice, until all have chosen."""

from dataclasses import replace

from sabacc_tui.cardkit.corellian_deck import DECK, total
from sabacc_tui.cardkit.dealing import Deal
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.coruscant.rules.events import Chose
from sabacc_tui.games.coruscant.rules.hand import CoruscantHand
from sabacc_tui.games.coruscant.rules.steps import SetAside
from sabacc_tui.games.coruscant.rules.view import Phase
from tests.helpers import leak_in_view, random_step


def redeal(hand, seat, rng):
    known = {step.card for step in hand.steps if isinstance(step, Deal) and step.seat == seat}
    known.update(card for place in hand.places.values() for card in place.shown)
    # A sylop has a twin, so it stays where it is.
    hidden = sorted(card for card in set(DECK) - known if card.suit)
    swaps, steps = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True)), []
    for step in hand.steps:
        if isinstance(step, Deal):
            step = replace(step, card=swaps.get(step.card, step.card))
        elif isinstance(step, Play) and isinstance(step.move, SetAside):
            step = replace(step, move=step.move.of(swaps.get(card, card) for card in step.move.cards))
        steps.append(step)
    if hand.phase not in (Phase.SELECT, Phase.ADD):
        return steps
    again, first = CoruscantHand(hand.setup), max(at for at, step in enumerate(steps) if not isinstance(step, Play)) + 1
    for at, step in enumerate(steps):
        if at >= first and again.phase is hand.phase and step.seat != seat:
            step = Play(step.seat, rng.choice(again.view(step.seat).moves()))
        again.apply(step)
    return again.steps


def next_step(hand, rng):
    """Staying in and keeping one card runs a full table through the deck."""
    if hand.chance() or len(hand.order) < 7:
        return random_step(hand, rng)
    view = hand.view(rng.choice(hand.waiting_for()))
    return Play(view.seat, view.moves()[0])


def view_tells_the_dealers_total(patch):
    leak_in_view(patch, CoruscantHand, lambda hand: total(hand.cards[hand.setup.dealer]))


def view_counts_too_soon(patch):
    leak_in_view(patch, CoruscantHand, lambda hand: [len(cards) for cards in hand.kept.values()])


def choices_are_face_up(patch):
    patch.setattr(Chose, "seen_by", lambda event, seat: event)


def discards_are_shuffled_face_up(patch):
    patch.setattr(CoruscantHand, "DISCARDS_FACE_UP", True)


LEAKS = [view_tells_the_dealers_total, view_counts_too_soon, choices_are_face_up, discards_are_shuffled_face_up]

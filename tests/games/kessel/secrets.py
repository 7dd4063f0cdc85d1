"""A dealt card is secret from a seat until the seat holds it, or it is discarded or shown."""

from dataclasses import replace

from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Illegal, Play
from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.bout import Kessel
from sabacc_tui.games.kessel.rules.cards import WHOLE
from sabacc_tui.games.kessel.rules.steps import Deal, Draw, Drop, Keep, Take, Token, Use
from tests.helpers import leak_in_view


def hidden_deals(bout, seat):
    """The numbers of the steps that dealt cards which the seat has never seen. Earlier rounds have none."""
    again, held, drawing, drawn, seen = begin(bout.setup), {}, False, None, set()
    for number, step in enumerate(bout.steps):
        match step:
            case Deal(holder, card) if holder:
                if holder == seat:
                    seen.add(number)
                if drawing:
                    drawn = holder, card.deck, number
                else:
                    held[holder, card.deck] = number
            case Play(_, Draw()):
                drawing = True
            case Play(holder, Keep() | Drop() as move):
                if isinstance(move, Keep):
                    held[drawn[:2]] = drawn[2]
                drawing, drawn = False, None
            case Play(holder, Take(deck)):
                held.pop((holder, deck), None)
            case Play(one, Use(Token.DIRECT_TRANSACTION, other)):
                held = {({one: other, other: one}.get(holder, holder), deck): at for (holder, deck), at in held.items()}
                seen.update(at for (holder, _), at in held.items() if holder == seat)
        told = len(again.events)
        again.apply(step)
        shown = {event.seat for event in again.events[told:] if isinstance(event, events.Shown | events.Exhausted)}
        held = {key: at for key, at in held.items() if key[0] not in shown}
    return sorted({*held.values(), *(drawn[2:] if drawn else ())} - seen)


def redeal(bout, seat, rng):
    # A game is long and each redeal replays it, so most positions are passed over.
    if rng.random() > 0.05:
        return bout.steps
    steps = list(bout.steps)
    for number in hidden_deals(bout, seat):
        deck = steps[number].card.deck
        steps[number] = replace(steps[number], card=rng.choice(bout.decks[deck] or WHOLE[deck]))
    other = begin(bout.setup)
    try:
        for step in steps:
            other.apply(step)
    except Illegal:
        # It dealt a card more often than the deck has it.
        return bout.steps
    return steps


def view_tells_the_starters_cards(patch):
    leak_in_view(patch, Kessel, lambda bout: bout.hands.get(bout.order[0]))


def view_tells_the_card_being_looked_at(patch):
    leak_in_view(patch, Kessel, lambda bout: bout.drawn)


def cards_are_dealt_face_up(patch):
    patch.setattr(events.Dealt, "seen_by", lambda event, seat: event)


LEAKS = [view_tells_the_starters_cards, view_tells_the_card_being_looked_at, cards_are_dealt_face_up]

"""Short ways to write a hand of Spike."""

from sabacc_tui.cardkit.corellian_deck import DECK
from sabacc_tui.catalog import begin
from tests.helpers import play, setup

QUIET_ROLL = "roll 1, roll 2"


def take(deck, value):
    deck.remove(card := next(card for card in deck if card.value == value))
    return card


def cards(*values):
    deck = list(DECK)
    return [take(deck, value) for value in values]


def dealt(*hands, upcard=10, credits=None, **rules):
    """A hand just dealt by the last seat. Equal values take the suits in turn: circles, triangles, squares."""
    deck = list(DECK)
    deals = [
        f"deal {seat} {take(deck, value)}" for lap in zip(*hands, strict=True) for seat, value in enumerate(lap, 1)
    ]
    hand = begin(setup(credits or [300] * len(hands), "spike", **rules))
    return play(hand, ", ".join([f"{len(hands)} ante 3", *deals, f"upcard {take(deck, upcard)}"]))


def stand_until(hand, stop):
    """Everybody stands and checks, and the dice hold."""
    while not stop(hand):
        if hand.chance():
            play(hand, QUIET_ROLL)
        else:
            (seat,) = hand.waiting_for()
            play(hand, f"{seat} {hand.view(seat).safe_move()}")
    return hand


def to_showdown(hand):
    return stand_until(hand, lambda hand: hand.phase == "Showdown")


def to_round(hand, number):
    return stand_until(hand, lambda hand: hand.round == number)

"""Short ways to write a hand of Coruscant Shift. `+5c` is the +5 of circles, and `0` a sylop."""

from sabacc_tui.cardkit.corellian_deck import SUITS, card
from sabacc_tui.catalog import begin
from tests.helpers import play, setup

_SUITS = {suit[0]: suit for suit in SUITS}
MINE, THEIRS = "+7c -2c +9s -8t +1s", "+5c +4s -4s +10t -6s"


def cards(short):
    return [card("sylop" if word == "0" else f"{word[:-1]}-{_SUITS[word[-1]]}") for word in short.split()]


def named(short):
    return " ".join(map(str, cards(short)))


def rolled(*hands, dice=(3, 1), credits=None, **rules):
    """A hand dealt by the last seat, with its target named: by default +5 in circles."""
    laps = zip(*map(cards, hands or (MINE, THEIRS)), strict=True)
    deals, seats = [f"deal {seat} {one}" for lap in laps for seat, one in enumerate(lap, 1)], len(hands) or 2
    hand = begin(setup(credits or [300] * seats, "coruscant", **rules))
    return play(hand, ", ".join([f"{seats} ante 3", *deals, *(f"roll {face}" for face in dice)]))


def selected(*choices, hand=None):
    steps = (f"{seat} select {named(choice)}" for seat, choice in enumerate(choices, 1))
    return play(hand or rolled(), ", ".join(steps))


def shifted(hand, *new):
    """After the first bets are checked, and each seat has these new cards."""
    while not hand.chance():
        play(hand, f"{hand.waiting_for()[0]} check")
    return play(hand, ", ".join(f"deal {seat} {one}" for seat, short in enumerate(new, 1) for one in cards(short)))

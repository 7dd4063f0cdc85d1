"""Side pots, and why a hand won one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sabacc_tui.games.sabacc.rules.cards import Card, describe, rank


class Pot(NamedTuple):
    name: str
    amount: int
    seats: tuple[int, ...]


def side_pots(paid: Mapping[int, int], seats_in: Sequence[int]) -> list[Pot]:
    """One pot for each distinct amount put in by a seat still in, with the seats that paid into it in full."""
    levels = sorted({paid[seat] for seat in seats_in})
    pots, below = [], 0
    for level in levels:
        amount = sum(min(credits, level) - min(credits, below) for credits in paid.values())
        name = "the hand pot" if len(levels) == 1 else "a side pot" if below else "the main pot"
        pots.append(Pot(name, amount, tuple(seat for seat in seats_in if paid[seat] >= level)))
        below = level
    return pots


def best_hands(hands: Mapping[int, Sequence[Card]]) -> list[int]:
    """The seats with the best hand; none if all bombed."""
    ranks = {seat: rank(cards) for seat, cards in hands.items()}
    best = max(ranks.values())
    return [] if best.bombed else [seat for seat in hands if ranks[seat] == best]


def why(hands: Mapping[int, Sequence[Card]], winners: Sequence[int]) -> str:
    if not winners:
        return "every hand in it bombed out"
    best = hands[winners[0]]
    if len(winners) > 1:
        return f"they tie with {describe(best)}"
    if len(hands) == 1:
        return "nobody else in the hand paid into it"
    second = max((cards for seat, cards in hands.items() if seat not in winners), key=rank)
    if rank(second).bombed:
        return f"{describe(best)} alone didn't bomb out"
    if rank(best).sabacc:
        return f"{describe(best)} beats {describe(second)}"
    if rank(best).distance == rank(second).distance:
        return f"{describe(best)} beats {describe(second)}, as plus wins a tie"
    return f"{describe(best)} is nearer to ±23 than {describe(second)}"

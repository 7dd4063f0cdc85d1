"""Which hands win a pot, and why."""

from collections.abc import Mapping, Sequence

from sabacc_tui.games.sabacc.rules.cards import Card, describe, rank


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
        return f"it is a tie, with {describe(best)}"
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

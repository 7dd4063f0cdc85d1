"""What to put in the interference field, and what rivals' fields give away."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.odds import Odds, Values
from sabacc_tui.games.sabacc.rules.cards import DECK, SabaccRank, rank
from sabacc_tui.games.sabacc.rules.steps import Lock, Pass
from sabacc_tui.games.sabacc.rules.view import HandView

_VALUES = tuple(Counter(card.value for card in DECK).items())


@lru_cache(maxsize=4096)
def _redealt(locked: Values, count: int) -> list[tuple[Values, int]]:
    """Past three cards only the total matters, so the new ones are merged to keep the list short."""
    hands = Counter({locked: 1})
    for _ in range(count):
        longer: Counter[Values] = Counter()
        for hand, ways in hands.items():
            for value, copies in _VALUES:
                cards = tuple(sorted((*hand, value))) if len(hand) < 3 else (0, 0, 0, sum(hand) + value)
                longer[cards] += ways * copies
        hands = longer
    return list(hands.items())


def shift_odds(view: HandView) -> list[Odds]:
    """For passing and for each lock, the hands that a shift would leave, taking new cards as from a full deck."""
    locked, loose = [tuple(card.value for card in cards) for cards in (view.my_field, view.loose)]
    choices: dict[Move, tuple[Values, Values]] = {Pass(): (locked, loose)}
    for place, card in enumerate(view.loose):
        choices[Lock(card)] = (*locked, card.value), loose[:place] + loose[place + 1 :]
    odds = []
    for move, (safe, exposed) in choices.items():
        if view.rules.redeals or not exposed:
            outcomes = _redealt(safe, len(exposed))
        else:
            kept = (safe + exposed[:place] + exposed[place + 1 :] for place in range(len(exposed)))
            outcomes = [outcome for cards in kept for outcome in _redealt(cards, 1)]
        odds.append(Odds(move, outcomes))
    return odds


def safest(view: HandView, worth: Callable[[Values], float], must_lock: bool = False) -> Move:
    """The choice that leaves the best hand after a shift."""
    return max(shift_odds(view)[must_lock:], key=lambda odds: odds.mean(worth)).move


def best_on_show(view: HandView) -> SabaccRank | None:
    """The best hand that a rival has locked whole. No shift can touch it, and only a draw could change it."""
    whole = (seat for seat in view.seats_in if seat != view.seat and len(view.fields[seat]) == view.places[seat].holds)
    return max((rank(view.fields[seat]) for seat in whole), default=None) if view.rules.field else None


def beaten_on_show(view: HandView) -> bool:
    shown = best_on_show(view)
    return shown is not None and shown > rank(view.cards)

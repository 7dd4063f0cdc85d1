"""Reading rivals: how likely each total is, from what they have discarded, swapped for and bet."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from operator import mul

from sabacc_tui.cardkit.moves import Bet, Check, Moved, Raise, See, Stand
from sabacc_tui.games.spike.rules.cards import DECK
from sabacc_tui.games.spike.rules.events import Played, RoundBegan, Shifted
from sabacc_tui.games.spike.rules.ranking import nearness
from sabacc_tui.games.spike.rules.steps import Discarding, Replace
from sabacc_tui.games.spike.rules.view import DEALT, ROUNDS, SpikeView

# Totals beyond this are counted with it.
FARTHEST = 20
TOTALS = range(-FARTHEST, FARTHEST + 1)
WORST_FIRST = sorted(TOTALS, key=nearness)

# A weight for each of `TOTALS`.
Spread = Sequence[float]

_CARDS = {value: ways / len(DECK) for value, ways in Counter(card.value for card in DECK).items()}

# How readily a player does each thing at 0, 1, 2... from zero; the last stands for anything further.
# None is 0, since people bluff and blunder.
_STANDS = (1, 0.8, 0.55, 0.35, 0.15, 0.06, 0.02)
_DRAWS = (0.02, 0.25, 0.5, 0.7, 0.9, 1)
_SWAPS_TO = (1, 0.9, 0.75, 0.55, 0.35, 0.2, 0.12, 0.05)
_BETTING: dict[type, Sequence[float]] = {
    Check: (0.35, 0.65, 0.9, 1),
    Bet: (1, 0.5, 0.2, 0.12, 0.08),
    Raise: (1, 0.2, 0.08, 0.05),
}
# For a bet of the pot in the last round.
_SEES = (1, 0.85, 0.6, 0.45, 0.35, 0.3, 0.2)


def _at(table: Sequence[float], points: int) -> float:
    return table[min(abs(points), len(table) - 1)]


def place(points: int) -> int:
    """A total's place in a spread."""
    if -FARTHEST <= points <= FARTHEST:
        return points + FARTHEST
    return 2 * FARTHEST if points > 0 else 0


def _weighed(spread: Spread, likelihood: Callable[[int], float]) -> Spread:
    weights = [weight * likelihood(points) for points, weight in zip(TOTALS, spread, strict=True)]
    whole = sum(weights)
    return [weight / whole for weight in weights]


def _moved(spread: Spread, change: int) -> Spread:
    after = [0.0] * len(TOTALS)
    for points, weight in zip(TOTALS, spread, strict=True):
        after[place(points + change)] += weight
    return after


@cache
def _ways_to_draw() -> list[Spread]:
    """For each total, the chance that one more card leads to it from each other."""
    columns = [[0.0] * len(TOTALS) for _ in TOTALS]
    for points in TOTALS:
        for value, chance in _CARDS.items():
            columns[place(points + value)][place(points)] += chance
    return list(columns)


def _with_a_card(spread: Spread) -> Spread:
    return [sum(map(mul, spread, ways)) for ways in _ways_to_draw()]


@cache
def dealt(cards: int) -> Spread:
    return _with_a_card(dealt(cards - 1)) if cards else [float(points == 0) for points in TOTALS]


@cache
def _ways_to() -> list[Spread]:
    """For each total, the chance that one sound move leads to it from each other."""
    rows = []
    for points in TOTALS:
        row, left = [0.0] * len(TOTALS), 1.0
        for target in reversed(WORST_FIRST):
            if abs(target) < min(abs(points), 5):
                # The discard less one of two or three held cards must be just this change.
                chance = left * 2.5 * max(21 - abs(target - points), 0) / 21**2
                row[place(target)], left = chance, left - chance
        standing = left * _at((1, 0.95, 0.8, 0.5, 0.2, 0), points)
        row[place(points)] += standing
        for value, chance in _CARDS.items():
            row[place(int(points / 4) + value)] += (left - standing) * chance
        rows.append(row)
    return list(zip(*rows, strict=True))


def played_on(spread: Spread, moves: int) -> Spread:
    for _ in range(moves):
        spread = [sum(map(mul, spread, ways)) for ways in _ways_to()]
    return spread


def sees(price: float, moves: int) -> Spread:
    """The chance that each total stays in, when that costs this share of the pot that it would make."""
    return [_at(_SEES, points) ** (3 * price / (1 + 0.4 * moves)) for points in TOTALS]


def _after_cards(spread: Spread, event: Played) -> Spread:
    move = event.move
    if isinstance(move, Stand):
        return _weighed(spread, lambda points: _at(_STANDS, points))
    if isinstance(move, Discarding) and event.taken:
        change = event.taken.value - move.card.value
        spread = _weighed(spread, lambda points: 1 if abs(points + change) <= abs(points) else 0.05)
        return _weighed(_moved(spread, change), lambda points: _at(_SWAPS_TO, points))
    spread = _weighed(spread, lambda points: _at(_DRAWS, points))
    if isinstance(move, Replace):
        spread = _moved(spread, -move.card.value)
    # Nobody draws to a total that no card can mend.
    return _with_a_card(_weighed(spread, lambda points: 1 if abs(points) <= 8 else 0.2))


def read(view: SpikeView, seat: int) -> Spread:
    """A rival's total now."""
    spread, cards, untouched, moves, pot = dealt(DEALT), DEALT, True, ROUNDS, len(view.order) * view.ante
    for event in view.log:
        if isinstance(event, RoundBegan):
            moves = ROUNDS - event.round
        elif isinstance(event, Shifted):
            cards = len(event.hands[seat])
            spread, untouched = dealt(cards), True
        elif isinstance(event, Played):
            if event.seat == seat:
                if untouched and isinstance(event.move, Discarding):
                    spread = _moved(dealt(cards - 1), event.move.card.value)
                spread, untouched = _after_cards(spread, event), False
        elif isinstance(event, Moved):
            pot += event.paid
            if event.seat == seat:
                spread = _after_betting(spread, event, pot, moves)
    return spread


def _after_betting(spread: Spread, event: Moved, pot: int, moves: int) -> Spread:
    if isinstance(event.move, See):
        staying = sees(event.paid / pot, moves)
        return _weighed(spread, lambda points: staying[place(points)])
    return _weighed(spread, lambda points: _at(_BETTING[type(event.move)], points))

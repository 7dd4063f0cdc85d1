"""Fixed yardsticks for `simulate`. They are never tuned, so that results stay comparable between releases."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from sabacc_tui.cardkit.moves import CHECK, FOLD, SEE, STAND
from sabacc_tui.cardkit.stakes import SABACC, Ante
from sabacc_tui.cardkit.wagering import nearest_wager, stay, wagers_since
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.levels import strength
from sabacc_tui.games.sabacc.bots.odds import Values, draw_odds
from sabacc_tui.games.sabacc.rules.cards import Kind, rank, rank_of_values, total
from sabacc_tui.games.sabacc.rules.events import TurnBegan
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Pass
from sabacc_tui.games.sabacc.rules.view import HandView, Phase

Policy = Callable[[HandView, Random], Move]

_CALL, _DRAW = Call(), Draw()


@dataclass(frozen=True, slots=True)
class Baseline:
    """Keeps the ante, locks only at random, and stands in place of an early call or a draw from no cards."""

    draws: Policy
    bets: Policy

    def __call__(self, view: HandView, rng: Random, style: Style = Style.PLAIN) -> Move:
        if view.phase is Phase.BETTING:
            return self.bets(view, rng)
        if view.phase is Phase.ANTE:
            return Ante(view.ante)
        if view.phase is Phase.LOCK:
            return self.draws(view, rng) if self.draws is _random_draws else Pass()
        move = self.draws(view, rng)
        return STAND if move is STAND or view.objection(move) else move


def _distance(view: HandView) -> int:
    return abs(total(view.cards))


def _wagers_made(view: HandView) -> int:
    """Count this seat's bets and raises in this turn."""
    return sum(wager.seat == view.seat for wager in wagers_since(view, TurnBegan))


def _wager(view: HandView, amount: float, most_wagers: int = 1) -> Move:
    return nearest_wager(view, amount) if _wagers_made(view) < most_wagers else stay(view)


def _threshold_draws(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    if distance < 15 or 24 <= distance <= 30:
        return _DRAW
    if distance == SABACC:
        return _CALL
    return STAND if distance > 30 or rng.random() < 1 / 2 else _CALL


def _threshold_bets(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    if 18 <= distance <= SABACC or (10 <= distance <= 17 and rng.random() < 1 / 3):
        return _wager(view, rng.randint(1, 7) * view.ante * (5 if distance == SABACC else 1))
    return stay(view, willing=False) if distance >= 26 else stay(view)


def _stack_draws(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    if 18 <= distance <= SABACC:
        return _CALL
    return _DRAW if distance < 18 or (25 <= distance <= 29 and len(view.cards) < 4) else STAND


def _stack_bets(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    too_dear = 100 * view.to_see > 60 * view.hand_pot
    if distance < 17 or rank(view.cards).bombed or (distance < SABACC and too_dear):
        return stay(view, willing=False)
    return _wager(view, view.stack * (40 if distance == SABACC else 20) // 100) if distance >= 18 else stay(view)


def _station_draws(view: HandView, rng: Random) -> Move:
    points = total(view.cards)
    if points < 14:
        return _DRAW
    return _CALL if points <= SABACC else STAND


def _station_bets(view: HandView, rng: Random) -> Move:
    return _wager(view, 9) if 15 <= total(view.cards) <= SABACC else stay(view)


def _worth(values: Values) -> int:
    held = rank_of_values(values)
    if held.bombed:
        return -10
    return 25 if held.kind is Kind.ARRAY else held.distance


def _switcher_draws(view: HandView, rng: Random) -> Move:
    best = max(draw_odds(view), key=lambda odds: odds.mean(_worth)).move
    return _CALL if best == STAND else best


def _switcher_bets(view: HandView, rng: Random) -> Move:
    return stay(view)


def _shover_bets(view: HandView, rng: Random) -> Move:
    return _wager(view, view.stack)


def _trapper_bets(view: HandView, rng: Random) -> Move:
    if view.turn >= view.rules.call_turn and 21 <= _distance(view) <= SABACC:
        return _wager(view, view.stack)
    return stay(view) if view.to_see <= view.ante else FOLD


def _lurker_bets(view: HandView, rng: Random) -> Move:
    distance, pot = rank(view.cards).distance, view.hand_pot + view.to_see
    if not view.to_see:
        opens = view.turn >= view.rules.call_turn and not 10 <= distance <= 20
        return _wager(view, pot * 2 / 3) if opens else CHECK
    if distance >= 21:
        return _wager(view, pot)
    return SEE if view.to_see <= view.ante or distance >= 12 + 20 * view.to_see / pot else FOLD


def _random_draws(view: HandView, rng: Random) -> Move:
    return rng.choice(view.moves())


def _random_bets(view: HandView, rng: Random) -> Move:
    kinds = (stay(view), stay(view, willing=False), _wager(view, rng.choice((3, 6, 9, 12))))
    return rng.choice(list(dict.fromkeys(kinds)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """A policy that is a table of limits. Those that end in `_at` are distances from 0, with 24 for an Array."""

    stands_at: int
    calls_at: int = 0
    # It bets or raises on its cards only when the call is at most this many turns off.
    waits: int
    # Until then it builds the pot a chip at a time, with any cards, while seeing costs under this many antes.
    builds_under: int = 0
    bets_at: int = 22
    raises_at: int = 22
    # The size of a wager, in pots, and how many it makes in a turn.
    size: float
    most_wagers: int = 4
    sees_at: int
    sees_big_at: int = 22
    # Before a call is possible, it sees with anything up to this share of the pot.
    sees_early: float
    # A bet is big above this share of the pot, or from this many antes.
    big_price: float
    big_antes: int = 100

    def draws(self, view: HandView, rng: Random) -> Move:
        distance = _distance_or_array(view)
        if distance < self.stands_at and (changes := draw_odds(view)[1:]):
            return max(changes, key=lambda odds: odds.mean(strength)).move
        return _CALL if distance >= self.calls_at else STAND

    def bets(self, view: HandView, rng: Random) -> Move:
        distance, due, pot = _distance_or_array(view), view.to_see, view.hand_pot + view.to_see
        wait = max(view.rules.call_turn - view.turn, 0)
        if wait > self.waits:
            if due < self.builds_under * view.ante and view.most_bet and _wagers_made(view) < self.most_wagers:
                return view.wager(CHIP)
        elif distance >= (self.raises_at if due else self.bets_at):
            return _wager(view, self.size * pot, self.most_wagers)
        if wait and due / pot <= self.sees_early:
            return stay(view)
        big = due / pot > self.big_price or due >= self.big_antes * view.ante
        return stay(view) if distance >= (self.sees_big_at if big else self.sees_at) else stay(view, willing=False)


def _distance_or_array(view: HandView) -> int:
    held = rank(view.cards)
    return held.distance + (held.kind is Kind.ARRAY)


# The first three won most from `master`, at two, three and five seats, in a search among such policies.
# The others each lean on one of its caps.
LIMITS = {
    "patient": Limits(
        stands_at=15, waits=50, bets_at=23, raises_at=23, size=2, sees_at=0, sees_early=0.3, big_price=0.12
    ),
    "builder": Limits(
        stands_at=19,
        calls_at=18,
        waits=1,
        builds_under=11,
        size=0.6,
        sees_at=18,
        sees_big_at=0,
        sees_early=0.5,
        big_price=0.18,
        big_antes=2,
    ),
    "overbettor": Limits(
        stands_at=19,
        waits=2,
        builds_under=11,
        size=5,
        sees_at=12,
        sees_big_at=16,
        sees_early=0.2,
        big_price=0.18,
        big_antes=4,
    ),
    "rock": Limits(
        stands_at=18,
        calls_at=18,
        waits=1,
        bets_at=23,
        raises_at=23,
        size=5,
        most_wagers=1,
        sees_at=22,
        sees_early=0,
        big_price=0.35,
    ),
    "minraiser": Limits(stands_at=18, waits=1, size=0, sees_at=20, sees_early=0.3, big_price=0.26),
    "bluffer": Limits(
        stands_at=20,
        waits=0,
        builds_under=5,
        bets_at=0,
        raises_at=21,
        size=100,
        sees_at=20,
        sees_early=0.2,
        big_price=0.26,
    ),
}

BASELINES = {
    "threshold": Baseline(_threshold_draws, _threshold_bets),
    "stack": Baseline(_stack_draws, _stack_bets),
    "station": Baseline(_station_draws, _station_bets),
    "switcher": Baseline(_switcher_draws, _switcher_bets),
    "shover": Baseline(_switcher_draws, _shover_bets),
    "trapper": Baseline(_switcher_draws, _trapper_bets),
    # Held out: the trainer must never meet it.
    "lurker": Baseline(_switcher_draws, _lurker_bets),
    "random": Baseline(_random_draws, _random_bets),
    **{name: Baseline(limits.draws, limits.bets) for name, limits in LIMITS.items()},
}

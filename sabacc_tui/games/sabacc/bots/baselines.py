"""Fixed yardsticks for `simulate`. They are never tuned, so that results stay comparable between releases."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from sabacc_tui.cardkit.moves import Check, Fold, Moved, See, Stand, Wager
from sabacc_tui.cardkit.stakes import SABACC, Ante
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.credits import CHIP, in_chips
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.odds import Values, draw_odds
from sabacc_tui.games.sabacc.rules.cards import Kind, rank, rank_of_values, total
from sabacc_tui.games.sabacc.rules.events import TurnBegan
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Pass
from sabacc_tui.games.sabacc.rules.view import HandView, Phase

Policy = Callable[[HandView, Random], Move]

_CALL, _CHECK, _DRAW, _FOLD, _SEE, _STAND = Call(), Check(), Draw(), Fold(), See(), Stand()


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
        return _STAND if move is _STAND or view.objection(move) else move


def _distance(view: HandView) -> int:
    return abs(total(view.cards))


def _see(view: HandView) -> Move:
    return _SEE if view.to_see else _CHECK


def _fold(view: HandView) -> Move:
    return _FOLD if view.to_see else _CHECK


def _has_wagered(view: HandView) -> bool:
    """Whether this seat has had its one bet or raise of the phase."""
    for event in reversed(view.log):
        if isinstance(event, TurnBegan):
            break
        if isinstance(event, Moved) and event.seat == view.seat and isinstance(event.move, Wager):
            return True
    return False


def _wager(view: HandView, amount: float) -> Move:
    if _has_wagered(view) or not (most := view.most_bet):
        return _see(view)
    return view.wager(min(max(in_chips(amount), CHIP), most))


def _threshold_draws(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    if distance < 15 or 24 <= distance <= 30:
        return _DRAW
    if distance == SABACC:
        return _CALL
    return _STAND if distance > 30 or rng.random() < 1 / 2 else _CALL


def _threshold_bets(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    if 18 <= distance <= SABACC or (10 <= distance <= 17 and rng.random() < 1 / 3):
        return _wager(view, rng.randint(1, 7) * view.ante * (5 if distance == SABACC else 1))
    return _fold(view) if distance >= 26 else _see(view)


def _stack_draws(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    if 18 <= distance <= SABACC:
        return _CALL
    return _DRAW if distance < 18 or (25 <= distance <= 29 and len(view.cards) < 4) else _STAND


def _stack_bets(view: HandView, rng: Random) -> Move:
    distance = _distance(view)
    too_dear = 100 * view.to_see > 60 * view.hand_pot
    if distance < 17 or rank(view.cards).bombed or (distance < SABACC and too_dear):
        return _fold(view)
    return _wager(view, view.stack * (40 if distance == SABACC else 20) // 100) if distance >= 18 else _see(view)


def _station_draws(view: HandView, rng: Random) -> Move:
    points = total(view.cards)
    return _DRAW if points < 14 else _CALL if points <= SABACC else _STAND


def _station_bets(view: HandView, rng: Random) -> Move:
    return _wager(view, 9) if 15 <= total(view.cards) <= SABACC else _see(view)


def _worth(values: Values) -> int:
    held = rank_of_values(values)
    return -10 if held.bombed else 25 if held.kind is Kind.ARRAY else held.distance


def _switcher_draws(view: HandView, rng: Random) -> Move:
    best = max(draw_odds(view), key=lambda odds: odds.mean(_worth)).move
    return _CALL if best == _STAND else best


def _switcher_bets(view: HandView, rng: Random) -> Move:
    return _see(view)


def _shover_bets(view: HandView, rng: Random) -> Move:
    return _wager(view, view.stack)


def _trapper_bets(view: HandView, rng: Random) -> Move:
    if view.turn >= view.rules.call_turn and 21 <= _distance(view) <= SABACC:
        return _wager(view, view.stack)
    return _see(view) if view.to_see <= view.ante else _FOLD


def _lurker_bets(view: HandView, rng: Random) -> Move:
    distance, pot = rank(view.cards).distance, view.hand_pot + view.to_see
    if not view.to_see:
        opens = view.turn >= view.rules.call_turn and not 10 <= distance <= 20
        return _wager(view, pot * 2 / 3) if opens else _CHECK
    if distance >= 21:
        return _wager(view, pot)
    return _SEE if view.to_see <= view.ante or distance >= 12 + 20 * view.to_see / pot else _FOLD


def _random_draws(view: HandView, rng: Random) -> Move:
    return rng.choice(view.moves())


def _random_bets(view: HandView, rng: Random) -> Move:
    kinds = (_see(view), _fold(view), _wager(view, rng.choice((3, 6, 9, 12))))
    return rng.choice(list(dict.fromkeys(kinds)))


BASELINES = {
    "threshold": Baseline(_threshold_draws, _threshold_bets),
    "stack": Baseline(_stack_draws, _stack_bets),
    "station": Baseline(_station_draws, _station_bets),
    "switcher": Baseline(_switcher_draws, _switcher_bets),
    "shover": Baseline(_switcher_draws, _shover_bets),
    "trapper": Baseline(_switcher_draws, _trapper_bets),
    # Held out: the trainer has no copy of it, and must never be given one.
    "lurker": Baseline(_switcher_draws, _lurker_bets),
    "random": Baseline(_random_draws, _random_bets),
}

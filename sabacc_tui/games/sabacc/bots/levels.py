"""The `novice` and the `regular`."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from sabacc_tui.cardkit.moves import Check, Fold, See, Stand
from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.cardkit.wagering import Lean, bet_size, is_dear, name_ante, sized_wager, wagers_since
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.locking import beaten_on_show, best_on_show, safest
from sabacc_tui.games.sabacc.bots.odds import Values, draw_odds
from sabacc_tui.games.sabacc.rules.cards import ARRAY, Kind, rank, rank_of_values, total
from sabacc_tui.games.sabacc.rules.events import Redealt, Shifted, TurnBegan
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase

# How often a hand this far from 0 beats one rival at a showdown, roughly.
_BEATS = {23: 0.94, 22: 0.84, 21: 0.75, 20: 0.66, 19: 0.58, 18: 0.5, 17: 0.44, 16: 0.39, 15: 0.35}
_WORTH_LOCKING = _BEATS[21]
_BEATEN = 0.15


_LEANS = {
    Style.PLAIN: Lean(),
    Style.TIGHT: Lean(bluffing=0.1, raising=0.7, hope=0.8),
    Style.WILD: Lean(betting=1.25, bluffing=3.5, hope=1.15),
    Style.SLY: Lean(betting=0.45, bluffing=1.3, raising=1.25),
}


@lru_cache(maxsize=20_000)
def strength(values: Values) -> float:
    held = rank_of_values(values)
    if held.kind is Kind.ARRAY:
        return 1.0
    return 0.0 if held.bombed else _BEATS.get(held.distance, 0.14 + held.distance * 0.013)


@lru_cache(maxsize=20_000)
def _promise(values: Values) -> float:
    """What a hand is worth while there are turns left to improve it."""
    chasing_array = len(values) <= len(ARRAY) and len(set(values) & set(ARRAY)) == len(ARRAY) - 1
    if chasing_array:
        return max(strength(values), 0.42)
    return max(strength(values), 0.26 if abs(sum(values)) <= SABACC + 8 else 0.15)


def _values(view: HandView) -> Values:
    return tuple(card.value for card in view.cards)


def _stand_or_call(view: HandView, content: bool) -> Move:
    return Call() if content and not view.refusal(Call()) else Stand()


def novice(view: HandView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    if view.phase is Phase.LOCK:
        return _novice_locks(view)
    return _novice_bets(view, rng, _LEANS[style]) if view.phase is Phase.BETTING else _novice_draws(view, rng)


def _novice_locks(view: HandView) -> Move:
    """The biggest card of a hand that it likes."""
    likes = rank(view.cards).distance >= 18
    return Lock(max(view.loose, key=lambda card: abs(card.value))) if likes else Pass()


def _novice_draws(view: HandView, rng: Random) -> Move:
    held, points = rank(view.cards), total(view.cards)
    if not view.loose:
        return Draw() if held.bombed and not view.refusal(Draw()) else _stand_or_call(view, not beaten_on_show(view))
    if held.distance >= rng.choice((14, 15, 16, 17)) or view.refusal(Draw()):
        return _stand_or_call(view, not (held.bombed or beaten_on_show(view)))
    strays = [card for card in view.loose if card.value not in ARRAY]
    if len(view.cards) == len(ARRAY) and len(strays) == 1:
        return Switch(strays[0])
    if abs(points) > SABACC:
        return Switch(max(view.loose, key=lambda card: card.value * points))
    lowest = min(view.loose, key=lambda card: card.value)
    return Switch(lowest) if lowest.value < 0 and rng.random() < 0.6 else Draw()


def _novice_bets(view: HandView, rng: Random, lean: Lean) -> Move:
    power = 0.0 if beaten_on_show(view) else strength(_values(view))
    bets_this_turn = len(wagers_since(view, TurnBegan))
    if view.to_see:
        urge = 0.42 * lean.raising if power > 0.9 else 0
    else:
        urge = 0.42 * lean.betting if power >= 0.5 else 0.04 * lean.bluffing
    if view.most_bet and bets_this_turn < 2 and rng.random() < urge:
        return sized_wager(view, 0.2, 0.01)
    if not view.to_see:
        return Check()
    if is_dear(view):
        return See() if power > 0.7 else Fold()
    doubt = (0.05 if view.turn < view.rules.call_turn else 0.25) / lean.hope**4
    return Fold() if power < 0.3 and rng.random() < doubt else See()


def regular(view: HandView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    if view.phase is Phase.LOCK:
        return regular_locks(view)
    return _regular_bets(view, rng, _LEANS[style]) if view.phase is Phase.BETTING else _regular_draws(view)


def _against_the_fields(view: HandView, worth: Callable[[Values], float]) -> Callable[[Values], float]:
    """A hand that loses to one on show is worth little, whatever its total."""
    if not (shown := best_on_show(view)):
        return worth
    return lambda values: worth(values) * (1 if rank_of_values(values) >= shown else _BEATEN)


def regular_locks(view: HandView) -> Move:
    """A lock gives up a switch, so it is for a hand that is finished, or once there will be no more draws."""
    if not view.rules.shift_on:
        return Pass()
    worth = _against_the_fields(view, strength)
    if view.last_turn:
        return safest(view, worth)
    return safest(view, worth, must_lock=True) if worth(_values(view)) >= _WORTH_LOCKING else Pass()


def _regular_draws(view: HandView) -> Move:
    worth = _against_the_fields(view, _promise if view.turn < view.rules.call_turn else strength)
    best = max(draw_odds(view), key=lambda odds: odds.mean(worth)).move
    # Patience runs out, so that no hand drags on.
    wanted = 0.64 - 0.08 * (view.turn - view.rules.call_turn)
    content = strength(_values(view)) >= wanted and not beaten_on_show(view)
    return _stand_or_call(view, content) if best == Stand() else best


def _regular_bets(view: HandView, rng: Random, lean: Lean) -> Move:
    paid = view.level
    others = [view.places[seat] for seat in view.seats_in if seat != view.seat]
    behind = [place for place in others if place.paid < paid and place.credits]
    # Of those who have yet to answer a bet, the dearer it is the fewer stay.
    staying = 1 / (1 + view.to_see / (4 * view.ante))
    rivals = len(others) - (1 - staying) * len(behind)
    pressure = sum(wager.seat != view.seat for wager in wagers_since(view, (Shifted, Redealt)))
    bets_this_turn = len(wagers_since(view, TurnBegan))
    turns_left = max(view.rules.call_turn - view.turn, 0)
    power = _against_the_fields(view, _promise if turns_left else strength)(_values(view))
    # Rivals who bet, and bet big, hold more than the average hand, though an early bet can't know much.
    threat = rivals + 0.3 * min(pressure, 2) + 2 * bet_size(view) / (1 + turns_left)
    # So do those who lock a card, while a hand that is locked whole can be read, and fears no shift.
    threat += sum(bool(view.fields[seat]) for seat in view.seats_in if seat != view.seat) * 0.7
    holds = (1 - view.rules.shift_chance) ** (turns_left + 1) if view.loose else 1
    fair_share = 1 / (rivals + 1)
    equity = holds * power**threat + (1 - holds) * fair_share * (0.75 + 0.4 * power)
    edge = (equity - fair_share) / (1 - fair_share)
    if view.most_bet and bets_this_turn < 2:
        eager = lean.raising if view.to_see else lean.betting
        for_value = edge > (0.3 if view.to_see else 0.13) and rng.random() < 0.8 * eager
        # With turns to go, a hand that is ahead builds the pot with a small bet.
        building = not view.to_see and power >= 0.66 and rng.random() < 0.4 * eager
        bluffing = not view.to_see and turns_left <= 1 and rng.random() < 0.1 * lean.bluffing / rivals
        if for_value or bluffing:
            return sized_wager(view, rng.choice((0.5, 0.66, 1)), 0.03)
        if building and turns_left:
            return sized_wager(view, 0.2, 0.01)
    if not view.to_see:
        return Check()
    cheap = view.to_see <= min(2 * view.ante, view.hand_pot / 3)
    if cheap and turns_left and (pressure <= 1 or turns_left > 1):
        return See()
    # Seeing now may mean seeing again, and a hand that ends as a bomb-out is fined.
    again = min(view.to_see, view.stack - view.to_see, max(place.credits for place in others)) * 0.15
    risk = view.to_see + again + view.penalty * (0.12 + 0.3 * holds * (power == 0))
    pot = view.contested_pot() + round(staying * sum(min(paid - place.paid, place.credits) for place in behind))
    return See() if equity * lean.hope * pot >= risk else Fold()

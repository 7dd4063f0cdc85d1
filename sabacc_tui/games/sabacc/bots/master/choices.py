"""The moves worth weighing, each described by its traits, and the manners that rule some of them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sabacc_tui.engine.credits import in_chips
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.master.features import Spot
from sabacc_tui.games.sabacc.bots.master.outlook import Outlook, mean, outlook, outlooks
from sabacc_tui.games.sabacc.rules.steps import Call, Check, Draw, Fold, See, Stand, Switch
from sabacc_tui.games.sabacc.rules.view import Phase

# Wagers as shares of the pot, each at least the ante. After them comes the most that can be matched.
SIZES = (0, 0.4, 1, 2, 5)
FOLD, SEE, WAGER = range(3)
STAND, CALL, DRAW, SWITCH, CHANGES = range(WAGER + len(SIZES) + 1, WAGER + len(SIZES) + 6)
TRAITS = CHANGES + len(Outlook._fields)
# The least distance with which to risk more than the pot, or than a third of the stack.
BOLD_DISTANCE = 19
# The least with which to risk more than twice the pot, and then only once the hand can be called.
SHOVING_DISTANCE = 22
# Turns for which it may stand when it could call.
PATIENCE = 2


class Choice(NamedTuple):
    move: Move
    kind: int
    # Whether manners allow it. The rest are weighed only to tell a player what they cost.
    proper: bool = True
    # For a draw or a switch, how each part of the outlook changes on average.
    changes: Sequence[float] = ()


def choices(spot: Spot) -> list[Choice]:
    return list(_bets(spot) if spot.view.phase is Phase.BETTING else _draws(spot))


def _most_proper(spot: Spot, most: int) -> float:
    view = spot.view
    may_call, distance = view.turn >= view.rules.call_turn, spot.held.distance
    proper: float = most
    if distance < BOLD_DISTANCE:
        proper = min(spot.pot, view.stack / 3 - view.to_see)
    elif distance < SHOVING_DISTANCE or not may_call:
        proper = 2 * spot.pot
    if len(view.order) == 2:
        return proper
    # With company, bets are few and stay small beside the stack, so that a night lasts.
    wagers = spot.reading.wagers
    opening, raising = not wagers and (may_call or distance >= 20), wagers == 1 and may_call and distance >= 21
    modest = max(2 * view.ante, view.stack // (16 if spot.held.sabacc else 32)) if may_call else view.ante
    return min(proper, modest) if opening or raising else 0


def _bets(spot: Spot) -> Iterator[Choice]:
    view = spot.view
    if view.to_see:
        yield Choice(Fold(), FOLD)
    yield Choice(See() if view.to_see else Check(), SEE)
    most = min(view.most_bet, spot.behind, max(100 * view.ante, 10 * spot.pot))
    proper, last = in_chips(_most_proper(spot, most)), 0
    amounts = [min(max(in_chips(size * spot.pot + 0.01), view.ante), most) for size in SIZES]
    for kind, amount in enumerate([*amounts, most], WAGER):
        size = proper if last < proper < amount and len(view.order) > 2 else amount
        if size > last:
            yield Choice(view.wager(size), kind, size <= proper and spot.reading.tells[spot.seat].now < 3)
            last = size


def _draws(spot: Spot) -> Iterator[Choice]:
    view, hand = spot.view, spot.hand
    yield Choice(Stand(), STAND, view.turn < view.rules.call_turn + PATIENCE)
    if not view.objection(Call()):
        yield Choice(Call(), CALL)
    if view.objection(Draw()):
        return
    now = outlook(hand)
    for card in (None, *view.cards):
        place = hand.index(card.value) if card else len(hand)
        parts = outlooks(hand[:place] + hand[place + 1 :])
        changes = [4 * (mean(spot.next_card, part) - before) for part, before in zip(parts, now, strict=True)]
        yield Choice(Switch(card), SWITCH, True, changes) if card else Choice(Draw(), DRAW, True, changes)

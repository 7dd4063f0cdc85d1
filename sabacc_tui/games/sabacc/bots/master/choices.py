"""The moves worth weighing, each described by its traits, and the fixed limits that rule some of them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sabacc_tui.cardkit.moves import Check, Fold, See, Stand
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.master.outlook import Outlook, mean, outlook, outlooks
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Switch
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
MOST_STALLING = 2


class Choice(NamedTuple):
    move: Move
    kind: int
    # Whether the limits allow it. The rest are weighed only to tell a player what they cost.
    allowed: bool = True
    # For a draw or a switch, how each part of the outlook changes on average.
    changes: Sequence[float] = ()


def choices(facts: Facts) -> list[Choice]:
    return list(_bets(facts) if facts.view.phase is Phase.BETTING else _draws(facts))


def _most_allowed(facts: Facts, most: int) -> float:
    view = facts.view
    may_call, distance = view.turn >= view.rules.call_turn, facts.held.distance
    allowed: float = most
    if distance < BOLD_DISTANCE:
        allowed = min(facts.pot, view.stack / 3 - view.to_see)
    elif distance < SHOVING_DISTANCE or not may_call:
        allowed = 2 * facts.pot
    if len(view.order) == 2:
        return allowed
    # With three or more seats, bets are few and stay small beside the stack, so that a night lasts.
    wagers = facts.reading.wagers
    opening, raising = not wagers and (may_call or distance >= 20), wagers == 1 and may_call and distance >= 21
    modest = max(2 * view.ante, view.stack // (16 if facts.held.sabacc else 32)) if may_call else view.ante
    return min(allowed, modest) if opening or raising else 0


def _bets(facts: Facts) -> Iterator[Choice]:
    view = facts.view
    if view.to_see:
        yield Choice(Fold(), FOLD)
    yield Choice(See() if view.to_see else Check(), SEE)
    most = min(view.most_bet, facts.behind, max(100 * view.ante, 10 * facts.pot))
    allowed, last = in_chips(_most_allowed(facts, most)), 0
    amounts = [min(max(in_chips(size * facts.pot + 0.01), view.ante), most) for size in SIZES]
    for kind, amount in enumerate([*amounts, most], WAGER):
        size = allowed if last < allowed < amount and len(view.order) > 2 else amount
        if size > last:
            yield Choice(view.wager(size), kind, size <= allowed and facts.reading.tells[facts.seat].now < 3)
            last = size


def _draws(facts: Facts) -> Iterator[Choice]:
    view, hand = facts.view, facts.hand
    yield Choice(Stand(), STAND, view.turn < view.rules.call_turn + MOST_STALLING)
    if not view.objection(Call()):
        yield Choice(Call(), CALL)
    if view.objection(Draw()):
        return
    now = outlook(hand)
    for card in (None, *view.loose):
        place = hand.index(card.value) if card else len(hand)
        parts = outlooks(hand[:place] + hand[place + 1 :])
        changes = [4 * (mean(facts.next_card, part) - before) for part, before in zip(parts, now, strict=True)]
        yield Choice(Switch(card), SWITCH, changes=changes) if card else Choice(Draw(), DRAW, changes=changes)

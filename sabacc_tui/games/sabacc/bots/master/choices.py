"""The moves worth weighing, each described by its traits, and the fixed limits that rule some of them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sabacc_tui.cardkit.moves import Check, Fold, See, Stand
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.master.caps import (
    ANSWER_TIMES,
    MOST_WITH_ANSWERS,
    Spot,
    heads_up_cap,
    is_heads_up,
    table_cap,
)
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.master.outlook import (
    VALUES,
    Outlook,
    after_mending,
    after_shift,
    mean,
    outlook,
    outlooks,
)
from sabacc_tui.games.sabacc.rules.cards import rank_of_values
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from sabacc_tui.games.sabacc.rules.view import Phase

# Wagers as shares of the pot, each at least the ante and the bet faced. After them comes the most that can be matched.
SIZES = (0.1, 0.4, 1, 2, 5)
FOLD, SEE, WAGER = range(3)
STAND, CALL, DRAW, SWITCH, PASS, LOCK, CHANGES = range(WAGER + len(SIZES) + 1, WAGER + len(SIZES) + 8)
DRAW_CHANGES, _LOCK_CHANGES = len(Outlook._fields) + 1, 6
TRAITS = CHANGES + DRAW_CHANGES + _LOCK_CHANGES
# Turns for which it may stand when it could call.
MOST_STALLING = 2
# While draws remain, it locks no card of a hand nearer to 0 than this.
LOCKING_DISTANCE = 10


class Choice(NamedTuple):
    move: Move
    kind: int
    # Whether the limits allow it. The rest are weighed only to tell a player what they cost.
    allowed: bool = True
    # The traits from `CHANGES` on: what a new card or a lock does for the hand, on average.
    changes: Sequence[float] = ()


def choices(facts: Facts) -> list[Choice]:
    return list({Phase.BETTING: _bets, Phase.DRAW: _draws, Phase.LOCK: _locks}[facts.view.phase](facts))


def _wager_cap(facts: Facts) -> int:
    view, reading = facts.view, facts.reading
    if is_heads_up(view):
        return heads_up_cap(view, facts.pot, reading.tells[facts.seat].now)
    cap = table_cap(view, Spot(view.turn, reading.wagers, view.places[facts.seat].paid, view.to_see, view.stack))
    # It never raises another's answer, nor opens with one until a call is near, or one big bet would empty the stacks.
    may_open = reading.bettor is None and view.turn >= view.rules.call_turn - 1
    may_answer = may_open or reading.bettor == reading.big_bettor
    if reading.big_bettor and may_answer and reading.wagers < MOST_WITH_ANSWERS:
        return max(cap, ANSWER_TIMES * reading.tells[reading.big_bettor].most)
    return cap


def _bets(facts: Facts) -> Iterator[Choice]:
    view = facts.view
    if view.to_see:
        yield Choice(Fold(), FOLD)
    yield Choice(See() if view.to_see else Check(), SEE)
    most = min(view.most_bet, facts.behind, max(100 * view.ante, 10 * facts.pot))
    cap, last = _wager_cap(facts), 0
    amounts = [min(max(in_chips(size * facts.pot + 0.01), view.ante, view.to_see), most) for size in SIZES]
    for kind, amount in enumerate([*amounts, most], WAGER):
        size = cap if last < cap < amount else amount
        if size > last:
            yield Choice(view.wager(size), kind, size <= cap)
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
        kept = hand[:place] + hand[place + 1 :]
        changes = [4 * (mean(facts.next_card, part) - before) for part, before in zip(outlooks(kept), now, strict=True)]
        if facts.shown:
            tops = [rank_of_values((*kept, value)) >= facts.shown for value in VALUES]
            changes.append(4 * (mean(facts.next_card, tops) - (facts.held >= facts.shown)))
        yield Choice(Switch(card), SWITCH, changes=changes) if card else Choice(Draw(), DRAW, changes=changes)


def _locks(facts: Facts) -> Iterator[Choice]:
    redeals = facts.view.rules.redeals
    shifted, mended = after_shift(facts.locked, facts.loose, redeals), after_mending(facts.locked, facts.loose)
    allowed = facts.view.last_turn or facts.held.distance >= LOCKING_DISTANCE
    yield Choice(Pass(), PASS)
    for place, card in enumerate(facts.view.loose):
        locked, loose = (*facts.locked, card.value), facts.loose[:place] + facts.loose[place + 1 :]
        safety = [
            4 * (after - before) for after, before in zip(after_shift(locked, loose, redeals), shifted, strict=True)
        ]
        changes = [*safety, 4 * (after_mending(locked, loose) - mended), not loose, abs(card.value) / 15]
        yield Choice(Lock(card), LOCK, allowed, [0] * DRAW_CHANGES + changes)

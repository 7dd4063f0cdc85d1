"""A view as the network's inputs. The trainer's features.h builds the same numbers, as a test checks."""

from math import log1p

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.games.sabacc.bots.locking import best_on_show
from sabacc_tui.games.sabacc.bots.master.caps import is_heads_up
from sabacc_tui.games.sabacc.bots.master.outlook import (
    after_card,
    after_shift,
    chases_array,
    keeps,
    mean,
    next_card,
    outlook,
    strength_of,
)
from sabacc_tui.games.sabacc.bots.master.reading import read
from sabacc_tui.games.sabacc.rules.cards import Kind, rank_of_values
from sabacc_tui.games.sabacc.rules.steps import Draw, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase, bomb_out_penalty


class Facts:
    """The facts of one decision."""

    def __init__(self, view: HandView) -> None:
        assert view.seat
        self.view, self.seat = view, view.seat
        self.hand = tuple(sorted([card.value for card in view.cards]))
        self.held = rank_of_values(self.hand)
        self.locked = tuple([card.value for card in view.my_field])
        self.loose = tuple([card.value for card in view.loose])
        # The rank to beat among hands that are locked whole, unless it is a bomb-out.
        self.shown = shown if (shown := best_on_show(view)) and not shown.bombed else None
        self.next_card = next_card(view)
        self.reading = read(view)
        self.rivals = [seat for seat in view.seats_in if seat != view.seat]
        paid = view.places[view.seat].paid
        self.level = paid + view.to_see
        # What seeing plays for, and what can be bet and matched after that.
        self.pot = view.to_see + sum([min(place.paid, self.level) for place in view.places.values()])
        deepest = max([view.places[seat].paid + view.places[seat].credits for seat in self.rivals])
        self.behind = max(min(view.stack, deepest - paid) - view.to_see, 0)

    def threat(self, seat: int) -> tuple[int, ...]:
        tell, locked = self.reading.tells[seat], len(self.view.fields[seat])
        return seat == self.reading.bettor, locked, tell.biggest > 0, tell.settled, tell.move is not Stand

    def can_call_first(self, seat: int) -> bool:
        """Whether that seat could end the hand after this betting, before this one has another card."""
        view = self.view
        return (
            view.betting and view.turn >= view.rules.call_turn and view.order.index(seat) < view.order.index(self.seat)
        )

    @property
    def bettor_can_call_first(self) -> bool:
        return self.reading.bettor is not None and self.can_call_first(self.reading.bettor)

    @property
    def unit(self) -> float:
        """The credits that the network counts as 1."""
        return self.pot + 0.1 * min(self.behind, 100 * self.view.ante + self.pot) + 0.2 * self.view.sabacc_pot


def features(facts: Facts) -> list[float]:
    rival = max(facts.rivals, key=facts.threat)
    return [
        *(*_cards(facts), *_stakes(facts), *_table(facts, rival), 1),
        *(*_tell(facts, rival), *_tell(facts, facts.seat), *_round(facts, rival), *_field(facts, rival)),
        is_heads_up(facts.view) or facts.reading.big_bettor is not None,
    ]


def _log(number: float) -> float:
    return log1p(number if number < 400 else 400) / 3


def _clip(number: float) -> float:
    return 1.5 if number > 1.5 else -1.5 if number < -1.5 else number


def _cards(facts: Facts) -> tuple[float, ...]:
    held, own, total = facts.held, outlook(facts.hand), sum(facts.hand)
    kept = [facts.locked + loose for loose in keeps(facts.loose)]
    outcomes = [after_card(cards) for cards in kept]
    best = max([mean(facts.next_card, one.strengths) for one in outcomes])
    outs = max([mean(facts.next_card, one.sabaccs) for one in outcomes])
    return (
        *(2 * own.strength - 1, own.sabacc, own.array, own.bombed, own.great, own.good),
        *(6 * own.shifted - 2, 3 * own.shifted_bomb - 1, 6 * best - 2, 10 * outs, any(map(chases_array, kept))),
        *(held.kind >= Kind.PURE, held.distance >= 22, held.distance >= 20, held.distance >= 19),
        *(total < 0, _clip(max(abs(total) - SABACC, 0) / 10)),
    )


def _stakes(facts: Facts) -> tuple[float, ...]:
    view, rules, pot, behind = facts.view, facts.view.rules, facts.pot, facts.behind
    due, ante, shift, wait = view.to_see, view.ante, rules.shift_chance, max(rules.call_turn - view.turn, 0)
    fine = min(bomb_out_penalty(rules.bomb_out_penalty, ante, pot), view.stack - due)
    return (
        *(view.phase is Phase.BETTING, due > 0, 2 * due / pot, _log(due / ante), _log(pot / ante)),
        *(_log(behind / ante), _log(4 * behind / pot), not behind, due / (due + behind + 1)),
        *(_log(view.sabacc_pot / ante), _log(4 * view.sabacc_pot / pot), fine / pot, rules.bomb_out_penalty != "ante"),
        *(3 * shift - 1, not shift, rules.shifts_any_time and shift > 0, rules.hand_size == 1, rules.hand_size == 3),
        1 / (1 + view.bet_limit / pot) if view.bet_limit else 0,
        *(not wait, wait == 1, wait == 2, min(wait, 8) / 4, min(max(view.turn - rules.call_turn, 0), 4) / 3),
        *(view.turn == rules.max_turns, view.turn == 1, (1 - shift) ** (wait + 1)),
    )


def _table(facts: Facts, rival: int) -> tuple[float, ...]:
    view, rivals = facts.view, len(facts.rivals)
    after = view.order[view.order.index(facts.seat) + 1 :]
    settled = unsettled = keen = later = waiting = all_in = 0
    for seat in facts.rivals:
        tell, place = facts.reading.tells[seat], view.places[seat]
        settled += tell.settled
        unsettled += tell.unsettled
        keen += tell.biggest > 0
        later += seat in after
        waiting += place.credits > 0 and place.paid < facts.level
        all_in += not place.credits
    return (
        *(rivals == 1, 1 / rivals, rivals / 4, len(view.order) > 2, not later, later / 4, rival in after),
        *(settled / 2, keen / 2, waiting / 4, all_in / 2, unsettled / 2, min(facts.reading.wagers, 4) / 2),
    )


def _tell(facts: Facts, seat: int) -> tuple[float, ...]:
    """Given for the most threatening rival, and for this seat too, as its rivals have been watching."""
    tell, place, ante, turn = facts.reading.tells[seat], facts.view.places[seat], facts.view.ante, facts.view.turn
    # Between two seats, a shift shows exactly how far a total has moved.
    gain, known = tell.got - tell.lost, tell.unsettled and len(facts.rivals) == 1 and not facts.view.rules.redeals
    return (
        *(tell.settled, tell.unsettled, tell.move is Draw, tell.move is Switch, tell.shifted, min(tell.stands, 4) / 4),
        *(tell.discarded / 15 if tell.move is Switch else 0, min(place.holds, 6) / 3 - 1, min(tell.switches, 2) / 2),
        *(_clip(tell.wagers / turn), tell.checks / turn, _clip(tell.sees / turn)),
        *(_log(tell.biggest / ante), _log(tell.last / ante), _log(4 * tell.size)),
        *(tell.now > 0, tell.now > 1, tell.checked, tell.before > 0, _log(tell.seen / ante), not place.credits),
        *(known and gain > 2, known and -3 <= gain <= 0, known and gain < -7),
        *(_clip(tell.got / 15), _clip(tell.lost / 15), min(tell.wagers, 3) / 3),
    )


def _round(facts: Facts, rival: int) -> tuple[float, ...]:
    reading, places = facts.reading, facts.view.places
    matched = [seat for seat in facts.rivals if seat != reading.bettor and places[seat].paid >= facts.level]
    checked = [seat for seat in facts.rivals if reading.tells[seat].checked]
    return facts.can_call_first(rival), len(matched) / 2 if reading.wagers else 0, len(checked) / 4


def _field(facts: Facts, rival: int) -> tuple[float, ...]:
    view, rules, shown = facts.view, facts.view.rules, facts.shown
    locking, theirs = view.phase is Phase.LOCK, [card.value for card in view.fields[rival]]
    hidden = view.places[rival].holds - len(theirs)
    return (
        *(rules.field, rules.redeals, rules.call_penalty, locking, locking and view.last_turn),
        *(len(facts.locked) / len(facts.hand), not facts.loose),
        3 * after_shift(facts.locked, facts.loose, rules.redeals).strength - 1 if rules.field or rules.redeals else 0,
        *(len(theirs) / view.places[rival].holds, not hidden, bool(theirs) and hidden == 1),
        *(strength_of(rank_of_values(theirs)), _clip(abs(sum(theirs)) / SABACC)),
        sum([bool(view.fields[seat]) for seat in facts.rivals]) / 2,
        *((strength_of(shown), facts.held > shown, facts.held < shown) if shown else (0, 0, 0)),
    )

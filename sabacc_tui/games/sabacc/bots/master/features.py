"""A view as the network's inputs. The weights depend on their order and meaning."""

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
        self.level = view.level
        # What seeing plays for, and what can be bet and matched after that.
        self.pot = view.contested_pot()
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
    return [number for group in named_features(facts).values() for number in group.values()]


def named_features(facts: Facts) -> dict[str, dict[str, float]]:
    rival = max(facts.rivals, key=facts.threat)
    return {
        "cards": _cards(facts),
        "stakes": _stakes(facts),
        "rules": _rules(facts),
        "table": _table(facts, rival),
        "bias": {"one": 1},
        "rival's tell": _tell(facts, rival),
        "own tell": _tell(facts, facts.seat),
        "betting": _betting(facts, rival),
        "field": _field(facts, rival),
        "caps": {"lifted": is_heads_up(facts.view) or facts.reading.big_bettor is not None},
    }


def _log(number: float) -> float:
    return log1p(min(number, 400)) / 3


def _clip(number: float) -> float:
    return max(-1.5, min(number, 1.5))


def _cards(facts: Facts) -> dict[str, float]:
    held, own, total = facts.held, outlook(facts.hand), sum(facts.hand)
    kept = [facts.locked + loose for loose in keeps(facts.loose)]
    outcomes = [after_card(cards) for cards in kept]
    return {
        "strength": 2 * own.strength - 1,
        "sabacc": own.sabacc,
        "array": own.array,
        "bombed": own.bombed,
        "great": own.great,
        "good": own.good,
        "strength after a shift": 6 * own.shifted - 2,
        "bomb-out by a shift": 3 * own.shifted_bomb - 1,
        "strength after a card": 6 * max([mean(facts.next_card, one.strengths) for one in outcomes]) - 2,
        "sabacc by a card": 10 * max([mean(facts.next_card, one.sabaccs) for one in outcomes]),
        "chases the array": any(map(chases_array, kept)),
        "pure or better": held.kind >= Kind.PURE,
        "22 or better": held.distance >= 22,
        "20 or better": held.distance >= 20,
        "19 or better": held.distance >= 19,
        "negative": total < 0,
        "over by": _clip(max(abs(total) - SABACC, 0) / 10),
    }


def _stakes(facts: Facts) -> dict[str, float]:
    view, pot, behind, due, ante = facts.view, facts.pot, facts.behind, facts.view.to_see, facts.view.ante
    return {
        "betting": view.phase is Phase.BETTING,
        "faces a bet": due > 0,
        "price": 2 * due / pot,
        "antes to see": _log(due / ante),
        "antes in the pot": _log(pot / ante),
        "antes behind": _log(behind / ante),
        "pots behind": _log(4 * behind / pot),
        "nothing behind": not behind,
        "share of the stack to see": due / (due + behind + 1),
        "antes in the sabacc pot": _log(view.sabacc_pot / ante),
        "pots in the sabacc pot": _log(4 * view.sabacc_pot / pot),
        "penalty": min(bomb_out_penalty(view.rules.bomb_out_penalty, ante, pot), view.stack - due) / pot,
    }


def _rules(facts: Facts) -> dict[str, float]:
    view, rules = facts.view, facts.view.rules
    shift, wait = rules.shift_chance, max(rules.call_turn - view.turn, 0)
    return {
        "hand-pot penalty": rules.bomb_out_penalty != "ante",
        "shift chance": 3 * shift - 1,
        "no shifts": not shift,
        "shifts at any time": rules.shifts_any_time and shift > 0,
        "one card dealt": rules.hand_size == 1,
        "three cards dealt": rules.hand_size == 3,
        "bet limit": 1 / (1 + view.bet_limit / facts.pot) if view.bet_limit else 0,
        "may call": not wait,
        "may call next turn": wait == 1,
        "may call in two turns": wait == 2,
        "turns until a call": min(wait, 8) / 4,
        "turns past the call": min(max(view.turn - rules.call_turn, 0), 4) / 3,
        "last turn": view.turn == rules.max_turns,
        "first turn": view.turn == 1,
        "no shift before the call": (1 - shift) ** (wait + 1),
    }


def _table(facts: Facts, rival: int) -> dict[str, float]:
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
    return {
        "one rival": rivals == 1,
        "fair share": 1 / rivals,
        "rivals": rivals / 4,
        "three or more dealt in": len(view.order) > 2,
        "moves last": not later,
        "rivals after": later / 4,
        "threat is after": rival in after,
        "settled": settled / 2,
        "keen": keen / 2,
        "yet to see": waiting / 4,
        "all in": all_in / 2,
        "unsettled": unsettled / 2,
        "wagers this turn": min(facts.reading.wagers, 4) / 2,
    }


def _tell(facts: Facts, seat: int) -> dict[str, float]:
    """Describe what a seat has given away: the most threatening rival, or this seat, which they have been watching."""
    tell, place, ante, turn = facts.reading.tells[seat], facts.view.places[seat], facts.view.ante, facts.view.turn
    # Between two seats, a shift shows exactly how far a total has moved.
    gain, known = tell.got - tell.lost, tell.unsettled and len(facts.rivals) == 1 and not facts.view.rules.redeals
    return {
        "settled": tell.settled,
        "unsettled": tell.unsettled,
        "drew": tell.move is Draw,
        "switched": tell.move is Switch,
        "shifted": tell.shifted,
        "stands": min(tell.stands, 4) / 4,
        "discarded": tell.discarded / 15 if tell.move is Switch else 0,
        "cards": min(place.holds, 6) / 3 - 1,
        "switches": min(tell.switches, 2) / 2,
        "wagers a turn": _clip(tell.wagers / turn),
        "checks a turn": tell.checks / turn,
        "sees a turn": _clip(tell.sees / turn),
        "biggest wager": _log(tell.biggest / ante),
        "last wager": _log(tell.last / ante),
        "last wager in pots": _log(4 * tell.size),
        "wagered this turn": tell.now > 0,
        "wagered twice this turn": tell.now > 1,
        "checked this turn": tell.checked,
        "wagered last turn": tell.before > 0,
        "most seen": _log(tell.seen / ante),
        "all in": not place.credits,
        "shifted up": known and gain > 2,
        "shifted a little down": known and -3 <= gain <= 0,
        "shifted far down": known and gain < -7,
        "got by a shift": _clip(tell.got / 15),
        "lost by a shift": _clip(tell.lost / 15),
        "wagers": min(tell.wagers, 3) / 3,
    }


def _betting(facts: Facts, rival: int) -> dict[str, float]:
    reading, places = facts.reading, facts.view.places
    matched = [seat for seat in facts.rivals if seat != reading.bettor and places[seat].paid >= facts.level]
    checked = [seat for seat in facts.rivals if reading.tells[seat].checked]
    return {
        "threat can call first": facts.can_call_first(rival),
        "have seen": len(matched) / 2 if reading.wagers else 0,
        "have checked": len(checked) / 4,
    }


def _field(facts: Facts, rival: int) -> dict[str, float]:
    view, rules, shown = facts.view, facts.view.rules, facts.shown
    locking, theirs = view.phase is Phase.LOCK, [card.value for card in view.fields[rival]]
    hidden = view.places[rival].holds - len(theirs)
    safety = 0.0
    if rules.field or rules.redeals:
        safety = 3 * after_shift(facts.locked, facts.loose, rules.redeals).strength - 1
    return {
        "field": rules.field,
        "redeals": rules.redeals,
        "call penalty": rules.call_penalty,
        "locking": locking,
        "last lock": locking and view.last_turn,
        "share locked": len(facts.locked) / len(facts.hand),
        "all locked": not facts.loose,
        "strength after a shift": safety,
        "threat's share locked": len(theirs) / view.places[rival].holds,
        "threat is all locked": not hidden,
        "threat hides one card": bool(theirs) and hidden == 1,
        "threat's locked strength": strength_of(rank_of_values(theirs)),
        "threat's locked distance": _clip(abs(sum(theirs)) / SABACC),
        "rivals with locks": sum([bool(view.fields[seat]) for seat in facts.rivals]) / 2,
        "strength on show": strength_of(shown) if shown else 0,
        "beats what is on show": facts.held > shown if shown else 0,
        "loses to what is on show": facts.held < shown if shown else 0,
    }

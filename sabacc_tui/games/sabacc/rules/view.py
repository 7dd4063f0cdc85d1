"""One seat's view of a hand of cards, and what it may do."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.moves import STAND, Moved, Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import DECK, Card, describe, rank, total
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from sabacc_tui.text import capital

# A bet on a total nearer to 0 than this is a bluff.
FAIR_TOTAL = 18
# Made once, since simulations list the moves at every turn.
_DRAW, _CALL = Draw(), Call()
_SWITCHES = {card.name: Switch(card) for card in DECK}


class Phase(StrEnum):
    ANTE = "Ante"
    DEAL = "Deal"
    BETTING = "Betting"
    DRAW = "Draw phase"
    LOCK = "The field"
    SHIFT = "Shift"
    SHOWDOWN = "Showdown"


def bomb_out_penalty(rule: str, ante: int, hand_pot: int) -> int:
    return ante if rule == "ante" else hand_pot


@dataclass(slots=True)
class HandView(BettingView):
    STANDING = (STAND, Pass())

    rules: SabaccRules
    # The locked ones first.
    cards: tuple[Card, ...]
    fields: Mapping[int, tuple[Card, ...]]
    discards: tuple[Card, ...]
    deck_size: int
    phase: Phase
    turn: int

    @property
    def betting(self) -> bool:
        return self.phase is Phase.BETTING

    @property
    def my_field(self) -> tuple[Card, ...]:
        return self.fields[self.seat] if self.seat else ()

    @property
    def loose(self) -> tuple[Card, ...]:
        return self.cards[len(self.fields[self.seat]) :] if self.seat else ()

    @property
    def last_turn(self) -> bool:
        called = any(isinstance(event, Moved) and isinstance(event.move, Call) for event in self.log)
        return called or self.turn == self.rules.max_turns

    def bluffs(self) -> dict[int, str]:
        bets = self.bets_on_final_cards((Draw, Switch), (events.Shifted, events.Redealt))
        shown = (event for event in self.log if isinstance(event, events.Shown) and not event.demise)
        return {
            hand.seat: f"{bets[hand.seat]} on {describe(hand.cards)}"
            for hand in shown
            if hand.seat in bets and rank(hand.cards).distance < FAIR_TOTAL
        }

    def facts(self) -> dict[str, object]:
        return BettingView.facts(self) | {
            "cards": [card.name for card in self.cards],
            "values": [card.value for card in self.cards],
            "total": total(self.cards),
            "turn": self.turn,
            "discards": [card.name for card in self.discards],
            "fields": [[card.name for card in cards] for cards in self.fields.values()],
        }

    @property
    def penalty(self) -> int:
        return bomb_out_penalty(self.rules.bomb_out_penalty, self.ante, self.hand_pot)

    @property
    def may_call(self) -> bool:
        return self.turn >= self.rules.call_turn

    @property
    def cards_left(self) -> bool:
        return bool(self.deck_size or self.discards)

    def card_moves(self) -> list[Move]:
        if self.phase is Phase.LOCK:
            return [Pass(), *map(Lock, dict.fromkeys(self.loose))]
        moves: list[Move] = [STAND]
        if self.cards_left:
            moves.append(_DRAW)
            moves += {card.name: _SWITCHES[card.name] for card in self.loose}.values()
        if self.may_call:
            moves.append(_CALL)
        return moves

    def betting_objection(self, move: Move) -> str | None:
        return self._no_lock() if isinstance(move, (Lock, Pass)) else BettingView.betting_objection(self, move)

    def _no_lock(self) -> str:
        return "You can lock a card just after your draw." if self.rules.field else "This table has no field."

    def card_objection(self, move: Move) -> str | None:
        if self.phase is Phase.LOCK:
            if isinstance(move, Lock):
                return self._holding_objection(move.card)
            return None if isinstance(move, Pass) else "Lock a card in the field first, or pass."
        if isinstance(move, (Lock, Pass)):
            return self._no_lock()
        if isinstance(move, Stand):
            return None
        if isinstance(move, Call):
            return None if self.may_call else f"You can't call until turn {self.rules.call_turn}."
        if not isinstance(move, (Draw, Switch)):
            return "The betting is done for this turn: draw, stand or switch."
        if not self.cards_left:
            return "There are no cards left, so you can only stand or call."
        return self._holding_objection(move.card) if isinstance(move, Switch) else None

    def _holding_objection(self, card: Card) -> str | None:
        if card in self.loose:
            return None
        return (
            f"{capital(card.title)} is locked in the field." if card in self.cards else f"You don't hold {card.title}."
        )

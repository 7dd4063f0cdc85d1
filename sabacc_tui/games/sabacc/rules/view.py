"""One seat's view of a hand of cards, and what it may do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.cardkit.stakes import ante_objection, antes
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.rules.cards import Card
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Switch


class Phase(StrEnum):
    ANTE = "Ante"
    DEAL = "Deal"
    BETTING = "Betting"
    DRAW = "Draw phase"
    SHIFT = "Shift"
    SHOWDOWN = "Showdown"


def bomb_out_penalty(rule: str, ante: int, hand_pot: int) -> int:
    return ante if rule == "ante" else hand_pot


@dataclass(frozen=True, slots=True)
class HandView(BettingView):
    rules: SabaccRules
    cards: tuple[Card, ...]
    discards: tuple[Card, ...]
    deck_size: int
    phase: Phase
    turn: int

    @property
    def betting(self) -> bool:
        return self.phase is Phase.BETTING

    @property
    def penalty(self) -> int:
        return bomb_out_penalty(self.rules.bomb_out_penalty, self.ante, self.hand_pot)

    def moves(self) -> Sequence[Move]:
        moves: Sequence[Move]
        if self.phase is Phase.ANTE:
            moves = antes(self.setup)
        elif self.phase is Phase.BETTING:
            moves = self.betting_moves()
        else:
            moves = (Stand(), Draw(), *map(Switch, self.cards), Call())
        return [move for move in dict.fromkeys(moves) if not self.refusal(move)]

    def objection(self, move: Move) -> str | None:
        if self.phase is Phase.ANTE:
            return ante_objection(self.setup, move)
        return self.betting_objection(move) if self.phase is Phase.BETTING else self._draw_objection(move)

    def _draw_objection(self, move: Move) -> str | None:
        if isinstance(move, Stand):
            return None
        if isinstance(move, Call):
            return f"You can't call until turn {self.rules.call_turn}." if self.turn < self.rules.call_turn else None
        if not isinstance(move, (Draw, Switch)):
            return "The betting is done for this turn: draw, stand or switch."
        if not self.deck_size and not self.discards:
            return "There are no cards left, so you can only stand or call."
        if isinstance(move, Switch) and move.card not in self.cards:
            return f"You don't hold {move.card.title}."
        return None

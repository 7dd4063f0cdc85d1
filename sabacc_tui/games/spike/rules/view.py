"""One seat's view of a hand of Spike, and what it may do."""

from dataclasses import dataclass
from enum import StrEnum

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.corellian_deck import Card, total
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.rules import events
from sabacc_tui.games.spike.rules.house_rules import SpikeRules
from sabacc_tui.games.spike.rules.ranking import Kind, describe
from sabacc_tui.games.spike.rules.steps import Discarding, Gain, Replace, Swap

ROUNDS = 3
DEALT = 2
DIE = 6
# A bet on a total further from 0 than this is a bluff.
FAIR_TOTAL = 2


class Phase(StrEnum):
    ANTE = "Ante"
    DEAL = "Deal"
    CARDS = "Cards"
    BETTING = "Betting"
    DICE = "Dice"
    SHOWDOWN = "Showdown"


def takes_sabacc_pot(kind: Kind, rules: SpikeRules) -> bool:
    return kind.named if rules.pot_needs_name else kind is not Kind.NULRHEK


@dataclass(slots=True)
class SpikeView(BettingView):
    rules: SpikeRules
    cards: tuple[Card, ...]
    # The top one is last.
    discards: tuple[Card, ...]
    deck_size: int
    phase: Phase
    round: int

    @property
    def betting(self) -> bool:
        return self.phase is Phase.BETTING

    @property
    def fee(self) -> int:
        """What this seat would pay for a new card."""
        return min(self.rules.spike_fee, self.stack)

    def bluffs(self) -> dict[int, str]:
        bets = self.bets_on_final_cards((Gain, Discarding), (events.Shifted,))
        return {
            hand.seat: f"{bets[hand.seat]} on {describe(hand.cards)}"
            for hand in self.log
            if isinstance(hand, events.Shown) and hand.seat in bets and abs(total(hand.cards)) > FAIR_TOTAL
        }

    def facts(self) -> dict[str, object]:
        return BettingView.facts(self) | {
            "cards": [str(card) for card in self.cards],
            "values": [card.value for card in self.cards],
            "total": total(self.cards),
            "round": self.round,
            "discards": [str(card) for card in self.discards],
        }

    def card_moves(self) -> list[Move]:
        """What these cards allow, whoever's turn it is."""
        held = dict.fromkeys(self.cards)
        return [Stand(), Gain(), *map(Replace, held), *map(Swap, held)]

    def betting_objection(self, move: Move) -> str | None:
        if isinstance(move, (Stand, Gain, Discarding)):
            answers = f"see {self.to_see}, raise or fold" if self.to_see else "check or bet"
            return f"This round's cards are played. Now {answers}."
        return BettingView.betting_objection(self, move)

    def card_objection(self, move: Move) -> str | None:
        if isinstance(move, Discarding):
            return None if move.card in self.cards else f"You don't hold {move.card.title}."
        return None if isinstance(move, (Stand, Gain)) else "The cards come first: gain, replace, swap or stand."

"""One seat's view of a hand of Coruscant Shift, and what it may do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.corellian_deck import Card, total
from sabacc_tui.cardkit.dealing import without
from sabacc_tui.cardkit.moves import STAND, Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.coruscant.rules import events
from sabacc_tui.games.coruscant.rules.house_rules import CoruscantRules
from sabacc_tui.games.coruscant.rules.steps import Add, Select, SetAside, cards_of
from sabacc_tui.games.coruscant.rules.target import GOLD, SILVER, Merit, Target

DEALT = 5


class Phase(StrEnum):
    ANTE = "Ante"
    DEAL = "Deal"
    SELECT = "Select"
    FIRST_BETS = "First bets"
    SHIFT = "Shift"
    ADD = "Add"
    LAST_BETS = "Last bets"
    SHOWDOWN = "Showdown"


BETTING_PHASES = (Phase.FIRST_BETS, Phase.LAST_BETS)


def target_of(dice: Sequence[int]) -> Target:
    gold, silver = dice
    return Target(GOLD[gold - 1], SILVER[silver - 1])


@dataclass(slots=True)
class CoruscantView(BettingView):
    rules: CoruscantRules
    # All that this seat holds, in the order that they lie, and those of them that it has set aside.
    cards: tuple[Card, ...]
    kept: tuple[Card, ...]
    # How many each seat had set aside when they were last counted.
    sizes: Mapping[int, int]
    # The gold die and the silver die, once they are rolled.
    dice: tuple[int, ...]
    phase: Phase

    @property
    def betting(self) -> bool:
        return self.phase in BETTING_PHASES

    @property
    def target(self) -> Target:
        return target_of(self.dice)

    @property
    def loose(self) -> list[Card]:
        """The cards in hand that aren't set aside."""
        return without(self.cards, self.kept)

    @property
    def draws_unasked(self) -> bool:
        return self.phase is Phase.FIRST_BETS and len(self.kept) < DEALT

    @property
    def before_shift(self) -> bool:
        return self.phase in (Phase.DEAL, Phase.SELECT, Phase.FIRST_BETS)

    @property
    def to_choose(self) -> bool:
        return self.my_move and self.phase in (Phase.SELECT, Phase.ADD)

    @property
    def out_of_the_deck(self) -> tuple[Card, ...]:
        """Before the shift, the cards that this seat knows it can't get."""
        return self.cards + self.foresight.rivals_cards

    def merit(self, cards: Sequence[Card]) -> Merit:
        return self.target.merit(cards, self.rules)

    def choosing(self, cards: Sequence[Card]) -> Move:
        """The move that sets these aside now."""
        if self.phase is Phase.SELECT:
            return Select.of(cards)
        return Add.of(cards) if cards else STAND

    def card_moves(self) -> list[Move]:
        """Every choice that these cards allow, from the fewest cards up."""
        loose, fewest = self.loose, int(self.phase is Phase.SELECT)
        choices = (cards for size in range(fewest, len(loose) + 1) for cards in combinations(loose, size))
        return list(dict.fromkeys(map(self.choosing, choices)))

    def best_now(self) -> Move:
        """The choice that would rank best if the hand were shown at once. Of equals, it has the fewest cards."""
        target = self.target
        return max(self.card_moves(), key=lambda move: target.merit(self.kept + cards_of(move), self.rules))

    def safe_move(self) -> Move:
        return self.best_now() if self.to_choose else BettingView.safe_move(self)

    def card_objection(self, move: Move) -> str | None:
        if self.phase is Phase.SELECT and not isinstance(move, Select):
            return "The cards come first: select those to keep."
        if self.phase is Phase.ADD and not isinstance(move, (Add, Stand)):
            return "The cards come first: add any of the new ones, or stand."
        if not isinstance(move, SetAside):
            return None
        if not move.cards:
            return "Keep at least one card." if isinstance(move, Select) else "Name a card to add, or stand."
        for card in Counter(move.cards) - Counter(self.loose):
            if card in self.loose:
                return f"You can set aside {card.title} only as often as you hold it."
            return f"You have already kept {card.title}." if card in self.kept else f"You don't hold {card.title}."
        return None

    def bluffs(self) -> dict[int, str]:
        bets = self.bets_on_final_cards((), (events.Shifted,))
        return {
            hand.seat: f"{bets[hand.seat]} while {hand.target.distance_words(hand.cards)}"
            for hand in self.log
            if isinstance(hand, events.Shown) and hand.seat in bets and self.merit(hand.cards).nearness
        }

    def facts(self) -> dict[str, object]:
        return BettingView.facts(self) | {
            "cards": [str(card) for card in self.cards],
            "kept": [str(card) for card in self.kept],
            "total": total(self.kept),
            "target": self.target.total if self.dice else None,
            "suit": self.target.suit if self.dice else None,
            "sizes": [self.sizes.get(seat, 0) for seat in self.places],
        }

"""A hand of cards with betting: all but the game's own turns and its showdown."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from sabacc_tui.cardkit.betting import BettingView, betting_round, owed
from sabacc_tui.cardkit.dealing import C, CardLuck, CardPick, Deal, Dealt, Reshuffled
from sabacc_tui.cardkit.pots import Pots
from sabacc_tui.cardkit.stakes import Anted
from sabacc_tui.cardkit.tallies import hand_tally
from sabacc_tui.engine.bout import Bout, Ending, Result, Script, Setup, Status
from sabacc_tui.engine.steps import Luck, number

V = TypeVar("V", bound=BettingView)


class BettingHand(Bout[V], Generic[V, C]):
    """A hand with betting: the dealer names the ante, the game plays its turns, and the pot is awarded."""

    DISCARDS_FACE_UP: ClassVar[bool] = True

    def __init__(self, setup: Setup, deck: Sequence[C]) -> None:
        super().__init__(setup)
        self.pots = Pots(setup)
        self.places, self.seats_in = self.pots.places, self.pots.seats_in
        self.order = tuple(self.seats_in)
        self.ante = setup.ante
        self.cards: dict[int, list[C]] = {seat: [] for seat in self.places}
        self.deck = list(deck)
        self.discards: list[C] = []
        self._start(self._hand())

    @abstractmethod
    def _turns(self) -> Script[None]:
        """Play from the deal until the showdown, or until one seat is left."""

    @abstractmethod
    def _showdown(self) -> Script[None]:
        """Show the hands, and award the pots."""

    @abstractmethod
    def _shown_ending(self, seat: int) -> Ending:
        """How the hand ended for a seat that reached the showdown."""

    @abstractmethod
    def _total(self, cards: Sequence[C]) -> int: ...

    @abstractmethod
    def _card_named(self, name: str) -> C:
        """The card that has this word in a record."""

    def _parse_luck(self, words: list[str]) -> Luck | None:
        match words:
            case ["deal", seat, name]:
                return Deal(number(seat), self._card_named(name))
        return None

    def _hand(self) -> Script[None]:
        self.ante = (yield self.setup.dealer).amount
        yield from self._turns()
        if len(self.seats_in) > 1:
            yield from self._showdown()
        else:
            self._announce(self.pots.award_unseen())
        self.pots.close()
        self.result = Result({seat: self._ending(seat) for seat in self.places}, self.ante, self.pots.sabacc_pot)

    def _ending(self, seat: int) -> Ending:
        place = self.places[seat]
        if place.shown:
            return self._shown_ending(seat)
        summary = {Status.FOLDED: "folded", Status.BROKE: "sat out"}.get(place.status, f"won {place.won} unseen")
        return Ending(place.credits, place.status, summary, place.won, hand_tally(place.status, place.won))

    def _ante_and_deal(self, cards_each: int, sabacc_ante: int = 0) -> Script[None]:
        self.pots.take_antes(self.ante, sabacc_ante)
        self._announce(Anted(self.setup.dealer, self.ante, self.ante > self.setup.ante, sabacc_ante))
        yield from self._deal(self.order * cards_each)

    def _betting(self, after_each_move: Callable[[], Script[None]] | None = None) -> Script[None]:
        return betting_round(self.pots, self._announce, after_each_move)

    def _deal(self, seats: Sequence[int]) -> Script[None]:
        """Deal a card to each of these in turn."""
        for seat in seats:
            self._give(seat, (yield from self._pick(Deal, seat)))

    def _pick(self, luck: type[CardLuck[C]], seat: int) -> Script[C]:
        """Take a card out of the deck for a seat."""
        self._refill_deck()
        card: C = (yield CardPick(luck, seat, self.deck)).card
        self.deck.remove(card)
        return card

    def _refill_deck(self, leaving: int = 0) -> None:
        """Make the discards the deck if it is empty, leaving this many on top of the pile."""
        if not self.deck:
            cut = len(self.discards) - leaving
            self.deck, self.discards = self.discards[:cut], self.discards[cut:]
            self._announce(Reshuffled(tuple(self.deck) if self.DISCARDS_FACE_UP else ()))

    def _give(self, seat: int, card: C) -> None:
        self.cards[seat].append(card)
        self.pots.count_cards(seat, len(self.cards[seat]))
        self._announce(Dealt(seat, card))

    def _hold(self, seat: int, cards: list[C]) -> None:
        self.cards[seat] = cards
        self.pots.count_cards(seat, len(cards))

    def _view_with(self, kind: Callable[..., V], seat: int | None, betting: bool, *own_fields: object) -> V:
        """Make a view from the fields of `BettingView` and then the game's own, each in their order."""
        places, pots = self.places, self.pots
        to_see = min(owed(places, seat), places[seat].credits) if seat and betting else 0
        # By position, which is quicker, and a view is made for every move.
        return kind(
            seat,
            self.setup,
            self.log(seat),
            self._waiting,
            self.result,
            places.copy(),
            self.order,
            self.ante,
            pots.hand_pot,
            pots.sabacc_pot,
            to_see,
            *own_fields,
        )

    def seats_in_play(self) -> Sequence[int]:
        return self.seats_in

    def decks_to_draw_from(self) -> Sequence[Sequence[C]]:
        return [self.deck]

    def report(self) -> dict[str, object]:
        return {**self.pots.report(), "totals": [self._total(cards) for cards in self.cards.values()]}

    def public_report(self) -> dict[str, object]:
        totals = [self._total(place.shown) if place.shown else None for place in self.places.values()]
        return {**self.pots.report(), "totals": totals}

    def steps_seen_by(self, seat: int) -> list[str]:
        return [step.seen_by(seat) if isinstance(step, CardLuck) else str(step) for step in self.steps]

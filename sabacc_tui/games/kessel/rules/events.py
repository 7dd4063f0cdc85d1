"""What happens in a game of Kessel, and how it is told."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sabacc_tui.engine.bout import Event, Occasion
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.kessel.rules.cards import Card, Deck
from sabacc_tui.games.kessel.rules.steps import Token
from sabacc_tui.games.kessel.rules.tokens import MEANINGS, REFUNDS, TAXES, Change
from sabacc_tui.text import counted, listed


def named(cards: tuple[Card, ...]) -> str:
    return listed(card.name for card in cards)


@dataclass(frozen=True, slots=True)
class BoughtIn(Event):
    credits: int
    chips: int

    def tell(self, voice: Voice) -> str:
        return f"Each seat pays {self.credits:,} credits for {self.chips} chips."


@dataclass(frozen=True, slots=True)
class Chose(Event):
    """Which tokens stays secret until every seat has chosen."""

    seat: int


@dataclass(frozen=True, slots=True)
class Granted(Event):
    seat: int
    tokens: tuple[Token, ...]

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'get')} {listed(token.label for token in self.tokens)}."

    def tell_briefly(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'have')} the tokens {listed(token.label for token in self.tokens)}."


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    round: int
    starter: int

    def tell(self, voice: Voice) -> str:
        return f"Round {self.round}. {voice.does(self.starter, 'start')}."


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    turn: int


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    seat: int
    deck: Deck
    card: Card | None

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else replace(self, card=None)

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'get')} a {self.card.name}." if self.card else ""

    def change_for(self, voice: Voice) -> str:
        return "You have new cards." if self.card else ""


@dataclass(frozen=True, slots=True)
class TurnedUp(Event):
    card: Card


@dataclass(frozen=True, slots=True)
class Reshuffled(Event):
    deck: Deck

    def tell(self, voice: Voice) -> str:
        return f"The {self.deck.title()} discards are shuffled into a new deck."


@dataclass(frozen=True, slots=True)
class Stood(Event):
    seat: int
    # Whether it could have done anything else.
    chose: bool
    embargoed: bool

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'stand')}{', under the Embargo' if self.embargoed else ''}."


@dataclass(frozen=True, slots=True)
class Drew(Event):
    seat: int
    deck: Deck
    paid: int


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    """The end of a draw."""

    seat: int
    card: Card
    kept: bool

    def tell(self, voice: Voice) -> str:
        if self.kept:
            rest = f"{voice.verb(self.seat, 'keep')} it and {voice.verb(self.seat, 'discard')} a {self.card.name}"
            return f"{voice.does(self.seat, 'draw')}, {rest}."
        return f"{voice.does(self.seat, 'draw')} a {self.card.name} and {voice.verb(self.seat, 'drop')} it."


@dataclass(frozen=True, slots=True)
class Took(Event):
    seat: int
    card: Card
    discard: Card
    paid: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'take')} the {self.card.name} for a {self.discard.name}."


@dataclass(frozen=True, slots=True)
class Used(Event):
    seat: int
    token: Token
    # The seat that it names or embargoes, or 0.
    target: int
    changes: Mapping[int, Change]

    def change_for(self, voice: Voice) -> str:
        return self.tell(voice)

    def effect(self, voice: Voice) -> str:
        """What the token does, in the present tense so that it also serves as a preview."""
        seat, token, target = self.seat, self.token, self.target
        if token in (*TAXES, Token.EMBEZZLEMENT) and not self.changes:
            return "Nobody loses a chip."
        if token in TAXES:
            losses = [f"{voice.whom(rival)} {-change.stock}" for rival, change in self.changes.items()]
            return f"It costs {listed(losses)}." if len(losses) > 1 else self._one_loss(voice)
        if token in REFUNDS:
            return f"{voice.does(seat, 'get')} {counted(self.changes[seat].stock, 'chip')} back from the pot."
        match token:
            case Token.EMBEZZLEMENT:
                robbed = listed(voice.whom(rival) for rival in self.changes if rival != seat)
                return f"A chip goes to {voice.whose(seat)} pot from {robbed}."
            case Token.EMBARGO:
                return f"{voice.who(target)} must stand next."
            case Token.IMMUNITY:
                return f"No token can be aimed at {voice.whom(seat)} this round."
            case Token.EXHAUSTION:
                return f"{voice.who(target)} must take a new hand."
            case Token.DIRECT_TRANSACTION:
                return f"{voice.who(seat)} and {voice.whom(target)} swap hands."
            case Token.PRIME_SABACC:
                return "One of two dice names the best pair."
        return MEANINGS[token]

    def _one_loss(self, voice: Voice) -> str:
        [(rival, change)] = self.changes.items()
        return f"{voice.does(rival, 'lose')} {counted(-change.stock, 'chip')}."

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'play')} {self.token.label}. {self.effect(voice)}"


@dataclass(frozen=True, slots=True)
class Exhausted(Event):
    seat: int
    cards: tuple[Card, ...]

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'discard')} {named(self.cards)}."


@dataclass(frozen=True, slots=True)
class Traded(Event):
    seats: tuple[int, int]
    # What each holds now, which only they know.
    hands: Mapping[int, tuple[Card, ...]]

    def seen_by(self, seat: int | None) -> Event:
        return self if seat in self.seats else replace(self, hands={})

    def tell(self, voice: Voice) -> str:
        return f"You now hold {named(self.hands[voice.you])}." if voice.you and voice.you in self.hands else ""


@dataclass(frozen=True, slots=True)
class RevealBegan(Event):
    early: bool

    def tell(self, voice: Voice) -> str:
        return "Everybody stood, so the cards are shown." if self.early else "The cards are shown."


@dataclass(frozen=True, slots=True)
class Shown(Event):
    seat: int
    cards: tuple[Card, ...]
    # What it is called, unless that waits for dice.
    hand: str

    def tell(self, voice: Voice) -> str:
        shows = f"{voice.does(self.seat, 'show')} {named(self.cards)}"
        return f"{shows}: {self.hand}." if self.hand else f"{shows}."


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    seat: int
    dice: tuple[int, ...]

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'roll')} {listed(map(str, self.dice))}."


@dataclass(frozen=True, slots=True)
class Picked(Event):
    seat: int
    face: int
    # What comes of it, unless that waits for more dice.
    outcome: str

    def tell(self, voice: Voice) -> str:
        picks = f"{voice.does(self.seat, 'pick')} the {self.face}"
        return f"{picks}: {self.outcome}." if self.outcome else f"{picks}."


@dataclass(frozen=True, slots=True)
class RoundWon(Event):
    # The chips that go back to each winner's stock.
    returned: Mapping[int, int]
    hand: str

    def headline(self, voice: Voice) -> str:
        first, *others = self.returned
        return f"{listed([voice.who(first), *map(voice.whom, others)])} win" if others else voice.does(first, "win")

    def tell(self, voice: Voice) -> str:
        return f"{self.headline(voice)} the round with {self.hand}."


@dataclass(frozen=True, slots=True)
class Paid(Event):
    seat: int
    pot: int
    tax: int
    left: int

    def tell(self, voice: Voice) -> str:
        if not self.pot + self.tax:
            return ""
        rest = f"{voice.verb(self.seat, 'have')} {self.left or 'none'} left"
        return f"{voice.does(self.seat, 'lose')} {counted(self.pot + self.tax, 'chip')} and {rest}."


@dataclass(frozen=True, slots=True)
class WentOut(Event):
    seat: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'are')} out of the game!"

    def occasion(self) -> tuple[int, Occasion]:
        return self.seat, Occasion.BUST


@dataclass(frozen=True, slots=True)
class GameWon(Event):
    seat: int
    pot: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'win')} the game, and {self.pot:,} credits!"

    def occasion(self) -> tuple[int, Occasion]:
        return self.seat, Occasion.WIN

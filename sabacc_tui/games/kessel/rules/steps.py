"""Kessel's moves and luck, and how a record words them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sabacc_tui.engine.steps import Chance, Illegal, Luck, Move, Step, number
from sabacc_tui.games.kessel.rules.cards import Card, Deck, card


class Token(StrEnum):
    FREE_DRAW = "free-draw"
    REFUND = "refund"
    EXTRA_REFUND = "extra-refund"
    EMBEZZLEMENT = "embezzlement"
    GENERAL_TARIFF = "general-tariff"
    TARGET_TARIFF = "target-tariff"
    GENERAL_AUDIT = "general-audit"
    TARGET_AUDIT = "target-audit"
    EMBARGO = "embargo"
    IMMUNITY = "immunity"
    EXHAUSTION = "exhaustion"
    DIRECT_TRANSACTION = "direct-transaction"
    MARKDOWN = "markdown"
    MAJOR_FRAUD = "major-fraud"
    COOK_THE_BOOKS = "cook-the-books"
    PRIME_SABACC = "prime-sabacc"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title().replace("The", "the")

    @property
    def names_rival(self) -> bool:
        return self in (Token.TARGET_TARIFF, Token.TARGET_AUDIT, Token.EXHAUSTION, Token.DIRECT_TRANSACTION)


class Stand(Move): ...


class Keep(Move): ...


class Drop(Move): ...


@dataclass(frozen=True, slots=True)
class PileMove(Move):
    deck: Deck

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.deck}"


class Draw(PileMove): ...


class Take(PileMove): ...


@dataclass(frozen=True, slots=True)
class Use(Move):
    token: Token
    # The seat that it names, or 0.
    target: int = 0

    def __str__(self) -> str:
        return f"play {self.token} {self.target}" if self.target else f"play {self.token}"


@dataclass(frozen=True, slots=True)
class Choose(Move):
    tokens: tuple[Token, ...]

    @classmethod
    def of(cls, tokens: Iterable[Token]) -> "Choose":
        """The same move for the same tokens, in whatever order they are named."""
        return cls(tuple(sorted(tokens)))

    def __str__(self) -> str:
        return " ".join(("choose", *self.tokens))


@dataclass(frozen=True, slots=True)
class Pick(Move):
    face: int

    def __str__(self) -> str:
        return f"pick {self.face}"


@dataclass(frozen=True, slots=True)
class Deal(Luck):
    # 0 for a card that is turned up.
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"deal {self.seat} {self.card}" if self.seat else f"upcard {self.card}"


@dataclass(frozen=True, slots=True)
class Grant(Luck):
    seat: int
    token: Token

    def __str__(self) -> str:
        return f"token {self.seat} {self.token}"


@dataclass(slots=True)
class CardChance(Chance):
    seat: int
    cards: Sequence[Card]

    @property
    def ways(self) -> int:
        return len(self.cards)

    @property
    def deck(self) -> Sequence[Card]:
        return self.cards

    def could_deal(self, card: Card) -> bool:
        return card.deck is self.cards[0].deck

    def outcome(self, way: int) -> Luck:
        return Deal(self.seat, self.cards[way])

    def refusal(self, step: Step) -> str | None:
        deck = self.cards[0].deck
        if not (isinstance(step, Deal) and step.seat == self.seat and step.card.deck is deck):
            return f"A {deck.title()} card is {f'dealt to seat {self.seat}' if self.seat else 'turned up'} next."
        return None if step.card in self.cards else f"No {step.card.name} is left in the deck."


@dataclass(slots=True)
class TokenChance(Chance):
    seat: int
    tokens: Sequence[Token]

    @property
    def ways(self) -> int:
        return len(self.tokens)

    def outcome(self, way: int) -> Luck:
        return Grant(self.seat, self.tokens[way])

    def refusal(self, step: Step) -> str | None:
        if not (isinstance(step, Grant) and step.seat == self.seat):
            return f"A token for seat {self.seat} comes next."
        return None if step.token in self.tokens else f"Seat {self.seat} already has {step.token.label}."


def _token(word: str) -> Token:
    if word not in list(Token):
        raise Illegal(f"'{word[:20]}' is no token. They are written like refund and cook-the-books.")
    return Token(word)


def _seat(word: str) -> int:
    if not (seat := number(word)):
        raise Illegal("Seats count from 1.")
    return seat


def parse_move(words: list[str]) -> Move | None:
    match words:
        case ["stand" | "keep" | "drop" as word]:
            return {"stand": Stand, "keep": Keep, "drop": Drop}[word]()
        case ["draw", "sand" | "blood" as deck]:
            return Draw(Deck(deck))
        case ["take", "sand" | "blood" as deck]:
            return Take(Deck(deck))
        case ["play", token]:
            return Use(_token(token))
        case ["play", token, target]:
            return Use(_token(token), _seat(target))
        case ["choose", *tokens]:
            return Choose.of(map(_token, tokens))
        case ["pick", face]:
            return Pick(number(face))
    return None


def parse_luck(words: list[str]) -> Luck | None:
    match words:
        case ["deal", seat, name]:
            return Deal(_seat(seat), card(name))
        case ["upcard", name]:
            return Deal(0, card(name))
        case ["token", seat, token]:
            return Grant(_seat(seat), _token(token))
    return None

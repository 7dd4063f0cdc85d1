"""The moves and chances of the card game, and their words in a record."""

from dataclasses import dataclass

from sabacc_tui.cardkit.dealing import CardLuck
from sabacc_tui.cardkit.moves import CardMove, parse_shared_move
from sabacc_tui.engine.bout import Occasion
from sabacc_tui.engine.steps import Luck, Move, number
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.sabacc.rules.cards import Card, card


class Draw(CardMove):
    CAPTION = "drew"
    DEALS = True

    def tell(self, voice: Voice, seat: int) -> str:
        return f"{voice.does(seat, 'draw')} a card."


class Call(CardMove):
    CAPTION = "CALLED"
    OCCASION = Occasion.CALL

    def tell(self, voice: Voice, seat: int) -> str:
        return f"{voice.does(seat, 'call')} the hand!"


@dataclass(frozen=True, slots=True)
class Switch(CardMove):
    CAPTION = "switched"
    DEALS = True

    card: Card

    def __str__(self) -> str:
        return f"switch {self.card}"

    def tell(self, voice: Voice, seat: int) -> str:
        return f"{voice.does(seat, 'switch')} away {self.card.title}."


@dataclass(frozen=True, slots=True)
class Lock(Move):
    card: Card

    def __str__(self) -> str:
        return f"lock {self.card}"


class Pass(Move):
    """Lock nothing."""


class Shift(CardLuck[Card]):
    """The seat loses this card."""

    FROM_DECK = False


def parse_move(words: list[str]) -> Move | None:
    match words:
        case ["draw"]:
            return Draw()
        case ["call"]:
            return Call()
        case ["pass"]:
            return Pass()
        case ["lock", name]:
            return Lock(card(name))
        case ["switch", name]:
            return Switch(card(name))
    return parse_shared_move(words)


def parse_luck(words: list[str]) -> Luck | None:
    match words:
        case ["shift", seat, name]:
            return Shift(number(seat), card(name))
    return None

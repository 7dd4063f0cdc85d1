"""All that a game says of its table. The painter lays it out, and it could as well be read aloud."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from sabacc_tui.engine.steps import Move
from sabacc_tui.model.night import Player


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    GOOD = auto()
    BAD = auto()
    # A bet, a win or a question.
    NOTABLE = auto()
    # A shift, a Sabacc or a token.
    RARE = auto()


class Phrase(NamedTuple):
    text: str = ""
    tone: Tone = Tone.PLAIN
    # What to say where the text doesn't fit.
    brief: str = ""

    @property
    def shortest(self) -> str:
        return self.brief or self.text


class CardDescription(NamedTuple):
    name: str
    # The game's own card. For one that is face down, only what its back gives away.
    card: Any = None
    face_up: bool = True
    locked: bool = False
    # How it came to the hand, if that is news.
    note: str = ""
    # What a wild card has turned out to be worth.
    worth: int | None = None
    # Whether it is among those that the player means to move with.
    picked: bool = False
    # Whether it is held, but counts for nothing.
    left_out: bool = False

    def turned(self, face_up: bool) -> "CardDescription":
        return self._replace(face_up=face_up)


FACE_DOWN = CardDescription("a card", face_up=False)


class MoveChoice(NamedTuple):
    key: str
    label: str
    move: Move
    refusal: str | None
    # Whether it belongs to this phase. If not, its key only says why it can't be made.
    due: bool = True
    # What it would probably lead to.
    detail: str = ""
    # The card in the hand that it needs.
    card: Any = None


@dataclass(frozen=True, slots=True)
class SeatDescription:
    player: Player
    name: str
    credits: int
    cards: Sequence[CardDescription]
    # Its last move, or what its hand is.
    caption: Phrase
    to_move: bool
    dealer: bool
    out: bool
    # A bot that is broke has left its seat empty.
    empty: bool
    # "gone" or "away", for a person who isn't playing their seat.
    absence: str
    # In a game played for chips: those in its stock, and those that it has staked.
    chips: int | None = None
    staked: int = 0
    # A state that everybody must know of.
    badge: str = ""
    # Its tokens, or what a showdown has cost it.
    notes: Sequence[Phrase] = ()


class PotDescription(NamedTuple):
    name: str
    amount: int
    # What it is large or small beside.
    ante: int
    tone: Tone = Tone.NOTABLE
    # Who has paid in, or what wins it.
    about: Sequence[str] = ()


class PileDescription(NamedTuple):
    name: Phrase
    # The top one is last.
    cards: Sequence[CardDescription]
    size: int | None = None
    # Whether all its cards can be seen, and not just the top one.
    spread: bool = False
    choice: MoveChoice | None = None


class DiceDescription(NamedTuple):
    name: str
    # None for a die that hasn't been rolled.
    faces: Sequence[int | None]
    sides: int
    caption: Phrase = Phrase()
    # While one is to be picked: the move for each, and what it would make.
    picks: Sequence[tuple[MoveChoice, Phrase]] = ()
    # For dice without pips: what is on each side of each.
    printed: Sequence[Sequence[Phrase]] = ()


class Notice(NamedTuple):
    """What everybody should keep in mind."""

    lines: Sequence[Phrase]
    # This turn, and how many there are.
    turn: tuple[int, int] | None = None


Piece = PotDescription | PileDescription | DiceDescription | Notice


class Checklist(NamedTuple):
    """The cards of a special hand, each with whether it is held."""

    title: str
    items: Mapping[str, bool]


class HandDescription(NamedTuple):
    cards: Sequence[CardDescription] = ()
    # None until there is a whole hand.
    total: int | None = None
    # What it is called, or how near it is.
    standing: Phrase = Phrase()
    # How far from 0 a total is worth measuring.
    reach: int = 0
    note: Phrase = Phrase()
    # Whether the player picks one of the cards to move with.
    choosing: bool = False
    # Whether the player picks any number of the cards that aren't locked. `Viewpoint.picked` says which so far.
    picking: bool = False
    locked_as: str = "Locked"
    folded: bool = False
    # Whether it is in the middle of being dealt anew.
    shifting: bool = False
    checklist: Checklist | None = None
    # A discard that could be taken.
    on_offer: CardDescription | None = None


class OddsRow(NamedTuple):
    label: str
    move: Move
    # One for each column, or just the result of a move that has no luck in it.
    figures: Sequence[Phrase]
    card: Any = None
    # The ways to make each total, and what they add up to.
    totals: Mapping[int, int] | None = None
    summary: str = ""


class OddsDescription(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[OddsRow]
    # How good each total is, from the lowest worth telling apart to the highest.
    tones: Mapping[int, Tone]
    # By value: the cards that could still come, and those in a whole deck.
    unseen: Mapping[int, int]
    deck: Mapping[int, int]
    # Where suits matter: by value, the mark of each card that could still come.
    marks: Mapping[int, str] | None = None


class ShownHand(NamedTuple):
    seat: int
    cards: Sequence[CardDescription]
    score: str
    words: Phrase
    # For a hand that has a name.
    title: str = ""
    # The dice that it waits for.
    dice: DiceDescription | None = None


class VerdictLine(NamedTuple):
    headline: Phrase
    why: str = ""


class ShowdownDescription(NamedTuple):
    seats: Mapping[int, SeatDescription]
    title: Phrase
    # The winning hand, or else the latest to be shown.
    spotlight: ShownHand | None
    winners: Sequence[int]
    verdict: Sequence[VerdictLine]


class Transfer(NamedTuple):
    """Credits or a card, from one place to another. A card that stays where it is turns over."""

    # A seat, the name of something in the middle, or None for off the table.
    start: int | str | None
    end: int | str | None
    # None for a card that a shift hides.
    load: int | CardDescription | None
    # How much of the event is over before it starts.
    delay: float = 0


class Motion(NamedTuple):
    """What moved, to bring the table to this."""

    transfers: Sequence[Transfer] = ()
    rolling: bool = False
    # The seat that rolled in secret.
    rattling: int | None = None
    turning: ShownHand | None = None
    # Whether the last card in the player's hand was dealt.
    dealt: bool = False
    # A shift changes the card at one place in the player's hand, or sweeps away all that aren't locked.
    shifting: bool = False
    changed: int | None = None
    swept: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class TableDescription:
    # Where the bout stands, the most important part first.
    status: Sequence[Phrase]
    seats: Mapping[int, SeatDescription]
    middle: Sequence[Piece]
    hand: HandDescription
    prompt: Sequence[Phrase]
    choices: Sequence[MoveChoice] = ()
    odds: OddsDescription | None = None
    # The one under way. Otherwise it is the last one, or the one to come.
    showdown: ShowdownDescription | None
    # Who won what, for a bout that ends with no showdown.
    verdict: Sequence[VerdictLine] = ()
    motion: Motion
    # The most notes that a seat can have.
    most_notes: int = 0

    @property
    def pots(self) -> list[PotDescription]:
        return [piece for piece in self.middle if isinstance(piece, PotDescription)]

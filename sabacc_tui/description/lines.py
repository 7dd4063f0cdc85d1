"""What a game says in line mode. A game with a description of its table need give only that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, ClassVar

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.moves import Wager
from sabacc_tui.description.asking import Ask, Choice, Command
from sabacc_tui.description.speech import sentence
from sabacc_tui.description.table import (
    CardDescription,
    DiceDescription,
    MoveChoice,
    Notice,
    Piece,
    PileDescription,
    SeatDescription,
    TableDescription,
)
from sabacc_tui.description.viewpoint import Viewpoint, credits_now
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Illegal, Move
from sabacc_tui.table.books import bout_title
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import counted, listed, signed

# The rows of odds that are read out, in a game that has one for every set of cards.
MOST_ODDS = 8
# The answer that leaves this one decision to the coach.
FOR_ME = object()


def checked(frame: Frame, move: Move) -> Move:
    if reason := frame.refusal(move):
        raise Illegal(reason)
    return move


class GameLines:
    """As it is, it offers each legal move in a record's words, which is enough to play any game."""

    def ask(self, frame: Frame) -> Ask:
        return Ask("Your move.", [Choice(str(move), move) for move in frame.view.moves()], strict=True)

    def advice(self, frame: Frame) -> str:
        """What a newcomer should know about this question. It is said once."""
        return ""

    def held(self, frame: Frame) -> tuple[object, str]:
        """The player's hand, and a few words to add to the sentence that changes it, such as "total 12"."""
        return None, ""

    def commands(self, frame: Frame) -> dict[str, Command]:
        return {"table": Command("everyone's credits", lambda _: self.table(frame))}

    def joined(self, last: str, words: str) -> str:
        """Two sentences that follow each other as one, or nothing if they must stay two."""
        return ""

    def advised(self, frame: Frame, advice: Advice) -> str:
        """The coach's move, in words that need no picture."""
        return advice.do

    def is_idle(self, frame: Frame) -> bool:
        """Whether the player is out of the bout and nothing is being shown, so that this frame can go untold."""
        return False

    def where(self, frame: Frame) -> str:
        """What someone who has just sat down in mid-bout needs."""
        return ""

    def table(self, frame: Frame) -> str:
        credits = credits_now(frame)
        return " ".join(f"{one.name} has {credits[one.id]:,}." for one in frame.night.standing)


class CardLines(GameLines):
    # By their key, the name of moves that are always listed as one kind.
    KINDS: ClassVar[Mapping[str, str]] = {}

    def __init__(self, describe: Callable[[Viewpoint[Any]], TableDescription]) -> None:
        self._describe = describe

    def described(self, frame: Frame, odds: bool = False) -> TableDescription:
        return self._describe(Viewpoint(frame, frame.view, frame.view.voice, odds))

    def lead(self, frame: Frame) -> str:
        return self.described(frame).prompt[0].text

    def advice(self, frame: Frame) -> str:
        betting = isinstance(frame.view, BettingView) and frame.view.betting
        return "" if betting else self.described(frame).prompt[-1].text

    def ask(self, frame: Frame) -> Ask:
        """Several moves of one kind are listed as that kind, which then asks which."""
        safe, choices = frame.view.safe_move(), []
        moves = sorted(self.described(frame).choices, key=lambda choice: choice.move != safe)
        keys = list(dict.fromkeys(choice.key for choice in moves))
        for key, group in groupby(sorted(moves, key=lambda one: keys.index(one.key)), key=lambda one: one.key):
            alike = [self.choice(frame, choice) for choice in group]
            allowed = [choice for choice in alike if not choice.refusal]
            if allowed and (key in self.KINDS or len(allowed) > 1):
                kind = self.KINDS.get(key) or allowed[0].label.split()[0]
                explained = " Type help to hear what each would do." if key in self.KINDS else ""
                choices.append(Choice(kind, Ask(f"Which?{explained}", allowed)))
                alike = [Choice(one.label, one.then, one.refusal, listed=False) for one in alike]
            choices += alike
        # A card may be named by its value, and a move by its word in a record.
        also = {_other_name(one): one.move for one in moves if not (one.refusal or isinstance(one.move, Wager))}
        labels = {choice.label for choice in choices}
        choices += [Choice(name, move, listed=False) for name, move in also.items() if name and name not in labels]
        return Ask(self.lead(frame), choices, strict=True)

    def choice(self, frame: Frame, choice: MoveChoice) -> Choice:
        if isinstance(choice.move, Wager) and isinstance(frame.view, BettingView):
            verb = type(choice.move).__name__
            return Choice(verb.lower(), _how_much(frame, frame.view, verb), choice.refusal)
        label = choice.label if choice.key in self.KINDS else choice.label[:1].lower() + choice.label[1:]
        value = "" if choice.card is None or any(map(str.isdigit, label)) else f"worth {choice.card.value}"
        return Choice(label, choice.move, choice.refusal, choice.detail, detail=value)

    def held(self, frame: Frame) -> tuple[object, str]:
        hand = self.described(frame).hand
        if hand.shifting or len(hand.cards) < 2:
            return None, ""
        score = hand.standing.text.split(", ")[-1] if hand.total is None else f"total {hand.total}"
        return ([card.card for card in hand.cards], hand.total), score

    def is_idle(self, frame: Frame) -> bool:
        table = self.described(frame)
        moved = getattr(frame.event, "seat", None) == frame.view.seat
        return table.hand.folded and not (moved or table.verdict or (table.showdown and table.showdown.spotlight))

    def where(self, frame: Frame) -> str:
        table = self.described(frame)
        if not (table.hand.cards and frame.view.seat):
            return ""
        title = bout_title(frame.view.setup, brawling=False)
        stage = ", ".join(part.text for part in table.status if part.text != title)
        return (
            f"{stage}. {self.pots(frame)} You have {table.seats[frame.view.seat].credits:,} credits. {self.hand(frame)}"
        )

    def commands(self, frame: Frame) -> dict[str, Command]:
        return {
            "hand": Command("what you hold", lambda _: self.hand(frame)),
            "table": Command("each seat, and what lies between them", lambda _: self.table(frame)),
            "pot": Command("what is being played for", lambda _: self.pots(frame)),
            "odds": Command("the chances of each move", lambda _: self.odds(frame)),
        }

    def standing(self, frame: Frame) -> str:
        return self.described(frame).hand.standing.text

    def hand(self, frame: Frame) -> str:
        hand = self.described(frame).hand
        if not hand.cards:
            return hand.standing.text or "You hold nothing."
        locked = _names(card for card in hand.cards if card.locked)
        total = "" if hand.total is None else f"total {hand.total}"
        score = ", ".join(filter(None, (total, self.standing(frame))))
        offer = f"The discard is {_names([hand.on_offer])}" if hand.on_offer else ""
        parts = f"You have {_names(hand.cards)}", locked and f"{hand.locked_as}: {locked}", score, hand.note.text, offer
        return " ".join(map(sentence, parts))

    def table(self, frame: Frame) -> str:
        table = self.described(frame)
        seats = (_seat(seat, seat.player == frame.night.me) for seat in table.seats.values() if not seat.empty)
        status = ", ".join(part.text for part in table.status)
        return "\n".join(map(sentence, (status, *seats, " ".join(map(sentence, map(_piece, table.middle))))))

    def pots(self, frame: Frame) -> str:
        table = self.described(frame)
        pots = [f"{pot.name} {pot.amount:,}." for pot in table.pots]
        return " ".join(pots) or " ".join(
            map(sentence, (_piece(one) for one in table.middle if isinstance(one, Notice)))
        )

    def odds(self, frame: Frame) -> str:
        table = self.described(frame, odds=True)
        lines = [f"{self.choice(frame, choice).label}: {choice.detail}" for choice in table.choices if choice.detail]
        if table.odds and table.odds.rows:
            lines = []
            for row in table.odds.rows[:MOST_ODDS]:
                named = len(row.figures) == len(table.odds.columns)
                columns = table.odds.columns if named else [""] * len(row.figures)
                figures = (f"{column} {figure.text}" for column, figure in zip(columns, row.figures, strict=True))
                lines.append(f"{row.label}: {', '.join(figures)}")
        return "\n".join(map(sentence, lines)) or "There are no odds to give just now."


def _other_name(choice: MoveChoice) -> str:
    verb, *rest = str(choice.move).split()
    if choice.card is not None:
        return f"{verb} {choice.card.value}"
    return "" if rest else verb


def _how_much(frame: Frame, view: BettingView, verb: str) -> Ask:
    def read(typed: str) -> Move:
        words = typed.lower().replace(",", "").removeprefix("by ").strip()
        if words in ("all", "all in"):
            return checked(frame, view.wager(view.most_bet))
        if not (words.isascii() and words.isdigit() and len(words) < 13):
            raise Illegal("Type a number, or all.")
        return checked(frame, view.wager(int(words)))

    return Ask(
        f"{verb}{' by' if view.to_see else ''} how much? {CHIP} to {view.most_bet:,}, in steps of {CHIP}.", read=read
    )


def _names(cards: Iterable[CardDescription]) -> str:
    """Each card as a sentence names it."""
    names = []
    for card in cards:
        name, value = getattr(card.card, "title", card.name), getattr(card.card, "value", None)
        names.append(f"{name} ({signed(value)})" if value is not None and name == card.name else name)
    return listed(names)


def _seat(seat: SeatDescription, mine: bool) -> str:
    stake = (
        counted(seat.credits, "credit")
        if seat.chips is None
        else f"{counted(seat.chips, 'chip')}, {seat.staked} staked"
    )
    face_up = [card for card in seat.cards if card.face_up]
    cards = counted(len(seat.cards), "card") if seat.cards and seat.chips is None else ""
    parts: Sequence[str] = (
        stake,
        cards,
        f"showing {_names(face_up)}" if face_up else "",
        seat.caption.text,
        seat.badge.lower(),
        f"with {listed(note.text for note in seat.notes)}" if seat.notes else "",
        "dealer" if seat.dealer else "",
        "to move" if seat.to_move else "",
        seat.absence,
    )
    return f"{'You' if mine else seat.name}: {', '.join(filter(None, parts))}"


def _piece(piece: Piece) -> str:
    match piece:
        case PileDescription(name, cards) if face_up := [card for card in cards if card.face_up]:
            return f"{name.text}: {_names(face_up)}"
        case DiceDescription(name, caption=caption) if caption.text:
            return f"{name}: {caption.text}"
        case Notice(lines):
            return " ".join(sentence(line.text) for line in lines)
    return ""

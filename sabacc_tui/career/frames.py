"""What a visit's table shows the player besides the game: their tricks, suspicion, and any trick's question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sabacc_tui.career.cheating import Accuse, AskCoach, Offer, TakeOption, UseTrick, VisitMove
from sabacc_tui.career.tricks import Trick
from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import Frame


class HeldTrick(NamedTuple):
    trick: Trick
    # Why it can't be used on this move. One that is offered when its moment comes says so here.
    refusal: str | None
    # Whether it can be used at all for the rest of this table, and whether it waits for the next card or die.
    usable: bool
    armed: bool = False
    # The cards in a sleeve, or those that a Marked deck keeps.
    cards: Sequence[Any] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class VisitFrame(Frame):
    in_duel: bool
    # The exact chance of being caught at the next trick, in %, its fine, and the catches that an alibi will undo.
    suspicion: int
    fine: int
    alibis: int
    tricks: Sequence[HeldTrick]
    offer: Offer | None = None
    # What each move that draws the marked card would make, and what a Mirror shows that is still so.
    foreseen: Mapping[Move, Appraisal] = field(default_factory=dict)
    mirrored: Appraisal | None = None
    # What the champion has been seen to do in this hand, and their tell if the player knows it.
    gestures: Sequence[str] = ()
    tell: str = ""
    accusing_refusal: str | None = None
    # None for no limit. A hint that has been given for this position can be had again for nothing.
    hints_left: int | None = None
    hinted: bool = False

    def refusal(self, move: Move) -> str | None:
        match move:
            case AskCoach() if self.hints_left == 0 and not self.hinted:
                return "The coach has no more hints for this visit."
            case AskCoach():
                return None if self.offer or self.view.my_move else "There is no move to advise on."
            case TakeOption(place):
                return None if self.offer and place in range(len(self.offer.options)) else "No trick offers that."
            case _ if self.offer:
                return f"{self.offer.trick.name} comes first."
            case Accuse():
                return self.accusing_refusal
            case UseTrick(key):
                return next((held.refusal for held in self.tricks if held.trick.key == key), "You have no such trick.")
        assert not isinstance(move, VisitMove)
        return Frame.refusal(self, move)

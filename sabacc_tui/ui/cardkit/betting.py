"""What the boards of games with betting share: the wager box, Space and the arrows, and the pace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from textual import events as keyboard

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.dealing import Dealt, Reshuffled
from sabacc_tui.cardkit.moves import Bet, CardMove, Check, Moved, Raise, Refunded, Stand
from sabacc_tui.cardkit.stakes import SABACC_POT, Anted, Awarded
from sabacc_tui.description.table import MoveChoice, ShownHand
from sabacc_tui.engine.bout import Event, Status
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.cardkit.wager import WagerBox
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.timing import Moment, Timing, seat_moment
from sabacc_tui.ui.widgets.keys import Key

V = TypeVar("V", bound=BettingView)


class BettingBoard(CardBoard[V]):
    SHORTCUTS: ClassVar[Sequence[str]] = ("b",)

    _wager: WagerBox | None = None
    _advised: tuple[object, int] = (None, 0)

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Bet | Raise):
            self._advised = self.model.question, move.amount
        super().take_advice(move)

    def key_for(self, move: Move) -> Pointer:
        if isinstance(move, Bet | Raise):
            if not self.wager:
                return Pointer("b", "place a bet")
            if self.wager.amount != move.amount:
                over = self.wager.amount - move.amount
                if over < 0:
                    key = "right"
                else:
                    key = "down" if over >= 15 else "left"
                return Pointer(key, f"bring it {'up' if over < 0 else 'down'} to {move.amount}")
            return Pointer("enter")
        return super().key_for(move)

    def prompt(self) -> Sequence[Span]:
        return self.wager.prompt() if self.wager else super().prompt()

    def choice_key(self, choice: MoveChoice) -> Key:
        key = super().choice_key(choice)
        return replace(key, action=self._place_bet, move=None) if isinstance(choice.move, Bet | Raise) else key

    def free_move(self) -> Move:
        """What Space does."""
        return Check() if self.view.betting else Stand()

    def game_keys(self) -> list[Key]:
        if not self.table.choices or self.showing_down:
            return [self.skip_key("Skip to the result" if self.view.hand_pot or self.table.verdict else "")]
        keys, free = super().game_keys(), self.free_move()
        if not any(key.key == "space" for key in keys):
            keys.append(self.move_key("space", "" if self.view.refusal(free) else str(free), free, button=False))
        arrows = (Key(key, "card", partial(self.pick, self.active + by)) for key, by in (("left", -1), ("right", 1)))
        return [*keys, *arrows] if self.table.hand.choosing else keys

    @property
    def wager(self) -> WagerBox | None:
        """The bet being placed. It lapses with the question that it was for."""
        live = self._wager and self.model.question is not None and self._wager.view.log == self.view.log
        return self._wager if live else None

    def _place_bet(self) -> None:
        self._wager = WagerBox(self.view)
        if self._advised[0] == self.model.question:
            self._wager.set(self._advised[1])

    def _cancel_bet(self) -> None:
        self._wager = None

    def dialog_keys(self) -> list[Key] | None:
        return self.wager.offered(self.move_key, self._cancel_bet, self.narrow) if self.wager else None

    def typed(self, event: keyboard.Key) -> None:
        if self.wager:
            self.wager.type(event.key)

    def ink(self, event: Event) -> str:
        match event:
            case Awarded() | Moved(move=Bet() | Raise()):
                return "accent"
        return "text"

    def timing(self, frame: Frame) -> Timing:
        """Twice as fast while the player has nothing to decide, except for what is worth watching."""
        timing = self.event_timing(frame)
        if not self.is_idle(frame) or isinstance(frame.event, Awarded):
            return timing
        if (motion := self._description_of(frame).motion).turning or motion.shifting:
            return timing
        return Timing(timing.before / 2, timing.motion / 2, timing.after / 2)

    def is_idle(self, frame: Frame) -> bool:
        view = frame.view
        return isinstance(view, BettingView) and bool(view.seat) and view.places[view.seat or 0].status is Status.FOLDED

    def event_timing(self, frame: Frame) -> Timing:
        """How long an event takes at full length. A game adds its own events."""
        me = frame.view.seat
        match frame.event:
            case Anted():
                return Timing(motion=0.3)
            case Dealt(seat):
                return Timing(motion=0.3 if seat == me else 0.16)
            case Moved(seat, move, paid):
                thinking = 0.16 if isinstance(move, Check | CardMove) else 0.35
                return Timing(before=0 if seat == me else thinking, motion=0.2 if paid else 0)
            case Awarded(pot, shares=shares) as award if pot == SABACC_POT and shares:
                seat, words = me if me and me in shares else min(shares), f"{award.headline(frame.view.voice)}!"
                return Timing(before=0.5, moments=[seat_moment(frame, seat, "Sabacc pot", words, pours=shares[seat])])
            case Awarded():
                return Timing(before=0.3, motion=0.7, after=0.1)
            case Refunded():
                return Timing(motion=0.45)
            case Reshuffled():
                return Timing(after=0.4)
        return Timing()

    def showing(self, frame: Frame, hand: ShownHand, title: str = "", words: str = "", hurts: bool = False) -> Timing:
        """The time to turn a hand over, with a moment of its own if that has a title."""
        moments: list[Moment] = []
        if title:
            faces = [*map(self.CARDS.face, hand.cards)]
            moments.append(seat_moment(frame, hand.seat, title, words, hurts=hurts, cards=faces))
        return Timing(motion=min(0.2 * len(hand.cards), 1), after=0.3 if moments else 0.75, moments=moments)

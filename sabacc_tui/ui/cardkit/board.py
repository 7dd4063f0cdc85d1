"""What the boards of games with betting share: the Active Card, the betting keys, the wager box and the pace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual import events as keyboard
from textual.reactive import var

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.dealing import Dealt, Reshuffled
from sabacc_tui.cardkit.moves import Bet, CardMove, Check, Fold, Moved, Raise, Refunded, See, Stand
from sabacc_tui.cardkit.stakes import Anted, Awarded
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.house_rules import ante_words
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.pots import Pot
from sabacc_tui.ui.cardkit.seats import pot_moments
from sabacc_tui.ui.cardkit.wager import WagerBox
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.board import Board, Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

V = TypeVar("V", bound=BettingView)
B = TypeVar("B", bound="BettingBoard[Any]")


class BettingBoard(Board[V]):
    SHORTCUTS: ClassVar[Sequence[str]] = ("b",)

    cursor = var(0)
    _wager: WagerBox | None = None
    _advised: tuple[object, int] = (None, 0)

    @property
    def held(self) -> int:
        """How many cards the player holds."""
        raise NotImplementedError

    def card_prompt(self) -> Sequence[Span]:
        """The prompt outside the betting."""
        raise NotImplementedError

    @property
    def active(self) -> int:
        """The Active Card's place in the hand."""
        return min(self.cursor, self.held - 1)

    @property
    def shows_odds(self) -> bool:
        return app_of(self).settings.odds

    @property
    def pots(self) -> tuple[Pot, Pot]:
        # The last seat with credits takes the Sabacc pot after the hand, so only the night knows of that.
        sabacc_pot = self.night.sabacc_pot if self.night.ended else self.view.sabacc_pot
        return Pot("HAND POT", self.view.hand_pot, "accent"), Pot("SABACC POT", sabacc_pot, "shift")

    @property
    def ante(self) -> str:
        """For the top line."""
        return f"Ante {ante_words(self.view.ante, self.game.sabacc_ante(self.view.setup.rules))}"

    def pick(self, place: int) -> None:
        self.cursor = place % max(self.held, 1)

    def watch_cursor(self) -> None:
        self.model.mutate_reactive(type(self.model).frame)

    def point_at(self, place: int, name: str) -> Pointer:
        return Pointer("left" if place < self.active else "right", f"make the {name} your Active Card")

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Bet | Raise):
            self._advised = self.model.question, move.amount

    def key_for(self, move: Move) -> Pointer:
        if isinstance(move, Bet | Raise):
            if not self.wager:
                return Pointer("b", "place a bet")
            if self.wager.amount != move.amount:
                over = self.wager.amount - move.amount
                key = "right" if over < 0 else "down" if over >= 15 else "left"
                return Pointer(key, f"bring it {'up' if over < 0 else 'down'} to {move.amount}")
            return Pointer("enter")
        return super().key_for(move)

    def prompt(self) -> Sequence[Span]:
        view = self.view
        if wager := self.wager:
            return wager.prompt()
        if view.betting:
            words = f"It costs {view.to_see:,} to stay in." if view.to_see else "Nobody has bet, so checking is free."
            return [("▸ Your bet. ", "accent bold"), (words, "text")]
        return self.card_prompt()

    def betting_keys(self, shown: bool) -> list[Key]:
        """Unless they are `shown`, they work unseen, so that a key pressed out of turn says why not."""
        view = self.view
        see = f"See {view.to_see:,}" + (", all in" if view.to_see == view.stack else "") if view.to_see else "See"
        bet, no_bet = "Raise" if view.to_see else "Place Bet", view.refusal(view.wager(CHIP))
        keys = [
            self.move_key("k", "Check", Check()),
            self.move_key("e", see, See()),
            Key("b", bet, self._place_bet, no_bet, button=True, answers=True),
            self.move_key("f", "Fold", Fold()),
        ]
        return keys if shown else [replace(key, label="", button=False) for key in keys]

    def free_move(self) -> Move:
        return Check() if self.view.betting else Stand()

    def space_and_arrows(self) -> list[Key]:
        free = self.free_move()
        return [
            self.move_key("space", "" if self.view.refusal(free) else str(free), free, button=False),
            Key("left", "card", partial(self.pick, self.active - 1)),
            Key("right", "card", partial(self.pick, self.active + 1)),
        ]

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


def usual_timing(frame: Frame) -> Timing:
    """For the events that these games share."""
    me = frame.view.seat
    match frame.event:
        case Anted():
            return Timing(motion=0.3)
        case Dealt(seat):
            return Timing(motion=0.3 if seat == me else 0.16)
        case Moved(seat, move, paid):
            thinking = 0 if seat == me else 0.16 if isinstance(move, Check | CardMove) else 0.35
            return Timing(before=thinking, motion=0.2 if paid else 0)
        case Awarded() as award:
            moments = pot_moments(frame, award)
            return Timing(before=0.5, moments=moments) if moments else Timing(before=0.3, motion=0.7, after=0.1)
        case Refunded():
            return Timing(motion=0.45)
        case Reshuffled():
            return Timing(after=0.4)
    return Timing()

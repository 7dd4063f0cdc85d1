"""Sabacc's board: standing pat, its pace, and the moments that a hand may deserve."""

from textual.reactive import var

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Check, Moved
from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.description import describe_table, shown_hand
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import Kind, rank, total
from sabacc_tui.games.sabacc.rules.steps import Call, Pass
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.games.sabacc.ui.faces import face
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.cardkit.betting import BettingBoard
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key


class SabaccBoard(BettingBoard[HandView]):
    DESCRIBE = describe_table
    CARDS = CardPainter(face)
    SHORTCUTS = ("b", "p")

    pat = var(False)

    def on_mount(self) -> None:
        self.watch(self.model, "frame", self._stand_pat, init=False)
        self.watch(self.model, "frame", self._leave_the_field, init=False)

    @property
    def showing_down(self) -> bool:
        return self.coming.phase is Phase.SHOWDOWN

    def free_move(self) -> Move:
        return Pass() if self.view.phase is Phase.LOCK else super().free_move()

    def tip(self) -> tuple[str, str] | None:
        view = self.view
        if view.phase is not Phase.LOCK or (view.setup.hand, view.turn) != (1, 1):
            return None
        return (
            "The interference field: you may lock one card a turn.",
            "No shift can touch a locked card, but all can see it and you can't switch it. Lock a hand that you like.",
        )

    def game_keys(self) -> list[Key]:
        pat = Key("p", "stop pat" if self.pat else "stand pat", self._toggle_pat, self._pat_refusal())
        can_pat = self.view.playing and not (self.showing_down or self.model.source.takes_orders)
        return [*super().game_keys(), *([pat] if can_pat else [])]

    def hand_note(self) -> Phrase:
        return Phrase("Standing pat", Tone.NOTABLE) if self.pat else super().hand_note()

    def _pat_refusal(self) -> str | None:
        view = self.view
        if view.my_move and view.to_see:
            return view.refusal(Check())
        return "You can call now. Call, or stand." if view.my_move and not view.refusal(Call()) else None

    def _toggle_pat(self) -> None:
        self.pat = not self.pat
        self._stand_pat()

    def _leave_the_field(self) -> None:
        """A locked card can't be moved, so the next one becomes the Active Card."""
        if isinstance(event := self.frame.event, events.Locked) and event.seat == self.view.seat and self.view.loose:
            self.cursor = len(self.view.my_field)

    def _stand_pat(self) -> None:
        asked = self.model.question is not None
        if (
            isinstance(self.frame.event, events.Shifted | events.Redealt)
            or not self.view.playing
            or (asked and self._pat_refusal())
        ):
            self.pat = False
        elif self.pat and asked:
            self.model.play(self.free_move())

    def is_idle(self, frame: Frame) -> bool:
        return self.pat or super().is_idle(frame)

    def event_timing(self, frame: Frame) -> Timing:
        match frame.event:
            case Dealt() if isinstance(frame.view, HandView) and frame.view.phase is Phase.DEAL:
                return Timing(motion=0.09)
            case Moved(seat, Call()):
                return Timing(before=0 if seat == frame.view.seat else 0.35, after=0.8)
            case events.Rolled(shift=shift, any_time=any_time):
                return Timing() if any_time and not shift else Timing(before=0.25, motion=0.4, after=0.35)
            case events.Shifted():
                return Timing(motion=1.1, after=0.5)
            case events.Shown() as shown:
                return self._showing_down(frame, shown)
            case events.Fined():
                return Timing(motion=0.45)
            case events.Redealt():
                return Timing(motion=0.7)
            case events.HouseCalled() | events.Locked() | events.Held():
                return Timing(after=0.4)
        return super().event_timing(frame)

    def _showing_down(self, frame: Frame, shown: events.Shown) -> Timing:
        held, hand, voice = rank(shown.cards), shown_hand(shown), frame.view.voice
        if shown.demise or not (held.bombed or held.sabacc):
            return self.showing(frame, hand)
        if held.sabacc:
            return self.showing(frame, hand, hand.title if held.kind is Kind.ARRAY else "Sabacc!", shown.tell(voice))
        why = f"{hand.score} is past {hand.score[0]}{SABACC}" if total(shown.cards) else "0 is a bomb-out too"
        return self.showing(frame, hand, "Bombed", f"{voice.does(shown.seat, 'bomb')} out: {why}.", hurts=True)

    def ink(self, event: Event) -> str:
        match event:
            case events.Shifted() | events.Redealt() | events.Locked() | events.Rolled(shift=True):
                return "shift"
            case Moved(move=Call()):
                return "accent"
            case events.Fined():
                return "bad"
        return super().ink(event)

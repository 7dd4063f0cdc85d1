"""Spike's board: the key for its ranking chart, its pace, and the moments that a hand may deserve."""

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.engine.bout import Event
from sabacc_tui.games.spike.description import describe_table, shown_hand
from sabacc_tui.games.spike.rules import events
from sabacc_tui.games.spike.rules.ranking import Kind, rank
from sabacc_tui.games.spike.rules.steps import Discarding
from sabacc_tui.games.spike.rules.view import Phase, SpikeView
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.cardkit.betting import BettingBoard
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.cardkit.corellian_faces import face
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

CHART = "Ranks"


class SpikeBoard(BettingBoard[SpikeView]):
    DESCRIBE = describe_table
    CARDS = CardPainter(face)

    @property
    def showing_down(self) -> bool:
        return self.coming.phase is Phase.SHOWDOWN

    def game_keys(self) -> list[Key]:
        return [*super().game_keys(), *self.result_keys()]

    def result_keys(self) -> list[Key]:
        return [Key("c", "table" if self.tab == CHART else "ranks", self._toggle_chart)]

    def _toggle_chart(self) -> None:
        self.tab = "Table" if self.tab == CHART else CHART
        self.redraw()

    def event_timing(self, frame: Frame) -> Timing:
        view = frame.view
        assert isinstance(view, SpikeView)
        match frame.event:
            case Dealt() if view.phase is not Phase.CARDS:
                return Timing(motion=0.09)
            case events.TurnedUp():
                return Timing(before=0.15, after=0.15)
            case events.Played(seat, Discarding()):
                # The discard is news to everybody, so it gets time to be read.
                mine = seat == view.seat
                return Timing(before=0 if mine else 0.25, motion=0.35, after=0 if mine else 0.2)
            case events.Rolled() as roll:
                return Timing(before=0.25, motion=0.55, after=0.7 if roll.double else 0.35)
            case events.Shifted():
                return Timing(motion=1, after=0.2)
            case events.Shown() as shown:
                # Any rare hand has a moment. A common zero has one only if it is the best hand, which is shown last.
                hand, last = shown_hand(shown), all(view.places[seat].shown for seat in view.seats_in)
                title = hand.title if last or rank(shown.cards).kind > Kind.PAIR else ""
                return self.showing(frame, hand, title, shown.tell(view.voice))
            case events.DrewBlind():
                return Timing(before=0.3, motion=0.5, after=0.8)
        return super().event_timing(frame)

    def in_brief(self, event: Event) -> str:
        return "Every hand is discarded, and dealt anew." if isinstance(event, events.Shifted) else ""

    def ink(self, event: Event) -> str:
        if isinstance(event, events.Shifted) or (isinstance(event, events.Rolled) and event.double):
            return "shift"
        return super().ink(event)

"""Spike's showdown."""

from collections.abc import Sequence

from sabacc_tui.games.spike.rules.events import DrewBlind, Shown
from sabacc_tui.games.spike.ui.board import SpikeBoard
from sabacc_tui.games.spike.ui.felt import seat_cards
from sabacc_tui.games.spike.ui.moments import shown_hand
from sabacc_tui.ui.cardkit.pots import Pot
from sabacc_tui.ui.cardkit.seats import SeatCards, awards_in
from sabacc_tui.ui.cardkit.showdown import Showdown, ShownHand


class SpikeShowdown(Showdown[SpikeBoard]):
    def seat_cards(self, seat: int) -> SeatCards:
        return seat_cards(self.board, seat)

    def shown(self) -> Sequence[ShownHand]:
        # A blind draw holds the middle only until a pot is won.
        view = self.board.view
        events = [event for event in view.log if isinstance(event, Shown | DrewBlind)]
        return [shown_hand(event) for event in events if isinstance(event, Shown) or not awards_in(view)]

    def turning(self) -> ShownHand | None:
        return shown_hand(moving) if isinstance(moving := self.board.moving, Shown | DrewBlind) else None

    def pots(self) -> Sequence[Pot]:
        return self.board.pots

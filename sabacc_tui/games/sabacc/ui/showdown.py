"""The card game's showdown."""

from collections.abc import Sequence

from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.felt import seat_cards
from sabacc_tui.games.sabacc.ui.moments import shown_hand
from sabacc_tui.ui.cardkit.pots import Pot
from sabacc_tui.ui.cardkit.seats import SeatCards
from sabacc_tui.ui.cardkit.showdown import Payment, Showdown, ShownHand


class CardShowdown(Showdown[CardBoard]):
    def seat_cards(self, seat: int) -> SeatCards:
        return seat_cards(self.board.view, seat)

    def shown(self) -> Sequence[ShownHand]:
        return [shown_hand(event) for event in self.board.view.log if isinstance(event, events.Shown)]

    def turning(self) -> ShownHand | None:
        return shown_hand(moving) if isinstance(moving := self.board.moving, events.Shown) else None

    def pots(self) -> Sequence[Pot]:
        return self.board.pots

    def paying(self) -> Sequence[Payment]:
        moving = self.board.moving
        return [Payment(moving.seat, moving.amount, pot=1)] if isinstance(moving, events.Fined) else []

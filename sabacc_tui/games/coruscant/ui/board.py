"""Coruscant Shift's board: picking cards, and its pace."""

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.description.table import CardDescription
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.coruscant.description import describe_table, shown_hand
from sabacc_tui.games.coruscant.rules import events
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.view import CoruscantView, Phase
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.cardkit.betting import BettingBoard
from sabacc_tui.ui.cardkit.board import PICK_KEYS
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.cardkit.corellian_faces import face
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

# A winning hand on target with this many of the suit gets a moment.
RARE_SUIT = 4


class SuitedPainter(CardPainter):
    def in_text(self, card: CardDescription) -> Span:
        return card.name, "text bold"


class CoruscantBoard(BettingBoard[CoruscantView]):
    DESCRIBE = describe_table
    CARDS = SuitedPainter(face)
    SHORTCUTS = (*PICK_KEYS, "space")

    @property
    def showing_down(self) -> bool:
        return self.coming.phase is Phase.SHOWDOWN

    def _places_of(self, move: Move) -> frozenset[int]:
        wanted, places = list(cards_of(move)), []
        for place, card in enumerate(self.table.hand.cards):
            if card.card in wanted and not card.locked:
                wanted.remove(card.card)
                places.append(place)
        return frozenset(places)

    def game_keys(self) -> list[Key]:
        if not self.table.hand.picking:
            return super().game_keys()
        best = Key("space", "Best now", lambda: self.take_advice(self.view.best_now()), button=True)
        return [best, *map(self.choice_key, self.table.choices), *self.pick_keys().values()]

    def take_advice(self, move: Move) -> None:
        if self.table.hand.picking:
            self.pick_places(self._places_of(move))
        super().take_advice(move)

    def key_for(self, move: Move) -> Pointer:
        picked = self.picked_at(self.frame)
        if not (self.table.hand.picking and (wrong := picked ^ self._places_of(move))):
            return super().key_for(move)
        if len(wrong) > 2 and move == self.view.best_now():
            return Pointer("space", "pick what ranks best now")
        verb, card = "put back" if min(wrong) in picked else "pick", self.view.cards[min(wrong)]
        return Pointer(PICK_KEYS[min(wrong)], f"{verb} {card.title}")

    def event_timing(self, frame: Frame) -> Timing:
        view = frame.view
        assert isinstance(view, CoruscantView)
        match frame.event:
            case Dealt(seat):
                return Timing(motion=0.22 if seat == view.seat and view.dice else 0.05)
            case events.Rolled():
                return Timing(before=0.2, motion=0.8, after=0.3)
            case events.Counted():
                return Timing(after=0.5)
            case events.Shifted():
                return Timing(before=0.3, motion=1, after=0.1)
            case events.Shown() as shown:
                merit = view.merit(shown.cards)
                title = shown.target.suit_words(shown.cards) if not merit.nearness and merit.suited >= RARE_SUIT else ""
                return self.showing(frame, shown_hand(shown), title, shown.tell(view.voice))
        return super().event_timing(frame)

    def ink(self, event: Event) -> str:
        return "shift" if isinstance(event, events.Rolled | events.Shifted) else super().ink(event)

"""Coruscant Shift's board: picking cards, and its pace."""

from functools import partial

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
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.cardkit.corellian_faces import face
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

CARD_KEYS = "abcde"
# A winning hand on target with this many of the suit gets a moment.
RARE_SUIT = 4


class SuitedPainter(CardPainter):
    def in_text(self, card: CardDescription) -> Span:
        return card.name, "text bold"


class CoruscantBoard(BettingBoard[CoruscantView]):
    DESCRIBE = describe_table
    CARDS = SuitedPainter(face)
    SHORTCUTS = (*CARD_KEYS, "space")

    _picks: tuple[object, frozenset[int]] = None, frozenset()

    @property
    def showing_down(self) -> bool:
        return self.coming.phase is Phase.SHOWDOWN

    def picked_at(self, frame: Frame) -> frozenset[int]:
        choice, places = self._picks
        return places if choice == _choice_at(frame) else frozenset()

    def _pick_places(self, places: frozenset[int]) -> None:
        self._picks = _choice_at(self.frame), places
        self.redraw()

    def _toggle(self, place: int) -> None:
        self._pick_places(self.picked_at(self.frame) ^ {place})

    def _places_of(self, move: Move) -> frozenset[int]:
        wanted, places = list(cards_of(move)), []
        for place, card in enumerate(self.table.hand.cards):
            if card.card in wanted and not card.locked:
                wanted.remove(card.card)
                places.append(place)
        return frozenset(places)

    def card_keys(self) -> dict[int, Key]:
        """By their place in the hand, for the cards that can be picked."""
        hand = self.table.hand
        places = [place for place, card in enumerate(hand.cards) if hand.picking and not card.locked]
        return {place: Key(CARD_KEYS[place], "pick", partial(self._toggle, place)) for place in places}

    def game_keys(self) -> list[Key]:
        if not self.table.hand.picking:
            return super().game_keys()
        best = Key("space", "Best now", lambda: self.take_advice(self.view.best_now()), button=True)
        return [best, *map(self.choice_key, self.table.choices), *self.card_keys().values()]

    def take_advice(self, move: Move) -> None:
        if self.table.hand.picking:
            self._pick_places(self._places_of(move))
        super().take_advice(move)

    def key_for(self, move: Move) -> Pointer:
        picked = self.picked_at(self.frame)
        if not (self.table.hand.picking and (wrong := picked ^ self._places_of(move))):
            return super().key_for(move)
        if len(wrong) > 2 and move == self.view.best_now():
            return Pointer("space", "pick what ranks best now")
        verb, card = "put back" if min(wrong) in picked else "pick", self.view.cards[min(wrong)]
        return Pointer(CARD_KEYS[min(wrong)], f"{verb} {card.title}")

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


def _choice_at(frame: Frame) -> object:
    """What picks are made for. Rivals choose meanwhile, so this outlasts a frame."""
    assert isinstance(frame.view, CoruscantView)
    return frame.night.bouts, frame.view.seat, frame.view.phase, frame.view.to_choose

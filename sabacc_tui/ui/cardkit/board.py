"""The board of any card or dice game, which gets its words and keys from the game's description of its table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, cast

from textual.reactive import var

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.description.table import (
    Checklist,
    Motion,
    MoveChoice,
    OddsRow,
    Phrase,
    SeatDescription,
    ShownHand,
    TableDescription,
)
from sabacc_tui.description.viewpoint import Viewpoint
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.cardkit.inks import ink_of
from sabacc_tui.ui.paint.canvas import Action, Canvas, Span
from sabacc_tui.ui.play.board import Board, Pane, Pointer, V
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import page_of

_STILL = Motion()
PICK_KEYS = "abcde"


class CardBoard(Board[V]):
    """A game gives it `DESCRIBE`, `CARDS` and `showing_down`, and the rest have defaults."""

    DESCRIBE: ClassVar[Callable[[Viewpoint[Any]], TableDescription]]
    CARDS: ClassVar[CardPainter]

    cursor = var(0)
    _picks: tuple[object, frozenset[int]] = None, frozenset()
    # The latest few, so that a frame is described once for its animation and all its panes.
    _described: Sequence[tuple[Viewpoint[V], TableDescription]] = ()

    def _description_of(self, frame: Frame) -> TableDescription:
        odds, picked = self.shows_odds, self.picked_at(frame)
        for at, table in self._described:
            if at.frame is frame and (at.with_odds, at.picked) == (odds, picked):
                return table
        at = Viewpoint(frame, cast(V, frame.view), self.model.voice_of(frame.view), odds, picked)
        self._described = [(at, table := type(self).DESCRIBE(at)), *self._described[:1]]
        return table

    def picked_at(self, frame: Frame) -> frozenset[int]:
        """The places in the hand that are picked, for a move that is made of several cards."""
        asked, places = self._picks
        return places if asked == (frame.question or id(frame)) else frozenset()

    def pick_places(self, places: frozenset[int]) -> None:
        """They stay picked while the question stands, or in a replay while the frame does."""
        self._picks = self.frame.question or id(self.frame), places
        self.redraw()

    def pick_keys(self) -> dict[int, Key]:
        """A key for each card that can be picked or put back, by its place."""
        hand, picked = self.table.hand, self.picked_at(self.frame)
        places = [place for place, card in enumerate(hand.cards) if hand.picking and not card.locked]
        return {place: Key(PICK_KEYS[place], "pick", partial(self.pick_places, picked ^ {place})) for place in places}

    @property
    def table(self) -> TableDescription:
        return self._description_of(self.frame)

    @property
    def coming_table(self) -> TableDescription:
        """The table after the event that is moving, for its animation alone."""
        return self._description_of(self.model.coming or self.frame)

    @property
    def motion(self) -> Motion:
        return self.coming_table.motion if self.model.coming else _STILL

    @property
    def showing_down(self) -> bool:
        """Whether the showdown has the table. It is asked at every frame, most of which are never described."""
        raise NotImplementedError

    @property
    def spotlight(self) -> ShownHand | None:
        """The hand that the showdown dwells on."""
        return self.table.showdown and self.table.showdown.spotlight

    @property
    def my_seat(self) -> SeatDescription | None:
        return self.table.seats.get(self.view.seat or 0)

    @property
    def shows_odds(self) -> bool:
        return app_of(self).settings.odds

    @property
    def active(self) -> int:
        """The Active Card's place in the hand."""
        return min(self.cursor, len(self.table.hand.cards) - 1)

    @property
    def active_card(self) -> object:
        hand = self.table.hand
        return hand.cards[self.active].card if hand.choosing and hand.cards else None

    @property
    def odds_in_hand(self) -> list[OddsRow]:
        """The odds of the moves that change the hand, and need no card but the Active Card."""
        rows = self.table.odds.rows if self.table.odds and self.active_card else ()
        return [row for row in rows if row.move != Stand() and row.card in (None, self.active_card)]

    def pick(self, place: int) -> None:
        self.cursor = place % max(len(self.table.hand.cards), 1)

    def _place_of(self, card: object) -> int:
        return next(at for at, held in enumerate(self.table.hand.cards) if held.card == card and not held.locked)

    def pick_card(self, card: object) -> None:
        self.pick(self._place_of(card))

    def watch_cursor(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """Paint the whole table again, after a change that no frame brought."""
        self.model.mutate_reactive(type(self.model).frame)

    def _card_for(self, move: Move) -> object:
        return next((choice.card for choice in self.table.choices if choice.move == move), None)

    def take_advice(self, move: Move) -> None:
        if card := self._card_for(move):
            self.pick_card(card)

    def key_for(self, move: Move) -> Pointer:
        if (card := self._card_for(move)) and card != self.active_card:
            place = self._place_of(card)
            name = self.table.hand.cards[place].name
            return Pointer("left" if place < self.active else "right", f"make the {name} your Active Card")
        return super().key_for(move)

    def _worded(self, phrase: Phrase) -> str:
        return (self.narrow and phrase.brief) or phrase.text

    def status(self) -> str:
        return " · ".join(map(self._worded, self.table.status))

    def prompt(self) -> Sequence[Span]:
        return [(self._worded(phrase), ink_of(phrase)) for phrase in self.table.prompt]

    def choice_key(self, choice: MoveChoice) -> Key:
        """The key for a choice. One that isn't due works unseen, so that pressing it out of turn says why not."""
        label, play = choice.label if choice.due else "", partial(self.model.play, choice.move)
        return Key(
            choice.key, label, play, choice.refusal, choice.due, answers=True, detail=choice.detail, move=choice.move
        )

    def game_keys(self) -> list[Key]:
        card = self.active_card
        return [self.choice_key(choice) for choice in self.table.choices if choice.card in (None, card)]

    def skip_key(self, label: str) -> Key:
        return Key("space", label, self.model.skip, button=bool(label), answers=True)

    def hand_note(self) -> Phrase:
        return self.table.hand.note

    def seat_mark(self, seat: int) -> str:
        """A sign on the plate of a seat that the player has picked out."""
        return ""

    def seat_action(self, seat: int) -> Action | None:
        """What a tap on a seat does, if not to open a patron's file."""
        return None

    def paint_beside_buttons(self, canvas: Canvas) -> None:
        if (checklist := self.table.hand.checklist) and not (self.showing_down or self.dialog_keys()):
            canvas.write(1 if canvas.width > 25 else 0, 0, *checklist_spans(checklist))


def checklist_spans(checklist: Checklist) -> list[Span]:
    boxes = [
        (f" [x]{name}", "shift bold") if held else (f" [ ]{name}", "muted") for name, held in checklist.items.items()
    ]
    return [(checklist.title, "muted"), *boxes]


class CardPane(Pane[CardBoard[Any]]):
    def offer(self, canvas: Canvas, choice: MoveChoice) -> None:
        """Let a tap anywhere on a canvas make a move, unless the board is asking something of its own."""
        if not self.board.dialog_keys():
            canvas.on_click(
                partial(page_of(self).press, self.board.choice_key(choice).by_mouse()), height=canvas.height
            )

"""A game's part of the table screen."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Event, View
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import Frame, NightView
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Action, Canvas, Span
from sabacc_tui.ui.play.model import Beat, TableModel
from sabacc_tui.ui.widgets.help import Pages
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import page_of
from sabacc_tui.ui.widgets.painted import Painted

V = TypeVar("V", bound=View)
B = TypeVar("B", bound="Board[Any]")

# A pane's height in rows; FILL shares what is left.
FILL = 0


class Pointer(NamedTuple):
    key: str
    # What it does, or nothing for the key that makes the move: a lesson has its own words for that.
    to: str = ""


class Board(Vertical, Generic[V]):
    TABS: ClassVar[Sequence[str]] = ("Table", "Hand", "Pots", "Log")
    PANES: ClassVar[Sequence[type["Pane[Any]"]]]
    # Whether a large window shows the standings and the log beside the board.
    SIDEBAR = True
    # Whether a seat's own view stays secret after it has moved.
    HOLDS_CARDS = True
    # Whether the prompt between bouts says what the player won or lost, and the button that starts another.
    TELLS_WINNINGS = True
    AGAIN = "New Hand"
    # Keys that no frame can refuse, since they only lead to a move. A lesson holds them back.
    SHORTCUTS: ClassVar[Sequence[str]] = ()

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.model = model
        self.game = GAMES[model.frame.view.setup.game]
        self.panes = {pane: pane(self) for pane in self.PANES}
        self.roomy = False
        # Whether the coach is taking two rows from the board.
        self.speaking = False
        # Whether the smallest window has a row less for it.
        self.squeezed = False
        self._frame = model.frame

    @property
    def frame(self) -> Frame:
        """The model's frame, or the last one of this game while the table changes to another."""
        if self.model.frame.view.setup.game == self.game.name:
            self._frame = self.model.frame
        return self._frame

    @property
    def view(self) -> V:
        return cast(V, self.frame.view)

    @property
    def night(self) -> NightView:
        return self.frame.night

    @property
    def moving(self) -> Event | None:
        """The event whose animation is under way."""
        return self.frame.event if self.model.progress < 1 else None

    def compose(self) -> ComposeResult:
        yield from self.panes.values()

    def arrange_panes(self, tab: str) -> None:
        heights = self.heights(tab)
        for kind, pane in self.panes.items():
            pane.display = kind in heights
            if kind in heights:
                pane.styles.height = heights[kind] or "1fr"

    def move_key(self, key: str, label: str, move: Move, button: bool = True) -> Key:
        return Key(key, label, partial(self.model.play, move), self.frame.refusal(move), button, answers=True)

    def play_for_me(self) -> None:
        if refusal := self.night.coach_refusal:
            cantina(self).say(refusal)
            return

        async def think(frame: Frame) -> None:
            advice = await asyncio.to_thread(self.game.coach().advise, frame.view)
            if frame.question == self.model.question:
                self.model.play(advice.best)

        self.run_worker(think(self.frame), group="coach", exclusive=True)

    def heights(self, tab: str) -> Mapping[type["Pane[Any]"], int]:
        """The panes that a tab shows."""
        raise NotImplementedError

    def status(self) -> str:
        """Where the bout stands, for the top line."""
        raise NotImplementedError

    def prompt(self) -> Sequence[Span]:
        """What the player can do, when it is their move."""
        raise NotImplementedError

    def game_keys(self) -> list[Key]:
        raise NotImplementedError

    def key_for(self, move: Move) -> Pointer:
        """The next key on the way to a move, from wherever the player has got to."""
        raise NotImplementedError

    def beat(self, frame: Frame) -> Beat:
        """How long a frame's event takes to show."""
        raise NotImplementedError

    def stakes(self) -> str:
        """What is being played for, if the Pots tab has no pane that says."""
        return ""

    def result_keys(self) -> list[Key]:
        """What this game offers between bouts."""
        return []

    def take_advice(self, move: Move) -> None:
        """Point at the coach's move, without making it."""

    def dialog_keys(self) -> list[Key] | None:
        """While the board is asking something of its own, the only keys that work."""
        return None

    def typed(self, event: events.Key) -> None:
        """A key that is in no list."""

    def ink(self, event: Event) -> str:
        """The colour of an event in the log."""
        return "text"

    def paint_beside_buttons(self, canvas: Canvas) -> None:
        """Anything that belongs at the end of the row of buttons."""


class Pane(Painted, Generic[B]):
    """A region of a board, painted again for each frame, and for each tick of an animation if it `MOVES`."""

    MOVES = False

    def __init__(self, board: B) -> None:
        super().__init__()
        self.board = board

    def on_mount(self) -> None:
        for attribute in ("frame", "progress") if self.MOVES else ("frame",):
            self.watch(self.board.model, attribute, self.repaint, init=False)

    def clickable(
        self, canvas: Canvas, action: Action, x: int = 0, y: int = 0, width: int | None = None, height: int = 1
    ) -> None:
        """A click acts as a key does, so that the whole screen follows it."""
        canvas.on_click(partial(page_of(self).press, Key("", "", action)), x, y, width, height)


class GameUI(NamedTuple):
    """What a game's `ui` offers."""

    board: Callable[[TableModel], Board[Any]]
    help_pages: Callable[[HouseRules], Pages]
    lesson: Path


def ui_of(game: str) -> GameUI:
    ui = GAMES[game].ui()
    assert isinstance(ui, GameUI)
    return ui


def board_for(model: TableModel) -> Board[View]:
    return ui_of(model.frame.view.setup.game).board(model)

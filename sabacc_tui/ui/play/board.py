"""A game's part of the table screen: the board holds its state, keys and words, and panes paint it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Event, View
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import Frame, NightView
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Action, Canvas, Span
from sabacc_tui.ui.play.model import TableModel
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import page_of
from sabacc_tui.ui.widgets.painted import Painted

V = TypeVar("V", bound=View)
B = TypeVar("B", bound="Board[Any]")


class Pointer(NamedTuple):
    key: str
    # What it does, or nothing for the key that makes the move: a lesson has its own words for that.
    to: str = ""


class Board(Widget, Generic[V]):
    """It is never seen itself. A game must write `game_keys`, and the rest have defaults."""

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
        self.display = False
        self.tab = ""
        self._frame = model.frame

    @property
    def frame(self) -> Frame:
        """The model's frame, or the last one of this game while the table changes to another."""
        frame = self.model.frame
        if frame.view.setup.game == self.game.name:
            self._frame = frame
        return self._frame

    @property
    def view(self) -> V:
        return cast(V, self.frame.view)

    @property
    def night(self) -> NightView:
        return self.frame.night

    @property
    def moving(self) -> Event | None:
        """The event whose animation is under way. Until that is over, `view` is still the table before it."""
        return self.model.coming.event if self.model.coming else None

    @property
    def coming(self) -> V:
        """The view after the event that is moving, for its animation alone."""
        return cast(V, (self.model.coming or self.frame).view)

    @property
    def narrow(self) -> bool:
        return app_of(self).narrow

    def move_key(self, key: str, label: str, move: Move, button: bool = True) -> Key:
        play = partial(self.model.play, move)
        return Key(key, label, play, self.frame.refusal(move), button, answers=True, move=move)

    def show_file(self, name: str = "") -> None:
        """A patron's, or else the first at the table."""
        from sabacc_tui.ui.play.rival_file import RivalFile

        if self.screen.is_active:
            self.app.push_screen(RivalFile(app_of(self), self.night, name))

    def show_post(self, view: View) -> None:
        from sabacc_tui.model.posts import story
        from sabacc_tui.ui.play.post import ForumPost

        self.app.push_screen(ForumPost(story(view), f"{self.night.name} {self.game.bout} {view.setup.hand}"))

    def game_keys(self) -> list[Key]:
        """The keys that apply during a bout."""
        raise NotImplementedError

    def status(self) -> str:
        """Where the bout stands, for the top line, which drops the last " · " parts that it has no room for."""
        return f"{self.game.bout.title()} {self.view.setup.hand}"

    def prompt(self) -> Sequence[Span]:
        """What the player can do, when it is their move."""
        return [("▸ Your move.", "accent bold")]

    def tip(self) -> tuple[str, str] | None:
        """A title and a few words to teach something that is new in this question."""
        return None

    def key_for(self, move: Move) -> Pointer:
        """The next key on the way to a move, from wherever the player has got to."""
        keys = (key.key for key in self.game_keys() if key.move == move)
        return Pointer(next(keys, "enter"))

    def timing(self, frame: Frame) -> Timing:
        """How long a frame's event takes to show."""
        return Timing()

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

    def in_brief(self, event: Event) -> str:
        """An event in one short line, if its line in the log is long."""
        return ""

    def ink(self, event: Event) -> str:
        """The colour of an event in the log."""
        return "text"

    def paint_beside_buttons(self, canvas: Canvas) -> None:
        """Anything that belongs at the end of the row of buttons. A phone has no room there."""


class Pane(Painted, Generic[B]):
    """A region of a board, painted again for each frame, and for each tick of an animation if it `MOVES`."""

    DEFAULT_CSS = "Pane { width: 1fr; height: 1fr; }"
    MOVES = False

    def __init__(self, board: B) -> None:
        super().__init__()
        self.board = board
        # No pane listens for it, and it would wake each at every change of tab.
        self.disable_messages(events.Resize)

    def on_mount(self) -> None:
        for attribute in ("frame", "progress") if self.MOVES else ("frame",):
            self.watch(self.board.model, attribute, self.repaint, init=False)

    def hot_spots(self, canvas: Canvas) -> list[tuple[Region, Action]]:
        """A patron's face or name opens their file, unless the game has another use for that spot."""
        players = [(spot, self.board.night.player(player)) for spot, player in canvas.portrayed]
        files = [(spot, partial(self.board.show_file, player.name)) for spot, player in players if player.bot]
        return [*files, *canvas.hot_spots]

    def clickable(
        self, canvas: Canvas, action: Action, x: int = 0, y: int = 0, width: int | None = None, height: int = 1
    ) -> None:
        """A click acts as a key does, so that the whole screen follows it."""
        canvas.on_click(partial(page_of(self).press, Key("", "", action)), x, y, width, height)

"""A forum thread's panes: the post or the story so far in place of the felt, and the dice that are due."""

from sabacc_tui.games.denon.forum.files import SavedThread
from sabacc_tui.games.denon.rules.story import deal_line, round_line
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.fields import Fields
from sabacc_tui.games.denon.ui.layout import DenonLayout
from sabacc_tui.games.denon.ui.options import EveryOption, Options
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas, fit, wrap
from sabacc_tui.ui.paint.lettering import draw_number
from sabacc_tui.ui.paint.scene import SMALLEST_SCENE, title_scene
from sabacc_tui.ui.play.board import Pane
from sabacc_tui.ui.play.layout import Layout, Panes

STORY_ROWS = 8
_HOW = (
    "Roll these dice in the thread, with the forum's own roller, and type each one here. "
    "Everything is saved as you go, so days may pass between your posts."
)


class ThreadPane(Pane[DenonBoard]):
    @property
    def thread_layout(self) -> "ThreadLayout":
        assert isinstance(self.parent, ThreadLayout)
        return self.parent


class Story(ThreadPane):
    def paint(self, canvas: Canvas) -> None:
        thread, history = self.thread_layout.saved.thread, self.board.view.history
        post = [] if self.board.model.question is None else thread.post
        lines = [(deal_line(history), "text")] if history else [(_HOW, "muted")]
        lines += [(round_line(played), "text") for played in (history.rounds if history else ())]
        if post:
            lines = []
            for title, points in post:
                lines += [(title, "accent bold"), *((point, "text") for point in points)]
        title = "Ready to paste" if post else thread.title
        rows = [(row, ink) for words, ink in lines for row in wrap(words, canvas.width - 4)]
        if (spare := canvas.height - max(len(rows) + 2, STORY_ROWS)) >= SMALLEST_SCENE:
            canvas.copy(title_scene(canvas.width, spare, canvas.palette))
            canvas = canvas.window(0, spare, canvas.width, canvas.height - spare)
        if post and len(rows) > canvas.height - 2:
            title += ": v shows all"
        inside = canvas.frame(fit(title, canvas.width - 6), "accent" if post else "line")
        # The latest news is last.
        for y, (row, ink) in enumerate(rows[-inside.height :]):
            inside.put(0, y, row, ink)


class DiceDue(ThreadPane):
    def paint(self, canvas: Canvas) -> None:
        if not (dice := self.thread_layout.saved.thread.dice):
            return
        width, due = min(canvas.width // 3, 24), sum(bool(face) for *_, face in dice)
        for place, (sides, use, face) in enumerate(dice):
            box = canvas.window((canvas.width - width * len(dice)) // 2 + place * width, 0, width, canvas.height)
            ink = "accent" if place == due else "text"
            inside = box.frame(f"d{sides}", "accent" if place == due else "line", HEAVY if place == due else LIGHT)
            if shown := self.thread_layout.typed if place == due else face:
                draw_number(inside.window(0, 0, inside.width, inside.height - 1), int(shown), ink)
            elif place == due:
                inside.centre((inside.height - 1) // 2, (f"1 to {sides}", "accent bold"))
            inside.centre(inside.height - 1, (use.split()[-1].title().replace("Value", "Core Value"), "muted"))


class ThreadLayout(DenonLayout):
    TABS = {"Table": [Story, Fields, Options, DiceDue], "Hand": [Story, Fields, EveryOption]}
    SIDEBAR = SCOPED_CSS = False
    DEFAULT_CSS = """
    ThreadLayout DiceDue { height: 7; }
    .-tall ThreadLayout DiceDue { height: 11; }
    ThreadLayout.-odds Story { display: none; }
    .-tall ThreadLayout.-odds Story { display: block; }
    """

    def __init__(self, board: DenonBoard, saved: SavedThread) -> None:
        super().__init__(board)
        self.saved = saved
        # The digits of a roll that has yet to be entered.
        self.typed = ""

    def panes_on(self, tab: str) -> Panes:
        thread = self.saved.thread
        if thread.dice:
            return [Story, DiceDue]
        if thread.others:
            return [Story]
        return [pane for pane in Layout.panes_on(self, tab) if pane is not DiceDue]

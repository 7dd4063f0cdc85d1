"""What takes the table's place during a big moment."""

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.play.model import TableModel
from sabacc_tui.ui.widgets.painted import Painted


class Stage(Painted):
    DEFAULT_CSS = "Stage { height: 1fr; display: none; }"

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.model = model

    def on_mount(self) -> None:
        self.watch(self.model, "progress", self.repaint, init=False)

    def paint(self, canvas: Canvas) -> None:
        from sabacc_tui.ui.play.moments import draw_moment

        if moment := self.model.moment:
            draw_moment(canvas, moment, self.model.progress)
            canvas.on_click(self.model.skip, height=canvas.height)

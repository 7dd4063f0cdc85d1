"""The title picture, in whatever room a screen has to spare."""

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.scene import title_scene
from sabacc_tui.ui.widgets.painted import Painted


class Title(Painted):
    DEFAULT_CSS = "Title { height: 1fr; max-height: 28; }"

    def paint(self, canvas: Canvas) -> None:
        canvas.paste(title_scene(canvas.width, canvas.height, canvas.palette))

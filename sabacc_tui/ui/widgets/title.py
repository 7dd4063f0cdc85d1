"""The title picture, in whatever room a screen has to spare."""

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.scene import title_scene
from sabacc_tui.ui.widgets.painted import Painted

# In fewer rows, the picture would cut the name in half.
LETTER_ROWS = 4


class Title(Painted):
    DEFAULT_CSS = "Title { height: 1fr; max-height: 28; }"

    def paint(self, canvas: Canvas) -> None:
        if canvas.height < LETTER_ROWS:
            canvas.centre(0, ("◆ S A B A C C ◆", "accent bold"))
            return
        canvas.paste(title_scene(canvas.width, canvas.height, canvas.palette))

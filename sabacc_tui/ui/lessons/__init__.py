"""A lesson for each game, played on the table's own screen. Each is a file here, named after its game."""

from typing import TYPE_CHECKING

from sabacc_tui.ui.lessons.screen import LessonScreen
from sabacc_tui.ui.lessons.script import read_lesson

if TYPE_CHECKING:
    from sabacc_tui.ui.app import Cantina


def begin_lesson(app: "Cantina", game: str) -> None:
    app.push_screen(LessonScreen(read_lesson(game)))

"""The Denon Rules board."""

from pathlib import Path

from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.help import help_pages
from sabacc_tui.games.denon.ui.layout import DenonLayout
from sabacc_tui.games.denon.ui.puzzle import position
from sabacc_tui.ui.play.layout import GameUI

UI = GameUI(
    board=DenonBoard,
    layout=DenonLayout,
    help_pages=help_pages,
    lesson=Path(__file__).with_name("lesson.toml"),
    puzzle=position,
)

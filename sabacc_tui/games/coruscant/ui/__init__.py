"""Coruscant Shift on screen."""

from pathlib import Path

from sabacc_tui.games.coruscant.ui.board import CoruscantBoard
from sabacc_tui.games.coruscant.ui.help import help_pages
from sabacc_tui.games.coruscant.ui.layout import CoruscantLayout
from sabacc_tui.games.coruscant.ui.puzzle import position
from sabacc_tui.ui.play.layout import GameUI

UI = GameUI(
    board=CoruscantBoard,
    layout=CoruscantLayout,
    help_pages=help_pages,
    lesson=Path(__file__).with_name("lesson.toml"),
    puzzle=position,
)

"""The Kessel table."""

from pathlib import Path

from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.help import help_pages
from sabacc_tui.games.kessel.ui.layout import KesselLayout
from sabacc_tui.games.kessel.ui.puzzle import DEEP, position
from sabacc_tui.ui.play.layout import GameUI

UI = GameUI(
    board=KesselBoard,
    layout=KesselLayout,
    help_pages=help_pages,
    lesson=Path(__file__).with_name("lesson.toml"),
    puzzle=position,
    deep_puzzles=DEEP,
)

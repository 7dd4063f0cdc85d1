"""The card game on screen."""

from pathlib import Path

from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.help import help_pages
from sabacc_tui.games.sabacc.ui.layout import CardLayout
from sabacc_tui.games.sabacc.ui.puzzle import position
from sabacc_tui.ui.play.layout import GameUI

UI = GameUI(
    board=CardBoard,
    layout=CardLayout,
    help_pages=help_pages,
    lesson=Path(__file__).with_name("lesson.toml"),
    puzzle=position,
)

"""The card game on screen."""

from pathlib import Path

from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.help import help_pages
from sabacc_tui.ui.play.board import GameUI

UI = GameUI(board=CardBoard, help_pages=help_pages, lesson=Path(__file__).with_name("lesson.toml"))

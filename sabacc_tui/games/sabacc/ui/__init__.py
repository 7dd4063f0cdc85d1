"""The card game on screen."""

from pathlib import Path

from sabacc_tui.games.sabacc.ui.board import SabaccBoard
from sabacc_tui.games.sabacc.ui.help import help_pages
from sabacc_tui.games.sabacc.ui.puzzle import DEEP, position
from sabacc_tui.ui.cardkit.layout import BettingLayout
from sabacc_tui.ui.play.layout import GameUI

UI = GameUI(
    board=SabaccBoard,
    layout=BettingLayout,
    help_pages=help_pages,
    lesson=Path(__file__).with_name("lesson.toml"),
    puzzle=position,
    deep_puzzles=DEEP,
)

"""Corellian Spike on screen."""

from pathlib import Path

from sabacc_tui.games.spike.ui.board import SpikeBoard
from sabacc_tui.games.spike.ui.help import help_pages
from sabacc_tui.games.spike.ui.layout import SpikeLayout
from sabacc_tui.games.spike.ui.puzzle import DEEP, position
from sabacc_tui.ui.play.layout import GameUI

UI = GameUI(
    board=SpikeBoard,
    layout=SpikeLayout,
    help_pages=help_pages,
    lesson=Path(__file__).with_name("lesson.toml"),
    puzzle=position,
    deep_puzzles=DEEP,
)

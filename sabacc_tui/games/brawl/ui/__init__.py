"""The brawl's board."""

from pathlib import Path

from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.help import help_pages
from sabacc_tui.games.brawl.ui.layout import BrawlLayout
from sabacc_tui.games.brawl.ui.puzzle import DEEP
from sabacc_tui.ui.play.layout import GameUI

UI = GameUI(
    board=BrawlBoard,
    layout=BrawlLayout,
    help_pages=help_pages,
    lesson=Path(__file__).with_name("lesson.toml"),
    deep_puzzles=DEEP,
)

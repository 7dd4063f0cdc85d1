from pathlib import Path

from sabacc_tui.ui.play.board import Board, Pane
from sabacc_tui.ui.play.help import house_rules_page
from sabacc_tui.ui.play.layout import USUAL_TABS, GameUI, Layout
from tests.tiny.rules import HighRollRules, Keep, Reroll


class ThrowBoard(Board):
    AGAIN = "Throw again"

    def game_keys(self):
        return [self.move_key("k", "Keep it", Keep()), self.move_key("d", "Roll again", Reroll())]


class DiePane(Pane):
    def paint(self, canvas):
        canvas.centre(2, (f"Your die: {self.board.view.face or '?'}", "accent bold"))


class ThrowLayout(Layout):
    TABS = {"Table": [DiePane], **USUAL_TABS}


def help_pages(rules):
    return {"High Roll": ["The highest die wins."], "House rules": house_rules_page(rules, HighRollRules)}


UI = GameUI(board=ThrowBoard, layout=ThrowLayout, help_pages=help_pages, lesson=Path(__file__).with_name("lesson.toml"))

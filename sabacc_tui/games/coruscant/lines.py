"""Coruscant Shift in lines, where cards are picked by number."""

from sabacc_tui.description.asking import Ask, Choice, picking
from sabacc_tui.description.lines import CardLines, checked
from sabacc_tui.games.coruscant.description import describe_table
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.view import CoruscantView
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import listed


class CoruscantLines(CardLines):
    def held(self, frame: Frame) -> tuple[object, str]:
        """Only what is kept counts."""
        view = frame.view
        assert isinstance(view, CoruscantView)
        return view.kept, view.target.describe(view.kept) if view.kept else ""

    def hand(self, frame: Frame) -> str:
        assert isinstance(frame.view, CoruscantView)
        return super().hand(frame) + (f" The target is {frame.view.target}." if frame.view.dice else "")

    def ask(self, frame: Frame) -> Ask:
        view = frame.view
        assert isinstance(view, CoruscantView)
        if not view.to_choose:
            return super().ask(frame)
        verb, loose, choices = "add" if view.kept else "keep", view.loose, []
        for move in dict.fromkeys((view.safe_move(), view.choosing(()))):
            cards = cards_of(move)
            label = f"{verb} {listed(card.marked for card in cards) or 'none'}"
            makes = f"which is {view.target.describe(view.kept + cards)}"
            choices.append(Choice(label, move, frame.refusal(move), detail=makes, whole=True))
        names = [card.marked for card in loose]
        others = picking("Which?", names, lambda places: checked(frame, view.choosing([loose[at] for at in places])))
        return Ask("Your cards.", [*choices, Choice("pick", others)], strict=True)


LINES = CoruscantLines(describe_table)

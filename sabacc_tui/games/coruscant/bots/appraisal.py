"""A hand at a glance: the most that can be made of its cards."""

from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.games.coruscant.bots.levels import promise_of
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.view import CoruscantView, Phase


def appraise(view: CoruscantView) -> Appraisal:
    choices = [view.kept]
    if view.phase in (Phase.DEAL, Phase.SHIFT) or view.to_choose:
        choices = [view.kept + cards_of(move) for move in view.card_moves() if view.kept or cards_of(move)]
    best = max(choices, key=lambda cards: promise_of(view, cards, 1))
    words = view.target.describe(best)
    return Appraisal(promise_of(view, best, 1), words if view.kept else f"{view.target}: {words}", view.cards)

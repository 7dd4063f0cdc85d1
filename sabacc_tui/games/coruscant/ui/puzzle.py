"""A selection as a puzzle."""

from sabacc_tui.description.puzzle import Option
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.view import DEALT, CoruscantView, Phase
from sabacc_tui.text import counted, listed, percent
from sabacc_tui.ui.cardkit.corellian_faces import face
from sabacc_tui.ui.play.puzzle import Position


def position(view: CoruscantView) -> Position | None:
    """The goal is one more of the suit than any selection that is on target now has, so the shift must help."""
    from sabacc_tui.games.coruscant.bots.odds import outlook

    if view.phase is not Phase.SELECT:
        return None
    target, now, options = view.target, view.merit(cards_of(view.best_now())), []
    suited = 2 if now.nearness else max(now.suited + 1, 2)
    for move in view.card_moves():
        kept, new = cards_of(move), DEALT - len(cards_of(move))
        ahead = outlook(target, view.cards, kept)
        hits, wins = percent(ahead.on_target()), percent(ahead.on_target(suited))
        ends = f"With {counted(new, 'new card')}, {hits} end on target, and {wins} with {suited} or more."
        because = f"It is {target.describe(kept)}. {ends}"
        options.append(Option(move, f"Keep {' '.join(card.marked for card in kept)}", ahead.on_target(suited), because))
    return Position(
        faces=[face(card) for card in view.cards],
        facts=[f"The target is {target}.", "The shift replaces what you don't keep, and you may add any new cards."],
        shown=[f"You hold {listed(card.marked for card in view.cards)}."],
        goal=f"Which most often ends on target with {suited} or more {target.suit}?",
        options=options,
    )

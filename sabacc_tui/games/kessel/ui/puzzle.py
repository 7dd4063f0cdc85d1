"""A turn as a puzzle."""

import re
from collections import Counter

from sabacc_tui.description.puzzle import Option
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.odds import sabacc_odds, unseen
from sabacc_tui.games.kessel.puzzle import deal
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, WHOLE, Card, Deck, Ranking, sabacc_chance, swapped
from sabacc_tui.games.kessel.rules.steps import Draw, Take, Use
from sabacc_tui.games.kessel.rules.view import KesselView, Phase
from sabacc_tui.games.kessel.ui.cards import face
from sabacc_tui.text import listed, percent
from sabacc_tui.ui.play.puzzle import Deep, Position


def _option(view: KesselView, move: Move) -> Option:
    chance = sabacc_odds(view, move)
    if isinstance(move, Draw):
        counts, now = unseen(view)[move.deck.side], sabacc_chance(view.ranking, view.hand)
        helps = [
            f"{Card(move.deck, rank).face} ×{count}"
            for rank, count in enumerate(counts)
            if count and sabacc_chance(view.ranking, swapped(view.hand, move.deck.side, rank)) > now
        ]
        because = f"Of {sum(counts)} unseen, these help: {listed(helps) or 'none'}."
        if 0 < now < 1:
            because += f" If not, the dice give {percent(now)}."
        return Option(move, f"Draw from {move.deck.title()}", chance, because)
    label, hand = "Stand", view.hand
    if isinstance(move, Take):
        label, hand = f"Take the {view.discards[move.deck][-1].name}", view.holding(view.discards[move.deck][-1])
    because = "An Impostor's two dice must do it." if IMPOSTOR in hand else f"That is {view.ranking.describe(hand)}."
    return Option(move, label, chance, because)


def _spelled(words: str) -> str:
    words = re.sub(r"\bImp\b", "Impostor", re.sub(r"\bSyl\b", "Sylop", words))
    words = re.sub(r"(?<=gone: ).*", lambda gone: listed(gone[0].split()), words)
    return re.sub(r" ×(\d)", r" (\1 left)", words).replace("1-6", "1 to 6")


def position(view: KesselView) -> Position | None:
    if view.phase is not Phase.MOVE or view.ranking != Ranking() or sabacc_chance(view.ranking, view.hand) == 1:
        return None
    held = " and ".join(card.face for card in view.cards)
    facts = [
        f"You hold {held}. A draw may be dropped.",
        "A deck: three each of 1 to 6 and Impostor (two dice), one wild Sylop.",
    ]
    for deck, counts in zip(Deck, unseen(view), strict=True):
        left = Counter({Card(deck, rank): count for rank, count in enumerate(counts)})
        gone = (Counter(WHOLE[deck]) - left - Counter(view.cards)).elements()
        facts.append(f"{deck.title()} gone: {' '.join(card.face[:3] for card in gone) or 'none'}.")
    return Position(
        faces=[face(card, card.rank) for card in view.cards],
        facts=facts,
        aloud=lambda words: _spelled(
            words.replace(f"You hold {held}.", f"You hold {listed(card.name for card in view.cards)}.")
        ),
        goal="Which last move most often makes a pair?",
        options=[_option(view, move) for move in view.moves() if not isinstance(move, Use)],
    )


DEEP = Deep(
    deal,
    (2,),
    2,
    lambda state: [face(card) for card in map(Card, Deck, state.hand)],
    aloud=lambda _, words: _spelled(words),
)

"""Fixed yardsticks, never tuned. `gap` and `sampler` follow the policies of public programs."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from random import Random

from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.odds import after_draw
from sabacc_tui.games.kessel.rules.cards import (
    COPIES,
    DIE,
    IMPOSTOR,
    RANKS,
    SYLOP,
    Deck,
    Ranking,
    Ranks,
    Score,
    better_die,
    ladder,
    prospects,
    swapped,
)
from sabacc_tui.games.kessel.rules.steps import Draw, Drop, Keep, Stand, Take, Use
from sabacc_tui.games.kessel.rules.view import KesselView, Phase

SAMPLE = 3000
GOING_OUT = -3


def random(view: KesselView, rng: Random, style: Style = Style.PLAIN) -> Move:
    return rng.choice(view.moves())


def difference(hand: Ranks) -> int:
    """At a glance: a Sylop is a pair, and an Impostor is one off."""
    if SYLOP in hand:
        return 0
    return 1 if IMPOSTOR in hand else abs(hand[0] - hand[1])


def higher_deck(hand: Ranks) -> Deck:
    return Deck.SAND if hand[0] >= hand[1] else Deck.BLOOD


def gap(view: KesselView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.drawn:
        new = view.holding(view.drawn)
        return Keep() if (difference(new), sum(new)) < (difference(view.hand), sum(view.hand)) else Drop()
    if view.phase is not Phase.MOVE:
        return view.safe_move()
    apart = difference(view.hand)
    if not apart or view.refusal(Draw(Deck.SAND)):
        return Stand()
    after, deck = min((difference(view.holding(view.discards[deck][-1])), deck) for deck in Deck)
    if not after or apart - after >= 2:
        return Take(deck)
    if view.me.stock >= 3 and apart >= (2 if view.me.stock >= 6 else 3):
        return Draw(higher_deck(view.hand))
    return Stand()


@cache
def _final_hands() -> Counter[Ranks]:
    """Deals that drew up to twice for a pair, and then rolled for their Impostors."""
    luck, finals = Random(0), Counter[Ranks]()
    for _ in range(SAMPLE):
        sand, blood, *draws = luck.choices(RANKS, COPIES, k=4)
        hand = sand, blood
        for rank in draws:
            if difference(hand):
                hand = min(hand, swapped(hand, higher_deck(hand).side, rank), key=difference)
        while IMPOSTOR in hand:
            hand = swapped(hand, hand.index(IMPOSTOR), better_die(Ranking(), hand, luck.choices(DIE, k=2)))
        finals[hand] += 1
    return finals


@cache
def _shares(ranking: Ranking) -> Mapping[Score, float]:
    """The part of the sample that each score would win against."""
    scores = [(ranking.score(final), count) for final, count in _final_hands().items()]
    return {mine: sum(count for score, count in scores if mine <= score) / SAMPLE for mine in ladder(ranking)}


@cache
def _chips_after(ranking: Ranking, rivals: int, stock: int, pot: int, hand: Ranks) -> float:
    mean = 0.0
    for score, chance in prospects(ranking, hand).items():
        wins = _shares(ranking)[score] ** rivals
        mean += chance * (wins * (stock + pot) + (1 - wins) * (stock - score.tax if stock > score.tax else GOING_OUT))
    return mean


def sampler(view: KesselView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.CHOOSE:
        return view.safe_move()
    me, hand = view.me, view.hand

    def chips(held: Ranks, paid: int = 0) -> float:
        return _chips_after(view.ranking, len(view.order) - 1, me.stock - paid, me.pot + paid, held)

    if view.drawn:
        return Keep() if chips(view.holding(view.drawn)) > chips(hand) else Drop()
    if view.phase is not Phase.MOVE:
        return view.safe_move()
    if (uses := [move for move in view.moves() if isinstance(move, Use)]) and rng.random() < 0.3:
        return rng.choice(uses)
    if view.refusal(Draw(Deck.SAND)):
        return Stand()
    means: dict[Move, float] = {}
    for deck in Deck:
        seen = [card.rank for card in (*view.discards[deck], view.cards[deck.side])]
        counts = [COPIES[rank] - seen.count(rank) for rank in RANKS]
        means[Take(deck)] = chips(view.holding(view.discards[deck][-1]), view.price)
        means[Draw(deck)] = after_draw(hand, deck.side, counts, lambda held: chips(held, view.price))
    best = max(means, key=means.__getitem__)
    return best if means[best] >= chips(hand) + 0.1 else Stand()

"""A champion's trick, and the tell that goes with it. They judge luck from their own view alone."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from sabacc_tui.career.cheating import ThisHand
from sabacc_tui.career.glimpses import Glimpse, Glimpses
from sabacc_tui.career.offers import good_flips
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import MAGNET, PICKS
from sabacc_tui.career.visit import CHAMPION
from sabacc_tui.engine.steps import Chance, Die

# How often a champion shows their tell when they cheat and when they don't, and their idle habit either way.
TELLS_TRULY, TELLS_FALSELY, FIDGETS = 0.75, 0.15, 0.25
# With a Magnet, the chance that the gestures of an honest hand come at any one die.
AT_EACH_DIE = 0.5


def at_chance(
    terms: Terms, hand: ThisHand, glimpses: Glimpses, chance: Chance, way: int, kept: Collection[int]
) -> ThisHand:
    """The hand once the champion has had a look at the luck that is due. `kept` are cards that they can't have.

    In a hand they cheat at every chance or at none. Whether a Magnet has a chance depends on their cards, so their
    gestures don't wait for that.
    """
    luck, (tell, habit) = Random(f"{glimpses.seed}:champion:{hand.id}"), terms.gestures
    would_cheat, nerves, fidgets = luck.random() < terms.champion_cheats, luck.random(), luck.random() < FIDGETS
    options: Collection[Glimpse]
    if terms.champions_trick is MAGNET:
        if not (isinstance(chance, Die) and chance.seat in (0, glimpses.seat)):
            return hand
        options = good_flips(glimpses, glimpses.of([way])).values() if would_cheat else ()
        idle = Random(f"{glimpses.seed}:gesture:{len(glimpses.bout.steps)}").random() < AT_EACH_DIE
    else:
        theirs = CHAMPION in hand.moved and chance.seat == glimpses.seat and (chance.deck or isinstance(chance, Die))
        if not theirs or glimpses.of([way]).more_cards:
            return hand
        picks = glimpses.picks(chance, way, PICKS) if would_cheat else []
        options, idle = [pick for pick in picks if pick.ways[0] not in kept], True
    shows = {tell: nerves < TELLS_TRULY if options else idle and nerves < TELLS_FALSELY, habit: idle and fidgets}
    hand = replace(hand, gestures=tuple(sorted({*hand.gestures, *(gesture for gesture in shows if shows[gesture])})))
    if not options:
        return hand
    best = max(options, key=lambda glimpse: glimpse.appraisal.worth)
    return replace(hand, champion_cheated=True, ways=best.ways)

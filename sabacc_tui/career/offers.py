"""What each trick can make of the luck that is due: the player's choices."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sabacc_tui.career.cheating import LuckOption, Offer
from sabacc_tui.career.glimpses import Glimpse, Glimpses
from sabacc_tui.career.tricks import MAGNET, SECOND_DEAL, SLEEVE
from sabacc_tui.engine.steps import Chance
from sabacc_tui.text import capital, listed

# The least that a flip must add to a hand's worth, and the least that a sleeve's card must make it, to be offered.
WORTH_A_FLIP, WORTH_A_SLEEVE = 0.17, 0.6


class Choices(NamedTuple):
    offer: Offer
    # How luck falls for each option. None leaves it alone, or for a risky option means that it can't be done.
    ways: Sequence[tuple[int, ...] | None]


def _faces(glimpse: Glimpse) -> str:
    return listed(str(face) for face, _ in glimpse.dice)


def second_deal_choices(glimpses: Glimpses, chance: Chance, way: int, count: int) -> Choices:
    picks, options = glimpses.picks(chance, way, count), []
    for pick in picks:
        if chance.deck:
            card = chance.deck[pick.ways[0]]
            options.append(LuckOption(capital(card.title), pick.appraisal, card))
        else:
            options.append(LuckOption(f"A {pick.dice[0][0]}", pick.appraisal, dice=pick.dice, changed=0))
    question = "Which card is your next?" if chance.deck else "How does your die fall?"
    return Choices(Offer(SECOND_DEAL, question, options), [pick.ways for pick in picks])


def sleeve_choices(glimpses: Glimpses, chance: Chance, sleeve: Sequence[Any]) -> Choices | None:
    tried = {card: glimpse.appraisal for card in sleeve if (glimpse := glimpses.of_card(card))}
    if not any(appraisal.worth >= WORTH_A_SLEEVE for appraisal in tried.values()):
        return None
    options = [LuckOption(capital(card.title), appraisal, card, risky=True) for card, appraisal in tried.items()]
    ways = [(chance.deck.index(card),) if card in chance.deck else None for card in tried]
    offer = Offer(SLEEVE, "Slip one from your sleeve?", [LuckOption("The deck's card"), *options])
    return Choices(offer, [None, *ways])


def good_flips(glimpses: Glimpses, throw: Glimpse) -> dict[int, Glimpse]:
    flips = enumerate(glimpses.flips(throw))
    return {place: flip for place, flip in flips if flip.appraisal.worth >= throw.appraisal.worth + WORTH_A_FLIP}


def magnet_choices(glimpses: Glimpses, throw: Glimpse) -> Choices | None:
    if not (flips := good_flips(glimpses, throw)):
        return None
    options = [LuckOption("Leave it", throw.appraisal, dice=throw.dice)]
    for place, flip in flips.items():
        label = f"Flip the {throw.dice[place][0]} to {flip.dice[place][0]}"
        options.append(LuckOption(label, flip.appraisal, dice=flip.dice, changed=place, risky=True))
    offer = Offer(MAGNET, f"You see {_faces(throw)}, just before the others do.", options)
    return Choices(offer, [None, *(flip.ways for flip in flips.values())])

"""The five tricks. Each bends how luck falls, and never a rule, so a record of the hand stays legal."""

from collections.abc import Callable
from dataclasses import dataclass

from sabacc_tui.engine.game import Game

# A trick picks among so many cards or faces, and a sleeve holds so many cards.
PICKS, SLEEVE_CARDS = 4, 3
# What a use adds to suspicion, the least that charms can make that, and what a hand with no trick takes off.
STIR, LEAST_STIR, COOLING = 5, 2, 10
# In antes: what a cheat who is caught pays.
FINE = 3
# What a wrong accusation adds to suspicion, and what it costs in antes.
SLANDER, SLANDER_FINE = 20, 1


@dataclass(frozen=True, slots=True)
class Trick:
    key: str
    name: str
    about: str
    price: int
    works_in: Callable[[Game], bool] = lambda game: True
    # Whether it is offered when its moment comes. The others are used on your own move.
    offered: bool = False
    stir: int = STIR


SECOND_DEAL = Trick("second-deal", "Second deal", "Your next card or die is the one that you pick of four.", 105)
MAGNET = Trick("magnet", "Magnet", "Flips a die, yours or the table's, after you see it.", 150, offered=True)
SLEEVE = Trick(
    "sleeve",
    "Sleeve",
    "Three cards a visit. One a hand may be your next, if the deck still holds it.",
    90,
    lambda game: bool(game.deck),
    offered=True,
)
MARKED_DECK = Trick(
    "marked-deck",
    "Marked deck",
    "Shows your next card, and keeps it for you. Use it again for another.",
    75,
    lambda game: game.draws_singly,
    stir=3,
)
MIRROR = Trick("mirror", "Mirror", "Shows the best hand against you, as it is now.", 60, stir=3)

TRICKS = {trick.key: trick for trick in (SECOND_DEAL, MAGNET, SLEEVE, MARKED_DECK, MIRROR)}
# A champion never sees a hidden card, so has one of these.
CHAMPIONS_TRICKS = (SECOND_DEAL.key, MAGNET.key)

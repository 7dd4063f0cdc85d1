"""What a game says about its printed deck."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sabacc_tui.text import signed
from sabacc_tui.ui.paint.cards import Face
from sabacc_tui.ui.widgets.help import Block, Pages

BETTING: list[Block] = [
    ("Chips", "Any counters will do, worth 3 credits each."),
    ("Dealing", "Shuffle for each hand. Play starts on the dealer's left, and the deal passes left."),
    ("Ante", "The dealer keeps the last ante, or raises it by 3."),
    ("All in", "A seat that runs out of credits plays on, but wins from each rival only as much as it paid."),
]


class Back(NamedTuple):
    title: str = "Sabacc"
    ink: str = "back"
    pip: str = "✶"
    dark: bool = False


class Front(NamedTuple):
    corner: str
    title: str
    subtitle: str
    # As in `Art`.
    pixels: str
    ink: str
    pip: str
    # How many pips stand in the ring round the picture.
    pips: int = 0
    # A dark ring tells minus from plus, or one deck from another, without colour.
    dark: bool = False
    # What it does, for a card that lies face up to be read.
    words: str = ""
    back: Back = Back()


class Kit(NamedTuple):
    # From a card of `Game.deck`.
    front: Callable[[Any], Front]
    help_pages: Pages
    # What people must find or do for themselves, away from the screen.
    needs: Sequence[Block]
    # Printed after the deck.
    tokens: Sequence[Front] = ()


def front_of(face: Face, subtitle: str) -> Front:
    """The front of a card that counts for plus or minus its value."""
    corner = signed(face.value).replace("-", "−")
    return Front(corner, face.name, subtitle, face.art.pixels, face.ink, face.pip, abs(face.value), face.value < 0)

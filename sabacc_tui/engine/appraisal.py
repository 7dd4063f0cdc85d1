"""What a game says of a hand at a glance, so that a trick can tell good luck from bad."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Appraisal(NamedTuple):
    """From one seat's view alone. Just after a roll that will change the hand, it is of what that roll brings."""

    # Roughly the chance that it beats one rival.
    worth: float
    # A few words that suit any seat, such as "+21" or "a shift".
    words: str
    cards: Sequence[Any] = ()

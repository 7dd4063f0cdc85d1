"""Where tricks and charms work, and what they combine with."""

from collections.abc import Sequence
from itertools import product

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.charm import Charm
from sabacc_tui.career.content import Ware
from sabacc_tui.career.tricks import SECOND_DEAL, SLEEVE, Trick
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.text import listed

# What can't both be said of one hand.
_OPPOSITES = (
    *product(("won", "streak"), ("lost", "folded")),
    ("strong", "bombed"),
    ("lost", "folded"),
    ("clean", "trick"),
)


def works_at(ware: Ware, cantina: Cantina) -> bool:
    return any(ware.works_in(GAMES[game]) for game in cantina.games)


def _multiplies(ware: Ware, other: Ware) -> bool:
    if not (isinstance(ware, Charm) and isinstance(other, Charm) and ware.times > 1 and other.pays):
        return False
    return not any({*ware.when, *other.when}.issuperset(pair) for pair in _OPPOSITES)


def _is_for_cheats(charm: Charm) -> bool:
    return bool(charm.quiets or charm.alibis or charm.cools or {"trick", "watched"}.intersection(charm.when))


def _builds_on(ware: Ware, other: Ware) -> bool:
    if isinstance(ware, Charm) and isinstance(other, Trick):
        return _is_for_cheats(ware) or bool(ware.picks and other in (SECOND_DEAL, SLEEVE))
    return _multiplies(ware, other)


def partners(ware: Ware, owned: Sequence[Ware]) -> list[str]:
    """The names of those that it combines with."""
    return [other.name for other in owned if other != ware and (_builds_on(ware, other) or _builds_on(other, ware))]


def lack(ware: Ware, owned: Sequence[Ware]) -> str:
    """What it needs and the player doesn't have."""
    if isinstance(ware, Trick):
        return ""
    if ware.times > 1 and not any(_multiplies(ware, other) for other in (ware, *owned)):
        return "a charm that pays on the same hand"
    if any(isinstance(other, Trick) and _builds_on(ware, other) for other in owned):
        return ""
    if ware.picks:
        return f"{SECOND_DEAL.name} or {SLEEVE.name}"
    return "a trick" if _is_for_cheats(ware) else ""


def kind_of(ware: Ware) -> str:
    return "trick" if isinstance(ware, Trick) else "charm"


def fit_of_build(owned: Sequence[Ware], cantina: Cantina) -> Phrase:
    working = [ware.name for ware in owned if works_at(ware, cantina)]
    idle = [ware.name for ware in owned if not works_at(ware, cantina)]
    if not idle:
        return Phrase("All that you hold works here" if working else "", Tone.GOOD)
    if len(idle) <= len(working):
        return Phrase(f"No use here: {listed(idle)}", Tone.BAD)
    return Phrase(f"No use here but {listed(working)}" if working else "Nothing that you hold works here", Tone.BAD)

"""What is on the shelf, and how each thing is earned."""

from collections.abc import Iterator

from sabacc_tui.career.charm import Charm
from sabacc_tui.career.content import Content
from sabacc_tui.career.run import CHARACTERS, HEATS, Character, End
from sabacc_tui.career.shelf import PastRun, Shelf
from sabacc_tui.text import counted, times

ENDINGS = {
    End.WON: "won the ship",
    End.BEATEN: "lost the final",
    End.SHORT: "short of the fee",
    End.LATE: "out of time",
    End.BROKE: "went broke",
    End.DEBT: "couldn't pay",
    End.RETIRED: "retired",
}


def unlocks(content: Content) -> list[tuple[int, str, str]]:
    """The charms and characters that trophies open, the nearest first: how many it takes, a name, and what it does."""
    things: tuple[Charm | Character, ...] = (*content.charms, *CHARACTERS.values())
    return sorted((thing.trophies, thing.name, thing.about) for thing in things if thing.trophies)


def ship_honours(shelf: Shelf) -> Iterator[tuple[bool, str, str]]:
    """The ship, its stars and each heat: whether it is earned, its name, and how."""
    words = f"won {times(shelf.ships)}." if shelf.ships else "win the championship, and name it."
    yield bool(shelf.ships), shelf.ship or "Your ship", words
    yield bool(shelf.stars), counted(shelf.stars, "star") if shelf.stars else "A star", "win the ship with no hint."
    for level, heat in enumerate(HEATS, 1):
        state = shelf.heat_refusal(level) or ("Won." if level <= shelf.heat_won else "Open.")
        yield level <= shelf.top_heat, f"Heat {level}", f"{state} {heat.words}"


def next_unlock(shelf: Shelf, content: Content) -> str:
    for needed, name, _ in unlocks(content):
        if (more := needed - len(shelf.trophies)) > 0:
            return f"{name} opens after {counted(more, 'more side goal')}."
    return ""


def past_words(past: PastRun) -> str:
    marks = (f", heat {past.heat}" if past.heat else "") + (", no hints" if past.starred else "")
    return f"Run {past.number}: {ENDINGS[past.end]}{marks}"

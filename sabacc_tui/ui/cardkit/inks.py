"""A description's words, in colour and cut to fit."""

from collections.abc import Sequence

from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.ui.paint.canvas import Span, cell_len, fit

INKS = {
    Tone.PLAIN: "text",
    Tone.QUIET: "muted",
    Tone.GOOD: "good",
    Tone.BAD: "bad",
    Tone.NOTABLE: "accent",
    Tone.RARE: "shift",
}


def ink_of(phrase: Phrase) -> str:
    """The ink for a phrase that should stand out as far as its tone allows."""
    return INKS[phrase.tone] + ("" if phrase.tone in (Tone.PLAIN, Tone.QUIET) else " bold")


def fitted(phrase: Phrase, width: int) -> str:
    return phrase.text if cell_len(phrase.text) <= width else fit(phrase.shortest, width)


def span(phrase: Phrase, width: int) -> Span:
    return fitted(phrase, width), ink_of(phrase)


def brief_span(phrase: Phrase, width: int) -> Span:
    return fit(phrase.shortest, width), ink_of(phrase)


def in_one_line(phrases: Sequence[Phrase], width: int) -> str:
    """The phrases as fully as one line can give them, or else a mark for each."""
    briefs = [phrase.shortest for phrase in phrases]
    ways = " · ".join(phrase.text for phrase in phrases), " · ".join(briefs), "·".join(briefs)
    return next((way for way in ways if cell_len(way) <= width), "◆" * len(phrases))


def chips(count: int, room: int = 8) -> str:
    return "●" * count if count <= room else "●" * (room - 1) + "+"

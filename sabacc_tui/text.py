"""Plain words: making people's text safe to show, and small turns of phrase."""

import unicodedata
from collections.abc import Iterable

NAME_LENGTH = 40

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co", "Cn"}


def clean(text: str, limit: int = NAME_LENGTH) -> str:
    """One line with nothing in it that a terminal would act on, cut to `limit` characters."""
    line = " ".join(text[: limit * 20].split())
    if not (line.isascii() and line.isprintable()):
        # Tidied after the filter, so that cleaning a name again, as reading a save does, changes nothing.
        line = unicodedata.normalize("NFC", " ".join("".join(filter(_shows, line)).split()))
    return line[:limit].rstrip()


def _shows(letter: str) -> bool:
    # Terminals disagree about what a variation selector does to a letter's width.
    return unicodedata.category(letter) not in _UNPRINTABLE and not "\ufe00" <= letter <= "\ufe0f"


def printable(text: str) -> str:
    """A message or path with its line breaks and spaces kept, and its control characters made harmless."""
    return "".join(letter if letter == "\n" or _shows(letter) else "?" for letter in text)


def listed(words: Iterable[str], joint: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spanned(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def ordinal(place: int) -> str:
    """Of a place at a table."""
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def percent(chance: float) -> str:
    """A chance in whole percent that never rounds a maybe to a never or an always."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"

"""Plain words: making people's text safe to show, and small turns of phrase."""

import re
import unicodedata
from collections.abc import Iterable

NAME_LENGTH = 40

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co", "Cn"}
# Arabic's and Syriac's signs for numbers, verses and abbreviations. Unicode files them as formatting, but they show.
_SIGNS = re.compile("[\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2]")
# Letters and symbols that are drawn as nothing: Hangul's fillers, the blank of braille, and the like.
_BLANK = re.compile("[\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U00016fe4\U0001d159]")
# Unseen, but part of a word's spelling: joiners, Mongolian's separators, and variation selectors but for emoji's two.
SHAPING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\u202f\ufe00-\ufe0d\U000e0100-\U000e01ef]")
# Terminals disagree about what these two do to a letter's width.
_EMOJI_SELECTOR = re.compile("[\ufe0e\ufe0f]")
# Like marks, they have no cell of their own: Hangul's loose vowels and finals, and skin tones.
_ATTACHED = re.compile("[\u1161-\u11ff\ud7b0-\ud7ff\U0001f3fb-\U0001f3ff]")
# Any space but the narrow one before a Mongolian suffix.
_SPACE = re.compile(r"(?!(?<=[\u1800-\u18af])\u202f[\u1820-\u18af])\s")
# On one letter. Burmese and Tibetan need about this many, but no script piles so many accents above and below.
_MOST_MARKS, _MOST_PILED = 8, 3
_PILING_CLASS = 200


def clean(text: str, limit: int = NAME_LENGTH) -> str:
    """One line that can be seen, with nothing in it that a terminal would act on, cut to `limit` characters.

    It is empty if there is nothing to see. Cleaning it again, as reading a save does, changes nothing.
    """
    line = text[: limit * 20]
    if line.isascii() and line.isprintable():
        return " ".join(line.split())[:limit].rstrip()
    # Composing and cutting can each leave more to tidy.
    while (tidy := _tidied(line)[:limit].rstrip()) != line:
        line = tidy
    return line


def _tidied(line: str) -> str:
    words = _SPACE.split(_BLANK.sub(" ", _EMOJI_SELECTOR.sub("", line)))
    return unicodedata.normalize("NFC", " ".join(filter(None, map(_legible, words))))


def _legible(word: str) -> str:
    """The word's letters, each with the marks that can sit on it."""
    clusters: list[str] = []
    for letter in filter(_is_harmless, word):
        if not (unicodedata.category(letter).startswith("M") or SHAPING.match(letter) or _ATTACHED.match(letter)):
            clusters.append(letter)
        elif clusters and _can_take(clusters[-1], letter):
            clusters[-1] += letter
    return "".join(clusters)


def _can_take(cluster: str, mark: str) -> bool:
    letter, marks = cluster[0], cluster[1:]
    if mark in marks or len(marks) == _MOST_MARKS:
        return False
    if SHAPING.match(mark):
        # Only scripts without capitals need them. In Latin they would disguise a name, and in emoji change its width.
        return unicodedata.category(letter) == "Lo"
    return sum(unicodedata.combining(one) >= _PILING_CLASS for one in marks + mark) <= _MOST_PILED


def _is_harmless(letter: str) -> bool:
    return unicodedata.category(letter) not in _UNPRINTABLE or bool(SHAPING.match(letter) or _SIGNS.match(letter))


def printable(text: str) -> str:
    """A message or path with its line breaks and spaces kept, and its control characters made harmless."""
    return "".join(
        letter if letter == "\n" or _is_harmless(letter) else "?" for letter in _EMOJI_SELECTOR.sub("", text)
    )


def unjoined(text: str) -> str:
    """The text with non-joiners for its joiners, for Rich or Textual to measure.

    They give no width to whatever follows a joiner. That is true of emoji, but not of Indic or Arabic letters.
    """
    return text.replace("\u200d", "\u200c")


def listed(words: Iterable[str], joint: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def time_left(seconds: float, brief: bool = False) -> str:
    """Such as "3 days", "22 hours" or "5 minutes", or briefly "3d", to the nearest whole one."""
    if seconds >= 47.5 * 3600:
        count, unit = seconds / 86_400, "day"
    elif seconds >= 90 * 60:
        count, unit = seconds / 3600, "hour"
    else:
        count, unit = seconds / 60, "minute"
    return f"{round(count)}{unit[0]}" if brief else counted(round(count), unit)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def spanned(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def ordinal(place: int) -> str:
    last = 0 if 11 <= place % 100 <= 13 else place % 10
    return f"{place:,}{({1: 'st', 2: 'nd', 3: 'rd'}).get(last, 'th')}"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def percent(chance: float) -> str:
    """A chance in whole percent that never rounds a maybe to a never or an always."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"

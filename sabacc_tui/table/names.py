"""Telling names apart as a reader would, so that nobody at a table can pass for somebody else."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count

from sabacc_tui.text import NAME_LENGTH, SHAPING

# What the table and the server call themselves and the reader.
RESERVED = ("you", "host", "the host")

_WATCHING = re.compile(r" \(watching\)$", re.IGNORECASE)
_ASCII_TWINS = str.maketrans("i1|0", "lllo")
# Such as LATIN SMALL LETTER O WITH STROKE, and LATIN LETTER SMALL CAPITAL H.
_DECORATED = re.compile(r"LATIN (?:\w+ )*?LETTER (?:SMALL CAPITAL )?([A-Z])(?: WITH .*)?")


def _twin(letter: str) -> str:
    """What Unicode's list of confusables says that a letter passes for."""
    if letter.isascii():
        return letter
    # Its data is a megabyte, which only a server has any use for.
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    # The list has right-to-left letters between two left-to-right marks.
    twins = confusables_data.get(letter) or confusables_data.get(f"\u200e{letter}\u200e") or ()
    # Letters that pass for each other all take the first in Unicode's order, where Latin comes first.
    return min([letter, *(twin["c"].strip("\u200e") for twin in twins)])


def _twins(name: str) -> str:
    # Accents go first, as some of their twins are letters.
    return unicodedata.normalize("NFKD", "".join(_twin(letter) for letter in name if not unicodedata.combining(letter)))


def _plain(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if decorated := _DECORATED.fullmatch(name):
        return decorated[1].lower()
    # Hangul's fillers count as letters and show as nothing, and modifier letters pass for punctuation.
    shows = letter.isalnum() and "FILLER" not in name and not name.startswith("MODIFIER")
    return letter.casefold() if shows or letter == "|" else ""


@lru_cache(maxsize=1024)
def look(name: str) -> str:
    """A key shared by names that differ only in accents, spaces, punctuation, joiners or look-alike letters."""
    name = SHAPING.sub("", name)
    # Twice, because taking off an accent can uncover a letter with a twin of its own.
    twins = _twins(_twins(_WATCHING.sub("", name)))
    return "".join(map(_plain, twins)).translate(_ASCII_TWINS).replace("rn", "m").replace("vv", "w") or name


def alike(one: str, other: str) -> bool:
    # A capital and its small letter may pass for different things: Greek's N is a v when small.
    return any(look(case(one)) == look(case(other)) for case in (str, str.upper, str.lower))


def unlike(name: str, others: Iterable[str], same: Callable[[str, str], bool] = alike) -> str:
    """The name, with a number after it if it could be taken for one of the others."""
    taken = (*RESERVED, *others)
    names = (name if number == 1 else f"{name[: NAME_LENGTH - 4].rstrip()} {number}" for number in count(1))
    return next(one for one in names if not any(same(one, other) for other in taken))

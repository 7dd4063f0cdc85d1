"""Telling names apart as a reader would, so that nobody at a table can pass for somebody else."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from sabacc_tui.text import NAME_LENGTH

# What the table and the server call themselves and the reader.
RESERVED = ("you", "host", "the host")

# Cyrillic, Greek and others that Unicode's own decomposition leaves as they are.
_TWINS = {
    "a": "АаΑαɑ", "b": "ВвЬьΒβ", "c": "СсϹϲ", "d": "ԁ", "e": "ЕеΕε", "f": "Ϝ", "g": "ɡԌ", "h": "НнҺһΗհ",
    "j": "Јјϳ", "k": "КкΚκ", "l": "ІіӀӏΙιıǀ|1", "m": "МмΜ", "n": "Νηпո", "o": "ОоΟοσօՕ0", "p": "РрΡρ",
    "q": "Ԛԛ", "s": "Ѕѕ", "t": "ТтΤτ", "u": "υսՍ", "v": "νѴѵ", "w": "Ԝԝω", "x": "ХхΧχ", "y": "УуҮүΥγ", "z": "Ζ",
}  # fmt: skip
_AS_LATIN = {twin: letter for letter, twins in _TWINS.items() for twin in twins}
# Such as LATIN SMALL LETTER O WITH STROKE, and LATIN LETTER SMALL CAPITAL H.
_DECORATED = re.compile(r"LATIN (?:\w+ )*?LETTER (?:SMALL CAPITAL )?([A-Z])(?: WITH .*)?")


def _plain(letter: str) -> str:
    if letter in _AS_LATIN:
        return _AS_LATIN[letter]
    name = unicodedata.name(letter, "")
    if decorated := _DECORATED.fullmatch(name):
        return decorated[1].lower()
    # Hangul's fillers count as letters and show as nothing, and modifier letters pass for punctuation.
    shows = letter.isalnum() and "FILLER" not in name and not name.startswith("MODIFIER")
    return letter.casefold() if shows else ""


@lru_cache(maxsize=1024)
def look(name: str) -> str:
    """The same for names that differ only in capitals, accents, spaces, punctuation or look-alike letters."""
    letters = "".join(map(_plain, unicodedata.normalize("NFKD", name.removesuffix(" (watching)"))))
    return letters.replace("i", "l").replace("rn", "m").replace("vv", "w") or name


def unlike(name: str, others: Iterable[str]) -> str:
    """The name, with a number after it if it could be taken for one of the others."""
    taken = set(map(look, (*RESERVED, *others)))
    names = (name if number == 1 else f"{name[: NAME_LENGTH - 4].rstrip()} {number}" for number in count(1))
    return next(one for one in names if look(one) not in taken)

"""The game's words as they would be read aloud, with a word for each sign and mark."""

import re

from sabacc_tui.cardkit.corellian_deck import PIPS

_SUITS = {mark: f" {suit}" for suit, mark in PIPS.items() if suit}
_MARKS = str.maketrans(
    _SUITS | {"★": "", "▸": "", "×": "", "–": " to ", "…": ".", "·": ",", "\xa0": " ", "“": '"', "”": '"'}
)
_SIGNS = (
    # Cards that stand side by side would sound like a sum.
    (r"([-+]\d+[●▲■]?|\b0◆?|sylop) (?=[-+]\d|0◆|sylop|0\b)", r"\1, "),
    (rf"0{PIPS['']}", "sylop"),
    (r"(?<![\w-])-(?=d?\d)", "minus "),
    (r"(?<!\w)\+(?=d?\d)", "plus "),
    (r"(?<=\d)\+(?=\d)| \+ ", " plus "),
    (r"±", "plus or minus "),
    (r"(?<=\d)\+", " or more"),
    (r"<(?=\d+%)", "under "),
    (r">(?=\d+%)", "over "),
    (r"(?<=\d)-(?=\d)", " and "),
    (r"(?<=\d)/(?=\d)", " of "),
    (r"\bSHIFT\b", "Shift"),
)


def spoken(text: str) -> str:
    for sign, word in _SIGNS:
        text = re.sub(sign, word, text)
    return " ".join(text.translate(_MARKS).split()).replace(" ,", ",")


def sentence(words: str) -> str:
    """Words with a capital and a full stop, or nothing for none."""
    words = words.strip()
    return words[:1].upper() + words[1:] + ("." if words and words[-1] not in '.!?:…"”' else "")

"""The two letters by which each figure is known on the map."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple
from unicodedata import normalize

from sabacc_tui.games.brawl.rules.fight import TROOPERS, Piece
from sabacc_tui.games.brawl.rules.squares import Square

_TROOPER_TAGS = ["".join(pair) for pair in product("tuvwxyz", "123456789")]


class Named(NamedTuple):
    piece: Piece
    tag: str


def _tags_for(name: str) -> Iterator[str]:
    """Possible tags, the most telling first: how the name starts, its initials, and its first letter with another."""
    words = ["".join(c for c in word if c in ascii_lowercase) for word in normalize("NFKD", name).lower().split()]
    words = [word for word in words if word] or ["x"]
    letters = "".join(words)
    for second in (letters[1:2], *(word[0] for word in words[1:]), *letters[2:], *ascii_lowercase):
        if second:
            yield letters[0] + second
    yield from map("".join, product(ascii_lowercase, repeat=2))


class Tags:
    def __init__(self) -> None:
        self._patrons: dict[str, str] = {}
        # Troopers come several of a kind, so each is followed from square to square.
        self._troopers: dict[Square, str] = {}
        self._summoned = 0

    def tag(self, piece: Piece) -> str:
        """Two small letters that nobody else in this brawl has. A trooper has a letter and a digit."""
        if piece.side == TROOPERS:
            if piece.square not in self._troopers:
                self._troopers[piece.square] = _TROOPER_TAGS[self._summoned % len(_TROOPER_TAGS)]
                self._summoned += 1
            return self._troopers[piece.square]
        if piece.figure.id not in self._patrons:
            taken = set(self._patrons.values())
            self._patrons[piece.figure.id] = next(tag for tag in _tags_for(piece.figure.name) if tag not in taken)
        return self._patrons[piece.figure.id]

    def named(self, piece: Piece) -> Named:
        return Named(piece, self.tag(piece))

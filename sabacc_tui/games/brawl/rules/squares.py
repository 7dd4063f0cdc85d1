"""A square is a number that counts in reading order, and a set of squares is a number with a bit for each."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.brawl.rules.arena import MOST_ROWS

Square = int
Squares = int

# Wider than any map, so that a step off one side never lands on the other.
STRIDE = 28
STRAIGHT = (-STRIDE, -1, 1, STRIDE)
# Each as its step across and its step down.
DIAGONALS = ((-1, -STRIDE), (1, -STRIDE), (-1, STRIDE), (1, STRIDE))


def at(x: int, y: int) -> Square:
    return y * STRIDE + x


def where(square: Square) -> tuple[int, int]:
    return square % STRIDE, square // STRIDE


def name(square: Square) -> str:
    x, y = where(square)
    return f"{ascii_lowercase[x]}{y + 1}"


def named(word: str) -> Square:
    if not re.fullmatch(r"[a-z][1-9][0-9]?", word) or int(word[1:]) > MOST_ROWS:
        raise Illegal(f"'{word[:20]}' should be a square, such as c7.")
    return at(ascii_lowercase.index(word[0]), int(word[1:]) - 1)


def has(squares: Squares, square: Square) -> bool:
    return square >= 0 and bool(squares >> square & 1)


def each(squares: Squares) -> list[Square]:
    """The squares as a list, in reading order."""
    found = []
    while squares:
        last = squares.bit_length() - 1
        found.append(last)
        squares ^= 1 << last
    return found[::-1]


def together(squares: Iterable[Square]) -> Squares:
    return sum({1 << square for square in squares})


def beside(squares: Squares) -> Squares:
    """The squares that are one straight step from any of these."""
    return squares << 1 | squares >> 1 | squares << STRIDE | squares >> STRIDE

"""Cutting a terminal's bytes into text and whole escape sequences, by their form and never by their timing."""

import re

ESCAPE = b"\x1b"
# Bytes that are kept of an unfinished sequence. No key or click is half as long.
_LONGEST = 128

# The replies that are strings. Any other start is Alt with a key, which must not swallow the keys after it.
_STRING = rb"(?:\][0-9lL]|P[0-9>!]|_G)[^\x00-\x1f]*+"
_OLD_MOUSE = rb"\[M[^\x01-\x1f]"
_RXVT_KEY = rb"\[[0-9]++\$"
_UNFINISHED = re.compile(
    rb"\x1b\x1b?(?:%b{0,2}|\[\[|(?!%b)\[[ -?]*+|O[0-9;]*+|[\]P_]|%b\x1b?)?" % (_OLD_MOUSE, _RXVT_KEY, _STRING)
)
# A control key cuts any sequence short, so each one's end is optional.
_ENDINGS = (
    _OLD_MOUSE + rb"{0,3}",
    _RXVT_KEY,
    # The Linux console's function keys have a second bracket.
    rb"\[(?:\[|[ -?]*+)[@-~]?",
    rb"O[0-9;]*+[ -~]?",
    _STRING + rb"(?:\x07|\x1b\\)?",
    # Alt with a key.
    rb"[\x08\t\n\r -\xff]",
)
_PIECE = re.compile(rb"[^\x1b]++|(?:\x1b(?=\x1b[\[O\]P_]))?\x1b(?:%b)?" % b"|".join(_ENDINGS))
_OPENERS = (b"[", b"O", b"]", b"P", b"_")


class Splitter:
    """Splits input into text and escape sequences.

    A piece that starts with two Escapes is no key: it had Alt held, or its start was taken for the Escape key.
    """

    def __init__(self) -> None:
        self._unfinished = b""
        self._after_escape = False

    def split(self, data: bytes) -> list[bytes]:
        """The pieces that are whole so far. The rest waits for as long as it takes."""
        if self._after_escape and data.startswith(_OPENERS):
            data = 2 * ESCAPE + data
        data, self._after_escape = self._unfinished + data, False
        pieces, place = [], 0
        while not _UNFINISHED.fullmatch(data, place) and (piece := _PIECE.match(data, place)):
            pieces.append(piece[0])
            place = piece.end()
        rest = data[place:]
        self._unfinished = rest if len(rest) <= _LONGEST else rest[: _LONGEST - 1] + rest[-1:]
        return pieces

    def take_escapes(self) -> list[bytes]:
        """Takes waiting Escapes as keys. Call it after a silence, which alone tells them from a sequence's start."""
        if self._unfinished not in (ESCAPE, 2 * ESCAPE):
            return []
        escapes = [ESCAPE] * len(self._unfinished)
        self._unfinished, self._after_escape = b"", True
        return escapes

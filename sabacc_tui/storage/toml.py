"""Reading TOML as people and their editors write it, within limits that keep a hostile file cheap."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import MEGABYTE, cause
from sabacc_tui.storage.folders import is_shipped
from sabacc_tui.storage.toml_cures import cure
from sabacc_tui.text import clean

MOST_NESTING = 32
MOST_KEYS = 20_000
TYPED_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]

# Nothing here backtracks, and an unclosed string is taken as far as it goes, so a scan takes linear time.
_PART = re.compile(r""""(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|[\w-]++(?:[ \t]++[\w-]++)*+""")
_DOT = r"[ \t]*+\.[ \t]*+"
_TOKEN = re.compile(
    "|".join(
        (
            r"#.*+",
            r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
            r"'''(?:[^']++|'(?!''))*+'{0,5}",
            r"(?P<open>[\[{])",
            r"(?P<close>[\]}])",
            rf"(?P<words>(?:{_PART.pattern})(?:{_DOT}(?:{_PART.pattern})){{0,{MOST_NESTING}}}+)(?P<equals>[ \t]*+=)?",
        )
    )
)


class NotToml(BadFile):
    """A syntax error, or bytes that are no text."""


def read_toml(file: Path, limit: int = MEGABYTE, *, typed: bool = False) -> dict[str, Any]:
    """Parses a file. One that a person may have `typed` can be in any usual encoding; the game's own are UTF-8."""
    data = _read(file, limit)
    encoding: str | None = "utf-8-sig"
    if typed and not is_shipped(file):
        # Here, because it takes 100 ms to load.
        import chardet

        encoding = chardet.detect(data, include_encodings=TYPED_ENCODINGS, max_bytes=limit)["encoding"]
    not_text = NotToml(file, "It isn't a text file that can be read. Save it as plain text in UTF-8.")
    if not encoding:
        raise not_text
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return _parse(file, text.replace("\r\n", "\n").replace("\r", "\n"))


def _read(file: Path, limit: int) -> bytes:
    try:
        with file.open("rb") as stream:
            too_big = os.fstat(stream.fileno()).st_size > limit or len(data := stream.read(limit + 1)) > limit
    except FileNotFoundError:
        raise BadFile(file, "There is no such file. Check the name and the folder.") from None
    except IsADirectoryError:
        raise BadFile(file, "This is a folder. Name a TOML file.") from None
    except OSError as error:
        raise BadFile(file, f"It can't be read ({cause(error)}). Check the path and its permissions.") from None
    if too_big:
        raise BadFile(file, f"It is over {limit // MEGABYTE} MB, so it wasn't read. Check that it is the right file.")
    return data


def _parse(file: Path, text: str) -> dict[str, Any]:
    try:
        return tomli.loads("".join(_strict(file, text)))
    except tomli.TOMLDecodeError as error:
        raise NotToml(file, _syntax_fault(file, str(error), text)) from None
    except ValueError:
        raise BadFile(file, "It has a number thousands of digits long. Shorten it.") from None


def _strict(file: Path, text: str) -> Iterator[str]:
    """The text in pieces, with `Hand Size` and `True` spelt as TOML wants them.

    It holds the limits too, since tomli needs quadratic time and memory for a dotted key, and a kilobyte a table.
    """
    depth = keys = done = 0
    in_heading = after_equals = False
    for token in _TOKEN.finditer(text):
        opens, closes, words, equals = token.groups()
        parts = _PART.findall(words) if words else []
        if opens:
            if not depth:
                in_heading = not after_equals
            depth += 1
        elif closes:
            depth = max(depth - 1, 0)
        is_key = bool(parts) and bool(equals or (depth and in_heading))
        if is_key:
            keys += len(parts)
        if depth > MOST_NESTING or len(parts) > MOST_NESTING:
            raise BadFile(file, f"It is nested more than {MOST_NESTING} deep. Write plain `key = value` lines.")
        if keys > MOST_KEYS:
            raise BadFile(file, f"It has over {MOST_KEYS:,} keys, so it wasn't read. Check that it is the right file.")
        yield text[done : token.start()]
        if is_key:
            yield ".".join(part if part[0] in "\"'" else f'"{part}"' for part in parts) + (equals or "")
        elif token[0].lower() in ("true", "false"):
            yield token[0].lower()
        else:
            yield token[0]
        done, after_equals = token.end(), bool(equals)
    yield text[done:]


def _syntax_fault(file: Path, error: str, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    number = _line_number(error, lines)

    def mends(line: str) -> bool:
        try:
            tomli.loads("".join(_strict(file, "\n".join([*lines[: number - 1], line, *lines[number:]]))))
        except (ValueError, BadFile) as next_error:
            return _line_number(str(next_error), lines) > number
        return True

    line = lines[number - 1]
    return f"It isn't valid TOML at line {number}, `{clean(line, 60)}`. {cure(error, line, mends)}".rstrip()


def _line_number(error: str, lines: list[str]) -> int:
    if error.startswith('Expected "\'"'):
        # It looked for the closing quote all the way to the end, so the file's last quote is the opening one.
        return max(number for number, line in enumerate(lines, 1) if "'" in line)
    place = re.search(r"at line (\d+)", error)
    return min(int(place[1]), len(lines)) if place else len(lines)

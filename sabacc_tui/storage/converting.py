"""Between the game's own files and its dataclasses, whose fields are the files' keys."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from sabacc_tui.schema import BadFile, Invalid, TextField, did_you_mean, quoted
from sabacc_tui.text import clean

# Runs of numbers are one string, which is many times quicker to read and write than a TOML list.
_SPACED = {"rebuys", "trend", "pot_trend", "counts"}
# Tables that have readers of their own.
_READ_APART = {"save", "record", "cantina", "charm"}
_NUMBERS = re.compile(r"(?:-?[0-9]{1,18}(?: |$))*+")
_HEXADECIMAL = re.compile(r"[0-9a-f]{1,1000}")
_LONGEST_TEXT = 300

Kind = TypeVar("Kind")


def to_table(thing: object) -> dict[str, Any]:
    table: dict[str, Any] = _packed(msgspec.to_builtins(thing))
    return table


def from_table(table: object, kind: type[Kind], file: Path | str, place: str = "") -> Kind:
    """Check a table against a dataclass's annotations. `place` is where it lies in the file."""
    try:
        thing = msgspec.convert(values := _unpacked(table), kind)
        if faults := list(_unknown_keys(values, msgspec.to_builtins(thing))):
            raise Invalid(*faults[:1])
    except Invalid as invalid:
        raise BadFile(file, *invalid.faults) from None
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at ")
        where = (place + path.strip("`$")).lstrip(".") or "It"
        raise BadFile(file, clean(f"{where} is wrong: {fault}. Put back what the game wrote.", _LONGEST_TEXT)) from None
    return thing


def _packed(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        if key == "notes" and not value["to"]:
            return value["words"]
        return {name: _packed(item, name) for name, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return " ".join(map(str, value)) if key in _SPACED else [_packed(item, key) for item in value]
    # TOML's integers stop at 64 bits.
    return f"{value:x}" if key == "said" else value


def _unpacked(value: object, key: str = "") -> object:
    """The reverse of `_packed`, with all text made safe to show."""
    if key in _READ_APART and isinstance(value, dict):
        return value
    if isinstance(value, dict):
        return {name: _unpacked(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_unpacked(item, key) for item in value]
    if not isinstance(value, str):
        return value
    if key in _SPACED and _NUMBERS.fullmatch(value.strip()):
        return list(map(int, value.split()))
    if key == "said" and _HEXADECIMAL.fullmatch(value):
        return int(value, 16)
    text = TextField().read(value, key) if key in ("name", "title") else clean(value, _LONGEST_TEXT)
    return {"words": text} if key == "notes" else text


def _unknown_keys(given: Any, kept: Any) -> Iterator[str]:
    """A fault for each unknown key. msgspec passes over them, and a misspelt one would be lost in silence."""
    if isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            if key not in kept:
                yield f"{quoted(key)} is not a known key.{did_you_mean(key, kept)}"
            elif isinstance(value, dict | list):
                yield from _unknown_keys(value, kept[key])
    elif isinstance(given, list) and given and isinstance(given[0], dict):
        for pair in zip(given, kept, strict=True):
            yield from _unknown_keys(*pair)

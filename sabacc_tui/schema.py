"""The one checker for every file: what a value may be, and what to say when it isn't."""

import difflib
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sabacc_tui.text import NAME_LENGTH, clean, listed

# Stands in for stored text with nothing in it to see.
UNSEEN = "Unnamed"

MOST_FAULTS = 40


class BadFile(Exception):
    """A file that can't be used, with every fault found in it."""

    def __init__(self, file: Path | str, *faults: str) -> None:
        super().__init__(file, *faults)
        self.file, self.faults = file, faults

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return f"{self.file}: {self.faults[0]}"
        return f"{self.file} has {len(self.faults)} faults:" + "".join(f"\n  - {fault}" for fault in self.faults)


class Invalid(Exception):
    """Every fault of a value. A table also says which of its keys were sound, and which were not."""

    def __init__(self, *faults: str, sound: Mapping[str, Any] | None = None, unsound: Collection[str] = ()) -> None:
        super().__init__(*faults)
        self.faults, self.sound, self.unsound = faults, sound or {}, unsound


def plain(word: str, joint: str = "") -> str:
    """One spelling for `Hand Pot`, `hand_pot`, `hand-pot` and `handpot`."""
    return re.sub(r"[\s_-]+", joint, word.strip().lower())


def did_you_mean(word: str, known: Iterable[str]) -> str:
    names = {name.casefold(): name for name in known}
    word = word[:60].casefold()
    near = difflib.get_close_matches(word, names, 1, 0.7) or [name for name in names if len(word) > 2 and word in name]
    return f" Did you mean {names[near[0]]}?" if near else ""


def quoted(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (RecursionError, ValueError):
        return "far too big"
    return clean(text) + ("..." if len(text) > NAME_LENGTH else "")


class Field(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str: ...

    @abstractmethod
    def read(self, value: object, place: str) -> Any:
        """The value that was meant. `place` names it in a fault."""

    def invalid(self, value: object, place: str, hint: str = "") -> Invalid:
        return Invalid(f"{place} is {quoted(value)}, but must be {self.allowed}.{hint}")

    def check(self, value: object, file: Path | str) -> Any:
        try:
            return self.read(value, "")
        except Invalid as invalid:
            raise BadFile(file, *invalid.faults) from None


@dataclass(frozen=True)
class IntField(Field):
    least: int
    most: int
    step: int = 1
    prefix: str = ""

    @property
    def allowed(self) -> str:
        kind = f"a multiple of {self.step}" if self.step > 1 else "a whole number"
        return f"{kind} from {self.least:,} to {self.most:,}"

    def read(self, value: object, place: str) -> int:
        number = value
        if isinstance(value, str):
            digits = value.strip().lower().removeprefix(self.prefix).lstrip()
            if re.fullmatch(r"[+-]?([0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5})", digits):
                number = int(digits.replace(",", ""))
        if type(number) is int and self.least <= number <= self.most and number % self.step == 0:
            return number
        raise self.invalid(value, place)


@dataclass(frozen=True)
class ChoiceField(Field):
    options: Collection[str]

    @property
    def allowed(self) -> str:
        return listed((f'"{option}"' for option in self.options), "or")

    def read(self, value: object, place: str) -> str:
        if not isinstance(value, str):
            raise self.invalid(value, place)
        for option in self.options:
            if plain(option) == plain(value):
                return option
        raise self.invalid(value, place, did_you_mean(plain(value, "-"), self.options))


class BoolField(Field):
    allowed = "true or false"

    def read(self, value: object, place: str) -> bool:
        if isinstance(value, bool):
            return value
        if isinstance(value, str) and plain(value) in ("true", "false"):
            return plain(value) == "true"
        raise self.invalid(value, place)


@dataclass(frozen=True)
class TextField(Field):
    """People's text, made safe to show and cut to `limit`."""

    limit: int = NAME_LENGTH
    may_be_empty: bool = False

    @property
    def allowed(self) -> str:
        return "some text in quotes"

    def read(self, value: object, place: str) -> str:
        if not isinstance(value, str):
            raise self.invalid(value, place)
        if (text := clean(value, self.limit)) or self.may_be_empty:
            return text
        if any(letter.isprintable() for letter in value.replace(" ", "")):
            # Such as a filler or a lone accent. Released files have them as names, and must still open.
            return UNSEEN
        raise Invalid(f"{place} is blank. Write something between the quotes.")


class NameField(Field):
    """A name as it is first given, which is the time to refuse one that shows as nothing."""

    allowed = "a name with a letter or sign that can be seen"

    def read(self, value: object, place: str) -> str:
        if isinstance(value, str) and (name := clean(value)):
            return name
        raise self.invalid(value, place, " Put it in quotes." if isinstance(value, int | float) else "")


@dataclass(frozen=True)
class ListField(Field):
    """A list, or with `lone` a single item standing for a list of one."""

    item: Field
    most: int
    least: int = 0
    lone: bool = False

    @property
    def allowed(self) -> str:
        return f"a list of {self.least} to {self.most:,} items, each {self.item.allowed}"

    def read(self, value: object, place: str) -> tuple[Any, ...]:
        if self.lone and not isinstance(value, list | tuple):
            return (self.item.read(value, place),)
        if not isinstance(value, list | tuple):
            raise self.invalid(value, place)
        if not self.least <= len(value) <= self.most:
            raise Invalid(f"{place} has {len(value):,}, but must have {self.least} to {self.most:,}.")
        items, faults = [], list[str]()
        for number, item in enumerate(value, 1):
            try:
                items.append(self.item.read(item, f"{place} #{number}"))
            except Invalid as invalid:
                faults += invalid.faults
        if faults:
            raise Invalid(*faults[:MOST_FAULTS])
        return tuple(items)


@dataclass(frozen=True)
class TableField(Field):
    """Reads a table of known keys, under any spelling.

    Keys may also stand under one of the `headings`. An `open` table passes over unknown keys that are no near miss.
    """

    keys: Mapping[str, Field]
    required: Collection[str] = ()
    headings: Collection[str] = ()
    open: bool = False

    @property
    def allowed(self) -> str:
        return "a table"

    def read(self, value: object, place: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self.invalid(value, place)
        found: dict[str, Any] = {}
        spellings: dict[str, str] = {}
        faults: list[str] = []
        within = f"{place}: " if place else ""
        for spelling, item in self._items(value):
            key = self._key(spelling)
            if len(faults) >= MOST_FAULTS:
                break
            if key not in self.keys:
                faults += self._unknown(within + quoted(spelling), key)
            elif key in spellings:
                both = f"{quoted(spellings[key])} and {quoted(spelling)}"
                faults.append(f"{within}{key} is given twice, as {both}. Keep one.")
            else:
                spellings[key] = spelling
                try:
                    found[key] = self.keys[key].read(item, within + key)
                except Invalid as invalid:
                    faults += invalid.faults
        faults += (
            f"{within}{key} is missing. Add it, as {self.keys[key].allowed}."
            for key in self.required
            if key not in spellings
        )
        if faults:
            raise Invalid(*faults, sound=found, unsound=spellings.keys() - found.keys())
        return found

    def _key(self, spelling: str) -> str:
        if spelling in self.keys:
            return spelling
        return {plain(key): key for key in self.keys}.get(plain(spelling), plain(spelling, "_"))

    def _items(self, table: dict[str, Any]) -> Iterable[tuple[str, object]]:
        for key, value in table.items():
            if isinstance(value, dict) and plain(key) in map(plain, self.headings):
                yield from value.items()
            else:
                yield key, value

    def _unknown(self, name: str, key: str) -> list[str]:
        if self.open and not difflib.get_close_matches(key[:60], self.keys, 1, 0.85):
            return []
        return [f"{name} is not a known key.{did_you_mean(key, self.keys) or f' The keys are {listed(self.keys)}.'}"]

"""A question that is answered by typing, as plain data, and what a typed answer means."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from sabacc_tui.description.speech import spoken
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import IntField, Invalid

# The most words of a choice that are looked for before a typed answer, as in "first turn to call 3".
LONGEST_LEAD = 4
# The most choices that are named when an answer could be any of them.
MOST_NAMED = 4
# What a move may be typed with. "fold?" is no order to fold.
_MOVE = re.compile(r"[\w\s,.!'()%+-]*")


class Unclear(Illegal):
    """An answer that is none of the choices, or could be several."""


class Later(NamedTuple):
    """What a choice leads to, when that is too slow to work out for every choice."""

    make: Callable[[], Any]


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    # The answer, or an `Ask` to go on to.
    then: Any
    # A choice with a refusal isn't listed, and typing its words says why.
    refusal: str | None = None
    # What `help` says of it.
    about: str = ""
    # One that isn't listed can still be typed in words.
    listed: bool = True
    # Said after the label, and never matched against what is typed.
    detail: str = ""
    # Whether only its first word alone, or all its words, will do: naming some of its cards doesn't mean them all.
    whole: bool = False

    def taken(self) -> Any:
        return self.then.make() if isinstance(self.then, Later) else self.then


class Command(NamedTuple):
    """A word that can be typed at any question."""

    about: str
    # Takes the rest of the line, and may be async. Text that it returns is said, and anything else but None answers.
    run: Callable[[str], Any]
    # Whether the open question's own odds answer it, when it is typed alone.
    gives_odds: bool = False


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"(?<=\d),(?=\d{3})|'", "", spoken(text).casefold()))


def _fits(typed: Sequence[str], label: Sequence[str]) -> bool:
    """Whether each typed word begins a word of the label, in order. A number, or a square, must be whole."""
    rest = iter(label)
    return all(any(word == one if one[-1].isdigit() else word.startswith(one) for word in rest) for one in typed)


@dataclass(frozen=True, slots=True)
class Ask:
    words: str
    # The safest comes first.
    choices: Sequence[Choice] = ()
    # For a question with no choices: makes an answer, or another `Ask`, of the typed text, or raises `Illegal`.
    read: Callable[[str], Any] | None = None
    # Whether a choice must be typed from its first word, as a move must.
    strict: bool = False
    # What `odds` says while this is asked, if that isn't the table's usual.
    odds: Callable[[], str] | None = None

    @property
    def listed(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.listed and not choice.refusal]

    def __str__(self) -> str:
        labels = [
            f"{number} {choice.label}" + (choice.detail and f", {choice.detail}")
            for number, choice in enumerate(self.listed, 1)
        ]
        choices = ("; " if any(", " in label or ": " in label for label in labels) else ", ").join(labels)
        return f"{self.words} {choices}." if choices else self.words

    def answer(self, typed: str) -> Any:
        """What a line means. After a choice that leads to a typed answer, the rest of the line is that answer."""
        if self.read:
            return self.read(typed)
        words, choice = typed.split(), self._choice(typed)
        # "seats 2" gives the number, even while the choice is called "Seats: 2".
        if choice and not (
            len(words) > 1 and words[-1].isdigit() and isinstance(choice.then, Ask) and choice.then.read
        ):
            return choice.taken()
        for count in reversed(range(1, min(len(words), LONGEST_LEAD + 1))):
            with suppress(Unclear):
                choice = self._choice(" ".join(words[:count]))
            if choice and isinstance(choice.then, Ask) and choice.then.read:
                return choice.then.read(" ".join(words[count:]))
        raise Unclear("That isn't one of the choices.")

    def _choice(self, typed: str) -> Choice | None:
        listed, words = self.listed, _words(typed)
        if re.fullmatch(r"[0-9]{1,4}\.?", typed):
            if 1 <= int(words[0]) <= len(listed):
                return listed[int(words[0]) - 1]
            # Past the last choice's number, it can only be the start of a label such as "15 seconds".
            return next((choice for choice in listed if _words(choice.label)[:1] == words), None)
        if self.strict and not _MOVE.fullmatch(typed):
            return None
        labels = [(choice, _words(choice.label)) for choice in self.choices]
        fitting = [(choice, label) for choice, label in labels if words and _fits(words, label)]
        fitting = [(choice, label) for choice, label in fitting if not choice.whole or len(words) in (1, len(label))]
        whole = [choice for choice, label in fitting if label == words]
        begun = [choice for choice, label in fitting if _fits(words[:1], label[:1])]
        for found in (whole, begun, [] if self.strict else [choice for choice, _ in fitting]):
            allowed = [choice for choice in found if not choice.refusal]
            if len(best := [choice for choice in allowed if choice.listed] or allowed) > 1:
                raise Unclear(f"That could be {_candidates(best)}.")
            if best:
                return best[0]
            if found:
                raise Illegal(found[0].refusal)
        return None


def _candidates(choices: Sequence[Choice]) -> str:
    return "; or ".join(choice.label for choice in choices) if len(choices) <= MOST_NAMED else "several choices"


def a_number(kind: IntField, name: str = "That") -> Callable[[str], int]:
    """An `Ask.read` for a number."""

    def read(typed: str) -> int:
        try:
            return kind.read(typed, name)
        except Invalid as invalid:
            raise Illegal(invalid.faults[0]) from None

    return read


def picking(words: str, names: Sequence[str], make: Callable[[list[int]], Any]) -> Ask:
    """Asks for several of some things. `make` gets their places, and may raise `Illegal`."""

    def read(typed: str) -> Any:
        numbers = [word for word in _words(typed) if word != "and"]
        if not (numbers and {*numbers} <= {str(place + 1) for place in range(len(names))}):
            raise Unclear("Those aren't numbers from the list.")
        return make([int(number) - 1 for number in dict.fromkeys(numbers)])

    things = ", ".join(f"{number}: {name}" for number, name in enumerate(names, 1))
    return Ask(f"{words} Type their numbers. {things}.", read=read)

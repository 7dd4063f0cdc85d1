"""Filling in a form by questions."""

from collections.abc import Container, Mapping
from typing import Any

from sabacc_tui.description.asking import Ask, Choice, a_number
from sabacc_tui.description.forms import Form
from sabacc_tui.plain.console import Console
from sabacc_tui.schema import IntField
from sabacc_tui.text import clean

# Text for a row that is to be left empty, since an empty line only repeats a question.
NOTHING = "none"


def _row(form: Form, key: str) -> Choice:
    """A row with its value. Choosing it leads to a question whose answer is its key and its new value."""
    (label, options), note, value = form.choices()[key], form.notes()[key], form.value(key)
    if isinstance(options, Mapping) and all(words.isdigit() for words in options.values()):
        options = IntField(min(options), max(options))

    def read(typed: str) -> tuple[str, Any]:
        if isinstance(options, int):
            return key, "" if typed.casefold() == NOTHING else clean(typed, options)
        assert isinstance(options, IntField)
        return key, a_number(options, label)(typed)

    if isinstance(options, Mapping):
        ask = Ask(f"{label}?", [Choice(words, (key, option)) for option, words in options.items()])
        return Choice(f"{label}: {options.get(value, NOTHING)}", ask, about=note)
    allowed = f"Type {options.allowed}." if isinstance(options, IntField) else ""
    return Choice(f"{label}: {NOTHING if value == '' else value}", Ask(f"{note} {allowed}", read=read), about=note)


async def fill_in(console: Console, title: str, form: Form, left_out: Container[str] = ()) -> bool:
    """Lets the player change rows, and returns whether they then finished it, in place of going back."""
    words, briefly = f"{title}.", False
    while True:
        rows = [_row(form, key) for key in form.choices() if form.shows(key) and key not in left_out]
        answer = await console.ask(Ask(words, [Choice(form.GO, True), *rows]), briefly=briefly)
        if answer is None or (answer is True and not form.refusal):
            return bool(answer)
        words, briefly = form.refusal or "", True
        if answer is not True:
            key, form.values[key] = answer
            form.changed(key)
            words = f"{_row(form, key).label}. {form.refusal or ''}"
        words += f" Change another, or type {form.GO.lower()}."

"""Playing in lines, from the text alone."""

import re
from contextlib import suppress
from random import Random

from sabacc_tui.plain.console import Console, Quit
from sabacc_tui.storage.profile import Profile

# Anything that a screen reader would stumble on.
MARKS = re.compile(r"[^\n -~]|(?<![\w])[-+]\d|[|<>*_]")


async def talk(start, *answers, then=None, most=400):
    """Runs `start(console)` and returns all that was said, with each answer after a "> ".

    After those, `then(said)` gives each next answer from what was said since the last, or None to end the input.
    """
    said, left, typed = [""], list(answers), []

    async def read():
        if left:
            line = left.pop(0)
        else:
            line = then(said[-1]) if then and len(typed) < most else None
        if line is not None:
            typed.append(line)
            said.append("")
        return line

    def write(text):
        said[-1] += text

    console = Console(Profile.local(), read, write)
    console.prompt = ""
    with suppress(Quit):
        await start(console)
    assert not left, "".join(said)
    return said[0] + "".join(f"> {line}\n{text}" for line, text in zip(typed, said[1:], strict=True))


def choices_in(said):
    """The labels of the last question's numbered choices."""
    line, labels, number = said.splitlines()[-1], [], 1
    start = re.search(r"(?:^|[.?!] )1 (?!chip)", line)
    rest = line[start.end() :] if start else ""
    while rest:
        number += 1
        label, *more = re.split(rf"{';' if '; ' in line[start.end() :] else ','} {number} ", rest, maxsplit=1)
        labels.append(label.rstrip("."))
        rest = "".join(more)
    return labels


async def turns_told(start, seed):
    """All that is said between two rolls of the shift die, after the first hand, to a player who never folds."""
    rng = Random(seed)

    def answer(said):
        wanted = [one for one in choices_in(said) if one.split()[0] in ("check", "see", "stand", "draw", "new", "buy")]
        return rng.choice(wanted) if wanted else None

    told = " ".join(line for line in (await talk(start, then=answer)).splitlines() if not line.startswith("> "))
    hands = re.split(r"Hand \d+\.", told)[2:]
    return [turn for hand in hands for turn in re.split(r"(?=No shift\.|Shift!)", hand)[1:-1]]

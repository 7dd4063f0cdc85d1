"""Printing for people and for programs."""

import json
import sys

from sabacc_tui.text import printable


def say(text: str = "") -> None:
    print(printable(text))


def complain(text: str) -> None:
    print(f"sabacc: {printable(text)}", file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value))

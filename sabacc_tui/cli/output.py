"""Printing for people and for programs."""

import json
import sys
import traceback

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.folders import data_folder
from sabacc_tui.text import printable


def say(text: str = "") -> None:
    print(printable(text))


def complain(text: str) -> None:
    print(f"sabacc: {printable(text)}", file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value))


def log_crash(fault: BaseException) -> str:
    """Keep the details, and say where they are."""
    try:
        file = data_folder() / "crash.log"
        write_safely(file, "".join(traceback.format_exception(fault)).encode(errors="replace"))
    except (OSError, BadFile):
        return f"No log could be written. The fault was: {type(fault).__name__}."
    return f"Details: {file}"

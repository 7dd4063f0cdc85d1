"""A bot that is another program: a line of JSON goes to it for each decision, and a step comes back.

Only `simulate --bots` makes one, so that no file and no visitor can start a program.
"""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from textwrap import shorten
from threading import Thread
from typing import Any, Self

from sabacc_tui.cardkit.moves import Wager
from sabacc_tui.engine.bout import Bout, View
from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause
from sabacc_tui.text import printable

# Seconds for each answer, and to exit at the end of its input.
PATIENCE, PARTING = 10, 2
LONGEST_ANSWER = 4096
# How many of a question's steps and moves a fault shows, and how many characters of all of it.
ITEMS_SHOWN, SHOWN = 6, 600


class ProgramFault(BadFile):
    """What a program did in the middle of a run, which the same seed brings about again."""


def is_program(name: str) -> bool:
    return "/" in name or os.sep in name


def question(bout: Bout[View], seat: int) -> dict[str, Any]:
    view = bout.view(seat)
    moves = view.moves()
    wagers = [move for move in moves if isinstance(move, Wager)]
    wager = None
    if wagers:
        wager = {"verb": str(wagers[0]).split()[0], "least": wagers[0].amount, "most": wagers[-1].amount}
    return {
        "game": view.setup.game,
        "seat": seat,
        "rules": flattened(view.setup.rules),
        "steps": bout.steps_seen_by(seat),
        "moves": [str(Play(seat, move)) for move in moves if not isinstance(move, Wager)],
        "wager": wager,
        "view": view.facts() | {"credits": [view.credits(each) for each in view.setup.names]},
    }


def _ending(status: int | None) -> str:
    if status is None:
        return "closed its input or output"
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def _why_not_started(file: Path, error: OSError) -> str:
    if not file.exists():
        return "There is no such file. Check its name and folder."
    if file.is_dir():
        return "This is a folder. Name the bot's own file."
    if sys.platform == "win32":
        return f"It can't be started: {cause(error)}. Name an .exe, or a .bat file that runs your script."
    if isinstance(error, PermissionError):
        return "It isn't executable. Run `chmod +x` on it."
    if isinstance(error, FileNotFoundError):
        return "Its #! line names a program that isn't there. Check that line, and that it has a Unix line end."
    return f"It can't be started: {cause(error)}. A script needs a first line such as #!/usr/bin/env python3."


def _in_brief(asked: dict[str, Any]) -> str:
    steps, moves = asked["steps"], asked["moves"]
    brief = asked | {
        "rules": "…",
        "steps": ["…"] * (len(steps) > ITEMS_SHOWN) + steps[-ITEMS_SHOWN:],
        "moves": moves[:ITEMS_SHOWN] + ["…"] * (len(moves) > ITEMS_SHOWN),
    }
    return shorten(json.dumps(brief, ensure_ascii=False), SHOWN, placeholder=" …")


class Program:
    def __init__(self, path: str) -> None:
        self.path = path
        file = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (Path's own fails where there is no home)
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                [file], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise BadFile(path, _why_not_started(file, error)) from None
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Writing to a program that has stalled blocks as surely as reading from it.
        Thread(target=self._exchange, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        self._questions.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if fault else PARTING)
        if sys.platform == "win32":
            self._process.kill()
        else:
            # macOS refuses to signal a group that has only the dead left in it.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _exchange(self) -> None:
        to_it, from_it = self._process.stdin, self._process.stdout
        assert to_it and from_it
        # A pipe that has broken is EINVAL on Windows.
        with suppress(OSError), from_it, to_it:
            while line := self._questions.get():
                to_it.write(line)
                to_it.flush()
                self._answers.put(from_it.readline(LONGEST_ANSWER + 1))
        self._answers.put(b"")

    def move(self, bout: Bout[View], seat: int) -> Move:
        asked = question(bout, seat)
        self._questions.put(f"{json.dumps(asked)}\n".encode())
        try:
            answer = self._answers.get(timeout=PATIENCE)
        except Empty:
            # One that has exited may have left a child holding its output open.
            if self._process.poll() is None:
                words = f"It gave no answer in {PATIENCE} seconds. End each with a newline, and flush."
                raise self._fault(words, asked) from None
            answer = b""
        if not answer:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(PARTING)
            how = _ending(self._process.returncode)
            raise self._fault(f"It {how} instead of answering. It must answer every line until its input ends.", asked)
        said = answer.decode(errors="replace").strip()
        try:
            if len(answer) > LONGEST_ANSWER:
                raise Illegal(f"It is over {LONGEST_ANSWER:,} bytes long.")
            step = bout.parse(said)
            if not (isinstance(step, Play) and step.seat == seat):
                raise Illegal(f"It may only move for seat {seat}.")
            if reason := bout.refusal(step):
                raise Illegal(reason)
        except Illegal as reason:
            cure = (
                "Write just one line a question: one of `moves`, or a wager in range. Send the rest to standard error."
            )
            raise self._fault(f"Its answer is not allowed. {reason} {cure}", asked, said or "an empty line") from None
        return step.move

    def _fault(self, words: str, asked: dict[str, Any], said: str = "nothing") -> ProgramFault:
        exchange = f"It was sent: {_in_brief(asked)}\n  It answered: {said[: SHOWN // 2]}"
        return ProgramFault(self.path, printable(f"{words}\n  {exchange}"))

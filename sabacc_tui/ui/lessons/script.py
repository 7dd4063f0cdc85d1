"""A lesson's file: a record whose steps are shared out among the things that the teacher says.

It holds its own rules, map and figures, so nothing that a player edits can change how it goes.
Among the steps, "new hand" settles a finished hand and begins the next: credits carry over and the deal passes on.
"""

from dataclasses import dataclass
from pathlib import Path

from sabacc_tui.storage.records import Record, read_document, record_from

NEW_HAND = "new hand"


@dataclass(frozen=True, slots=True)
class Cue:
    """Two lines from the teacher, and the steps that follow. If the first is the learner's, they must make it."""

    title: str
    words: str
    # What the last key does, as in "Press k to check".
    to: str = "go on"
    steps: tuple[str, ...] = ()
    # The key to teach, if it isn't the usual one for the move.
    key: str = ""
    # The kind of event after which the next cue breaks in, when that is in the middle of a step.
    until: str = ""
    # Its words and its title in line mode, if they speak of the screen.
    aloud: str = ""
    title_aloud: str = ""


@dataclass(frozen=True, slots=True)
class Lesson:
    # Its steps are those before the first cue.
    record: Record
    seat: int
    cues: tuple[Cue, ...]
    # What the lesson had no time for, and the keys that are worth knowing.
    parting: str
    parting_keys: str

    @property
    def game(self) -> str:
        return self.record.setup.game


def read_lesson(file: Path) -> Lesson:
    document = read_document(file)
    lesson = document.pop("lesson")
    cues = tuple(Cue(**cue | {"steps": tuple(cue.get("steps", ()))}) for cue in lesson["cues"])
    return Lesson(record_from(document, file), lesson["seat"], cues, lesson["parting"], lesson.get("parting_keys", ""))

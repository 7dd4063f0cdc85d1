"""Telling a table's frames briefly: what has happened since the player was last told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.lines import GameLines
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.voice import Voice
from sabacc_tui.model.night import Note
from sabacc_tui.table.books import bout_title
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import listed

# How many sentences someone hears who sits down in the middle of a bout.
RECAP = 4
_GETS = "You get "


def lines_of(frame: Frame) -> GameLines:
    lines = GAMES[frame.view.setup.game].lines()
    return lines if isinstance(lines, GameLines) else GameLines()


@dataclass(frozen=True, slots=True)
class _Several(Voice):
    """A voice in which several seats do what one does."""

    seats: Sequence[int] = ()

    def does(self, seat: int, verb: str) -> str:
        return f"{listed(map(self.who, self.seats))} {verb}"


class Narrator:
    def __init__(self, tell: Callable[[Event, Voice], str]) -> None:
        self._tell = tell
        self._sentences: list[str] = []
        # The bout, and how many of its events have been heard.
        self._heard: tuple[int, int] | None = None
        self._notes: tuple[Note, ...] = ()
        # What the last sentence says that some rivals do, if that is one word.
        self._verb = ""
        self._doers: list[int] = []
        self._held: object = None
        # The sentence that last changed the player's hand, and what to add to it.
        self._score: tuple[int, str] | None = None

    def hear(self, frame: Frame) -> None:
        view, night, lines = frame.view, frame.night, lines_of(frame)
        bout, heard = self._heard or (None, 0)
        if bout != night.bouts and night.bouts:
            self.add(f"\n{bout_title(view.setup, night.brawling)}.")
            heard, self._held = 0, None
        # During a bout the notes tell how it began, and afterwards what came of it.
        notes = [note.told_to(night.me) for note in night.notes if note not in self._notes]
        self.add(*(() if view.result else notes))
        held, score = lines.held(frame)
        if not self._heard and view.log and not frame.event:
            # What came since the player's own last event. `where` has what that brought.
            mine = [place for place, event in enumerate(view.log, 1) if getattr(event, "seat", 0) == view.seat]
            events = view.log if view.result else view.log[max(mine, default=0) :]
            self.add(*[words for event in events if (words := self._tell(event, view.voice))][-RECAP:])
            self.add("" if view.result else lines.where(frame))
        elif not lines.is_idle(frame):
            for event in view.log[heard:]:
                self._hear_event(event, view.voice, lines)
            if score and held != self._held and self._sentences and not view.result:
                self._score = len(self._sentences) - 1, score
        self.add(*(notes if view.result else ()))
        self._heard, self._notes, self._held = (night.bouts, len(view.log)), night.notes, held

    def add(self, *sentences: str) -> None:
        if sentences := tuple(filter(None, sentences)):
            self._sentences += sentences
            self._verb = ""

    def _hear_event(self, event: Event, voice: Voice, lines: GameLines) -> None:
        if not (words := self._tell(event, voice)):
            return
        last, seat = self._sentences[-1] if self._sentences else "", getattr(event, "seat", 0)
        if joined := lines.joined(last, words):
            self._sentences[-1] = joined
            return
        if words.startswith(_GETS) and last.startswith(_GETS) and last.count(".") == 1:
            self._sentences[-1] = f"{last[:-1].replace(' and ', ', ')} and {words.removeprefix(_GETS)}"
            return
        # Only a sentence as short as "Vex stands." is sure to read well for several.
        verb = words.removeprefix(f"{voice.who(seat)} ") if seat and seat != voice.you else " "
        if verb == self._verb and seat not in self._doers:
            self._doers.append(seat)
            self._sentences[-1] = self._tell(event, _Several(voice.names, voice.you, self._doers))
        else:
            self.add(words)
            self._verb, self._doers = "" if " " in verb else verb, [seat]

    def take(self) -> str:
        """All that there is to tell, which is then forgotten."""
        if self._score:
            place, score = self._score
            words = self._sentences[place]
            self._sentences[place] = f"{words[:-1]}, {score}{'' if score.endswith('!') else '.'}"
        told = " ".join(self._sentences)
        self._sentences, self._verb, self._score = [], "", None
        return told

"""Stepping through a finished bout on the table's own screen."""

import asyncio
from collections.abc import Sequence
from functools import partial

from sabacc_tui.games import GAMES
from sabacc_tui.storage.files import BadFile
from sabacc_tui.table.frames import Frame
from sabacc_tui.table.host import Viewpoint
from sabacc_tui.table.looking_back import Reel, Shelf, Slip, costliest
from sabacc_tui.ui.paint.canvas import Span, wrap
from sabacc_tui.ui.play.bars import SPEECH_ROWS
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.keys import Key

TRACK = 24


class Replay(TableScreen):
    def __init__(self, shelf: Shelf, number: int, reel: Reel, review: bool = False) -> None:
        self.shelf, self.number, self.reel, self.place = shelf, number, reel, 0
        self._review = review
        self._working = False
        chair = Viewpoint()
        chair.frames.append(reel[0].frame)
        super().__init__(chair, resumed=False)

    def on_mount(self) -> None:
        if self.reel[0].fault:
            self._tell_fault()
        elif self._review:
            self.review()

    def _tell_fault(self) -> None:
        others = f" Up and Down go to the other {self.shelf.noun}s." if len(self.shelf.numbers) > 1 else ""
        self.speak(self.reel[0].fault, f"This version's rules don't allow it as it was saved.{others}")

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        stop = self.reel[self.place]
        if frame is stop.frame and frame is not before and stop.move:
            self.board.take_advice(stop.move)
        super().frame_changed(before, frame)
        if stop.fault:
            self._tell_fault()

    def prompt(self) -> Sequence[Span]:
        last, view = len(self.reel) - 1, self.reel[self.place].frame.view
        played = round(TRACK * self.place / max(last, 1))
        track = [("━" * played, "accent"), ("●", "accent bold"), ("─" * (TRACK - played), "line")]
        who = view.voice.names[view.seat][:20] if view.seat else "a spectator"
        return [*track, (f" {self.place} of {last}", "text bold"), (f"  as {who} saw it", "muted")]

    def offered(self) -> list[Key]:
        night, view, noun = self.model.frame.night, self.reel[self.place].frame.view, self.shelf.noun
        last, many = len(self.reel) - 1, len(self.shelf.numbers) > 1
        label, coach = ("hint", self._ask_coach) if view.my_move else ("review", self.review)
        return [
            Key("left", "Back", partial(self.go_to, self.place - 1), button=True),
            Key("right", "On", self.step_on, button=True),
            Key("space", "", self.step_on),
            Key("tab", "your move", self._to_my_next_move),
            Key("home", "", partial(self.go_to, 0)),
            Key("end", "result", partial(self.go_to, last)),
            *(Key(key, noun, partial(self._turn, by)) for key, by in (("up", -1), ("down", 1)) if many),
            Key("h", label, coach, night.coach_refusal),
            *self.tab_keys(),
            Key("question_mark", "help", self._help),
            Key("escape", "back", self.close),
        ]

    def step_on(self) -> None:
        if self.model.chair.frames or self.model.progress < 1:
            self.go_to(self.place + 1)
        elif self.place + 1 < len(self.reel):
            self.place += 1
            self.speech = None
            self.model.chair.frames.extend(self.reel[self.place].frames)
            self.model.stir()

    def _to_my_next_move(self) -> None:
        mine = [place for place, stop in enumerate(self.reel) if stop.move]
        self.go_to(next((place for place in mine if place > self.place), mine[0] if mine else self.place))

    def go_to(self, place: int) -> None:
        self.place, self.speech = min(max(place, 0), len(self.reel) - 1), None
        self.model.cut_to(self.reel[self.place].frame)
        if self.reel[0].fault:
            self._tell_fault()

    def _turn(self, by: int) -> None:
        if self.number + by not in self.shelf.numbers:
            self.say(f"This is the {'first' if by < 0 else 'last'} {self.shelf.noun}.")
        elif not self._working:
            self.run_worker(self._load(self.number + by))

    async def _load(self, number: int) -> None:
        self._working, self.number = True, number
        try:
            self.reel = await asyncio.to_thread(self.shelf.reel, number)
            self.go_to(self.place if self.shelf.noun == "seat" else 0)
        except BadFile:
            self.say(f"{self.shelf.noun.title()} {number} is missing from the history, or damaged.")
        finally:
            self._working = False

    def review(self) -> None:
        if not (self._working or self.reel[0].fault):
            self._working = True
            self.speak("The coach looks it over…", "")
            self.run_worker(self._hear_review())

    async def _hear_review(self) -> None:
        slip = await asyncio.to_thread(costliest, self.reel)
        self._working = False
        if slip:
            self.go_to(slip.stop)
            words = f"Better: {slip.advice.do.rstrip('.')}. {slip.advice.why}"
            if len(wrap(words, self._actions.size.width - 3)) > SPEECH_ROWS:
                words = f"{words.rpartition(': ')[0]}." if words.count(": ") > 1 else words.partition(". ")[0] + "."
            self.speak(self._charge(slip), words)
        elif any(stop.move for stop in self.reel):
            self.go_to(len(self.reel))
            self.speak("Coach: Well played.", "On what you could know, I find no clear mistake.")
        else:
            self.speak("Coach: Nothing to review.", "You had no move to make in this one.")

    def _charge(self, slip: Slip) -> str:
        view = self.reel[slip.stop].frame.view
        unit = "points" if GAMES[view.setup.game].fought else "credits"
        after = self.reel[slip.stop + 1].frames if slip.stop + 1 < len(self.reel) else ()
        did = next(filter(None, (frame.event.tell(view.voice) for frame in after if frame.event)), "")
        # A sentence that goes on to the dice is no name for a move, and the board is showing that move.
        did = "the one shown above." if ": " in did or not did else did
        return f"Costliest move, by {slip.cost:,.{int(slip.cost < 10)}f} {unit}: {did}"

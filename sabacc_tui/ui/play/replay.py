"""Stepping through a finished bout on the table's own screen."""

import asyncio
from collections.abc import Sequence
from functools import partial

from sabacc_tui.engine.steps import Move
from sabacc_tui.schema import BadFile
from sabacc_tui.table.frames import Frame
from sabacc_tui.table.host import FrameSource
from sabacc_tui.table.looking_back import Mistake, Replay, ReplayList, costliest
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.coach import give_hint
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.keys import Key

TRACK = 24


class ReplayScreen(TableScreen):
    def __init__(self, replays: ReplayList, number: int, replay: Replay, review: bool = False) -> None:
        self.replays, self.number, self.replay, self.place = replays, number, replay, 0
        self._review = review
        self._working = False
        # The better move, while a review is on show.
        self._better: Move | None = None
        source = FrameSource()
        source.frames.append(replay[0].frame)
        super().__init__(source, resumed=False)

    def on_mount(self) -> None:
        if self.replay[0].fault:
            self._show_fault()
        elif self._review:
            self.review()

    def _show_fault(self) -> None:
        others = f" Up and Down go to the other {self.replays.noun}s." if len(self.replays.numbers) > 1 else ""
        self.speak(self.replay[0].fault, f"This version's rules don't allow it as it was saved.{others}")

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        point = self.replay[self.place]
        if frame is point.frame and frame is not before:
            self._point_at_moves()
        super().frame_changed(before, frame)
        if point.fault:
            self._show_fault()

    def _point_at_moves(self) -> None:
        """Point at the move that was made, and then at the review's better one, which prevails if the two differ."""
        for move in (self.replay[self.place].move, self._better):
            if move:
                self.board.take_advice(move)

    def prompt(self) -> Sequence[Span]:
        last, view = len(self.replay) - 1, self.replay[self.place].frame.view
        cells = TRACK // 3 if self.board.narrow else TRACK
        played = round(cells * self.place / max(last, 1))
        track = [("━" * played, "accent"), ("●", "accent bold"), ("─" * (cells - played), "line")]
        who = view.voice.names[view.seat][:20] if view.seat else "a spectator"
        night = self.replay[self.place].frame.night
        capped = ". Stacks: only what was dealt in" if any(map(night.held_back, night.players)) else ""
        return [*track, (f" {self.place} of {last}", "text bold"), (f"  as {who} saw it{capped}", "muted")]

    def offered(self) -> list[Key]:
        night, view, noun = self.model.frame.night, self.replay[self.place].frame.view, self.replays.noun
        last, many = len(self.replay) - 1, len(self.replays.numbers) > 1
        label, coach = ("hint", partial(give_hint, self.board, self.speak)) if view.my_move else ("review", self.review)
        others = [Key(key, noun, partial(self._change_replay, by)) for key, by in (("up", -1), ("down", 1)) if many]
        if self.replay[0].fault:
            return [*others, Key("escape", "Back", self.close, button=True)]
        return [
            Key("left", "Back", partial(self.go_to, self.place - 1), button=True),
            Key("right", "On", self.step_on, button=True),
            Key("space", "", self.step_on),
            Key("tab", "your move", self._to_my_next_move),
            Key("home", "", partial(self.go_to, 0)),
            Key("end", "result", partial(self.go_to, last)),
            *others,
            Key("h", label, coach, self.replays.coach_refusal or night.coach_refusal),
            Key("v", "Share", partial(self.board.show_post, self.replay[-1].frame.view), button=True),
            *self.tab_keys(),
            Key("question_mark", "help", self.table_menu.show_help),
            Key("escape", "back", self.close),
        ]

    def step_on(self) -> None:
        if self.model.source.frames or self.model.coming or self.model.moment:
            self.go_to(self.place + 1)
        elif self.place + 1 < len(self.replay):
            self.place += 1
            self.speech = self._better = None
            self.model.source.frames.extend(self.replay[self.place].frames)
            self.model.wake()

    def _to_my_next_move(self) -> None:
        mine = [place for place, point in enumerate(self.replay) if point.move]
        self.go_to(next((place for place in mine if place > self.place), mine[0] if mine else self.place))

    def go_to(self, place: int) -> None:
        self.place = min(max(place, 0), len(self.replay) - 1)
        self.speech = self._better = None
        self.model.jump_to(self.replay[self.place].frame)
        if self.replay[0].fault:
            self._show_fault()

    def _change_replay(self, by: int) -> None:
        if self.number + by not in self.replays.numbers:
            self.say(f"This is the {'first' if by < 0 else 'last'} {self.replays.noun}.")
        elif not self._working:
            self.run_worker(self._load(self.number + by))

    async def _load(self, number: int) -> None:
        self._working, self.number = True, number
        try:
            self.replay = await asyncio.to_thread(self.replays.replay, number)
            self.go_to(self.place if self.replays.noun == "seat" else 0)
        except BadFile:
            self.say(f"{self.replays.noun.title()} {number} is missing from the history, or damaged.")
        finally:
            self._working = False

    def review(self) -> None:
        if not self._working:
            self._working = True
            self.speak("The coach looks it over…", "")
            self.run_worker(self._show_review())

    async def _show_review(self) -> None:
        mistake = await asyncio.to_thread(costliest, self.replay)
        self._working = False
        if mistake:
            self._show_mistake(mistake)
        elif any(point.move for point in self.replay):
            self.go_to(len(self.replay))
            self.speak("Coach: Well played.", "On what you could know, I find no clear mistake.")
        else:
            self.speak("Coach: Nothing to review.", "You had no move to make in this one.")

    def _show_mistake(self, mistake: Mistake) -> None:
        self.go_to(mistake.stop)
        advice = mistake.advice
        self._better = advice.best
        if self.model.frame is self.replay[mistake.stop].frame:
            # The jump will change nothing.
            self._point_at_moves()
        cost = f"{mistake.cost:.1f}" if mistake.cost < 10 else f"{mistake.cost:,.0f}"
        by = f", by {cost} {unit}" if (unit := self.board.game.coach().unit) else ""
        title = f"Costliest move{by}: {advice.made or self._name_move(mistake.stop)}"
        self.speak(title, f"Better: {advice.do.rstrip('.')}. {advice.why}")

    def _name_move(self, place: int) -> str:
        voice = self.replay[place].frame.view.voice
        after = self.replay[place + 1].frames if place + 1 < len(self.replay) else ()
        told = next(filter(None, (frame.event.tell(voice) for frame in after if frame.event)), "")
        # A sentence that goes on to the dice is no name for a move.
        return "press → to see it." if ": " in told or not told else told

"""The Denon board: its keys, its words and its pace."""

from collections.abc import Sequence
from functools import partial

from sabacc_tui.cardkit.stakes import Anted, Awarded
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import Post
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.games.denon.ui.draft import CARD, CORE, SKIFTER, Draft
from sabacc_tui.games.denon.ui.pointing import next_key
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.board import Board, Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

_PROMPTS = {
    CORE: "← locks Core Value in the InterField, safe from a shift.",
    CARD: "A card adds a d6 to your Core Value, or one more Special.",
    SKIFTER: "A Skifter is a cheat: +5 or -5, if nobody sees it.",
}


class DenonBoard(Board[DenonView]):
    _draft: tuple[object, Draft] | None = None

    @property
    def rolling(self) -> bool:
        return isinstance(self.moving, events.Posted | events.Dealt)

    @property
    def draft(self) -> Draft | None:
        history = self.view.history
        if not history or history.done or self.rolling:
            return None
        question = self.night.bouts, self.view.seat, history
        if not self._draft or self._draft[0] != question:
            self._draft = question, Draft(history.holding, self.view.flashing)
        return self._draft[1]

    def status(self) -> str:
        view = self.view
        playing = view.history and not view.history.done
        phase = "Outcome" if view.shown else f"{'Flash' if view.flashing else 'Thunder'} Round" if playing else ""
        pot = f"Pot {view.pot:,}" if view.pot else ""
        return " · ".join(filter(None, ["Denon", super().status(), phase, pot]))

    def stakes(self) -> str:
        return f"The pot is {self.view.pot:,}." if self.view.pot else ""

    def prompt(self) -> Sequence[Span]:
        if not (draft := self.draft):
            return []
        words = _PROMPTS.get(str(draft.row), "← locks this Special, and → exposes it to a shift.")
        return [("▸ Flash Round. " if draft.flashing else "▸ Thunder Round. ", "accent bold"), (words, "text")]

    def game_keys(self) -> list[Key]:
        if not (draft := self.draft):
            return []
        rolls = draft.flashing or draft.card or draft.skifter
        return [
            self.move_key("enter", "Post and roll" if rolls else "Post: stand", draft.post),
            Key("up", "choose", partial(draft.choose, -1)),
            Key("down", "choose", partial(draft.choose, 1)),
            Key("tab", "", partial(draft.choose, 1)),
            Key("left", "change", partial(draft.push, -1)),
            Key("right", "change", partial(draft.push, 1)),
            Key("space", "lock or pick" if draft.flashing else "pick", draft.toggle),
            Key("d", "", partial(draft.toggle, CARD)),
        ]

    def result_keys(self) -> list[Key]:
        return [Key("v", "forum post", self._show_post)] if self.view.result else []

    def _show_post(self) -> None:
        from sabacc_tui.games.denon.ui.forum import ForumPost

        self.app.push_screen(ForumPost(self.view, self.night.name))

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Post) and self.draft:
            self.draft.copy(move)

    def key_for(self, move: Move) -> Pointer:
        return next_key(self.draft, move) if self.draft and isinstance(move, Post) else Pointer("enter")

    def timing(self, frame: Frame) -> Timing:
        match frame.event:
            case Anted():
                return Timing(after=0.15)
            case events.Dealt():
                return Timing(motion=0.5)
            case events.Posted(round=played) if dice := len(played.rolls()):
                return Timing(motion=0.3 * dice + (0.7 if played.erased else 0.3), after=0.1 if frame.question else 0.7)
            case events.Shown():
                return Timing(after=1.3 / len(frame.view.setup.seats))
            case events.Exposed():
                return Timing(before=0.4, after=0.6)
            case Awarded():
                return Timing(before=0.2, motion=0.4)
        return Timing()

    def ink(self, event: Event) -> str:
        match event:
            case events.Posted(round=played) if played.shifted:
                return "shift"
            case events.Exposed():
                return "bad"
        return "accent" if isinstance(event, Awarded) else "text"

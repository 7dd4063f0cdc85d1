"""The Denon board: its keys, its words and its pace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sabacc_tui.cardkit.stakes import Anted, Awarded
from sabacc_tui.description.table import ShownHand
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.denon.description import describe_table, shown_hand
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import Post
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.games.denon.ui import moments
from sabacc_tui.games.denon.ui.draft import CARD, CORE, SKIFTER, SKIFTER_WORDS, Draft
from sabacc_tui.games.denon.ui.faces import face
from sabacc_tui.games.denon.ui.pointing import next_key
from sabacc_tui.games.denon.words import SKIFTER_RISK
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.paint.canvas import Action, Span
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

_PROMPTS = {
    CORE: "← locks Core Value in the InterField, safe from a shift.",
    CARD: "A card adds a d6 to your Core Value, or one more Special.",
    SKIFTER: SKIFTER_RISK,
}
_CARD_BUTTONS = {"": "none", "core": "+d6 Core", "special": "a Special"}
# Buttons of one width stay under the thumb when their words change.
_THUMB = 18


class DenonBoard(CardBoard[DenonView]):
    DESCRIBE = describe_table
    CARDS = CardPainter(face)

    _draft: tuple[object, Draft] | None = None
    # The bout, and the seat whose hand the player has asked to see.
    _looking = (0, 0)

    @property
    def showing_down(self) -> bool:
        """Also while the player has no dice to roll."""
        view = self.view
        return (
            len(view.done) == len(view.order) or view.seat not in view.order or (self.night.between and not view.stake)
        )

    @property
    def spotlight(self) -> ShownHand | None:
        view, (bout, chosen) = self.view, self._looking
        if view.result and bout == self.night.bouts and chosen in view.shown:
            return shown_hand(view, chosen)
        return super().spotlight

    def seat_mark(self, seat: int) -> str:
        hand = self.motion.turning or self.spotlight
        return "▸" if hand and hand.seat == seat else ""

    def seat_action(self, seat: int) -> Action | None:
        return partial(self._look_at, seat) if self.view.result and seat in self.view.shown else None

    def _look_at(self, seat: int) -> None:
        self._looking = self.night.bouts, seat

    def _look_at_next(self) -> None:
        seats, now = sorted(self.view.shown), self.spotlight.seat if self.spotlight else 0
        self._look_at(next((seat for seat in seats if seat > now), seats[0]))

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

    def stakes(self) -> str:
        return f"The pot is {self.view.pot:,}." if self.view.pot else ""

    def prompt(self) -> Sequence[Span]:
        if not (draft := self.draft):
            return []
        lead, tapping = super().prompt()
        keying = _PROMPTS.get(str(draft.row), "← locks this Special, and → exposes it to a shift.")
        if draft.row == CORE and draft.core and draft.core == draft.held.core:
            keying = "All your Core Value is safe. → exposes some to a shift."
        return [lead, tapping if self.narrow else (keying, "text")]

    def game_keys(self) -> list[Key]:
        if not (draft := self.draft):
            return []
        rolls = draft.flashing or draft.card or draft.skifter
        shortcuts = [
            Key("d", f"Card: {_CARD_BUTTONS[draft.card]}", partial(draft.toggle, CARD), button=True),
            Key("s", f"Skifter: {SKIFTER_WORDS[draft.skifter]}", partial(draft.toggle, SKIFTER), button=True),
        ]
        if draft.flashing:
            shortcuts.append(Key("l", "Free all" if draft.all_locked else "Lock all", draft.toggle_all, button=True))
        post = self.move_key("enter", "Post and roll" if rolls else "Post: stand", draft.post)
        cursor = [
            Key("up", "choose", partial(draft.choose, -1)),
            Key("down", "choose", partial(draft.choose, 1)),
            Key("tab", "", partial(draft.choose, 1)),
            Key("left", "change", partial(draft.push, -1)),
            Key("right", "change", partial(draft.push, 1)),
            Key("space", "lock or pick" if draft.flashing else "pick", draft.toggle),
        ]
        # A phone has no room for the rows of options, so its shortcuts are buttons.
        if self.narrow:
            buttons = [replace(key, label=key.label.center(_THUMB)) for key in (*shortcuts, post)]
            return [*buttons, *(replace(key, label="") for key in cursor)]
        return [*(replace(key, label="", button=False) for key in shortcuts), post, *cursor]

    def result_keys(self) -> list[Key]:
        if not self.view.result:
            return []
        return [Key("tab", "next seat", self._look_at_next), Key("v", "forum post", partial(self.show_post, self.view))]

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
                return Timing(motion=0.6)
            case events.Posted(seat, played):
                dice, out = len(played.rolls()), moments.going_out(frame, seat, played)
                motion = 0.3 * dice + (0.7 if played.erased else 0.3) if dice else 0
                return Timing(motion=motion, after=0.1 if frame.question or not dice else 0.7, moments=out)
            case events.Done(seat) if seat != frame.view.seat:
                return Timing(motion=0.3)
            case events.Shown(seat, history):
                big, pace = moments.showing(frame, seat, history.rounds[-1]), min(5 / len(frame.view.setup.seats), 1)
                return Timing(before=0.3, motion=pace, after=0.5 if big else 0.9 * pace, moments=big)
            case events.Exposed(seat):
                return Timing(before=0.4, after=0.5, moments=moments.exposure(frame, seat))
            case Awarded():
                return Timing(motion=0.7)
        return Timing()

    def ink(self, event: Event) -> str:
        match event:
            case events.Posted(round=played) if played.shifted:
                return "shift"
            case events.Exposed():
                return "bad"
        return "accent" if isinstance(event, Awarded) else "text"

"""The rows under a visit's table: how it stands, the suspicion meter, and what tricks and tells have shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import Any, Protocol

from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import SLEEVE
from sabacc_tui.career.visit import CHAMPION, PLAYER, Duel
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.career.visit import gesture_words
from sabacc_tui.description.table import CardDescription
from sabacc_tui.text import counted, listed, signed
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, span_width
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.widgets.painted import Painted

# No game has a use for these, but for the brawl, which has its own keys.
TRICKS_KEY, ACCUSE_KEY, GOALS_KEY = "u", "j", "m"
# Suspicion from which the meter is a warning.
HIGH = 20
_DOT = (" · ", "muted")


class BarSource(Protocol):
    terms: Terms

    @property
    def frame(self) -> VisitFrame: ...
    def goal_pips(self) -> list[Span]: ...
    def tap(self, key: str) -> Callable[[], None]: ...


def meter(suspicion: int, cells: int) -> list[Span]:
    ink, lit = "good", ceil(suspicion * cells / 100)
    if suspicion:
        ink = "bad" if suspicion >= HIGH else "accent"
    return [("Suspicion ", "muted"), ("█" * lit, ink), ("░" * (cells - lit), "line"), (f" {suspicion}%", f"{ink} bold")]


def stacks(mine: int, theirs: int, champion: str, cells: int) -> list[Span]:
    """Both of a duel's stacks, as the two ends of one bar."""
    lit = min(ceil(cells * mine / max(mine + theirs, 1)), cells - bool(theirs))
    bar = [("█" * lit, "accent"), ("▒" * (cells - lit), "shift")]
    return [(f"You {mine:,} ", "accent bold"), *bar, (f" {theirs:,} {champion}", "shift bold")]


def _card_spans(game: str, cards: Sequence[Any]) -> Iterator[Span]:
    """By the frame's game and not the screen's board, which is the last game's while the table changes."""
    board = ui_of(game).board
    assert issubclass(board, CardBoard)
    for card in cards:
        face = board.CARDS.face(CardDescription("", card))
        words, ink = board.CARDS.in_text(CardDescription(signed(face.value) + face.pip, card))
        yield f" {words}", ink


def _pay(frame: VisitFrame) -> str:
    return f"pay {frame.fine:,}, " if frame.fine else ""


def _joined(notes: Iterable[list[Span]]) -> list[Span]:
    return [span for note in notes for span in (_DOT, *note)][1:]


class VisitBar(Painted):
    PAPER = "panel"

    def __init__(self, table: BarSource) -> None:
        super().__init__()
        self.table = table

    def rows(self, crowded: bool) -> int:
        """A row is kept for notes wherever there could be some, so that the table doesn't jump as they come."""
        frame, width = self.table.frame, self.app.size.width - 2
        if crowded:
            return 1 + bool(frame.gestures)
        if span_width(_joined(self._notes())) > width and not frame.offer:
            return 3
        return 1 + bool(frame.tricks or frame.night.cap or (frame.in_duel and self.table.terms.champions_trick))

    def paint(self, canvas: Canvas) -> None:
        table, narrow, end = self.table, app_of(self).narrow, canvas.width - 1
        if table.frame.tricks or table.frame.suspicion:
            start = canvas.right(end, 0, *meter(table.frame.suspicion, 4 if narrow else 10))
            canvas.on_click(table.tap(TRICKS_KEY), start, 0, end - start, canvas.height)
            end = start - (1 if narrow else 3)
        standing, goals = self._standing(end - 1), table.goal_pips()
        if span_width([*standing, *goals]) + 3 < end:
            canvas.right(end - narrow, 0, *goals)
        canvas.window(1, 0, end - 1, 1).flow(0, *standing)
        canvas.on_click(table.tap(GOALS_KEY), 0, 0, end)
        below, notes = canvas.window(1, 1, canvas.width - 2, canvas.height - 1), list(self._notes())
        while len(notes) > 1 and span_width(_joined(notes)) > below.width * below.height:
            notes.pop()
        for wordings in self._reminders():
            longer = ([*notes, [(words, "muted")]] for words in wordings)
            notes = next((more for more in longer if span_width(_joined(more)) <= below.width), notes)
        below.flow(0, *_joined(notes))
        if table.frame.gestures:
            below.on_click(table.tap(ACCUSE_KEY), width=span_width(notes[0]))

    def _standing(self, room: int) -> list[Span]:
        frame, champion = self.table.frame, self.table.terms.cantina.champion.name
        night = frame.night
        if night.cap:
            # As the hand began, so that what is in the pot still counts for whoever staked it.
            mine, theirs = night.player(PLAYER).credits, night.player(CHAMPION).credits
            name = fit(champion, 12 if room > 30 else 6)
            spare = room - span_width(stacks(mine, theirs, name, 0))
            return stacks(mine, theirs, name, max(min(spare - 15, 30), min(spare, 4)))
        if frame.in_duel:
            return [(f"Duel with {champion}", "accent bold")]
        left, bout = night.length - night.hands, GAMES[night.game].bout
        if night.ended:
            return [("The table has closed", "muted")]
        return [("Open table: " if room > 36 else "", "muted"), (f"{counted(left, bout)} to the duel", "text")]

    def _notes(self) -> Iterator[list[Span]]:
        frame = self.table.frame
        if frame.offer and any(option.risky for option in frame.offer.options):
            yield [(f"If caught: {_pay(frame)}no {frame.offer.trick.name} this visit", "bad")]
        if frame.gestures:
            told, words = frame.tell in frame.gestures, gesture_words(self.table.terms, frame, frame.gestures)
            yield [(f" {words} ", f"{'bad' if told else 'shift'} bold reverse")]
        if frame.mirrored:
            yield [("Mirror: best rival has ", "muted"), (frame.mirrored.words, "text bold")]
        for held in sorted(frame.tricks, key=lambda held: held.trick is SLEEVE):
            if held.armed and not frame.offer:
                yield [(f"{held.trick.name} armed", "good bold")]
            elif held.cards and held.usable:
                name = "Sleeve" if held.trick is SLEEVE else "Next card"
                yield [(name, "muted"), *_card_spans(frame.view.setup.game, held.cards)]

    def _reminders(self) -> Iterator[Sequence[str]]:
        """Each in a few wordings, the longest first, for whatever room the notes leave."""
        frame, night = self.table.frame, self.table.frame.night
        if any(held.armed for held in frame.tricks) and not frame.offer:
            yield f"If caught: {_pay(frame)}lose the trick this visit", f"Risk: {_pay(frame)}lose it"
        if night.cap and not night.ended:
            most, left = night.cap * night.ante, Duel.hands_an_ante - night.hands % Duel.hands_an_ante
            yield f"Ante {night.ante:,}, doubling in {counted(left, 'hand')}", f"Ante ×2 in {left}"
            if any(map(night.held_back, night.players)):
                yield f"Each seat is dealt in with {most:,} at most", f"Seats hold {most:,} a hand", f"{most:,} a hand"
        ready = [held.trick.name for held in frame.tricks if held.usable and not (held.armed or held.cards)]
        if ready and not (frame.offer or night.ended):
            yield [f"You have {listed(ready)}"]

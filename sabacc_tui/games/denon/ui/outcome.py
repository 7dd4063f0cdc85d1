"""Denon's centrepiece at the showdown: a hand's dice, rolled again for all to see, and what they did."""

from typing import NamedTuple

from sabacc_tui.description.table import ShownHand
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.rounds import History, deal
from sabacc_tui.games.denon.ui.dice import Die, dealt_dice, draw_dice, round_dice
from sabacc_tui.games.denon.words import dice_words, lock_words
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit.inks import INKS, span
from sabacc_tui.ui.cardkit.seats import PLATE
from sabacc_tui.ui.cardkit.showdown import FACE_HEIGHT, FACE_WIDTH, Showdown
from sabacc_tui.ui.paint.canvas import Canvas, fit, wrap
from sabacc_tui.ui.paint.cards import SMALL
from sabacc_tui.ui.paint.lettering import draw_lettering

# The columns for the deal and the two rounds, each with a gap after it.
COLUMNS, PHONE_COLUMNS = (22, 22, 15), (14, 17, 12)
# For the dice and their words.
STORY_ROWS = 9


class Casting(NamedTuple):
    """The deal or a round."""

    name: str
    dice: list[Die]
    net: int
    words: str
    lock: str = ""
    ink: str = "text"


def _castings(history: History, exposed: bool) -> list[Casting]:
    held = deal(history.dealt)
    told = [Casting("Deal", dealt_dice(history), held.net, f"{held}.")]
    for played in history.rounds:
        if played.status is not Status.IN:
            ink = "bad"
        else:
            ink = "shift" if played.erased else "text"
        words = dice_words(played)
        if exposed and played is history.rounds[-1]:
            words, ink = f"{words} Exposed by a tie!", "bad"
        told.append(Casting(played.name, round_dice(played), played.after.net, words, lock_words(played), ink))
    return told


class Outcome(Showdown):
    HAND_ROWS = STORY_ROWS + 1, STORY_ROWS - 1

    def hand_rows(self, stage: Canvas) -> int:
        """Spare rows go to the cards, and then to a banner."""
        if stage.height < STORY_ROWS + SMALL[1]:
            return min(stage.height, STORY_ROWS + 1)
        return STORY_ROWS + max(super().hand_rows(stage.window(0, 0, stage.width, stage.height - STORY_ROWS)), SMALL[1])

    def draw_hand(self, canvas: Canvas, hand: ShownHand, turned: float) -> None:
        columns = COLUMNS if canvas.width >= sum(COLUMNS) else PHONE_COLUMNS
        left, top = (canvas.width - sum(columns)) // 2, canvas.height - STORY_ROWS
        if top >= SMALL[1]:
            super().draw_hand(canvas.window(0, 0, canvas.width, top), hand, turned)
            top += 1
        elif canvas.width > sum(columns) + FACE_WIDTH:
            left, top = left + (FACE_WIDTH + 1) // 2, 0
            side = canvas.window(left - FACE_WIDTH - 1, 0, FACE_WIDTH, canvas.height)
            self.draw_player(side.window(0, 0, FACE_WIDTH, FACE_HEIGHT), hand, turned)
            score = side.window(0, FACE_HEIGHT, FACE_WIDTH, canvas.height - FACE_HEIGHT)
            draw_lettering(score, hand.score if turned == 1 else "", INKS[hand.words.tone])
        else:
            caption, top = span(self.board.table.seats[hand.seat].caption, 16 if turned == 1 else 0), 1
            canvas.write(left, 0, (f"{fit(self.board.model.voice.who(hand.seat), 24)}  ", "text bold"), caption)
        self._draw_story(canvas.window(left, top, sum(columns), canvas.height - top), hand.seat, turned, columns)

    def _draw_story(self, canvas: Canvas, seat: int, turned: float, columns: tuple[int, ...]) -> None:
        """A column for the deal and each round, as their dice land. Narrow columns share one paragraph."""
        view, small = self.board.coming, columns == PHONE_COLUMNS
        told, over = _castings(view.shown[seat], exposed=events.Exposed(seat) in self.board.view.log), []
        x, landed = 0, turned * (sum(len(casting.dice) for casting in told) + 1)
        dice_rows = 3 if canvas.height >= STORY_ROWS - 2 else 0
        for casting, width in zip(told, columns, strict=False):
            if landed < 0:
                break
            column = canvas.window(x, 0, width if casting.name == "Thunder" else width - 1, canvas.height)
            column.window(0, 0, column.width, 1).fill(PLATE)
            column.put(0 if small else 1, 0, casting.name, "muted")
            draw_dice(column.window(0, 1, column.width, dice_rows), casting.dice, landed, small)
            x, landed = x + width, landed - len(casting.dice)
            if landed >= 0:
                over.append(casting)
                column.right(column.width - 1, 0, (signed(casting.net), f"{casting.ink} bold"))
                if not small:
                    words = column.window(0, 0, column.width - 1, column.height)
                    _draw_words(words, 1 + dice_rows if casting.dice else 2, casting.lock, casting.words, casting.ink)
        if small and (rounds := over[1:]):
            _draw_words(canvas, 1 + dice_rows, rounds[0].lock, " ".join(one.words for one in rounds), rounds[-1].ink)


def _draw_words(canvas: Canvas, y: int, lock: str, words: str, ink: str) -> None:
    """What was locked is left out if there is no room for it."""
    whole = f"{lock} {words}".strip()
    canvas.paragraph(y, whole if y + len(wrap(whole, canvas.width)) <= canvas.height else words, ink)

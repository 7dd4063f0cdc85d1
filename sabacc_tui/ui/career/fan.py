"""A trick's question: each way for luck to fall, as cards or dice, over what it would make."""

from functools import partial
from typing import Any, Protocol

from sabacc_tui.career.cheating import LuckOption, Offer, TakeOption
from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.tricks import MAGNET, SLEEVE
from sabacc_tui.description.career.visit import SLEEVE_WARNING, as_printed, faces_of, printed_on_dice
from sabacc_tui.description.table import CardDescription
from sabacc_tui.text import capital, signed
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.cardkit.cards import row_width
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, span_width, wrap
from sabacc_tui.ui.paint.cards import COMPACT, LARGE, SMALL, draw_back, draw_card
from sabacc_tui.ui.paint.felt import draw_die, draw_felt
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import page_of
from sabacc_tui.ui.widgets.painted import Painted

_DIE = (7, 3)
# The most columns for an option, and the worths from which a hand is shown as fair and as good.
_PITCH, _FAIR, _GOOD = 26, 0.3, 0.6


class FanSource(Protocol):
    board: Board[Any]

    @property
    def frame(self) -> VisitFrame: ...


def worth_ink(worth: float) -> str:
    if worth >= _GOOD:
        return "good bold"
    return "text bold" if worth >= _FAIR else "bad bold"


def _made(option: LuckOption, width: int) -> list[str]:
    """What an option would make, in two lines at most. The prompt has it in full."""
    words = capital(option.appraisal.words) if option.appraisal else "Unseen"
    parts = [words] if len(words) <= width else words.replace(", ", ",\n").splitlines()
    lines = [line for part in parts for line in wrap(part, width)]
    return lines if len(lines) <= 2 else wrap(words.split(",")[0], width)[:2]


def _luck_size(offer: Offer, width: int, height: int) -> tuple[int, int]:
    """The room for each option's card or dice. The largest cards leave some rows for the hand."""
    if dice := len(offer.options[0].dice):
        return width, _DIE[1] if dice * (_DIE[0] + 1) < width else min(dice * (_DIE[1] + 1) - 1, height)
    for size, margin in ((LARGE, 6), (SMALL, 0)):
        if size[0] <= width and size[1] + margin <= height:
            return size
    return min(width - 1, COMPACT[0]), max(min(height, 5), 3)


class Fan(Painted):
    """No option is chosen at first, so that no key or tap meant for the table can take one."""

    def __init__(self, table: FanSource) -> None:
        super().__init__()
        self.table = table
        self._chosen: tuple[object, int] = None, 0

    @property
    def board(self) -> CardBoard[Any]:
        assert isinstance(self.table.board, CardBoard)
        return self.table.board

    @property
    def offer(self) -> Offer:
        offer = self.table.frame.offer
        assert offer
        return as_printed(offer, self.board.table)

    @property
    def chosen(self) -> int | None:
        question, place = self._chosen
        return place if question and question == self.table.frame.question else None

    def choose(self, place: int) -> None:
        self._chosen = self.table.frame.question, place % len(self.offer.options)

    def keys(self) -> list[Key]:
        chosen, options, risk = self.chosen, self.offer.options, self.table.frame.suspicion
        if chosen is None:
            how = "Choose one first, with a tap, ← → or its number."
            take = Key("enter", "Take it", partial(self.choose, 0), how, button=True)
        else:
            label = options[chosen].label + (f": {risk}% caught" if options[chosen].risky else "")
            take = self.board.move_key("enter", label, TakeOption(chosen))
        return [
            take,
            Key("left", "choose", partial(self.choose, -1 if chosen is None else chosen - 1)),
            Key("right", "choose", partial(self.choose, 0 if chosen is None else chosen + 1)),
            *(Key(str(place + 1), "", partial(self.choose, place)) for place in range(len(options))),
        ]

    def prompt(self) -> list[Span]:
        option = None if self.chosen is None else self.offer.options[self.chosen]
        if option and option.appraisal:
            made = f"{option.appraisal.words}.", worth_ink(option.appraisal.worth)
            warning = f" {SLEEVE_WARNING}" if self.offer.trick is SLEEVE else ""
            return [("▸ That makes ", "text"), made, (warning, "muted")]
        return [("▸ ", "accent bold"), (self.offer.question, "text")]

    def paint(self, canvas: Canvas) -> None:
        if not self.table.frame.offer:
            return
        draw_felt(canvas)
        offer, edge = self.offer, 0 if self.board.narrow else 1 + canvas.height // 24
        side = 2 * edge or 1
        room = canvas.window(side, edge, canvas.width - 2 * side, canvas.height - 2 * edge)
        pitch = min(room.width // len(offer.options), _PITCH)
        made = [_made(option, pitch - 1) for option in offer.options]
        # Rows go first to the options, then to the hand, and last to the title.
        words = max(map(len, made)) + 1
        wide, tall = _luck_size(offer, pitch, room.height - words - 3)
        spare = room.height - tall - words - 1
        held = min(spare - 2, 5) if spare >= 6 else 1
        title = 5 if spare - held >= 7 else 1
        gap = max((spare - held - title + 1) // 4, 0)
        draw_lettering(room.window(0, gap, room.width, title), offer.trick.name, "accent")
        left, top = (room.width - pitch * len(made) + 1) // 2, title + 2 * gap
        for place, option in enumerate(offer.options):
            spot = room.window(left + place * pitch, top, pitch, tall + words + 1)
            self._draw_luck(spot.window(0, 0 if place == self.chosen else 1, pitch, tall), option, wide, place)
            mark = str(place + 1)
            if offer.trick is MAGNET and pitch > len("▸ 1: Leave") + 2:
                mark += ": Flip" if option.risky else ": Leave"
            spot.centre(tall + 1, (f" ▸ {mark} ", "accent bold reverse") if place == self.chosen else (mark, "muted"))
            for y, line in enumerate(made[place], tall + 2):
                spot.centre(y, (line, worth_ink(option.appraisal.worth) if option.appraisal else "text"))
            choose = Key("", "", partial(self.choose, place))
            spot.on_click(partial(page_of(self).press, choose), height=spot.height)
        self._draw_hand(room.window(0, room.height - held - gap, room.width, held))

    def _draw_luck(self, canvas: Canvas, option: LuckOption, wide: int, place: int) -> None:
        card = canvas.window((canvas.width - wide + 1) // 2, 0, wide, canvas.height)
        if option.dice:
            self._draw_dice(canvas, option)
        elif option.card is None:
            draw_back(card)
        else:
            draw_card(card, self.board.CARDS.face(CardDescription("", option.card)), active=place == self.chosen)

    def _draw_dice(self, canvas: Canvas, option: LuckOption) -> None:
        """Side by side, or one over another, or where neither fits as a line of faces."""
        (wide, tall), faces = _DIE, faces_of(option, self.board.table)
        inks = ["accent" if at == option.changed else "text" for at in range(len(faces))]
        across = min((canvas.width - 1) // (wide + 1), len(faces)) or int(canvas.width >= wide)
        rows = -(-len(faces) // across) if across else canvas.height
        if rows * (tall + 1) - 1 > canvas.height:
            for at, (face, ink) in enumerate(zip(faces, inks, strict=True)):
                canvas.centre(canvas.height - len(faces) + at, (f" {face} ", f"{ink} bold reverse"))
            return
        left, top = (canvas.width - across * (wide + 1)) // 2 + 1, canvas.height - rows * (tall + 1) + 1
        for at, (number, sides) in enumerate(option.dice):
            die = canvas.window(left + at % across * (wide + 1), top + at // across * (tall + 1), wide, tall)
            draw_die(die, number, sides, inks[at], faces[at] if printed_on_dice(self.board.table) or sides != 6 else "")

    def _draw_hand(self, canvas: Canvas) -> None:
        hand, painter = self.board.table.hand, self.board.CARDS
        if not hand.cards:
            return
        # A total with no reach is of the chosen cards alone.
        total = f"{signed(hand.total)} " if hand.total is not None and hand.reach else ""
        lead = [("You hold ", "muted"), (total, "text bold")]
        wide = min(row_width(hand.cards, 7 if canvas.height > 4 else 5), canvas.width - span_width(lead) - 2)
        x = canvas.write((canvas.width - span_width(lead) - wide) // 2, canvas.height // 2, *lead)
        if canvas.height > 1:
            painter.draw_row(canvas.window(x + 1, 0, wide, canvas.height), hand.cards)
        else:
            values = " ".join(painter.in_text(card)[0] for card in hand.cards)
            canvas.put(x, canvas.height // 2, fit(f"({values})" if total else values, canvas.width - x))

"""Painting what lies in the middle of a table, as large as it fits: pots, piles, dice and notices."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from textual.geometry import Region

from sabacc_tui.description.table import (
    DiceDescription,
    MoveChoice,
    Notice,
    Phrase,
    Piece,
    PileDescription,
    PotDescription,
    Tone,
)
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.cardkit.inks import INKS, brief_span, span
from sabacc_tui.ui.cardkit.pots import POT_WIDTH, draw_pot, pot_spans
from sabacc_tui.ui.paint.canvas import Canvas, Span, span_width, wrap
from sabacc_tui.ui.paint.cards import LARGE, SMALL
from sabacc_tui.ui.paint.felt import draw_die

# The rows that a pile may have, with its label, and then its width.
_PILE_WIDTHS = {LARGE[1] + 1: LARGE[0], SMALL[1] + 1: SMALL[0], 6: 7, 5: 7, 4: 7, 3: 7, 2: 7, 1: 7}
_DIE, _WIDEST_GAP = (7, 3), 4
# For a die with something printed on it, where there is room.
_LARGE_DIE = 13, 4


class _Shelf(NamedTuple):
    """Pieces side by side."""

    pieces: Sequence[Piece]
    height: int


def _widths(piece: Piece, height: int) -> tuple[int, int]:
    """The fewest columns that a piece needs in these rows, and the most that it can use."""
    match piece:
        case PotDescription():
            least = POT_WIDTH if height > 1 else span_width(pot_spans(piece))
        case PileDescription(cards=cards, spread=True) if height > 1:
            least = 15 if height > 4 else 8
            return least, max(min(len(cards), 8) * (8 if height > 5 else 4) - 1, least)
        case PileDescription(spread=True):
            return 18, 44
        case PileDescription(cards=cards, choice=None) if height == 1:
            least = 14 if cards and cards[-1].face_up else 0
        case PileDescription():
            least = _PILE_WIDTHS[height]
        case DiceDescription(name="") | Notice():
            return (22 if height > 6 else 12), 28
        case DiceDescription(faces=faces, printed=[_, *_]) if height > _LARGE_DIE[1]:
            least = len(faces) * (_LARGE_DIE[0] + 1)
        case DiceDescription(faces=faces):
            # In four rows, one die has its name and its caption side by side.
            least = 15 if len(faces) > 1 and height > 1 else 11 + 6 * (height == 4)
    return least, least


def _arrangements(pieces: Sequence[Piece]) -> list[list[_Shelf]]:
    """The ways to lay pieces out, the handsomest first. Piles may have their own shelf, or be left out."""
    piles = [piece for piece in pieces if isinstance(piece, PileDescription)]
    rest = [piece for piece in pieces if not isinstance(piece, PileDescription)]
    ways: list[list[_Shelf]] = []
    for height in _PILE_WIDTHS:
        ways.append([_Shelf(pieces, height)])
        if not piles and isinstance(rest[-1], Notice):
            ways[-1] = [_Shelf(rest[:1], min(height, 6)), _Shelf(rest[1:], 1)]
        elif not piles:
            # The dice are what matters, so they go above the pot only where they can be large.
            ways[-1] = [_Shelf(pieces, min(height, 6))]
            ways.append([_Shelf(rest[1:], 6), _Shelf(rest[:1], min(height, 5))])
        elif height != 3:
            ways.append([_Shelf(rest, min(height, 6 if height > 8 else 5)), _Shelf(piles, height)])
    # With pots, the more rows are filled the better. Without, the piles are all that there is to make large.
    if isinstance(pieces[0], PotDescription):
        ways.sort(key=lambda way: (-sum(shelf.height for shelf in way), len(way)))
    return [*ways, [_Shelf(rest, 1)]]


def _fits(shelves: Sequence[_Shelf], canvas: Canvas) -> bool:
    least = ([_widths(piece, height)[0] for piece in pieces] for pieces, height in shelves)
    fits_across = all(sum(width + 1 for width in widths if width) - 1 <= canvas.width for widths in least)
    return fits_across and sum(shelf.height for shelf in shelves) <= canvas.height


class MiddlePainter:
    def __init__(self, cards: CardPainter, offer: Callable[[Canvas, MoveChoice], None], rolled: float | None) -> None:
        """`offer` makes a spot a way to make a move. `rolled` is how far the dice have got, while they tumble."""
        self.cards, self.offer, self.rolled = cards, offer, rolled

    def draw(self, canvas: Canvas, pieces: Sequence[Piece]) -> dict[str, Region]:
        """Returns where each pot, pile and set of dice lies, by name."""
        ways = _arrangements(pieces)
        shelves, spots = next((way for way in ways if _fits(way, canvas)), ways[-1]), {}
        spare = canvas.height - sum(shelf.height for shelf in shelves)
        gap = int(len(shelves) > 1 and spare > 0 and shelves[0].height > 2)
        y = (spare - gap + 1) // 2
        for shelf in shelves:
            for piece, region, margin in _spaced(shelf, canvas.width, y):
                spot = canvas.window(*region)
                match piece:
                    case PotDescription():
                        draw_pot(spot, piece)
                        spots[piece.name] = region
                    case PileDescription():
                        spots[piece.name.text] = region.shrink((0, 0, int(shelf.height > 1), 0))
                        self._draw_pile(canvas.window(*region.grow((0, margin, 0, margin))), piece, margin)
                    case DiceDescription():
                        self.draw_dice(spot, piece)
                        spots[piece.name] = region
                    case Notice():
                        _draw_notice(spot, piece)
            y += shelf.height + gap
        return spots

    def _draw_pile(self, canvas: Canvas, pile: PileDescription, margin: int) -> None:
        """Its label may run into the margin on each side."""
        spot = canvas.window(margin, 0, canvas.width - 2 * margin, max(canvas.height - 1, 1))
        if pile.choice:
            self.offer(canvas, pile.choice)
        elif canvas.height == 1:
            values = [(f" {text}", ink) for text, ink in map(self.cards.in_text, pile.cards[-(spot.width // 4 - 2) :])]
            spot.centre(0, (f"{pile.name.text} " if values else "", "muted"), *values)
            return
        if not pile.cards:
            wide = _PILE_WIDTHS[canvas.height]
            spot.window((spot.width - wide) // 2, 0, wide, spot.height if spot.height > 2 else 0).frame(ink="muted")
        elif pile.spread:
            self.cards.draw_row(spot, pile.cards[-((spot.width + 1) // 4) :])
        else:
            self.cards.draw(spot, pile.cards[-1])
        after = "" if pile.size is None else f" {pile.size}"
        if pile.choice and margin:
            after = "  " if pile.choice.refusal else f" {pile.choice.key}"
        name = brief_span(pile.name, canvas.width)
        canvas.centre(spot.height, name, (after, "text bold" if pile.choice else "muted"))

    def draw_dice(self, canvas: Canvas, dice: DiceDescription) -> None:
        """Draw dice with pips or in a line. While one is to be picked, each lies over what it would make."""
        faces, caption, picks, tick = dice.faces, dice.caption, dice.picks, int((self.rolled or 0) * 9)
        if self.rolled is not None:
            faces = [hash((tick, place, dice.sides)) % dice.sides + 1 for place in range(len(faces))]
            caption, picks = Phrase("rolling" if dice.name else ""), ()
        ink, name = INKS[caption.tone] if faces[0] else "muted", (dice.name.upper(), "muted")
        sides = [dice.printed[at][face - 1] if dice.printed and face else None for at, face in enumerate(faces)]
        inks = [INKS[side.tone] if side else ink for side in sides]
        wide, tall = _LARGE_DIE if dice.printed and canvas.height > _LARGE_DIE[1] else _DIE
        pitch = wide + 1 if dice.name else min(canvas.width // len(faces), 17)
        if dice.name and canvas.height < 4:
            canvas.centre(canvas.height - 2, span(caption, canvas.width) if len(faces) > 1 and faces[0] else name)
            line: list[Span] = []
            for face, side, own in zip(faces, sides, inks, strict=True):
                line += [(f" {side.text if side else face} ", f"{own} bold reverse"), (" ", own)] if face else []
            told = len(faces) == 1 and (faces[0] or canvas.height > 1)
            canvas.centre(canvas.height - 1, *line, span(caption if told else Phrase(), canvas.width))
            return
        labels = [[name], [span(caption, canvas.width)]] if dice.name else []
        if dice.name and canvas.height == tall + 1:
            both = [name, (" ", ink), *labels[1]] if caption.text else [name]
            labels = [both if span_width(both) <= canvas.width else labels[1]]
        top = max((canvas.height - tall - max(len(labels), 1) + 1) // 2, 0)
        for place, (face, side) in enumerate(zip(faces, sides, strict=True)):
            spot = canvas.window((canvas.width - pitch * len(faces) + 1) // 2 + place * pitch, 0, pitch, canvas.height)
            hop = (tick + place) % 2 if top and self.rolled is not None and self.rolled < 0.8 else 0
            if canvas.height < 3 or pitch < wide:
                spot.centre((canvas.height - 1) // 2, (f" {face} ", "text bold reverse"))
            else:
                die = spot.window((pitch - wide) // 2, top - hop, wide, tall)
                draw_die(die, face, dice.sides, inks[place], side.text if side else "")
            if picks:
                self.offer(spot, picks[place][0])
                spot.centre(top + tall, span(picks[place][1], pitch))
        for y, label in enumerate(labels, top + tall):
            canvas.centre(y, *label)


def _spaced(shelf: _Shelf, width: int, y: int) -> Iterator[tuple[Piece, Region, int]]:
    """Each piece with its place, and the clear columns on each side that are its own."""
    sized = [(piece, *widths) for piece in shelf.pieces if (widths := _widths(piece, shelf.height))[0]]
    gaps, spare = max(len(sized) - 1, 1), width - sum(least for _, least, _ in sized)
    # What can stretch does so before the gaps grow past two columns.
    stretch = min(max(spare - 2 * gaps - 2, 0), sum(most - least for _, least, most in sized))
    gap = min((spare - stretch) // gaps, _WIDEST_GAP if shelf.height > 1 else width)
    if shelf.height == 1 and len(sized) > 1:
        gap = min((spare - stretch - 2) // gaps, 2 * _WIDEST_GAP) or gap
    x = max((spare - stretch - gap * (len(sized) - 1)) // 2, 0)
    for piece, least, most in sized:
        wide = least + (stretch if most > least else 0)
        yield piece, Region(x, y, wide, shelf.height), max(gap // 2, 0)
        x += wide + gap


def _draw_notice(canvas: Canvas, notice: Notice) -> None:
    lines, room = notice.lines, max(canvas.height - bool(notice.turn), 1)
    if len(lines) > room or any(len(line.text) > canvas.width for line in lines):
        briefly = wrap(" ".join(line.shortest for line in lines), canvas.width)
        lines = [Phrase(line, lines[0].tone) for line in briefly]
    rows: list[list[Span]] = [[span(line, canvas.width)] for line in lines]
    # In a single row, the turn gives way only to a rule in force.
    if notice.turn and (len(rows) < canvas.height or lines[0].tone is not Tone.RARE):
        turn, turns = notice.turn
        counted = [(f" {n} ", "accent bold reverse" if n == turn else "muted") for n in range(1, turns + 1)]
        brief = [(str(turn), "accent bold"), (f" of {turns}", "muted")]
        rows.insert(0, [("TURN ", "muted"), *(counted if canvas.width > 15 else brief)])
    for y, row in enumerate(rows, max((canvas.height - len(rows)) // 2, 0)):
        canvas.centre(y, *row)

"""Painting a description's cards: alone, in a row, or turning over."""

from collections.abc import Callable, Sequence
from typing import Any

from sabacc_tui.description.table import CardDescription
from sabacc_tui.text import signed
from sabacc_tui.ui.paint.canvas import Canvas, Span, span_width
from sabacc_tui.ui.paint.cards import Face, draw_back, draw_card
from sabacc_tui.ui.paint.palette import mix

# Width, height, and the width of a back, for cards in a row. The largest that fit are used.
_ROW_SIZES = ((7, 5, 7), (5, 4, 5), (3, 3, 3), (3, 3, 2), (3, 3, 1))


class CardPainter:
    """It paints a game's cards at any size, given the `Face` for each. A deck with other looks overrides it."""

    def __init__(self, face: Callable[[Any], Face]) -> None:
        self._face = face

    def face(self, card: CardDescription) -> Face:
        return self._face(card.card)._replace(locked=card.locked)

    def draw_back(self, canvas: Canvas, card: CardDescription) -> None:
        draw_back(canvas)

    def in_text(self, card: CardDescription) -> Span:
        """A card that is face up, where there is only a line for it."""
        value = signed(self.face(card).value)
        return (f"[{value}]", "shift bold") if card.locked else (value, "text bold")

    def draw(self, canvas: Canvas, card: CardDescription, covered: bool = False) -> None:
        if card.face_up:
            draw_card(canvas, self.face(card), covered=covered)
        else:
            self.draw_back(canvas, card)

    def draw_turning(self, canvas: Canvas, card: CardDescription, way: float, covered: bool = False) -> None:
        """Draw a card on its way from face down at 0, by its edge, to face up at 1."""
        inset = round((1 - abs(1 - 2 * min(max(way, 0), 1))) * (canvas.width - 3) / 2)
        part = canvas.window(inset, 0, canvas.width - 2 * inset, canvas.height)
        if way < 0.5:
            self.draw_back(part, card)
        elif inset:
            part.fill("card")
        else:
            self.draw(part, card, covered)

    def draw_line(self, canvas: Canvas, cards: Sequence[CardDescription]) -> None:
        """Draw cards as a line of text."""
        values = [(f"{text} ", ink) for text, ink in (self.in_text(card) for card in cards if card.face_up)]
        back, down = ("▆▆ " if canvas.palette.has_pixels else "▒▒ ", mix("card_back", "accent", 0.2)), len(cards)
        down -= len(values)
        fits = span_width(values) + 3 * down - 1 <= canvas.width
        canvas.flow(0, *values, *([back] * down if fits or not down else [back, (f"×{down} ", "text")]))

    def draw_row(self, canvas: Canvas, cards: Sequence[CardDescription]) -> list[Canvas]:
        """Draw cards centred and never touching. Returns where each one that is face down lies."""
        sizes = (size for size in _ROW_SIZES if size[1] <= max(canvas.height, 3))
        size = next((size for size in sizes if row_width(cards, size[0], size[2]) <= canvas.width), None)
        if not size:
            self.draw_line(canvas.window(0, (canvas.height - 1) // 2, canvas.width, 2), cards)
            return []
        wide, tall, back = size[0], min(size[1], canvas.height), size[2]
        x = (canvas.width - row_width(cards, wide, back)) // 2 + any(card.locked for card in cards)
        backs, top = [], (canvas.height - tall + 1) // 2
        for card in cards:
            self.draw(spot := canvas.window(x, top, wide if card.face_up else back, tall), card)
            if not card.face_up:
                backs.append(spot)
            for y in range(top, top + tall) if card.locked else ():
                for edge in (x - 1, x + wide):
                    canvas.put(edge, y, "║", "shift bold")
            x += spot.width + 1
        return backs


def row_width(cards: Sequence[CardDescription], wide: int = 3, back: int = 1) -> int:
    """The columns for cards in a row, with a gap between each. Unless told their widths, it is the least."""
    widths = sum((wide if card.face_up else back) + 1 for card in cards)
    return max(widths - 1, 0) + 2 * any(card.locked for card in cards)

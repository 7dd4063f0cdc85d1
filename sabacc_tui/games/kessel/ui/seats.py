"""A seat at the Kessel table: its name, chips, cards and tokens."""

from collections.abc import Sequence

from textual.geometry import Region

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.kessel.rules.cards import Deck
from sabacc_tui.games.kessel.rules.steps import Token
from sabacc_tui.games.kessel.ui import words
from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.cards import draw_back
from sabacc_tui.ui.cardkit.seats import PLATE, draw_if_empty, has_left, put_seat_name
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.portraits import WIDTH, draw_portrait

# A block this wide has room for a face, the cards and the pot side by side.
WIDE_BLOCK = 23


def patron_at(board: KesselBoard, seat: int) -> str:
    """Whose face a seat has, or nothing for a person."""
    player = board.night.player(board.night.sitting[seat - 1])
    return player.name if player.bot else ""


def draw_plate(canvas: Canvas, board: KesselBoard, seat: int, stock: int, lit: bool) -> None:
    """A name, and a stock as chips and as a number."""
    plate, place, name = canvas.window(0, 0, canvas.width, 1), board.view.places[seat], board.model.voice.who(seat)
    if draw_if_empty(plate, board.frame, seat):
        return
    plate.portrays(board.night.sitting[seat - 1])
    aimed = bool(board.choice and board.choice.target == seat)
    plate.fill("shift" if aimed else "accent" if lit else PLATE)
    ink = "background" if lit or aimed else "text" if stock or place.status is Status.IN else "muted"
    marked = board.night.whereabouts(board.night.player(board.night.sitting[seat - 1]))
    room = 0 if marked else plate.width - min(len(name), 6) - 5
    chips = words.chips(stock, room) if room > 2 else ""
    end = plate.right(plate.width - 1, 0, (chips, "accent" if ink == "text" else ink), (f" {stock}", f"{ink} bold"))
    plate.put(0, 0, "×" if aimed else "▸" if lit else " ", ink)
    put_seat_name(plate.window(1, 0, end - 2, 1), board.frame, seat, name, ink)


def _draw_tokens(canvas: Canvas, tokens: Sequence[Token]) -> None:
    """One to a row if there are rows, and otherwise as fully as one row can name them."""
    if canvas.height > 1:
        for y, token in enumerate(tokens):
            canvas.put(0, y, f" ◆ {token.label}" if canvas.width >= WIDE_BLOCK else token.label, "shift")
        return
    short = [words.SHORT[token] for token in tokens]
    ways = " · ".join(token.label for token in tokens), " · ".join(short), "·".join(short)
    canvas.put(0, 0, next((way for way in ways if len(way) <= canvas.width), "◆" * len(tokens)), "shift")


def _draw_backs(canvas: Canvas, holds: int) -> None:
    for deck in list(Deck)[:holds]:
        draw_back(canvas.window(deck.side * 4, 0, 3, canvas.height), deck)


def draw_block(canvas: Canvas, board: KesselBoard, seat: int) -> None:
    """In four rows, or in seven or eight on a large table."""
    view = board.view
    place, tall = view.places[seat], 3 if canvas.height > 4 else 2
    out = place.status in (Status.LOST, Status.BROKE)
    draw_plate(canvas, board, seat, place.stock, seat == view.mover)
    if has_left(board.frame, seat):
        return
    wide = canvas.width >= WIDE_BLOCK
    if wide or canvas.height > 4:
        x, below = WIDTH + 1, tall + (1 if wide else 2)
        draw_portrait(face := canvas.window(0, 1, WIDTH, tall), patron_at(board, seat), faded=out)
        face.portrays(board.night.sitting[seat - 1])
        backs = canvas.window(x, 1, 7, tall)
        if not out:
            _draw_tokens(canvas.window(0, below, canvas.width, canvas.height - below), place.tokens)
    else:
        # The tokens matter more than the face.
        x, backs = 1, canvas.window(9, 3, 7, 1)
        for y, token in enumerate(() if out else place.tokens, 1):
            canvas.put(x, y, words.SHORT[token], "shift")
    _draw_backs(backs, 0 if out else place.holds)
    if wide or canvas.height <= 4:
        canvas.write(x + 8, 1, *words.pot(place, canvas.width - x - 12))
        canvas.write(x + 8, 2, words.doing(place))
    else:
        canvas.write(0, tall + 1, words.doing(place))
        canvas.write(x, tall + 1, *words.pot(place))
    if place.immune:
        backs.put(0, backs.height - 1, "IMMUNE ", "background bold", "shift")


def draw_row(canvas: Canvas, board: KesselBoard, seat: int) -> None:
    """In one row or two, for a phone or a crowd."""
    view = board.view
    place, x = view.places[seat], 18 if canvas.width > 40 else 11
    draw_plate(canvas.window(0, 0, x, 1), board, seat, place.stock, seat == view.mover)
    if has_left(board.frame, seat):
        return
    if canvas.width <= 40:
        canvas.write(x, 0, (f"+{place.pot}" if place.pot else "  ", "shift"), (" ", "text"), words.doing(place))
        return
    canvas.write(x + 1, 0, words.doing(place))
    canvas.write(x + 9, 0, *words.pot(place, 3))
    if place.status is not Status.IN:
        return
    x += 17
    if place.immune:
        x = canvas.put(x, 0, "IMMUNE", "background bold", "shift") + 1
    if canvas.height > 1:
        _draw_backs(canvas.window(canvas.width - 8, 0, 7, 1), 0 if place.immune else place.holds)
        _draw_tokens(canvas.window(1, 1, canvas.width - 2, 1), place.tokens)
    else:
        _draw_tokens(canvas.window(x, 0, canvas.width - x, 1), place.tokens)


def row_regions(area: Region, count: int, tallest: int = 2) -> list[Region]:
    """A row or two for each seat, or two seats to a row if they must."""
    columns = 1 if count <= area.height else 2
    tall, wide = min(max(area.height // count, 1), tallest), area.width // columns
    return [Region(area.x + n % columns * wide, area.y + n // columns * tall, wide, tall) for n in range(count)]

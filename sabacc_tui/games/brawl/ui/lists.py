"""The rows that the panel and the Squads tab are made of."""

from sabacc_tui.games.brawl.rules.arena import Figure
from sabacc_tui.games.brawl.rules.fight import GAWKERS, Piece, rival
from sabacc_tui.games.brawl.ui import words
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.tiles import draw_tag, health, side_ink
from sabacc_tui.ui.paint.canvas import Canvas, Span, cell_len, fit, span_width

PIPS = 4


def draw_rule(canvas: Canvas, y: int, title: str, note: str = "") -> None:
    canvas.put(0, y, "─" * canvas.width, "line")
    if title:
        canvas.put(0, y, f"{title} ", "muted bold")
    if note:
        canvas.right(canvas.width, y, (f" {note}", "muted"))


def draw_score(canvas: Canvas, y: int, board: BrawlBoard) -> None:
    """Draws both seats' points, with a bar between them that they share in proportion."""
    points, mine = board.view.fight.points, board.mine
    us, them = (words.shortened(board.model.voice.who(seat), canvas.width // 3 - 1) for seat in (mine, rival(mine)))
    ours, theirs = max(points[mine], 0), max(points[rival(mine)], 0)
    x = canvas.put(0, y, f"{us} {points[mine]} ", "good bold")
    width = max(canvas.right(canvas.width, y, (f" {points[rival(mine)]} {them}", "bad bold")) - x, 0)
    share = round(width * (ours + 1) / (ours + theirs + 2))
    canvas.write(x, y, ("█" * share, "good"), ("▒" * (width - share), "bad"))


def health_spans(piece: Piece, mine: int, pips: int = PIPS) -> list[Span]:
    """The spans that show a figure's health, and whether it has yet to act."""
    full, ink = health(piece, pips), side_ink(piece.side, mine)
    ready = piece.side != GAWKERS and not piece.acted
    return [
        ("■" * full, ink),
        ("·" * (pips - full), "muted"),
        (f"{piece.hit_points:>3}", "text bold" if piece.hit_points == piece.figure.hit_points else "accent bold"),
        (" ●" if ready else "  ", ink),
    ]


def numbers(figure: Figure) -> list[Span]:
    values = ("Atk ", f"{figure.attack:+}"), ("  Dmg ", figure.damage), ("  Def ", figure.defense)
    return [span for label, value in values for span in ((label, "muted"), (str(value), "text bold"))]


def draw_member(row: Canvas, piece: Piece, board: BrawlBoard, ink: str = "") -> None:
    """Draws a figure's name and health on one row."""
    spans = health_spans(piece, board.mine)
    draw_tag(row, 0, 0, board.commentary.named(piece), board.mine)
    name = words.shortened(piece.figure.name, row.width - span_width(spans) - 4)
    row.put(3, 0, name, ink or ("muted" if piece.acted else "text"))
    row.right(row.width, 0, *spans)


def draw_card(canvas: Canvas, piece: Piece, board: BrawlBoard, on_map: bool = True) -> None:
    """A figure's numbers, and as much about its abilities and itself as there is room for."""
    figure = piece.figure
    if on_map:
        draw_member(canvas, piece, board, "text bold")
    else:
        canvas.put(0, 0, fit(figure.name, canvas.width - 7), "text bold")
        canvas.right(canvas.width, 0, (f"{figure.hit_points} hp", "text"))
    x = canvas.write(0, 1, *numbers(figure))
    cost = words.worth(figure)
    if x + cell_len(cost) < canvas.width:
        canvas.right(canvas.width, 1, (cost, "muted"))
    y = 2
    for text, ink in words.about(figure, canvas.width, canvas.height - y):
        y = canvas.paragraph(y, text, ink)

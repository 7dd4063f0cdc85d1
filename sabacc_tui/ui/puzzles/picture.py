"""A puzzle on the felt: the cards, the question, the options, and after an answer the odds."""

from collections.abc import Callable
from functools import partial

from sabacc_tui.text import percent
from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.cards import COMPACT, LARGE, SMALL, draw_card, fan
from sabacc_tui.ui.paint.felt import RAILED_WIDTH, draw_felt
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.puzzle import Option, Position
from sabacc_tui.ui.puzzles.making import Puzzle

FACTS_WIDTH = 34
BANNER_ROWS = 4


def draw_position(canvas: Canvas, position: Position, title: str, ink: str) -> None:
    draw_felt(canvas)
    if canvas.width < RAILED_WIDTH and canvas.height >= _upright_height(position, canvas.width):
        _draw_upright(canvas, position, title, ink)
        return
    if canvas.width < RAILED_WIDTH:
        lines = wrap(" ".join(position.facts), canvas.width - 2)
        if len(lines) > canvas.height - COMPACT[1]:
            # The answer has taken their room.
            lines = wrap(position.facts[0], canvas.width - 2)
        size = SMALL if canvas.height - len(lines) >= SMALL[1] else COMPACT
        _draw_cards(canvas.window(1, 0, canvas.width - 2, size[1]), position, size[0])
        canvas.window(1, 0, canvas.width - 2, canvas.height).paragraph(size[1], "\n".join(lines))
        return
    size = LARGE if canvas.height > 18 else SMALL
    banner = min(max(canvas.height - size[1] - 4, 3), 7) if canvas.height - size[1] >= 6 else 0
    top = (canvas.height - size[1] - banner + 1) // 2
    if banner:
        draw_lettering(canvas.window(4, top, canvas.width - 8, banner), title, ink)
    wide = min(len(position.faces) * (size[0] + 1) - 1, canvas.width - FACTS_WIDTH - 8)
    left = (canvas.width - wide - FACTS_WIDTH - 2) // 2
    _draw_cards(canvas.window(left, top + banner, wide, size[1]), position, size[0])
    first, *rest = position.facts
    facts = canvas.window(left + wide + 2, 0, FACTS_WIDTH, canvas.height - 1)
    rows = len(wrap("\n".join(position.facts), FACTS_WIDTH))
    y = facts.paragraph(max(top + banner + (size[1] - rows) // 2, 1), first, "text bold")
    facts.paragraph(y, "\n".join(rest))


def _upright_height(position: Position, width: int) -> int:
    return BANNER_ROWS + LARGE[1] + 1 + len(wrap("\n".join(position.facts), width - 4))


def _draw_upright(canvas: Canvas, position: Position, title: str, ink: str) -> None:
    """For a tall phone: the title, large cards and a fact to a line, down the middle."""
    y = (canvas.height - _upright_height(position, canvas.width)) // 2
    draw_lettering(canvas.window(1, y, canvas.width - 2, BANNER_ROWS - 1), title, ink)
    _draw_cards(canvas.window(1, y + BANNER_ROWS, canvas.width - 2, LARGE[1]), position, LARGE[0])
    first, *rest = position.facts
    facts = canvas.window(2, 0, canvas.width - 4, canvas.height)
    facts.paragraph(facts.paragraph(y + BANNER_ROWS + LARGE[1] + 1, first, "text bold"), "\n".join(rest))


def _draw_cards(canvas: Canvas, position: Position, width: int) -> None:
    starts = fan(len(position.faces), canvas.width, width)
    left = (canvas.width - starts[-1] - width) // 2
    for x, following, face in zip(starts, [*starts[1:], canvas.width], position.faces, strict=True):
        draw_card(canvas.window(left + x, 0, width, canvas.height), face, covered=following - x < width - 1)


def draw_options(canvas: Canvas, puzzle: Puzzle, cursor: int, answer: int | None, pick: Callable[[int], None]) -> int:
    """Draws the options, two rows each on a phone, and returns the row after them."""
    options, tall = puzzle.position.options, 2 if canvas.width < 60 else 1
    for place, option in enumerate(options):
        row = canvas.window(0, place * tall, canvas.width, tall)
        row.on_click(partial(pick, place), height=tall)
        lit = place == cursor and answer is None
        row.window(0, 0, row.width, 1).fill("accent" if lit else "panel")
        mark = "▸" if place == cursor else " "
        row.write(0, 0, (f"{mark}{place + 1} ", "background bold" if lit else "accent bold"))
        row.put(4, 0, option.label, "background bold" if lit else "text")
        if answer is not None:
            odds = row.window(4, 1, row.width - 4, 1) if tall > 1 else row.window(row.width - 34, 0, 34, 1)
            word = {answer: "yours", puzzle.best: "best"}.get(place, "")
            _draw_odds(odds, option, options[puzzle.best].chance, word)
    return len(options) * tall


def _draw_odds(canvas: Canvas, option: Option, most: float, word: str) -> None:
    ink = {"best": "good", "yours": "bad"}.get(word, "muted")
    canvas.right(4, 0, (percent(option.chance), f"{ink} bold"))
    end = canvas.put(5, 0, "━" * round(option.chance / most * (canvas.width - 12)), ink)
    canvas.put(end + 1, 0, word, f"{ink} bold")

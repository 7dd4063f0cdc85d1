"""A puzzle on the felt: the cards, the question, the options, and after an answer the odds."""

from collections.abc import Callable, Sequence
from functools import partial

from sabacc_tui.description.puzzle import Option
from sabacc_tui.text import percent
from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.cards import COMPACT, LARGE, SMALL, draw_card, fan
from sabacc_tui.ui.paint.felt import RAILED_WIDTH, draw_felt
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.puzzle import Picture, Position
from sabacc_tui.ui.puzzles.making import Decision

FACTS_WIDTH, WIDEST_FACTS = 34, 60
# Cards beside the facts on a phone, where only their values fit.
LITTLE = (5, 3)
# The most that a picture and its facts take of a large felt.
BESIDE = (100, 19)
BANNER_ROWS = 4
PHONE, ODDS_WIDTH = 60, 34


def draw_position(canvas: Canvas, position: Position, title: str, ink: str) -> None:
    draw_felt(canvas)
    if position.picture:
        _draw_beside(canvas, position.picture, position.facts)
        return
    if canvas.width < RAILED_WIDTH and canvas.height >= _upright_height(position, canvas.width):
        _draw_upright(canvas, position, title, ink)
        return
    if canvas.width < RAILED_WIDTH:
        lines = wrap("\n".join(position.facts), canvas.width - 2)
        if len(lines) > canvas.height - COMPACT[1]:
            lines = wrap(" ".join(position.facts), canvas.width - 2)
        if len(lines) > canvas.height - COMPACT[1]:
            _draw_beside(canvas, partial(_draw_little_cards, position=position), position.facts)
            return
        size = SMALL if canvas.height - len(lines) >= SMALL[1] else COMPACT
        _draw_cards(canvas.window(1, 0, canvas.width - 2, size[1]), position, size[0])
        canvas.window(1, 0, canvas.width - 2, canvas.height).paragraph(size[1], "\n".join(lines))
        return
    size = LARGE if canvas.height > 18 else SMALL
    wide = min(len(position.faces) * (size[0] + 1) - 1, canvas.width - FACTS_WIDTH - 8)
    room, text = FACTS_WIDTH, "\n".join(position.facts)
    if len(wrap(text, room)) > size[1]:
        room = min(canvas.width - wide - 8, WIDEST_FACTS)
    if (rows := len(wrap(text, room))) > canvas.height - 2:
        _draw_beside(canvas, partial(_draw_little_cards, position=position), position.facts)
        return
    tall = max(size[1], rows)
    banner = min(max(canvas.height - tall - 4, 3), 7) if canvas.height - tall >= 6 else 0
    top = (canvas.height - tall - banner + 1) // 2
    if banner:
        draw_lettering(canvas.window(4, top, canvas.width - 8, banner), title, ink)
    left = (canvas.width - wide - room - 2) // 2
    _draw_cards(canvas.window(left, top + banner + (tall - size[1]) // 2, wide, size[1]), position, size[0])
    first, *rest = position.facts
    facts = canvas.window(left + wide + 2, 0, room, canvas.height - 1)
    y = facts.paragraph(max(top + banner + (tall - rows) // 2, 1), first, "text bold")
    facts.paragraph(y, "\n".join(rest))


def _draw_little_cards(canvas: Canvas, position: Position) -> tuple[int, int]:
    width = len(position.faces) * (LITTLE[0] + 1) - 1
    _draw_cards(canvas.window(0, 0, width, LITTLE[1]), position, LITTLE[0])
    return width, LITTLE[1]


def _draw_beside(canvas: Canvas, picture: Picture, facts: Sequence[str]) -> None:
    """Draws a picture with the facts beside it. Those left over go under it, and run on together if they must."""
    x, y, gap = 1, 0, 1
    if canvas.width >= RAILED_WIDTH:
        x, y, gap = max((canvas.width - BESIDE[0]) // 2, 3), max((canvas.height - BESIDE[1]) // 2, 1), 2
    inside = canvas.window(x, y, canvas.width - 2 * x, canvas.height - 2 * y)
    wide, tall = picture(inside.window(0, 0, inside.width * 4 // 7, inside.height))
    beside = inside.window(wide + gap, 0, inside.width - wide - gap, inside.height)
    first, *rest = facts
    row = beside.paragraph(0, first, "text bold")
    for count in range(len(rest), -1, -1):
        near, under = (
            [line for fact in some for line in wrap(fact, width)]
            for some, width in ((rest[:count], beside.width), (rest[count:], inside.width))
        )
        if (top := max(row + len(near), tall)) + len(under) <= inside.height:
            beside.paragraph(row, "\n".join(near))
            inside.paragraph(top, "\n".join(under))
            return
    lines, cut = wrap(" ".join(rest), beside.width), max(tall - row, 0)
    beside.paragraph(row, "\n".join(lines[:cut]))
    inside.flow(row + cut, (" ".join(lines[cut:]), "text"))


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


def draw_options(
    canvas: Canvas, decision: Decision, tall: int, cursor: int, answer: int | None, pick: Callable[[int], None]
) -> int:
    """Draws the options, so many rows each, and returns the row after them."""
    options = decision.position.options
    for place, option in enumerate(options):
        row = canvas.window(0, place * tall, canvas.width, tall)
        row.on_click(partial(pick, place), height=tall)
        lit = place == cursor and answer is None
        row.window(0, 0, row.width, 1).fill("accent" if lit else "panel")
        mark = "▸" if place == cursor else " "
        row.write(0, 0, (f"{mark}{place + 1} ", "background bold" if lit else "accent bold"))
        row.put(3 + (canvas.width >= PHONE), 0, option.label, "background bold" if lit else "text")
        if answer is not None:
            odds = row.window(3, 1, row.width - 3, 1)
            if tall == 1:
                wide = ODDS_WIDTH if row.width >= PHONE else len("100%")
                odds = row.window(row.width - wide, 0, wide, 1)
                odds.fill("panel")
            word = {answer: "yours", decision.best: "best"}.get(place, "")
            _draw_odds(odds, option, options[decision.best].chance, word)
    return len(options) * tall


def _draw_odds(canvas: Canvas, option: Option, most: float, word: str) -> None:
    ink = {"best": "good", "yours": "bad"}.get(word, "muted")
    canvas.right(4, 0, (percent(option.chance), f"{ink} bold"))
    end = canvas.put(5, 0, "━" * round(option.chance / most * (canvas.width - 12)), ink)
    canvas.put(end + 1, 0, word, f"{ink} bold")

"""The picture of a big moment: lettering, a face that reacts, cards that may crack, and chips that pour."""

from functools import lru_cache
from math import atan2, hypot, pi, sin
from random import Random

from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, fit, wrap
from sabacc_tui.ui.paint.cards import SMALL, draw_card, fan
from sabacc_tui.ui.paint.felt import draw_stack
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.play.timing import Moment

RAYS = 18
# Where a card splits, row by row.
_CRACK = (6, 5, 4, 5, 6, 5, 4)
_FACE_WIDTH = 2 * portraits.WIDTH


def draw_moment(canvas: Canvas, moment: Moment, progress: float) -> None:
    canvas.paste(_rays(canvas.width, canvas.height, canvas.palette, moment.ink))
    if moment.picture:
        moment.picture(canvas, progress)
        return
    words = wrap(moment.words, canvas.width - 2)
    # The lettering, the face and cards, and the words, with a row between each.
    under = SMALL[1] + len(words) + 2
    lettering = min(canvas.height - under - 1, 17 if canvas.height > 30 else 11)
    top = (canvas.height - lettering - under + 1) // 2
    if moment.pours:
        _pour(canvas, progress)
    elif not moment.hurts:
        _sparkle(canvas, moment.ink, progress)
    title = canvas.window(1, top, canvas.width - 2, lettering)
    draw_lettering(title, moment.title, moment.ink, sheen=0 if moment.hurts else progress * 1.4)
    middle = canvas.window(0, top + lettering + 1, canvas.width, SMALL[1])
    _draw_middle(middle, moment, progress)
    for y, line in enumerate(words, top + lettering + SMALL[1] + 2):
        canvas.centre(y, (f" {line} ", "text bold"), paper="background")


@lru_cache(maxsize=32)
def _rays(width: int, height: int, palette: Palette, ink: str) -> Canvas:
    """One shade a cell, so that anything can be drawn over them."""
    canvas = Canvas(width, height, palette)
    if not palette.has_pixels:
        canvas.frame(ink=ink)
        return canvas
    for y in range(height):
        for x in range(width):
            across, down = x + 0.5 - width / 2, 2 * (y + 0.5 - height * 0.6)
            glow = round(max(1 - hypot(across / width, down / height / 2.6) * 1.6, 0) * 5) / 5
            in_ray = int((atan2(down, across) + pi) / pi * RAYS / 1.5 + 0.5) % 2
            canvas.put(x, y, " ", "text", mix("background", ink, glow * (0.26 if in_ray else 0.12)))
    return canvas


def _draw_middle(canvas: Canvas, moment: Moment, progress: float) -> None:
    if moment.cards:
        wanted = len(moment.cards) * (SMALL[0] + 1) - 1
    else:
        wanted = 36 if moment.pours else -3
    beside = min(wanted, canvas.width - _FACE_WIDTH - (11 if moment.pours else 7))
    # On a phone the cards matter more than the face.
    if moment.cards and beside < min(wanted, 35):
        _draw_cards(canvas, canvas.width - 4, 2, moment, progress)
        return
    left = (canvas.width - _FACE_WIDTH - 3 - beside) // 2
    shake = round(sin(progress * 45) * (1 - progress) * 1.6) if moment.hurts else 0
    face = canvas.window(left + shake, 0, _FACE_WIDTH, 2 * portraits.HEIGHT)
    portraits.draw_reaction(face, moment.patron, portraits.Mood.HURT if moment.hurts else portraits.Mood.GLAD, progress)
    canvas.window(left - 1, 0, _FACE_WIDTH + 2, canvas.height).centre(6, (fit(moment.name, 16), f"{moment.ink} bold"))
    left += _FACE_WIDTH + 3
    if moment.cards:
        _draw_cards(canvas, beside, left, moment, progress)
    elif moment.pours:
        poured = round(moment.pours * min(progress * 1.6, 1))
        draw_lettering(canvas.window(left, 0, beside, 6), f"+{poured:,}", "accent")


def _draw_cards(canvas: Canvas, room: int, left: int, moment: Moment, progress: float) -> None:
    starts = fan(len(moment.cards), room, SMALL[0])
    left += (room - starts[-1] - SMALL[0]) // 2
    for place, (x, face) in enumerate(zip(starts, moment.cards, strict=True)):
        last = place == len(starts) - 1
        covered = not last and starts[place + 1] - x < SMALL[0] - 1
        if moment.hurts and last and progress > 0.15:
            card = Canvas(*SMALL, canvas.palette)
            draw_card(card, face)
            _crack(canvas.window(left + x, 0, SMALL[0] + 2, SMALL[1]), card, progress)
        else:
            lit = not moment.hurts and int(progress * 10) % len(starts) == place
            draw_card(canvas.window(left + x, 0, *SMALL), face, active=lit, covered=covered)


def _crack(canvas: Canvas, card: Canvas, progress: float) -> None:
    """A crack runs down the card, and then the halves part."""
    if progress < 0.4:
        parted = 0
    else:
        parted = 1 if progress < 0.5 else 2
    for y, at in enumerate(_CRACK):
        letters, inks, papers = card.rows[y]
        for x in range(card.width):
            canvas.put(x if x < at else x + parted, y, letters[x], inks[x], papers[x])
        if y < (progress - 0.15) * 30:
            glyph = "╱" if _CRACK[(y + 1) % len(_CRACK)] < at else "╲"
            canvas.put(at, y, glyph * max(parted, 1), "bad bold", "background" if parted else None)


def _sparkle(canvas: Canvas, ink: str, progress: float) -> None:
    luck = Random(0)
    for _ in range(canvas.width // 3):
        x, y, phase = luck.randrange(1, canvas.width - 1), luck.randrange(1, canvas.height - 1), luck.random()
        canvas.put(x, y, "·•✶•  "[int((phase + progress * 2) * 6) % 6], mix(ink, "text", round(phase) / 2))


def _pour(canvas: Canvas, progress: float) -> None:
    """Chips fall down both sides, into stacks that grow."""
    luck, stacks = Random(0), max((canvas.width - 54) // 6, 1)
    for stack in range(stacks):
        for x in (1 + 3 * stack, canvas.width - 3 - 3 * stack):
            ink = luck.choice(("accent", "accent", "coins", "shift"))
            tall = canvas.height * luck.uniform(0.6, 1) * (1 - stack / (stacks + 1))
            for _ in range(4):
                y = (luck.random() + progress * luck.uniform(1.6, 2.6)) % 1 * canvas.height
                canvas.put(x + luck.randrange(2), int(y), "●", ink)
            draw_stack(canvas, x, canvas.height - 1, round(tall * progress), ink)

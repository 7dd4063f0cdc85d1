"""A card's two sides as SVG, in millimetres from its middle. Both have a white edge, which forgives a crooked cut."""

from html import escape
from math import cos, hypot, sin, tau
from textwrap import wrap

from sabacc_tui.ui.printing.kit import Back, Front

# Drawn, since a font may lack them. Each is about 10 across.
_PIPS = {
    "†": "M0-6.5 1.3-4.5V1.5H3.6V3H.9V6H-.9V3H-3.6V1.5H-1.3V-4.5Z",
    "◊": "M-2.2-5.3H2.2V-4H1.3V-1.5L4.8 4 4 5H-4L-4.8 4-1.3-1.5V-4H-2.2Z",
    "¦": "M0-6.5 3-3.5.9-1.2V6H-.9V-1.2L-3-3.5Z",
    "●": "M-4.5 0a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0Z",
    "▲": "M0-5 5 4H-5Z",
    "▼": "M0 5 5-4H-5Z",
    "■": "M-4-4H4V4H-4Z",
    "◆": "M0-5.5 4 0 0 5.5-4 0Z",
    "✶": "M0-6 1.4-2.4 5.2-3 2.8 0 5.2 3 1.4 2.4 0 6-1.4 2.4-5.2 3-2.8 0-5.2-3-1.4-2.4Z",
}
_FRAME = (
    '<path class="line" d="M-23-40.7H23L28-35.7V35.7L23 40.7H-23L-28 35.7V-35.7Z"/>'
    '<path class="fine" d="M-22.5-39.6H22.5L26.9-35.2V35.2L22.5 39.6H-22.5L-26.9 35.2V-35.2Z"/>'
)
_RING = 21


def front_svg(front: Front) -> str:
    angles = [tau * place / front.pips for place in range(front.pips)]
    pips = "".join(_pip(front.pip, _RING * sin(angle), -_RING * cos(angle), 0.4) for angle in angles)
    picture = _ring(front.dark, pips) + _tiles(front.pixels)
    if front.words:
        lines = "".join(_text(line, "words", 0, 22 + 5 * row) for row, line in enumerate(wrap(front.words, 24)))
        heading = _text(front.title, "title middle", 0, -31.5) + _text(front.subtitle, "subtitle middle", 0, -27.3)
        body = f'{heading}<g transform="translate(0 -4.5)scale(.78)">{picture}</g>{lines}'
    else:
        heading = _text(front.title, "title", 23.5, -32.6) + _text(front.subtitle, "subtitle", 23.5, -28.4)
        corner = _text(front.corner, "corner", -24.3, -29.3) + _pip(front.pip, -21, -23.6, 0.6)
        body = _both_ways(corner + heading) + picture
    return f'<g class="{front.ink}">{_FRAME}{body}</g>'


def back_svg(back: Back) -> str:
    """Half of it is drawn, and drawn again upside down."""
    spots = [(3 * x, -3 * y) for x in range(-8, 9) for y in range(13) if (x + y) % 2]
    clear = [(x, y) for x, y in spots if hypot(x, y) > 26.5 and not (abs(x) < 21 and -36 < y < -27)]
    field = "".join(_pip(back.pip, x, y, 0.2) for x, y in clear)
    rosette = "".join(
        f'<ellipse class="fine" rx="17" ry="6.5" transform="rotate({turn})"/>' for turn in range(0, 180, 10)
    )
    half = f'<g class="tint">{field}</g>{_text(back.title, "name", 0.6, -29.4)}'
    return f'<g class="{back.ink}">{_FRAME}{_ring(back.dark)}{rosette}{_pip(back.pip, 0, 0, 0.8)}{_both_ways(half)}</g>'


def _ring(dark: bool, pips: str = "") -> str:
    ticks = f'<circle class="ticks" r="{_RING}" pathLength="120"/>'
    return (
        f'<g class="{"dark" if dark else "pale"}"><circle class="band" r="{_RING}"/>'
        f'<circle class="line" r="{_RING + 3.2}"/><circle class="line" r="{_RING - 3.2}"/>'
        f'<g class="pips">{pips or ticks}</g></g>'
    )


def _tiles(pixels: str) -> str:
    """Pixel art as a mosaic, centred on what is lit."""
    lit = [(x, y, pixel) for y, row in enumerate(pixels.split()) for x, pixel in enumerate(row) if pixel != "."]
    columns, rows, _ = zip(*lit, strict=True)
    left, top = (min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2
    size = min(15.8 / max(hypot(abs(x - left) + 0.5, abs(y - top) + 0.5) for x, y, _ in lit), 3.8)
    solid, tinted = (
        "".join(f"M{x - left - 0.46:g} {y - top - 0.46:g}h.92v.92h-.92z" for x, y, pixel in lit if pixel == shade)
        for shade in "#o"
    )
    return f'<g transform="scale({size:.2f})"><path d="{solid}"/><path class="tint" d="{tinted}"/></g>'


def _pip(pip: str, x: float, y: float, scale: float) -> str:
    return f'<path transform="translate({x:.2f} {y:.2f})scale({scale})" d="{_PIPS[pip]}"/>'


def _text(words: str, style: str, x: float, y: float) -> str:
    return f'<text class="{style}" x="{x}" y="{y}">{escape(words)}</text>'


def _both_ways(half: str) -> str:
    return f'{half}<g transform="rotate(180)">{half}</g>'

"""Tricks and charms as the pages show them: their pictures and their slots."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.content import Ware
from sabacc_tui.career.tricks import Trick
from sabacc_tui.description.career.wares import works_at
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.lettering import enlarged
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite

WIDTH, HEIGHT = 7, 3
_INKS = {"r": "bad", "g": "good", "y": "accent", "b": "flasks", "p": "shift", "w": "text", "m": "muted", "n": "rail"}
_PICTURES = {
    "second-deal": "...www. mmmwrw. mnmwww. mmmwww. mnm.... mmm..y.",
    "magnet": ".rrrrr. rrr.rrr rr...rr rr...rr ww...ww ww.y.ww",
    "sleeve": "....www ....wrw bbbywww bbbynn. bbbynnn bbby...",
    "marked-deck": ".bbbbr. .bwbbb. .bbwbb. .bbbwb. .bbbbb. .mmmmm.",
    "mirror": "..yyy.. .ywbby. .ybwby. ..yyy.. ...n... ...n...",
    "alibi": ".wwwww. wwwwwww wnwnwnw .wwwww. .ww.... .w.....",
    "blast-padding": "....y.r ...n.y. .mmmm.. mwmmmm. mmmmmm. .mmmm..",
    "bodyguard": "mmmmmmm mbbybbm mbyyybm mbbybbm .mbbbm. ..mmm..",
    "clean-hands": ".w.w.w. .w.w.w. .wwwww. wwwwww. .wwwww. ..bbb..",
    "cold-drink": "....r.. m..r..m mbwbbbm .mbbwm. .mbbbm. .mmmmm.",
    "deep-pockets": "..y.y.. .yyyyy. nnnnnnn nbbbbbn nbbbbbn .nnnnn.",
    "fat-fan": "..w.r.. b.w.r.g bbw.rgg .bwwrg. ..bwg.. ...n...",
    "hagglers-tooth": ".ww.yy. wwwwyyy wwwwwyy .wwwww. .ww.ww. .w...w.",
    "hot-streak": "...r... ..rr.r. .rryrr. rryyyrr rrywyrr .rywyr.",
    "house-favour": "...r... ..rrr.. .rrrrr. rrrrrrr .wwyww. .wwyww.",
    "incense": "..m..m. .m..m.. ..m..m. ...r... yyyyyyy .yyyyy.",
    "long-fingers": ".g.g.g. .g.g.g. .g.g.g. .g.g.g. gggggg. ..ggg..",
    "nest-egg": "...y... ..ywy.. .yyyyy. .yyyyy. nnyyynn .nnnnn.",
    "pilgrims-beads": ".pnpnp. n.....n p.....p .npnpn. ...y... ..yyy..",
    "red-scarf": ".rrrrr. rr...rr .rrrrr. ...rrr. ..rr.rr ..y...y",
    "sharp-eye": "....... ..www.. .wgggw. wwgngww .wgggw. ..www..",
    "showmans-ring": "..pwp.. ...p... ..yyy.. .y...y. .y...y. ..yyy..",
    "silk-gloves": ".p.p.p. .p.p.p. .ppppp. pppppp. .ppppp. ..www..",
    "underdogs-coin": "..yyy.. .yynyy. yynnnyy yyynyyy .yynyy. ..yyy..",
    "widows-token": "..mmm.. .mpmpm. mmpppmm mmpppmm .mmpmm. ..mmm..",
}


def _picture(ware: Ware) -> list[str]:
    """A player's own charm is an amulet, whose pattern and colours come from its file's name."""
    if ware.key in _PICTURES:
        return _PICTURES[ware.key].split()
    luck = Random(ware.key)
    stone, inlay = luck.sample("rgbpw", 2)
    halves = ["...y", "..y?", ".y??", "y???", ".y??", "..yy"]
    halves = ["".join(luck.choice((stone, inlay)) if pixel == "?" else pixel for pixel in half) for half in halves]
    return [half + half[-2::-1] for half in halves]


def draw_picture(canvas: Canvas, ware: Ware, faded: bool = False) -> None:
    """Centred, and as large as there is room for. With no pixels, it is the ware's initials."""
    if not canvas.palette.has_pixels:
        initials = "".join(word[0] for word in ware.name.upper().split()[:2])
        ends = "[]" if isinstance(ware, Trick) else "()"
        canvas.centre(canvas.height // 2, (f"{ends[0]}{initials}{ends[1]}", "muted" if faded else "accent bold"))
        return
    scale = max(min(canvas.width // WIDTH, canvas.height // HEIGHT), 1)
    inks = {letter: mix(ink, "background", 0.6 * faded) for letter, ink in _INKS.items()}
    sprite(canvas, (canvas.width - WIDTH * scale) // 2, 0, enlarged(_picture(ware), scale), inks)


def draw_name(canvas: Canvas, name: str, ink: str) -> None:
    """Centred, and on two rows if there are two and it needs them."""
    lines = name.split(" ", 1) if len(name) > canvas.width and canvas.height > 1 else [name]
    for y, line in enumerate(lines):
        canvas.centre(y, (line if len(line) <= canvas.width else line.removesuffix("'s"), ink))


def draw_slots(
    canvas: Canvas,
    owned: Sequence[Ware],
    slots: int,
    tap: Callable[[Ware], object],
    chosen: Ware | None = None,
    at: Cantina | None = None,
) -> None:
    """Draws the slots side by side, with pictures if there is room. Those that don't work `at` a cantina are faded."""
    width = min((canvas.width + 1) // slots, 26)
    for place in range(slots):
        cell = canvas.window((canvas.width + 1 - width * slots) // 2 + place * width, 0, width - 1, canvas.height)
        cell.fill("panel")
        if place >= len(owned):
            cell.centre((cell.height - 1) // 2, ("empty" if cell.palette.shaded else "(empty)", "muted"))
            continue
        ware = owned[place]
        idle = bool(at and not works_at(ware, at))
        ink, name = "muted" if idle else "text bold", f"× {ware.name}" if idle and width > 16 else ware.name
        cell.on_click(partial(tap, ware), height=cell.height)
        if cell.height >= HEIGHT:
            pictured = width >= 22
            draw_picture(cell.window(0, 0, WIDTH if pictured else cell.width, HEIGHT), ware, idle)
            cell = cell.window(WIDTH, 1, cell.width - WIDTH, 1) if pictured else cell.window(0, HEIGHT, cell.width, 2)
        if ware == chosen:
            cell.fill("accent")
            ink, name = "background bold", name if cell.palette.shaded else fit(f"▸{name}", 2 * width)
        draw_name(cell, name, ink)

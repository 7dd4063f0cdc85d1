"""The app's screen as an image, and a run of them as a GIF. It needs the DejaVu Sans Mono font."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 9, 18
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15) for bold in (False, True)}
# Blocks are drawn as rectangles, from and to these eighths of a cell, so that pixel art has no seams.
BLOCKS = {"▀": (0, 4)} | {bar: (7 - eighths, 8) for eighths, bar in enumerate("▁▂▃▄▅▆▇█")}


@cache
def _cell(letter, style):
    paper = style.bgcolor.get_truecolor()
    ink = style.color.get_truecolor() if style.color else paper
    ink, paper = (paper, ink) if style.reverse else (ink, paper)
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    if letter in BLOCKS:
        top, bottom = (eighth * HEIGHT // 8 for eighth in BLOCKS[letter])
        image.paste(ink, (0, top, WIDTH, bottom))
    else:
        ImageDraw.Draw(image).text((0, 0), letter, ink, FONTS[bool(style.bold)])
    return image


def photograph(app):
    image = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        cells = [(letter, segment.style) for segment in strip for letter in segment.text]
        for column, cell in enumerate(cells):
            image.paste(_cell(*cell), (column * WIDTH, row * HEIGHT))
    return image


def save_film(images, seconds_each, file):
    """One palette for all, and no dithering, so that a frame stores only the pixels that changed."""
    samples, (width, height) = images[::8], images[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for place, image in enumerate(samples):
        sheet.paste(image, (0, height * place))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(file, save_all=True, append_images=rest, duration=round(seconds_each * 1000), loop=0, optimize=True)

"""Photograph real play for the README: `make pictures`. It needs the DejaVu Sans Mono font."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from sabacc_tui.bots import bots_for
from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.chance import bot_luck
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.opening import Plan, open_new
from sabacc_tui.ui.app import Cantina
from sabacc_tui.ui.paint.terminal import Terminal

HERE = Path(__file__).parent
WIDTH, HEIGHT = 9, 18
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15) for bold in (False, True)}
# Blocks are drawn as rectangles, from and to these eighths of a cell, so that pixel art has no seams.
BLOCKS = {"▀": (0, 4)} | {bar: (7 - eighths, 8) for eighths, bar in enumerate("▁▂▃▄▅▆▇█")}


def photograph(app):
    image = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    pen = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        cells = [(letter, segment.style) for segment in strip for letter in segment.text]
        for column, (letter, style) in enumerate(cells):
            x, y = column * WIDTH, row * HEIGHT
            paper = style.bgcolor.get_truecolor()
            ink = style.color.get_truecolor() if style.color else paper
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            pen.rectangle((x, y, x + WIDTH, y + HEIGHT), paper)
            if letter in BLOCKS:
                top, bottom = (y + eighth * HEIGHT // 8 for eighth in BLOCKS[letter])
                pen.rectangle((x, top, x + WIDTH, bottom - 1), ink)
            elif letter != " ":
                pen.text((x, y), letter, ink, FONTS[bool(style.bold)])
    return image


@asynccontextmanager
async def playing(game, seats, seed, size, speed="none"):
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(folder))
        profile.settings_file.write_text(f'speed = "{speed}"')
        opened = open_new(profile.saves, Plan(game, "Kira", seats, "regular", HouseRules(), seed))
        app = Cantina(profile, Terminal(), opened)
        async with app.run_test(size=size) as pilot:
            yield app, pilot, opened.table


async def play_until(app, pilot, table, done):
    """A bot makes the player's moves until `done` likes a frame."""
    while True:
        await pilot.pause()
        model = app.screen.model
        if model.question is None:
            continue
        frame = model.frame
        if done(frame):
            await pilot.pause(0.1)
            return
        bot = bots_for(frame.view.setup.game)["regular"]
        model.play(NewHand() if frame.night.between else bot(frame.view, bot_luck(table.bout, "pictures", 1)))


async def cards():
    def late_in_a_hand(frame):
        view = frame.view
        return view.setup.hand > 6 and view.my_move and view.to_see and view.turn > 2 and len(view.cards) == 3

    async with playing("sabacc", 5, "picture", (120, 40)) as (app, pilot, table):
        await play_until(app, pilot, table, late_in_a_hand)
        photograph(app).save(HERE / "table.png", optimize=True)


async def brawl():
    def in_the_thick_of_it(frame):
        return frame.view.fight.round == 2 and any(one.deed_plans() for one in frame.view.activations.values())

    async with playing("brawl", 2, "picture", (120, 40)) as (app, pilot, table):
        await play_until(app, pilot, table, in_the_thick_of_it)
        await pilot.press("t", "t")
        photograph(app).save(HERE / "brawl.png", optimize=True)


if __name__ == "__main__":
    for picture in (cards, brawl):
        asyncio.run(picture())

"""Photograph and film real play for the README: `make pictures`."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from camera import photograph, save_film
from film import FRAME, Film, find_a_hand, my_move

from benchmarks.virtual_time import virtual_time
from sabacc_tui.career.file import Career, career_text
from sabacc_tui.games.brawl.arenas import short_arena
from sabacc_tui.games.brawl.rules.events import Attacked
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.opening import NightPlan, Opened, new_table
from sabacc_tui.ui.app import SabaccApp
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.screen import TableScreen
from tests.career.playing import with_markers

HERE = Path(__file__).parent
SIZE = (120, 40)


@asynccontextmanager
async def playing(table, speed="none"):
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(folder))
        profile.settings_file.write_text(f'speed = "{speed}"')
        app = SabaccApp(profile, Terminal(), Opened(table, profile.saves.create()[0], resumed=False))
        async with app.run_test(size=SIZE):
            yield app


async def still(game, done, file):
    """A bot makes the player's moves until `done` likes a view."""
    table = new_table(NightPlan(game, "Kira", 5, "regular", house_rules({"brawls": "never"}), "picture"))
    async with playing(table) as app:
        model = app.screen.model
        await asyncio.sleep(1)
        while not done(model.frame.view):
            model.play(my_move(table))
            await asyncio.sleep(1)
        photograph(app).save(HERE / file, optimize=True)


def late_in_a_hand(view):
    return view.setup.hand > 6 and view.my_move and view.to_see and view.turn > 2 and len(view.cards) == 3


def in_the_thick_of_it(frame):
    """The rival has just been hit from the side, and is badly hurt, in a room that is still crowded."""
    hit, fight = frame.event, frame.view.fight
    if not (isinstance(hit, Attacked) and hit.landed and fight.fallen and len(fight.pieces) > 5):
        return False
    target = fight.pieces[hit.blow.target.square]
    side_on = abs(hit.blow.attacker.square - target.square) == 1
    return (
        side_on and target.figure.leader and target.side == 2 and 0 < target.hit_points <= target.figure.hit_points / 2
    )


async def short_brawl():
    """Brawls are fought until one has such a blow, so no change to the bots spoils the picture."""
    for seed in count():
        table = new_table(
            NightPlan("brawl", "Kira", 2, "regular", house_rules({}), f"blow {seed}", venue=short_arena())
        )
        async with playing(table, "fast") as app:
            model = next(screen for screen in app.screen_stack if isinstance(screen, TableScreen)).model
            while not model.frame.night.between:
                await asyncio.sleep(FRAME)
                if in_the_thick_of_it(model.frame) and not model.coming and not model.question:
                    return photograph(app).save(HERE / "brawl.png", optimize=True)
                if model.question and not model.frame.night.between:
                    model.play(my_move(table))


async def animation():
    table = find_a_hand()
    async with playing(table, "normal") as app:
        save_film(await Film(app, table).shoot(), FRAME, HERE / "night.gif")


async def career_map():
    """Three markers into a run."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(folder))
        run = with_markers(
            3, bankroll=519, seed="picture", slots=("second-deal", "magnet", "showmans-ring", "hot-streak")
        )
        profile.career_file.write_text(career_text(Career(run)))
        app = SabaccApp(profile, Terminal(), SabaccApp.show_career)
        async with app.run_test(size=SIZE):
            await asyncio.sleep(1)
            photograph(app).save(HERE / "career.png", optimize=True)


if __name__ == "__main__":
    with virtual_time() as run:
        run(still("sabacc", late_in_a_hand, "table.png"))
        run(short_brawl())
        run(career_map())
        run(animation())

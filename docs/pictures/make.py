"""Photograph and film real play for the README: `make pictures`."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from camera import photograph, save_film
from film import FRAME, Film, find_a_hand, my_move

from benchmarks.virtual_time import virtual_time
from sabacc_tui.career.file import Career, career_text
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.run import Run, VisitOutcome, buy_in, settle
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.opening import NightPlan, Opened, new_table
from sabacc_tui.ui.app import SabaccApp
from sabacc_tui.ui.paint.terminal import Terminal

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


async def still(game, done, file, keys=""):
    """A bot makes the player's moves until `done` likes a view."""
    table = new_table(NightPlan(game, "Kira", 5, "regular", house_rules({"brawls": "never"}), "picture"))
    async with playing(table) as app:
        model = app.screen.model
        await asyncio.sleep(1)
        while not done(model.frame.view):
            model.play(my_move(table))
            await asyncio.sleep(1)
        for key in keys:
            app.simulate_key(key)
            await asyncio.sleep(1)
        photograph(app).save(HERE / file, optimize=True)


def late_in_a_hand(view):
    return view.setup.hand > 6 and view.my_move and view.to_see and view.turn > 2 and len(view.cards) == 3


def in_the_thick_of_it(view):
    return view.fight.round == 2 and any(one.action_intents() for one in view.activations.values())


async def animation():
    table = find_a_hand()
    async with playing(table, "normal") as app:
        save_film(await Film(app, table).shoot(), FRAME, HERE / "night.gif")


async def career_map():
    """Three markers into a run."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(folder))
        road, run = Keeper(profile).road, Run("picture")
        for cantina in road[:3]:
            run, stack = buy_in(run, road, cantina)
            run = settle(
                run, road, cantina, VisitOutcome(stack, stack + 60, played_out=True, ahead=True, counts={"won": 5})
            )
        profile.career_file.write_text(career_text(Career(run)))
        app = SabaccApp(profile, Terminal(), SabaccApp.show_career)
        async with app.run_test(size=SIZE):
            await asyncio.sleep(1)
            photograph(app).save(HERE / "career.png", optimize=True)


if __name__ == "__main__":
    with virtual_time() as run:
        run(still("sabacc", late_in_a_hand, "table.png"))
        run(still("brawl", in_the_thick_of_it, "brawl.png", keys="tt"))
        run(career_map())
        run(animation())

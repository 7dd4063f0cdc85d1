"""How long a short brawl takes a person: 200 words a minute, a second a key, and every animation watched."""

import asyncio
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import SEED, Figure, p95
from benchmarks.virtual_time import virtual_time
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.brawl.arenas import short_arena
from sabacc_tui.games.brawl.bots import BOTS
from sabacc_tui.games.brawl.rules.events import RoundBegan
from sabacc_tui.games.brawl.rules.steps import Act
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.opening import NightPlan, open_new
from sabacc_tui.ui.app import SabaccApp
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.screen import TableScreen

BRAWLS = 41
WORDS_A_SECOND = 200 / 60
GOAL_WORDS = 11
MOST_KEYS = 30


def same_deed(one, other):
    """The screen picks the path to a target itself."""
    if isinstance(one, Act) and isinstance(other, Act) and one.action:
        return (one.square, one.action, one.target) == (other.square, other.action, other.target)
    return one == other


async def give_order(app, luck):
    """Presses the keys that a lesson would lead to, for the move that `regular` would make. Returns how many."""
    model, board = app.screen.model, app.screen.board
    asked, move = model.question, BOTS["regular"](model.frame.view, luck)
    for keys in range(1, MOST_KEYS):
        await asyncio.sleep(1)
        # A bribe, grenade or sucker punch has a key of its own, once the cursor is on its target.
        direct = (key.key for key in board.game_keys() if not key.refusal and same_deed(key.move, move))
        app.simulate_key(next(direct, None) or board.key_for(move).key)
        await asyncio.sleep(0.01)
        if model.question != asked:
            return keys
    model.play(move)
    return MOST_KEYS


async def brawl(seed):
    """The seconds that it took, and the keys of each decision."""
    with TemporaryDirectory() as home:
        profile, luck, keys = Profile(Path(home), Path(home)), Random(seed), []
        plan = NightPlan("brawl", "Ana", 2, "regular", HouseRules(), seed, venue=short_arena())
        app, clock = SabaccApp(profile, Terminal(), open_new(profile.saves, plan)), asyncio.get_running_loop().time
        async with app.run_test(size=(80, 24)):
            start = clock()
            while not (isinstance(app.screen, TableScreen) and app.screen.model.frame.night.between):
                if isinstance(app.screen, TableScreen) and app.screen.model.question:
                    keys.append(await give_order(app, luck))
                await asyncio.sleep(0.05)
            view = app.screen.model.frame.view
            words = sum(len(event.tell(view.voice).split()) for event in view.log if isinstance(event, RoundBegan))
            return clock() - start + (words + GOAL_WORDS) / WORDS_A_SECOND, keys


def measure():
    with virtual_time() as run:
        seconds, keys = zip(*(run(brawl(f"{SEED} pace {number}")) for number in range(BRAWLS)), strict=True)
    detail = f"{BRAWLS} brawls; 95th percentile {p95(seconds):.0f}"
    yield Figure("a short brawl, median seconds", median(seconds), most=120, detail=detail)
    yield Figure("decisions in it, median", median(map(len, keys)))
    presses = [count for one in keys for count in one]
    yield Figure("keys a decision, median", median(presses), detail=f"most {max(presses)}")

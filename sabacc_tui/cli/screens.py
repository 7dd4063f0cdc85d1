"""The commands that open the full-screen game."""

import gc
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sabacc_tui.catalog import GAMES, show_forum
from sabacc_tui.cli.output import complain, log_crash, say
from sabacc_tui.schema import BadFile, did_you_mean
from sabacc_tui.storage.folders import bundled
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Entry
from sabacc_tui.storage.settings import Settings
from sabacc_tui.table.opening import NightPlan, open_new, open_outside, open_saved, read_to_resume, replays_of
from sabacc_tui.text import spanned

if TYPE_CHECKING:
    from sabacc_tui.ui.app import Start


def menu(arguments: Namespace) -> int:
    return _run(Profile.local(), None) if _has_terminal() else 1


def play(arguments: Namespace) -> int:
    profile, usual = Profile.local(), Settings()
    game = GAMES[arguments.game]
    if arguments.players and arguments.players not in game.seats:
        arguments.parser.error(f"A {game.bout} is for {spanned(game.seats)} players. Leave out --players")
    if arguments.knockout and not game.mixes:
        arguments.parser.error(f"A {game.bout} has no ante to raise. Leave out --knockout")
    rules = read_rules(arguments.rules) if arguments.rules else profile.rules()
    if not _has_terminal():
        return 1
    name = arguments.name or profile.player_name()
    plan = NightPlan(
        game=game.name,
        name=name,
        seats=arguments.players or game.usual_seats or usual.seats,
        bots=arguments.bots or usual.bots,
        rules=rules,
        seed=arguments.seed,
        length=arguments.hands,
        knockout=arguments.knockout,
    )
    return _run(profile, open_new(profile.saves, plan))


def resume(arguments: Namespace) -> int:
    profile = Profile.local()
    found = _find(profile, arguments.save)
    if isinstance(found, Path):
        read_to_resume(found)
    elif found.fault and not (found.previous and sys.stdin.isatty()):
        spare = ["Run `sabacc resume` in a terminal to go on from the move before."] if found.previous else []
        raise BadFile(found.file, " ".join([*found.fault.faults, *spare]))
    if not _has_terminal():
        return 1
    if isinstance(found, Path):
        return _run(profile, open_outside(profile.saves, found))
    return _run(profile, found if found.fault else open_saved(profile.saves, found.file))


def learn(arguments: Namespace) -> int:
    return _run(Profile.local(), lambda app: app.learn(arguments.game)) if _has_terminal() else 1


def career(arguments: Namespace) -> int:
    if arguments.check:
        from sabacc_tui.career.flaws import check

        say("\n".join(check(arguments.check)))
        return 0
    return _run(Profile.local(), lambda app: app.show_career(arguments.seed)) if _has_terminal() else 1


def puzzle(arguments: Namespace) -> int:
    return _run(Profile.local(), lambda app: app.show_puzzle(arguments.date)) if _has_terminal() else 1


def forum(arguments: Namespace) -> int:
    return _run(Profile.local(), show_forum) if _has_terminal() else 1


def watch(arguments: Namespace) -> int:
    found = _find(Profile.local(), arguments.file)
    replays = replays_of(found if isinstance(found, Path) else found.file)
    return _run(Profile.local(), lambda app: app.watch_alone(replays)) if _has_terminal() else 1


def _find(profile: Profile, wanted: str | None) -> Entry | Path:
    """Finds the save that is meant: one of the player's, or a file from elsewhere."""
    saves = profile.saves
    if wanted is None:
        if entry := saves.latest():
            return entry
        career = ", or go on with `sabacc career`" if profile.career_file.exists() else ""
        raise BadFile(saves.folder, f"There is no saved game to go on with. Start one with `sabacc play`{career}.")
    file = Path(wanted)
    if file.is_file():
        return saves.entry(saves.folder / file.name) if saves.holds(file) else file
    if entry := saves.find(wanted):
        return entry
    examples = {example.stem: example for example in bundled("saves").glob("*.toml")}
    if wanted in examples:
        return examples[wanted]
    hint = did_you_mean(wanted, [*(entry.name for entry in saves.entries()), *examples])
    raise BadFile(wanted, f"There is no save or file of that name.{hint} `sabacc saves` lists yours.")


def _has_terminal() -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        complain("The game needs a terminal. Run it in one, with no pipe or redirection; over SSH, use `ssh -t`.")
        return False
    if os.environ.get("TERM") == "dumb":
        complain("TERM is dumb, so this terminal can't draw a screen. Use another, or set TERM=xterm if it can.")
        return False
    return True


def _run(profile: Profile, start: "Start") -> int:
    from sabacc_tui.ui.local import run_locally

    gc.freeze()
    app = run_locally(profile, start)
    # The terminal may be gone by now.
    with suppress(OSError):
        if app.crash:
            details = log_crash(app.crash)
            cure = "`sabacc resume` or `sabacc career` goes on from your last move."
            complain(f"Sorry, the game hit a fault of its own. {cure} {details}")
        elif app.farewell:
            say(app.farewell)
    return 1 if app.crash else app.return_code or 0

"""The commands that open the game, on screens or in lines."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from sabacc_tui.catalog import GAMES, show_forum
from sabacc_tui.cli.output import complain, log_crash, say
from sabacc_tui.schema import BadFile, did_you_mean
from sabacc_tui.storage.folders import bundled
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Entry
from sabacc_tui.storage.settings import Settings, read_settings, write_settings
from sabacc_tui.table.opening import NightPlan, open_new, open_outside, open_saved, read_to_resume, replays_of
from sabacc_tui.text import spanned

if TYPE_CHECKING:
    from sabacc_tui.ui.app import Start


def menu(arguments: Namespace) -> int:
    return _start(arguments, lambda: None, "menu:show_menu")


def play(arguments: Namespace) -> int:
    profile, usual = Profile.local(), Settings()
    game = GAMES[arguments.game]
    if arguments.players and arguments.players not in game.seats:
        arguments.parser.error(f"A {game.bout} is for {spanned(game.seats)} players. Leave out --players")
    if arguments.knockout and not game.mixes:
        arguments.parser.error(f"A {game.bout} has no ante to raise. Leave out --knockout")
    rules = read_rules(arguments.rules) if arguments.rules else profile.rules()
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
    opening = partial(open_new, profile.saves, plan)
    return _start(arguments, opening, "menu:play", opening)


def resume(arguments: Namespace) -> int:
    profile = Profile.local()
    found = _find(profile, arguments.save)
    if isinstance(found, Path):
        read_to_resume(found)
    elif found.fault and not (found.previous and (sys.stdin.isatty() or _in_lines(arguments, profile))):
        spare = ["Run `sabacc resume` in a terminal to go on from the move before."] if found.previous else []
        raise BadFile(found.file, " ".join([*found.fault.faults, *spare]))
    if isinstance(found, Path):
        opening = partial(open_outside, profile.saves, found)
    elif found.fault:
        return _start(arguments, lambda: found, "saves:resume", found)
    else:
        opening = partial(open_saved, profile.saves, found.file)
    return _start(arguments, opening, "menu:play", opening)


def learn(arguments: Namespace) -> int:
    return _start(arguments, lambda: lambda app: app.learn(arguments.game), "lesson:learn", arguments.game)


def career(arguments: Namespace) -> int:
    if arguments.check:
        from sabacc_tui.career.flaws import check

        say("\n".join(check(arguments.check)))
        return 0
    return _start(arguments, lambda: lambda app: app.show_career(arguments.seed), "career:show_career", arguments.seed)


def puzzle(arguments: Namespace) -> int:
    return _start(
        arguments, lambda: lambda app: app.show_puzzle(arguments.date), "puzzles:show_puzzles", arguments.date
    )


def forum(arguments: Namespace) -> int:
    return _start(arguments, lambda: show_forum, "menu:forum")


def watch(arguments: Namespace) -> int:
    found = _find(Profile.local(), arguments.file)
    replays = replays_of(found if isinstance(found, Path) else found.file)
    return _start(arguments, lambda: lambda app: app.watch_alone(replays), "saves:look_back", replays)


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


def _in_lines(arguments: Namespace, profile: Profile) -> bool:
    if arguments.plain is not None:
        return bool(arguments.plain)
    with suppress(BadFile):
        if read_settings(profile.settings_file).plain:
            return True
    return os.environ.get("TERM") == "dumb"


def _start(arguments: Namespace, on_screens: Callable[[], "Start"], in_lines: str, *values: object) -> int:
    """Runs a command in the way that the player wants. `in_lines` names the function for line mode."""
    profile = Profile.local()
    lines = _in_lines(arguments, profile)
    if not (lines or _has_terminal()):
        return 1
    with suppress(BadFile, OSError):
        if arguments.plain not in (None, (settings := read_settings(profile.settings_file)).plain):
            write_settings(profile.settings_file, replace(settings, plain=lines))
            say("From now on Sabacc plays in lines. To go back, run sabacc --no-plain." if lines else "")
    if not lines:
        return _run(profile, on_screens())
    from sabacc_tui.plain.local import run_in_lines

    start = resolve_name(f"sabacc_tui.plain.{in_lines}")
    return run_in_lines(profile, lambda console: start(console, *values))


def _has_terminal() -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        complain("The game needs a terminal. Run it in one, or add --plain to play in lines; over SSH, use `ssh -t`.")
        return False
    if os.environ.get("TERM") == "dumb":
        complain("TERM is dumb, so this terminal can't draw a screen. Leave out --no-plain, or set TERM=xterm.")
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

"""The command that pits bots against each other."""

import shlex
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from time import perf_counter

from filelock import Timeout

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.cli.output import complain, say, say_json
from sabacc_tui.engine.game import Measure
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile, ChoiceField, Invalid
from sabacc_tui.signals import ending_signals
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.locks import acquire, lock_for
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table import simulation
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.programs import ProgramFault, is_program
from sabacc_tui.table.simulation import Estimate, Trial
from sabacc_tui.text import counted, spanned


def simulate(arguments: Namespace) -> int:
    trial = _trial(arguments)
    began = perf_counter()
    try:
        with (
            _sole_use(trial.records, arguments.replace),
            _ending_programs(trial),
            _progress_bar(trial.hands) as progress,
        ):
            findings = simulation.study(trial, progress)
    except KeyboardInterrupt:
        complain("Stopped before the end, so there is no result.")
        raise
    except ProgramFault as fault:
        complain(f"{fault}\nTo get the same deals again, add --seed {shlex.quote(trial.seed)}")
        return 1
    except BrokenExecutor:
        complain("A process playing the hands was killed, perhaps for want of memory. Free some and run it again.")
        return 1
    seconds = perf_counter() - began
    if arguments.json:
        run = {"game": trial.game, "hands": trial.hands, "seconds": round(seconds, 3), "seed": trial.seed}
        events = {"events": findings.events} if findings.events else {}
        say_json({**run, "bots": [asdict(estimate) for estimate in findings.bots], **events})
        return 0
    game = GAMES[trial.game]
    say(f"{game.title}: {counted(trial.hands, game.bout)} in {seconds:.1f} s, with seed {trial.seed}")
    if game.measure is Measure.WINS:
        _wins_table(trial, findings.bots)
    else:
        _antes_table(trial, findings.bots)
    if findings.events:
        _events_table(findings.events)
    return 0


def _trial(arguments: Namespace) -> Trial:
    game, refuse = GAMES[arguments.game], arguments.parser.error
    known = ChoiceField(game.bots())
    try:
        names = map(str.strip, arguments.bots.split(","))
        bots = tuple(name if is_program(name) else known.read(name, f"A bot for {game.name}") for name in names)
    except Invalid as invalid:
        refuse(f"{invalid.faults[0]} A program of your own needs a / in its name, as in ./mine.py")
    if len(bots) not in game.seats:
        seats = spanned(game.seats)
        refuse(f"--bots names {counted(len(bots), 'bot')}, but must name {seats}, one a seat, as in regular,novice")
    if arguments.replace and not arguments.records:
        refuse("--replace is for a folder of records. Add --records DIR, or leave it out")
    rules = read_rules(arguments.rules) if arguments.rules else Profile.local().rules()
    seed = make_seed()[:8] if arguments.seed is None else arguments.seed
    hands = arguments.hands or game.trial_bouts
    trial = Trial(arguments.game, bots, hands, seed, rules, arguments.records)
    try:
        begin(simulation.setup_for(trial, bots))
    except Illegal as reason:
        refuse(f"These {len(bots)} bots can't play {arguments.game}. {reason}")
    return trial


@contextmanager
def _sole_use(folder: Path | None, replace: bool) -> Iterator[None]:
    """Keep the records of any other run, earlier or under way, from mixing with this one's."""
    if not folder:
        yield
        return
    if folder.is_file():
        raise BadFile(folder, "This is a file. Give --records a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        acquire(lock := lock_for(folder / "simulate"))
    except Timeout:
        raise BadFile(
            folder, "Another run is writing its records here. Wait for it, or choose another folder."
        ) from None
    try:
        earlier = simulation.records_in(folder)
        if earlier and not replace:
            cure = "Choose another folder, or add --replace to delete what that run left."
            raise BadFile(folder, f"It holds {counted(len(earlier), 'record')} from an earlier run. {cure}")
        for file in earlier:
            file.unlink()
        yield
    finally:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


@contextmanager
def _ending_programs(trial: Trial) -> Iterator[None]:
    """Turns an ending signal into an exit, which also ends the programs, though they have sessions of their own."""
    numbers = set(ending_signals()) - {signal.SIGINT} if any(map(is_program, trial.bots)) else ()
    with ExitStack() as undo:
        for number in numbers:
            undo.callback(signal.signal, number, signal.signal(number, lambda number, _: sys.exit(128 + number)))
        yield


@contextmanager
def _progress_bar(hands: int) -> Iterator[Callable[[int], None]]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    # Redrawn from here and not by a thread, which would be unsafe to fork.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, drawn = bar.add_task("", total=hands), 0.0

        def show(done: int) -> None:
            nonlocal drawn
            if (now := perf_counter()) - drawn >= 0.1:
                drawn = now
                bar.update(task, completed=done, refresh=True)

        yield show


def _antes_table(trial: Trial, estimates: Sequence[Estimate]) -> None:
    width = max(12, *(len(name) + 1 for name in trial.bots))
    say(f"\n{'Bot':<{width}}{'Seats':>5}{'Antes a hand':>15}   95% interval")
    for bot in sorted(estimates, key=lambda bot: -bot.mean):
        interval = "needs more hands" if bot.low is None else f"{bot.low:+.2f} to {bot.high:+.2f}"
        say(f"{bot.name:<{width}}{trial.bots.count(bot.name):>5}{bot.mean:>+15.2f}   {interval}")


def _wins_table(trial: Trial, estimates: Sequence[Estimate]) -> None:
    width = max(12, *(len(name) + 1 for name in trial.bots))
    title = "Share of wins" if len(set(trial.bots)) == len(trial.bots) else "Wins a seat"
    say(f"\n{'Bot':<{width}}{title:>15}   95% interval")
    for bot in sorted(estimates, key=lambda bot: -bot.mean):
        interval = f"needs more {GAMES[trial.game].bout}s" if bot.low is None else f"{bot.low:.1%} to {bot.high:.1%}"
        say(f"{bot.name:<{width}}{bot.mean:>15.1%}   {interval}")


def _events_table(events: Mapping[str, int]) -> None:
    width = max(map(len, events))
    say(f"\n{'Event':<{width}}{'Rounds':>10}")
    for title, count in events.items():
        say(f"{title:<{width}}{count:>10,}")

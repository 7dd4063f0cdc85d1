"""Bots alone, for many bouts of any game: who wins how much, and how sure that is."""

import multiprocessing
import os
import signal
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from math import fsum, sqrt
from pathlib import Path
from random import Random
from threading import Thread
from typing import Any

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.bots import Bot
from sabacc_tui.engine.bout import Bout, Seat, Setup, Venue, View
from sabacc_tui.engine.game import Measure
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Play
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.records import Record
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.programs import Program, is_program
from sabacc_tui.text import clean

# The standard errors on each side of a 95% interval.
_NORMAL = 1.95996
_ROUNDING = 1e-12


@dataclass(frozen=True, slots=True)
class Trial:
    game: str
    bots: tuple[str, ...]
    hands: int
    seed: str
    rules: HouseRules
    records: Path | None = None
    venue: Venue | None = None

    @property
    def block(self) -> int:
        return GAMES[self.game].trial_block


@dataclass(frozen=True, slots=True)
class Estimate:
    """A bot's score a seat a hand, with its 95% interval. One hand alone gives no interval."""

    name: str
    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class Findings:
    bots: list[Estimate]
    # Whatever else the game counts, by its title.
    events: dict[str, int]


@dataclass(frozen=True, slots=True)
class _Block:
    # A name's score in each hand, averaged over its seats: they win from each other, so they are one sample.
    scores: "dict[str, array[float]]"
    # The hands that began with an empty Sabacc pot, and so owe nothing to those before.
    fresh: list[int]
    events: Counter[str] = field(default_factory=Counter)


def play_bout(setup: Setup, players: Sequence[tuple[Bot | Program, Random]], luck: Random) -> Bout[View]:
    """Play to the end, with a bot and its generator for each seat."""
    bout = begin(setup)
    while not bout.result:
        if chance := bout.chance():
            bout.fall(luck.randrange(chance.ways))
        else:
            seat = bout.waiting_for()[0]
            bot, rng = players[seat - 1]
            bout.apply(Play(seat, bot.move(bout, seat) if isinstance(bot, Program) else bot(bout.view(seat), rng)))
    return bout


def setup_for(trial: Trial, names: Sequence[str], sabacc_pot: int = 0) -> Setup:
    """The setup of a trial's bout, which is always a first hand: fresh stacks, and the last seat dealing."""
    rules = trial.rules
    seats = tuple(
        Seat(f"{clean(Path(name).name, 30)} {seat}", rules.starting_credits) for seat, name in enumerate(names, 1)
    )
    return Setup(
        game=trial.game,
        seats=seats,
        dealer=len(seats),
        ante=rules.starting_ante,
        rules=rules,
        sabacc_pot=sabacc_pot,
        venue=trial.venue or GAMES[trial.game].usual_venue(),
    )


def simulate(
    trial: Trial, progress: Callable[[int], None] = lambda hands: None, cores: int | None = None
) -> list[Estimate]:
    return study(trial, progress, cores).bots


def study(trial: Trial, progress: Callable[[int], None] = lambda hands: None, cores: int | None = None) -> Findings:
    """Plays the trial, telling `progress` how many hands are done. The answer is the same on any number of cores."""
    firsts = range(0, trial.hands, trial.block)
    workers = min(cores or _cores(), len(firsts))
    # A program may remember earlier hands, so it plays them all, in order.
    if workers > 1 and not any(map(is_program, trial.bots)):
        blocks = _in_workers(trial, firsts, workers, progress)
    else:
        with _seated(trial) as bots:
            blocks = [_play_block(trial, bots, first, progress) for first in firsts]
    fresh = [first + hand for first, block in zip(firsts, blocks, strict=True) for hand in block.fresh]
    scores = {name: [score for block in blocks for score in block.scores[name]] for name in dict.fromkeys(trial.bots)}
    events = {title: sum(block.events[title] for block in blocks) for title in blocks[0].events}
    return Findings([estimate_in(trial, name, own, fresh) for name, own in scores.items()], events)


@contextmanager
def _seated(trial: Trial) -> Iterator[list[Bot | Program]]:
    ours = GAMES[trial.game].bots()
    with ExitStack() as running:
        yield [running.enter_context(Program(name)) if is_program(name) else ours[name] for name in trial.bots]


def _play_block(trial: Trial, bots: Sequence[Bot | Program], first: int, played: Callable[[int], None]) -> _Block:
    seed, count = f"{make_seed(trial.seed)}:{first}", len(trial.bots)
    luck = Random(seed)
    players = [(bot, Random(f"{seed}:bot:{place}")) for place, bot in enumerate(bots)]
    block, pot = _Block({name: array("d") for name in trial.bots}, []), 0
    for hand in range(first, min(first + trial.block, trial.hands)):
        if not pot:
            block.fresh.append(hand - first)
        turn = hand % count
        names = trial.bots[turn:] + trial.bots[:turn]
        bout = play_bout(setup_for(trial, names, pot), players[turn:] + players[:turn], luck)
        assert bout.result
        pot = bout.result.sabacc_pot
        for name, scores in block.scores.items():
            own = [bout.score(seat) for seat, sitter in enumerate(names, 1) if sitter == name]
            scores.append(sum(own) / len(own))
        block.events.update(bout.event_counts())
        if trial.records:
            write_safely(trial.records / f"{trial.game}-{hand + 1:07}.toml", Record.of(bout).text(), durable=False)
        played(hand + 1)
    return block


def records_in(folder: Path) -> list[Path]:
    """The files that a trial of any game has left there."""
    return [file for game in GAMES for file in folder.glob(f"{game}-{'[0-9]' * 7}.toml")]


def estimate_in(trial: Trial, name: str, scores: Sequence[float], fresh: Sequence[int]) -> Estimate:
    """A bot's mean score and its interval, by the method that suits what the game measures."""
    if GAMES[trial.game].measure is Measure.ANTES or len(scores) == 1:
        return estimate(name, scores, fresh)
    bouts, seats, mean = len(scores), trial.bots.count(name), fsum(scores) / len(scores)
    if seats == len(trial.bots):
        return Estimate(name, mean, mean, mean)
    # A bout has one win to give, so it is the name that wins or loses, and its seats share that.
    wins = fsum(score * seats for score in scores)
    low, high = _least_share(wins, bouts), 1 - _least_share(bouts - wins, bouts)
    return Estimate(name, mean, low / seats, max(high / seats, mean))


def _least_share(wins: float, bouts: int) -> float:
    """The foot of Wilson's interval. Without the continuity correction of half a win, it can hold as little as 84%."""
    if wins <= 0.5:
        return 0.0
    share, doubt = (wins - 0.5) / bouts, _NORMAL**2 / bouts
    return (share + doubt / 2 - sqrt(doubt * share * (1 - share) + doubt**2 / 4)) / (1 + doubt)


def estimate(name: str, scores: Sequence[float], fresh: Sequence[int]) -> Estimate:
    """The mean and its interval. The Sabacc pot ties hands, so a sample runs from one `fresh` start to the next."""
    hands = len(scores)
    mean = fsum(scores) / hands
    if hands == 1:
        return Estimate(name, mean, None, None)
    starts: Iterable[int] = fresh if len(fresh) > 1 else range(hands)
    squares = [(fsum(scores[start:end]) - mean * (end - start)) ** 2 for start, end in pairwise([*starts, hands])]
    if max(squares) < _ROUNDING:
        # A few runs that come out alike are no certainty, so suppose that one had differed by an ante.
        squares[0] = 1
    runs, spread = len(squares), fsum(squares)
    # A few big pots make most of the spread, so it is known only as well as that many runs would tell it.
    telling = max(int(spread**2 / fsum(square**2 for square in squares)), 1)
    margin = _student(min(telling, runs - 1)) * sqrt(spread * runs / (runs - 1)) / hands
    return Estimate(name, mean, mean - margin, mean + margin)


def _student(freedom: int) -> float:
    """Student's t for a 95% interval: the first few exactly, and then Fisher's series."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return _NORMAL + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    # Windows can wait on no more processes than this.
    return min(os.cpu_count() or 1, 61)


def _in_workers(trial: Trial, firsts: range, workers: int, progress: Callable[[int], None]) -> list[_Block]:
    # No locks, so that nothing can be left holding one: each block counts its hands in a cell of its own.
    done, stop = multiprocessing.RawArray("i", len(firsts)), multiprocessing.RawValue("b", 0)
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(done, stop))
    try:
        jobs = [pool.submit(_work, trial, first) for first in firsts]
        left = set(jobs)
        while left:
            finished, left = wait(left, 0.1, FIRST_EXCEPTION)
            for job in finished:
                job.result()
            progress(sum(done))
        return [job.result() for job in jobs]
    finally:
        stop.value = 1
        pool.shutdown(cancel_futures=True)


_shared: dict[str, Any] = {}


def _start_worker(done: object, stop: object) -> None:
    # Ctrl+C is the parent's to handle: it stops each worker between two hands.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _shared.update(done=done, stop=stop)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(trial: Trial, first: int) -> _Block:
    def played(hands: int) -> None:
        _shared["done"][first // trial.block] = hands - first
        if _shared["stop"].value:
            raise InterruptedError

    with _seated(trial) as bots:
        return _play_block(trial, bots, first, played)

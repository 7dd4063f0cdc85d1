"""Finding puzzles: in bouts that bots play from a seed, and in the player's own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from sabacc_tui.catalog import GAMES, begin, coach_for
from sabacc_tui.engine.bots import DEFAULT_LEVEL
from sabacc_tui.engine.bout import View
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.accounts import Account
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.puzzles import Progress, Retry
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.saves import Save, Slot
from sabacc_tui.table.opening import id_of
from sabacc_tui.table.simulation import Trial, setup_for
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.play.puzzle import Position

MOST_OPTIONS = 4
# The best move must beat every other by this much chance, and by this share of its own.
LEAST_GAP, LEAST_LEAD = 0.03, 0.15
CANDIDATES, DAILY_DIFFICULTY = 5, 1600
SEATS = 4
# How far back to look for mistakes.
NIGHTS_SEARCHED, BOUTS_SEARCHED = 5, 40


class Puzzle(NamedTuple):
    game: str
    position: Position
    best: int
    difficulty: int


def puzzle_from(view: View, played: Move | None = None) -> Puzzle | None:
    """A puzzle of this view, if one move is clearly best. The options are the best few, and any that was `played`."""
    put = ui_of(view.setup.game).puzzle
    if not (put and (position := put(view))):
        return None
    # Twin cards give the same option twice.
    options = list({option.label: option for option in position.options}.values())
    ranked = sorted(options, key=lambda option: -option.chance)
    if len(ranked) < 2:
        return None
    best, gap = ranked[0], ranked[0].chance - ranked[1].chance
    if gap < max(LEAST_GAP, LEAST_LEAD * best.chance):
        return None
    shown = sorted(ranked, key=lambda option: option != best and option.move != played)[:MOST_OPTIONS]
    options = [option for option in options if option in shown]
    # The nearer the runner-up, and the more there is to weigh, the harder.
    difficulty = round(1700 - 1200 * gap / best.chance + 100 * (len(options) - 2), -1)
    return Puzzle(view.setup.game, position._replace(options=options), options.index(best), int(difficulty))


def _puzzles(game: str, luck: Random) -> Iterator[Puzzle]:
    """Plays bots' bouts without end, and yields a puzzle from each that has one."""
    trial = Trial(game, (DEFAULT_LEVEL,) * GAMES[game].seats_for(SEATS), 1, "", HouseRules())
    bot = GAMES[game].bots()[DEFAULT_LEVEL]
    while True:
        bout, moves_first = begin(setup_for(trial, trial.bots)), luck.randrange(4 * SEATS)
        while not bout.result:
            if chance := bout.chance():
                bout.fall(luck.randrange(chance.ways))
                continue
            view, moves_first = bout.view(seat := bout.waiting_for()[0]), moves_first - 1
            if moves_first < 0 and (puzzle := puzzle_from(view)):
                yield puzzle
                break
            bout.apply(Play(seat, bot(view, luck)))


@lru_cache(maxsize=8)
def _nearest(turn: int, seed: str, difficulty: int) -> Puzzle:
    """Of a few puzzles from the game whose turn it is, the nearest to this difficulty."""
    games = [name for name in GAMES if ui_of(name).puzzle]
    found = islice(_puzzles(games[turn % len(games)], Random(seed)), CANDIDATES)
    return min(found, key=lambda puzzle: abs(puzzle.difficulty - difficulty))


def daily(day: date) -> Puzzle:
    return _nearest(day.toordinal(), f"daily {day}", DAILY_DIFFICULTY)


def rated(progress: Progress) -> Puzzle:
    return _nearest(progress.tried, f"rated {progress.tried} {progress.rating}", progress.rating)


def retried(mistake: Retry) -> tuple[Puzzle, Move] | None:
    """A mistake's puzzle and the move that was made, unless today's rules no longer make a puzzle of it."""
    *before, last = mistake.record.steps or ("",)
    with suppress(BadFile, Illegal):
        bout = replace(mistake.record, steps=tuple(before)).replay()
        if isinstance(step := bout.parse(last), Play) and not bout.refusal(step):
            puzzle = puzzle_from(bout.view(step.seat), step.move)
            return puzzle and (puzzle, step.move)
    return None


def _costliest(save: Save, player: str, due: int) -> Retry | None:
    """The player's costliest move of one bout, among those that both the odds and the coach are against."""
    bout, found = begin(save.record.setup), []
    for step in map(bout.parse, save.record.steps):
        if isinstance(step, Play) and save.night.sitting[step.seat - 1] == player:
            view = bout.view(step.seat)
            puzzle, coach = puzzle_from(view, step.move), coach_for(view)
            best = puzzle and puzzle.position.options[puzzle.best].move
            if best and best != step.move and (cost := coach.cost(view, step.move) - coach.cost(view, best)) > 0:
                record = Record(bout.setup, (*map(str, bout.steps), str(step)))
                found.append(Retry(record, round(100 * cost / coach.margin(view)), due))
        bout.apply(step)
    return max(found, key=lambda mistake: mistake.cost, default=None)


def search_for_mistakes(profile: Profile, account: Account[Progress], today: date) -> None:
    """Go through the bouts played since the last search. Each is due the day after its night was last played."""
    progress, days, saves = account.read(), dict[str, str](), profile.saves
    with suppress(BadFile):
        days = {line.id: line.day for line in profile.statistics.read().latest}
    for entry in map(saves.entry, saves.files()[:NIGHTS_SEARCHED]):
        if not (entry.save and (player := entry.save.night.sole_person)):
            continue
        night, found = entry.save.night, []
        name, played = id_of(night, entry.file), today
        with suppress(KeyError, ValueError):
            played = min(date.fromisoformat(days[name]), today)
        for number in night.finished[progress.searched.get(name, 0) :][-BOUTS_SEARCHED:]:
            with suppress(BadFile, Illegal):
                if mistake := _costliest(Slot(entry.file).past(number), player, played.toordinal() + 1):
                    found.append(mistake)
        # If the disk is full, the change waits in the account.
        with suppress(OSError):
            account.change(partial(Progress.after_search, night=name, bouts=len(night.finished), found=found))

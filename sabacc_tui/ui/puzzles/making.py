"""Finding puzzles: in bouts that bots play from a seed, in positions dealt from one, and in the player's own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from sabacc_tui.catalog import GAMES, begin, coach_for
from sabacc_tui.description.puzzle import MOST_DECISIONS, MOST_OPTIONS, Model, Option, Search, Turn, is_clear, prospect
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
from sabacc_tui.ui.play.puzzle import Deep, Position

# Ratings start here for one decision, and each decision deeper starts a band higher.
EASIEST, BAND = 900, 400
# From Monday to Sunday.
DAILY_DIFFICULTIES = (1000, 1200, 1330, 1480, 1570, 1640, 2000)
# The rated series aims this far from the player's rating, by turns.
SPREAD = (0, 150, -100, 50, 100, 0, -50)
# Only the brawl has the deepest, so they come at most this often in the series.
DEEPEST_EVERY = 3
CANDIDATES, NEAR_ENOUGH = 4, 30
SEATS = 4
# How far back to look for mistakes.
NIGHTS_SEARCHED, BOUTS_SEARCHED = 5, 40


class Decision(NamedTuple):
    position: Position
    best: int
    # What has happened since the last.
    since: str = ""


class Puzzle(NamedTuple):
    game: str
    decisions: Sequence[Decision]
    difficulty: int
    # The right line, a move or its luck at a time, each told in place of the goal. One decision has none.
    line: Sequence[Position] = ()

    @property
    def position(self) -> Position:
        return self.decisions[0].position

    @property
    def best(self) -> int:
        return self.decisions[0].best

    @property
    def id(self) -> str:
        """Tells a stored answer whether it was to this puzzle, which another release may not have dealt."""
        labels = [option.label for decision in self.decisions for option in decision.position.options]
        return f"{crc32(' '.join([*self.position.facts, *labels]).encode()):08x}"


def _difficulty(depth: int, options: Sequence[Option]) -> int:
    """The depth sets the band, and within it a nearer runner-up is harder."""
    second, best = sorted(option.chance for option in options)[-2:]
    return EASIEST + BAND * (depth - 1) + round(round(BAND * second / best), -1)


def puzzle_from(view: View, played: Move | None = None) -> Puzzle | None:
    """A puzzle of this view, if one move is clearly best. The options are the best few, and any that was `played`."""
    put = ui_of(view.setup.game).puzzle
    if not (put and (position := put(view))):
        return None
    # Twin cards give the same option twice.
    options = list({option.label: option for option in position.options}.values())
    ranked = sorted(options, key=lambda option: -option.chance)
    if len(ranked) < 2 or not is_clear(ranked[0].chance, ranked[1].chance):
        return None
    best = ranked[0]
    shown = sorted(ranked, key=lambda option: option != best and option.move != played)[:MOST_OPTIONS]
    options = [option for option in options if option in shown]
    decision = Decision(position._replace(options=options), options.index(best))
    return Puzzle(view.setup.game, [decision], _difficulty(1, options))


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


def _laid_out(game: str, deep: Deep, model: Model[Any], line: Sequence[Turn], depth: int) -> Puzzle:
    def position(state: Any, words: str, options: Sequence[Option] = ()) -> Position:
        aloud = partial(deep.aloud, model.start)
        return Position(
            deep.faces(state), model.facts(state), words, options, deep.picture(state), deep.shown(state), aloud
        )

    decisions, shown, since = [], list[Position](), ""
    for state, options, best, fell, after in line:
        if options:
            decisions.append(Decision(position(state, model.goal, options), options.index(best), since))
            since = ""
        since += f"{fell} " if options else f"{best.label}. {fell} "
        move = f"{'then' if shown else 'first'} {model.label(state, best.move)}, {prospect(best.chance)}."
        shown += [position(state, move), position(after, f"{move} {fell}")]
    return Puzzle(game, decisions, _difficulty(depth, line[0].options), shown)


def _deep_puzzles(game: str, deep: Deep, luck: Random, depth: int) -> Iterator[Puzzle]:
    while True:
        model = deep.deal(luck, depth)
        if line := Search(model).proof(depth):
            yield _laid_out(game, deep, model, line, depth)


def _sources(luck: Random, depth: int) -> list[Iterator[Puzzle]]:
    """The candidates from each game that has puzzles of this depth."""
    if depth == 1:
        return [islice(_puzzles(game, luck), CANDIDATES) for game in GAMES if ui_of(game).puzzle]
    deeps = [(game, deep) for game in GAMES if (deep := ui_of(game).deep_puzzles) and depth in deep.depths]
    return [islice(_deep_puzzles(game, deep, luck, depth), deep.candidates) for game, deep in deeps]


@lru_cache(maxsize=8)
def _nearest(turn: int, seed: str, difficulty: int) -> Puzzle:
    """Of a few puzzles from the game whose turn it is, the nearest to this difficulty."""
    depth = min(max((difficulty - EASIEST) // BAND + 1, 1), MOST_DECISIONS)
    sources, found = _sources(Random(seed), depth), []
    for puzzle in sources[turn % len(sources)]:
        found.append(puzzle)
        if abs(puzzle.difficulty - difficulty) <= NEAR_ENOUGH:
            break
    return min(found, key=lambda puzzle: abs(puzzle.difficulty - difficulty))


def daily(day: date) -> Puzzle:
    return _nearest(day.toordinal(), f"daily {day}", DAILY_DIFFICULTIES[day.weekday()])


def rated(progress: Progress) -> Puzzle:
    difficulty = progress.rating + SPREAD[progress.tried % len(SPREAD)]
    if progress.tried % DEEPEST_EVERY:
        difficulty = min(difficulty, EASIEST + BAND * (MOST_DECISIONS - 1) - 1)
    return _nearest(progress.tried, f"rated {progress.tried} {progress.rating}", difficulty)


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

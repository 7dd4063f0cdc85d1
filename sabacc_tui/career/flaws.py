"""What can never happen in a cantina, though its file is sound and its table can be played."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import inf
from pathlib import Path

from sabacc_tui.career import charm
from sabacc_tui.career.cantina import Cantina, describe, read_cantina
from sabacc_tui.career.visit import is_one_bout
from sabacc_tui.catalog import GAMES, game_for_trouble
from sabacc_tui.engine.game import Game, TallyKind
from sabacc_tui.model.tallies import declared
from sabacc_tui.schema import BadFile, plain
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.text import listed


def check(file: Path) -> Iterator[str]:
    """What a cantina's or a charm's file means. A charm's is in a folder of charms, or says `price` or `[charm]`."""
    if file.parent.name == charm.OURS.name or {"price", "charm"} & {*map(plain, read_toml(file, typed=True))}:
        return charm.describe(charm.read_charm(file))
    if faults := list(flaws(cantina := read_cantina(file))):
        raise BadFile(file, *faults)
    return describe(cantina)


def flaws(cantina: Cantina) -> Iterator[str]:
    """Each reason why the cantina can't work, with its cure."""
    bouts = _bouts(cantina)
    counted_here = list(dict.fromkeys(tally.key for game in bouts for tally in game.tallies))
    for number, goal in enumerate(cantina.goals, 1):
        if goal.tally not in counted_here:
            yield f"goals #{number}: tally {_uncounted(goal.tally, counted_here)}"
        elif goal.least > (most := _most(cantina, bouts, goal.tally)):
            more = "buy_in" if declared()[goal.tally].counts is TallyKind.BEST else "hands"
            yield (
                f"goals #{number}: least is {goal.least:,}, but {goal.tally} can't pass {most:,} in a visit. "
                f"Lower it, or raise {more}."
            )


def _bouts(cantina: Cantina) -> list[Game]:
    """The game of each bout of the open table, of one turn of games in the duel, and of any brawl."""
    hands = [GAMES[name] for name in islice(cycle(cantina.games), cantina.length + len(cantina.games))]
    return hands + [game_for_trouble()] * (cantina.rules.brawls == "ask")


def _uncounted(key: str, counted_here: Sequence[str]) -> str:
    choices = listed((f'"{other}"' for other in counted_here), "or")
    of_brawls = any(tally.key == key for tally in game_for_trouble().tallies)
    cure = 'Set brawls = "ask" in rules, or use' if of_brawls else "Use"
    return f'is "{key}", which no game here counts. {cure} {choices}.'


def _most(cantina: Cantina, bouts: Sequence[Game], key: str) -> float:
    if declared()[key].counts is TallyKind.BEST:
        rivals = 1 + len(cantina.regulars)
        return max(cantina.buy_in, cantina.most_buy_in) + rivals * cantina.buy_in + cantina.sabacc_pot
    if declared()[key].repeats or not is_one_bout(cantina):
        return inf
    return sum(tally.key == key for game in bouts for tally in game.tallies)

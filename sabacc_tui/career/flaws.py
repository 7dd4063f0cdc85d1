"""What can never happen in a cantina, though its file is sound and its table can be played."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import inf

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.catalog import GAMES, game_for_trouble
from sabacc_tui.engine.game import Game, TallyKind
from sabacc_tui.model.tallies import declared
from sabacc_tui.table.trouble import CALM_HANDS
from sabacc_tui.text import listed


def flaws(cantina: Cantina) -> Iterator[str]:
    """Each reason why the cantina can't work, with its cure."""
    bouts = _bouts(cantina)
    counted_here = list(dict.fromkeys(tally.key for game in bouts for tally in game.tallies))
    if unplayed := [GAMES[name].title for name in dict.fromkeys(cantina.games) if GAMES[name] not in bouts]:
        yield (
            f"hands is {cantina.hands}, so the visit ends before {listed(unplayed)}. "
            f"Make it at least {len(cantina.games)}, or shorten game."
        )
    if cantina.tie_break and cantina.tie_break not in counted_here:
        yield f"tie_break {_uncounted(cantina.tie_break, counted_here)}"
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
    """The game of each bout of the longest visit, brawls included. If it has no length, one turn of its games."""
    hands = [GAMES[name] for name in islice(cycle(cantina.games), cantina.hands or len(cantina.games))]
    brawls = len(hands[:: CALM_HANDS + 1]) if cantina.rules.brawls == "ask" else 0
    return hands + [game_for_trouble()] * brawls


def _uncounted(key: str, counted_here: Sequence[str]) -> str:
    choices = listed((f'"{other}"' for other in counted_here), "or")
    of_brawls = any(tally.key == key for tally in game_for_trouble().tallies)
    cure = 'Set brawls = "ask" in rules, or use' if of_brawls else "Use"
    return f'is "{key}", which no game here counts. {cure} {choices}.'


def _most(cantina: Cantina, bouts: Sequence[Game], key: str) -> float:
    if declared()[key].counts is TallyKind.BEST:
        rivals = 1 + len(cantina.regulars)
        return max(cantina.buy_in, cantina.most_buy_in) + rivals * cantina.buy_in + cantina.sabacc_pot
    if declared()[key].repeats or not cantina.hands:
        return inf
    return sum(tally.key == key for game in bouts for tally in game.tallies)

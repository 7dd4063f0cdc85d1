"""What carries over from run to run. None of it makes a run easier. Field names are keys in files."""

from dataclasses import dataclass, replace

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.run import End, Run, Stop
from sabacc_tui.engine.credits import Count

BEST_RUNS = 5


@dataclass(frozen=True, slots=True)
class PastRun:
    number: Count
    end: End
    markers: Count
    visits: Count
    bankroll: Count

    @property
    def standing(self) -> tuple[int, ...]:
        """A key that sorts runs, the best first."""
        return self.end is not End.WON, -self.markers, self.end is not End.BEATEN, -self.bankroll, self.visits


@dataclass(frozen=True, slots=True)
class Shelf:
    runs: Count = 0
    ships: Count = 0
    trophies: tuple[str, ...] = ()
    # The cantinas whose champions have been beaten.
    backs: tuple[str, ...] = ()
    best: tuple[PastRun, ...] = ()

    def after_visit(self, cantina: Cantina, stop: Stop) -> "Shelf":
        trophies = [cantina.trophy_id(goal) for goal in cantina.goals if goal.trophy in stop.goals]
        backs = [*self.backs, cantina.key] if stop.marker else self.backs
        return replace(self, trophies=tuple(dict.fromkeys([*self.trophies, *trophies])), backs=(*dict.fromkeys(backs),))

    def after_run(self, run: Run) -> "Shelf":
        assert run.end
        past = PastRun(self.runs + 1, run.end, len(run.markers), len(run.stops), run.bankroll)
        best = sorted([*self.best, past], key=lambda one: one.standing)[:BEST_RUNS]
        return replace(self, runs=past.number, ships=self.ships + (run.end is End.WON), best=tuple(best))

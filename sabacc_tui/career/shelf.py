"""What carries over from run to run. None of it makes a run easier. Field names are keys in files."""

from dataclasses import dataclass, replace

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.run import CHARACTERS, HEATS, End, Run, Stop
from sabacc_tui.engine.credits import Count

BEST_RUNS, DAILIES_KEPT = 5, 60
SHIP = "Long Odds"


@dataclass(frozen=True, slots=True)
class PastRun:
    number: Count
    end: End
    markers: Count
    visits: Count
    bankroll: Count
    heat: Count = 0
    # Won with no hint.
    starred: bool = False

    @property
    def standing(self) -> tuple[int, ...]:
        """A key that sorts runs, the best first."""
        won = self.end is End.WON
        return (
            not won,
            -self.markers,
            -self.heat,
            not self.starred,
            self.end is not End.BEATEN,
            -self.bankroll,
            self.visits,
        )


@dataclass(frozen=True, slots=True)
class Shelf:
    runs: Count = 0
    ships: Count = 0
    # Each is "cantina/trophy".
    trophies: tuple[str, ...] = ()
    # The cantinas whose champions have been beaten.
    backs: tuple[str, ...] = ()
    best: tuple[PastRun, ...] = ()
    # What the player has named their ship, and the highest heat at which they have won it.
    ship: str = ""
    heat_won: Count = 0
    stars: Count = 0
    # The dates of the latest daily runs, and the cantinas that have been visited.
    dailies: tuple[str, ...] = ()
    visited: tuple[str, ...] = ()

    @property
    def top_heat(self) -> int:
        """The ship opens heat 1, and a win at each heat the next."""
        return min(self.heat_won + 1, len(HEATS)) if self.ships else 0

    def heat_refusal(self, heat: int) -> str | None:
        return None if heat <= self.top_heat else f"Win the ship{f' at heat {heat - 1}' if heat > 1 else ''} first."

    def character_refusal(self, character: str) -> str | None:
        needed = CHARACTERS[character].trophies
        return (
            None if needed <= len(self.trophies) else f"It takes {needed} trophies, and you have {len(self.trophies)}."
        )

    def daily_refusal(self, day: str) -> str | None:
        return "You have had today's run. Tomorrow brings another." if day in self.dailies else None

    def after_visit(self, cantina: Cantina, stop: Stop) -> "Shelf":
        trophies = [cantina.trophy_id(goal) for goal in cantina.goals if goal.trophy in stop.goals]
        backs = [*self.backs, cantina.key] if stop.marker else self.backs
        return replace(
            self,
            trophies=tuple(dict.fromkeys([*self.trophies, *trophies])),
            backs=tuple(dict.fromkeys(backs)),
            visited=tuple(dict.fromkeys([*self.visited, cantina.key])),
        )

    def after_run(self, run: Run) -> "Shelf":
        assert run.end
        won = run.end is End.WON
        past = PastRun(self.runs + 1, run.end, len(run.markers), len(run.stops), run.bankroll, run.heat, run.starred)
        return replace(
            self,
            runs=past.number,
            ships=self.ships + won,
            best=tuple(sorted([*self.best, past], key=lambda one: one.standing)[:BEST_RUNS]),
            heat_won=max(self.heat_won, run.heat * won),
            stars=self.stars + run.starred,
        )

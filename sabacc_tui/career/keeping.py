"""One player's career. Each change reads the file under its lock, so another window's play is never undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from sabacc_tui.career import run as rules
from sabacc_tui.career.cantina import Cantina, Champion, read_cantinas
from sabacc_tui.career.file import Career, CareerSlot, read_career
from sabacc_tui.career.run import End, Run
from sabacc_tui.career.visit import CHAMPION, Visit, VisitTable, new_visit, outcome_of
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.opening import Opened, table_from, with_new_id


class Keeper:
    def __init__(self, profile: Profile) -> None:
        self.file = profile.career_file
        self.folder = None if profile.remote else profile.config / "cantinas"
        self.road, self.faults = read_cantinas(self.folder)
        self.career = Career(Run(make_seed()))

    def _claim(self) -> CareerSlot:
        slot = CareerSlot(self.file)
        slot.claim()
        try:
            if self.file.exists():
                self.career = read_career(self.file)
        except BaseException:
            slot.release()
            raise
        return slot

    @contextmanager
    def _locked(self) -> Iterator[CareerSlot]:
        slot = self._claim()
        try:
            yield slot
        finally:
            slot.release()

    def _change(self, change: Callable[[Career], Career]) -> None:
        with self._locked() as slot:
            before, after = self.career, change(self.career)
            if after.run.end and not before.run.end:
                after = replace(after, shelf=after.shelf.after_run(after.run))
            slot.keep(after)
            self.career = after

    def open(self, seed: str | None = None) -> tuple[Cantina, bool] | None:
        """Read the career, and settle a visit that is over. Returns its cantina, and whether it won a new card back."""
        settled = None

        def change(career: Career) -> Career:
            nonlocal settled
            if career.visit:
                if not career.visit.save.night.ended:
                    return career
                after = self._settled(career, career.visit)
                settled = self.cantina_of(career.visit), after.shelf.backs != career.shelf.backs
                return after
            if seed is not None and (career.run.end or not career.run.stops):
                return replace(career, run=Run(make_seed(seed)))
            # The road may have changed since.
            return replace(career, run=rules.ended_if_stuck(career.run, self.road))

        self._change(change)
        return settled

    def _settled(self, career: Career, visit: Visit) -> Career:
        cantina = self.cantina_of(visit)
        outcome = replace(outcome_of(cantina, visit.save.night), beat=visit.beat, beaten_by=visit.beaten_by)
        run = rules.settle(career.run, self.road, cantina, outcome)
        return Career(run, career.shelf.after_visit(cantina, run.stops[-1]))

    def cantina_of(self, visit: Visit) -> Cantina:
        """If its file has gone, the visit is still played out, for its credits."""
        night = visit.save.night
        champion = night.player(CHAMPION)
        gone = Cantina(
            visit.cantina, night.name, 0, (night.game,), champion.bought, Champion(champion.name, champion.bot)
        )
        return next((cantina for cantina in self.road if cantina.key == visit.cantina), gone)

    def _between_visits(self, change: Callable[[Run], Run]) -> None:
        self._change(lambda career: career if career.visit else replace(career, run=change(career.run)))

    def borrow(self) -> None:
        self._between_visits(lambda run: rules.borrow(run, self.road))

    def retire(self) -> None:
        self._between_visits(lambda run: replace(run, end=run.end or End.RETIRED))

    def start_again(self) -> None:
        self._between_visits(lambda run: Run(make_seed()) if run.end else run)

    def sit_down(self, cantina: Cantina, name: str) -> tuple[Opened, Cantina]:
        """At that cantina, unless a visit is in progress. The table keeps the lock until it is left."""
        slot = self._claim()
        try:
            career, remark = self.career, ""
            if visit := career.visit:
                saved, remark = table_from(visit.save, self.file)
                table = VisitTable(self.cantina_of(visit), saved.night, saved.bout, visit.beat, visit.beaten_by)
            else:
                if reason := rules.refusal(career.run, self.road, cantina):
                    raise Illegal(reason)
                run, stack = rules.buy_in(career.run, self.road, cantina)
                career, table = replace(career, run=run), new_visit(cantina, run, name, stack)
                table.night = with_new_id(table.night)
                slot.clear_history()
            slot.keep_visits_in(career, table.visit)
            # No card is seen before the buy-in is on the disk.
            slot.write(table.save())
        except BaseException:
            slot.release()
            raise
        return Opened(table, slot, resumed=bool(visit), remark=remark), table.cantina

    def spare_copy(self) -> Career | None:
        with suppress(BadFile):
            return read_career(CareerSlot(self.file).previous)
        return None

    def replace_damaged(self, career: Career) -> Path:
        """Returns where the damaged file is now."""
        slot = CareerSlot(self.file)
        slot.claim()
        try:
            copies = (self.file.with_name(f"career.damaged-{number}.toml") for number in count(1))
            write_safely(copy := next(file for file in copies if not file.exists()), self.file.read_bytes())
            slot.keep(career)
        finally:
            slot.release()
        return copy

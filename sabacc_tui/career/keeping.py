"""One player's career. Each change reads the file under its lock, so another window's play is never undone."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count

from sabacc_tui.career import run as rules
from sabacc_tui.career.cantina import Cantina, Champion, read_cantinas
from sabacc_tui.career.file import Career, CareerSlot, read_career
from sabacc_tui.career.run import STUCK, End, Road, Run
from sabacc_tui.career.visit import CHAMPION, Visit, VisitFormat, format_at, new_visit, outcome_of
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.opening import Opened, table_from, with_new_id
from sabacc_tui.table.table import Table


class Keeper:
    def __init__(self, profile: Profile) -> None:
        self.file = profile.career_file
        self.folder = None if profile.remote else profile.config / "cantinas"
        self.in_files, self.faults = read_cantinas(self.folder)
        self.career = Career(Run(make_seed()))

    @property
    def road(self) -> Road:
        return self.career.road or self.in_files

    @property
    def has_own_cantinas(self) -> bool:
        return bool(self.folder and self.folder.exists())

    def files_lack_some(self, run: Run) -> bool:
        """Whether a cantina that the run may have begun with is faulty or gone."""
        return bool(self.faults or {stop.cantina for stop in run.stops} - {cantina.key for cantina in self.in_files})

    def _read(self) -> None:
        if self.file.exists():
            self.career = read_career(self.file)

    def _change(self, change: Callable[[Career], Career]) -> None:
        with CareerSlot(self.file) as slot:
            self._read()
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
                return self._with_road(after)
            if seed is not None and (career.run.end or not career.run.stops):
                return Career(Run(make_seed(seed)), career.shelf)
            return self._with_road(career)

        self._change(change)
        return settled

    def _with_road(self, career: Career) -> Career:
        """A run from a release that kept no road takes the one in the files, unless they seem to have changed."""
        run = career.run
        if career.road or not run.begun or self.files_lack_some(run) or rules.is_stuck(run, self.in_files):
            return career
        return replace(career, road=tuple(self.in_files))

    def _settled(self, career: Career, visit: Visit) -> Career:
        cantina = self.cantina_of(visit)
        outcome = replace(outcome_of(cantina, visit.save.night), beat=visit.beat, beaten_by=visit.beaten_by)
        run = rules.settle(career.run, self.road, cantina, outcome)
        if run.end in STUCK and not career.road and (self.has_own_cantinas or self.files_lack_some(run)):
            # A changed file may be the cause, and that can be put right.
            run = replace(run, end=None)
        return Career(run, career.shelf.after_visit(cantina, run.stops[-1]), road=career.road)

    def cantina_of(self, visit: Visit) -> Cantina:
        """The visit's cantina. If neither the run nor a file has it, a stand-in lets the visit be played out."""
        night = visit.save.night
        champion = night.player(CHAMPION)
        gone = Cantina(
            visit.cantina, night.name, 0, (night.game,), champion.bought, Champion(champion.name, champion.bot)
        )
        return next((cantina for cantina in self.road if cantina.key == visit.cantina), gone)

    def _between_visits(self, change: Callable[[Career], Career]) -> None:
        self._change(lambda career: career if career.visit else change(career))

    def borrow(self) -> None:
        def change(career: Career) -> Career:
            run = rules.borrow(career.run, self.road)
            return career if run == career.run else replace(career, run=run, road=tuple(self.road))

        self._between_visits(change)

    def retire(self) -> None:
        self._between_visits(lambda career: replace(career, run=replace(career.run, end=career.run.end or End.RETIRED)))

    def start_again(self) -> None:
        self.in_files, self.faults = read_cantinas(self.folder)
        self._between_visits(lambda career: Career(Run(make_seed()), career.shelf) if career.run.end else career)

    def sit_down(self, cantina: Cantina, name: str) -> tuple[Opened, Cantina]:
        """Opens the visit in progress, or else a new one at that cantina. The table keeps the lock until it is left."""
        with ExitStack() as on_failure:
            slot = on_failure.enter_context(CareerSlot(self.file))
            self._read()
            career, remark = self.career, ""
            if visit := career.visit:
                saved, remark = table_from(visit.save, self.file)
                table = Table(saved.night, saved.bout, format_at(self.cantina_of(visit), visit))
            else:
                if cantina not in self.road:
                    raise Illegal("The run has other cantinas than this map showed. Choose again.")
                if reason := rules.refusal(career.run, self.road, cantina):
                    raise Illegal(reason)
                run, stack = rules.buy_in(career.run, self.road, cantina)
                career, table = replace(career, run=run, road=tuple(self.road)), new_visit(cantina, run, name, stack)
                table.night = with_new_id(table.night)
                slot.clear_history()
            format = table.format
            assert isinstance(format, VisitFormat)
            slot.around = lambda save: replace(career, visit=format.visit(save))
            # No card is seen before the buy-in is on the disk.
            slot.write(table.save())
            self.career = replace(self.career, road=career.road)
            on_failure.pop_all()
        return Opened(table, slot, resumed=bool(visit), remark=remark), format.cantina

    def spare_copy(self) -> Career | None:
        with suppress(BadFile):
            return read_career(CareerSlot(self.file).previous)
        return None

    def replace_damaged(self, career: Career) -> None:
        """Writes this career in place of the damaged file, of which a copy is kept beside it."""
        with CareerSlot(self.file) as slot:
            copies = (self.file.with_name(f"career.damaged-{number}.toml") for number in count(1))
            write_safely(next(file for file in copies if not file.exists()), self.file.read_bytes())
            slot.keep(career)

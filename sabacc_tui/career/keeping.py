"""One player's career. Each change reads the file under its lock, so another window's play is never undone."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from sabacc_tui.career import fence, progress
from sabacc_tui.career.cantina import Cantina, Champion
from sabacc_tui.career.cheating import ThisHand
from sabacc_tui.career.content import Content, read_content
from sabacc_tui.career.file import Career, CareerSlot, read_career
from sabacc_tui.career.route import dressed
from sabacc_tui.career.run import End, Run, new_run
from sabacc_tui.career.shelf import DAILIES_KEPT, Shelf
from sabacc_tui.career.table import VisitTable
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import Visit, new_visit, with_duel
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.opening import Opened, table_from, with_new_id


class Settled(NamedTuple):
    """A visit that has just been added to the run: its terms, and the shelf from before it."""

    terms: Terms
    shelf: Shelf


def _with_id(visit: Visit) -> Visit:
    return replace(visit, save=replace(visit.save, night=with_new_id(visit.save.night)))


class Keeper:
    def __init__(self, profile: Profile) -> None:
        self.file = profile.career_file
        self._config = None if profile.remote else profile.config
        self.in_files, self.faults = read_content(self._config)
        self.career = self.fresh(Shelf(), new_run(make_seed()))

    @property
    def content(self) -> Content:
        """A run keeps what it had when it began. Until then it follows the files."""
        return Content(self.career.road or self.in_files.road, self.career.charms or self.in_files.charms)

    def fresh(self, shelf: Shelf, run: Run) -> Career:
        run = replace(run, first=not (shelf.runs or shelf.backs), trophies=len(shelf.trophies))
        return Career(fence.restocked(run, self.in_files), shelf)

    def _read(self) -> None:
        if self.file.exists():
            self.career = read_career(self.file)

    def _pinned(self, career: Career) -> Career:
        content = self.content
        return replace(career, road=content.road, charms=content.charms)

    def _change(self, change: Callable[[Career], Career]) -> None:
        with CareerSlot(self.file) as slot:
            self._read()
            before, after = self.career, change(self.career)
            if after.run.end and not before.run.end:
                after = replace(after, shelf=after.shelf.after_run(after.run))
            if after.visit and before.visit and after.visit.takings != before.visit.takings:
                slot.clear_history()
            slot.keep(after)
            self.career = after

    def open(self, seed: str | None = None) -> Settled | None:
        """Read the career, deal a duel that is due, and settle a visit that is over."""
        settled = None

        def change(career: Career) -> Career:
            nonlocal settled
            run, visit = career.run, career.visit
            if visit and visit.duel_is_due:
                return replace(career, visit=_with_id(with_duel(self.terms_of(visit), visit)))
            if visit and visit.is_over:
                settled = Settled(terms := self.terms_of(visit), career.shelf)
                run = progress.settle(run, terms.content, terms.cantina, visit)
                return self._pinned(Career(run, career.shelf.after_visit(terms.cantina, run.stops[-1])))
            if not visit and seed is not None and (run.end or not run.begun):
                return self.fresh(career.shelf, new_run(make_seed(seed)))
            if visit or run.end or career.charms:
                return career
            # A run from before there was a fence has no stock.
            run = run if run.stock else fence.restocked(run, self.content)
            return replace(career, run=progress.ended_if_stuck(run, self.content) if career.road else run)

        self._change(change)
        return settled

    def terms_of(self, visit: Visit) -> Terms:
        """If neither the run nor a file has the visit's cantina, a stand-in lets it be played out."""
        run, content, night = self.career.run, self.content, visit.save.night
        if not (cantina := content.cantina(visit.cantina)):
            rival = next(player for player in reversed(night.players) if player.bot)
            cantina = Cantina(
                visit.cantina, night.name, 0, (night.game,), rival.bought, Champion(rival.name, rival.bot)
            )
        elif visit.dressed and cantina != content.final:
            cantina = dressed(run, cantina)
        return Terms(run, content, cantina)

    def change_run(self, change: Callable[[Run, Content], Run]) -> None:
        """Make a change between visits, such as `fence.buy` or `progress.borrow`. It may raise `Illegal`."""

        def changed(career: Career) -> Career:
            if career.visit:
                raise Illegal("A visit is under way.")
            run = change(career.run, self.content)
            if progress.ended_if_stuck(run, self.content) != run:
                raise Illegal("That would leave you too little for any table.")
            return career if run == career.run else self._pinned(replace(career, run=run))

        self._change(changed)

    def retire(self) -> None:
        self.change_run(lambda run, _: replace(run, end=run.end or End.RETIRED))

    def name_ship(self, name: str) -> None:
        self._change(lambda career: replace(career, shelf=replace(career.shelf, ship=name)))

    def start_again(self, heat: int = 0, character: str = "drifter", daily: str = "") -> None:
        """Begin another run, once this one is over or if it hasn't begun. A daily run is the same for everyone."""
        self.in_files, self.faults = read_content(self._config)

        def change(career: Career) -> Career:
            shelf = career.shelf
            if career.visit or (career.run.begun and not career.run.end):
                raise Illegal("A run is under way. Finish it, or retire from it.")
            if reason := shelf.daily_refusal(daily) or shelf.heat_refusal(heat) or shelf.character_refusal(character):
                raise Illegal(reason)
            if not daily:
                return self.fresh(shelf, new_run(make_seed(), heat, character))
            ours, _ = read_content()
            run = replace(new_run(make_seed(f"daily run {daily}")), daily=daily)
            run = fence.restocked(replace(run, trophies=max(charm.trophies for charm in ours.charms)), ours)
            shelf = replace(shelf, dailies=(daily, *shelf.dailies)[:DAILIES_KEPT])
            return Career(run, shelf, road=ours.road, charms=ours.charms)

        self._change(change)

    def sit_down(self, cantina: Cantina | None, name: str) -> tuple[Opened, Terms]:
        """Opens the visit in progress, or else a new one at that cantina. The table keeps the lock until it is left."""
        with ExitStack() as on_failure:
            slot = on_failure.enter_context(CareerSlot(self.file))
            self._read()
            career, content = self.career, self.content
            resumed = bool(career.visit and career.visit.save.record.steps)
            if not (visit := career.visit):
                if reason := progress.refusal(career.run, content, cantina) if cantina else "That visit is over.":
                    raise Illegal(reason)
                assert cantina
                run, stack = progress.buy_in(career.run, content, cantina)
                visit = _with_id(new_visit(Terms(run, content, cantina), name, stack))
                career = self._pinned(replace(career, run=run, visit=visit))
                slot.clear_history()
            saved, remark = table_from(visit.save, self.file)
            if remark:
                visit = replace(visit, cheating=replace(visit.cheating, hand=ThisHand()))
            before, self.career = self.career, career
            on_failure.callback(setattr, self, "career", before)
            table = VisitTable(self.terms_of(visit), visit, saved.night, saved.bout)
            slot.around = lambda save: replace(career, visit=replace(table.visit(), save=save))
            # No card is seen before the buy-in is on the disk.
            slot.write(table.save())
            on_failure.pop_all()
        return Opened(table, slot, resumed, remark), table.terms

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

"""career.toml. The shelf, the run and the visit share one file, so that no crash can leave them out of step."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from sabacc_tui.career.cantina import MOST_CANTINAS, Cantina, cantina_from, cantina_table
from sabacc_tui.career.charm import MOST_CHARMS, Charm, charm_from, charm_table
from sabacc_tui.career.cheating import Cheating
from sabacc_tui.career.run import BANKROLL, CHARACTERS, Dealing, Run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.visit import CHAMPION, PLAYER, Takings, Visit
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.converting import from_table, to_table
from sabacc_tui.storage.records import FORMAT, read_own, sealed_text
from sabacc_tui.storage.saves import Save, Slot, save_or_record_from
from sabacc_tui.storage.toml import NotToml
from sabacc_tui.text import listed

# Before duels, a run had a visit for each cantina of its road, which had at least so many, and these to spare.
_OLD_BUY_IN, _OLD_ROAD, _OLD_SPARE_VISITS = 90, 6, 4


@dataclass(frozen=True, slots=True)
class Career:
    run: Run
    shelf: Shelf = field(default_factory=Shelf)
    visit: Visit | None = None
    # The cantinas and charms that the run began with. Until it has some, it follows their files.
    road: tuple[Cantina, ...] = ()
    charms: tuple[Charm, ...] = ()


@dataclass(frozen=True, slots=True)
class _StoredVisit:
    cantina: str
    save: dict[str, Any]
    beat: tuple[str, ...] = ()
    beaten_by: tuple[str, ...] = ()
    takings: Takings | None = None
    cheating: Cheating = field(default_factory=Cheating)
    dressed: bool = False


@dataclass(frozen=True, slots=True)
class _StoredCantina:
    key: str
    cantina: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _StoredCharm:
    key: str
    charm: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _StoredCareer:
    """A career with its save, its cantinas and its charms still as tables, since each has a reader of its own."""

    shelf: Shelf
    run: Run
    visit: _StoredVisit | None = None
    road: Annotated[tuple[_StoredCantina, ...], Meta(min_length=2, max_length=MOST_CANTINAS)] = ()
    charms: Annotated[tuple[_StoredCharm, ...], Meta(max_length=MOST_CHARMS)] = ()


def read_career(file: Path) -> Career:
    try:
        stored = from_table(document := read_own(file), _StoredCareer, file)
    except NotToml:
        raise BadFile(file, "It was cut short or damaged.") from None
    road = tuple(cantina_from(one.cantina, one.key, file) for one in stored.road)
    charms = tuple(charm_from(one.charm, one.key, file) for one in stored.charms)
    run, visit = stored.run, None
    if run.character not in CHARACTERS:
        raise BadFile(file, f"run: character must be {listed(CHARACTERS, 'or')}.")
    if kept := stored.visit:
        save = save_or_record_from(kept.save, file)
        needed = [PLAYER, CHAMPION] if kept.takings else [PLAYER]
        if not (isinstance(save, Save) and set(needed) <= {player.id for player in save.night.players}):
            raise BadFile(file, f"visit: save needs a night, with players whose ids include {listed(needed)}.")
        visit = Visit(kept.cantina, save, kept.beat, kept.beaten_by, kept.takings, kept.cheating, kept.dressed)
    if "visits" not in document["run"]:
        run = _from_before_duels(run, len(road), visit.me.bought if visit else 0)
        run = replace(run, first=not (run.begun or visit or stored.shelf.runs or stored.shelf.backs))
    return Career(run, stored.shelf, visit, road, charms)


def _from_before_duels(run: Run, cantinas: int, on_the_table: int) -> Run:
    """Such a run had its championship besides its visits, and kept no list of what the loan shark lent and took."""
    dealings, before = [], BANKROLL
    reached = [(stop.bankroll - stop.net + stop.repaid, stop.bankroll) for stop in run.stops]
    for after, (start, end) in enumerate([*reached, (run.bankroll + on_the_table, 0)]):
        if start != before:
            words = "Borrowed from the loan shark" if start > before else "The loan shark, at the door"
            dealings.append(Dealing(after, words, start - before))
        before = end
    return replace(
        run, visits=max(cantinas, _OLD_ROAD) + _OLD_SPARE_VISITS, dealings=tuple(dealings), least_stack=_OLD_BUY_IN
    )


def career_text(career: Career) -> str:
    document = {"format": FORMAT, "shelf": to_table(career.shelf), "run": to_table(career.run)}
    if visit := career.visit:
        stored = _StoredVisit(
            visit.cantina, {}, visit.beat, visit.beaten_by, visit.takings, visit.cheating, visit.dressed
        )
        document["visit"] = to_table(stored) | {"save": visit.save.document()}
    if career.road:
        document["road"] = [{"key": cantina.key, "cantina": cantina_table(cantina)} for cantina in career.road]
    if career.charms:
        document["charms"] = [{"key": charm.key, "charm": charm_table(charm)} for charm in career.charms]
    return sealed_text(document)


class CareerSlot(Slot):
    """The career's files and their lock. The history is that of the visit in progress."""

    # The career around a save of its visit, for as long as a table is open.
    around: Callable[[Save], Career]

    def keep(self, career: Career) -> None:
        if not self._claimed:
            self._acquire()
        self._write_file(career_text(career).encode())

    def write(self, save: Save, finished: Mapping[int, Save] | None = None) -> None:
        self._write_history({number: bout.text().encode() for number, bout in (finished or {}).items()})
        self.keep(self.around(save))

    def clear_history(self) -> None:
        shutil.rmtree(self.history, ignore_errors=True)

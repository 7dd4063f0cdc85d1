"""career.toml. The shelf, the run and the visit share one file, so that no crash can leave them out of step."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from sabacc_tui.career.cantina import MOST_CANTINAS, Cantina, cantina_from, cantina_table
from sabacc_tui.career.run import Run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.visit import CHAMPION, PLAYER, Visit
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.converting import from_table, to_table
from sabacc_tui.storage.records import FORMAT, read_own, sealed_text
from sabacc_tui.storage.saves import Save, Slot, save_or_record_from
from sabacc_tui.storage.toml import NotToml


@dataclass(frozen=True, slots=True)
class Career:
    run: Run
    shelf: Shelf = field(default_factory=Shelf)
    visit: Visit | None = None
    # The cantinas that the run began with. Until it has some, it follows their files.
    road: tuple[Cantina, ...] = ()


@dataclass(frozen=True, slots=True)
class _StoredVisit:
    cantina: str
    save: dict[str, Any]
    beat: tuple[str, ...] = ()
    beaten_by: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _StoredCantina:
    key: str
    cantina: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _StoredCareer:
    """A career with its save and its cantinas still as tables, since each has a reader of its own."""

    shelf: Shelf
    run: Run
    visit: _StoredVisit | None = None
    road: Annotated[tuple[_StoredCantina, ...], Meta(min_length=2, max_length=MOST_CANTINAS)] = ()


def read_career(file: Path) -> Career:
    try:
        stored = from_table(read_own(file), _StoredCareer, file)
    except NotToml:
        raise BadFile(file, "It was cut short or damaged.") from None
    road = tuple(cantina_from(kept.cantina, kept.key, file) for kept in stored.road)
    if not (visit := stored.visit):
        return Career(stored.run, stored.shelf, road=road)
    save = save_or_record_from(visit.save, file)
    if not (isinstance(save, Save) and {PLAYER, CHAMPION} <= {player.id for player in save.night.players}):
        raise BadFile(file, f'visit: save needs a night, with players whose ids are "{PLAYER}" and "{CHAMPION}".')
    return Career(stored.run, stored.shelf, Visit(visit.cantina, save, visit.beat, visit.beaten_by), road)


def career_text(career: Career) -> str:
    document = {"format": FORMAT, "shelf": to_table(career.shelf), "run": to_table(career.run)}
    if visit := career.visit:
        fights = {"beat": visit.beat, "beaten_by": visit.beaten_by}
        document["visit"] = {"cantina": visit.cantina, **fights, "save": visit.save.document()}
    if career.road:
        document["road"] = [{"key": cantina.key, "cantina": cantina_table(cantina)} for cantina in career.road]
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

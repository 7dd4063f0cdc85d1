"""career.toml. The shelf, the run and the visit share one file, so that no crash can leave them out of step."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from sabacc_tui.career.cantina import MOST_CANTINAS, Cantina, cantina_from, cantina_table
from sabacc_tui.career.run import End, Run, Stop
from sabacc_tui.career.shelf import BEST_RUNS, PastRun, Shelf
from sabacc_tui.career.visit import CHAMPION, PLAYER, Visit
from sabacc_tui.schema import BadFile, BoolField, ChoiceField, Field, ListField, TableField, TextField
from sabacc_tui.storage.records import COUNT, CREDITS, FORMAT, read_document, sealed_text
from sabacc_tui.storage.saves import Save, Slot, save_or_record_from
from sabacc_tui.storage.toml import NotToml


@dataclass(frozen=True, slots=True)
class Career:
    run: Run
    shelf: Shelf = field(default_factory=Shelf)
    visit: Visit | None = None
    # The cantinas that the run began with. Until it has some, it follows their files.
    road: tuple[Cantina, ...] = ()


class _Unchecked(Field):
    allowed = "a table"

    def read(self, value: object, place: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self.invalid(value, place)
        return value


_NAME = TextField(80)
_NAMES = ListField(_NAME, 10_000)
_END = ChoiceField([end.value for end in End])
_STOP = TableField(
    {
        **dict.fromkeys(("cantina", "name"), _NAME),
        **dict.fromkeys(("bought", "credits", "champion_credits", "purse", "paid", "furniture", "repaid"), CREDITS),
        **dict.fromkeys(("played_out", "ahead", "marker"), BoolField()),
        **dict.fromkeys(("goals", "beat", "beaten_by"), _NAMES),
        "place": COUNT,
        "best_pot": COUNT,
        "bankroll": CREDITS,
    },
    required=("cantina", "name", "bought", "credits"),
)
_RUN = TableField(
    {
        "seed": TextField(200),
        **dict.fromkeys(("bankroll", "borrowed", "debt"), CREDITS),
        "due": COUNT,
        "end": _END,
        "stops": ListField(_STOP, 100),
    },
    required=("seed", "bankroll"),
)
_PAST = {"end": _END, **dict.fromkeys(("number", "markers", "visits", "bankroll"), COUNT)}
_SHELF = TableField(
    {
        **dict.fromkeys(("runs", "ships"), COUNT),
        **dict.fromkeys(("trophies", "backs"), _NAMES),
        "best": ListField(TableField(_PAST, required=_PAST), BEST_RUNS),
    }
)
_VISIT = TableField({"cantina": _NAME, "beat": _NAMES, "beaten_by": _NAMES, "save": _Unchecked()}, ("cantina", "save"))
_ROAD = ListField(TableField({"key": _NAME, "cantina": _Unchecked()}, ("key", "cantina")), MOST_CANTINAS, 2)
_CAREER = TableField(
    {"format": COUNT, "shelf": _SHELF, "run": _RUN, "visit": _VISIT, "road": _ROAD}, ("format", "shelf", "run")
)


def read_career(file: Path) -> Career:
    try:
        found = _CAREER.check(read_document(file), file)
    except NotToml:
        raise BadFile(file, "It was cut short or damaged.") from None
    run, shelf, visit = found["run"], found["shelf"], found.get("visit")
    run["stops"] = tuple(Stop(**stop) for stop in run.get("stops", ()))
    run["end"] = End(run["end"]) if "end" in run else None
    shelf["best"] = tuple(PastRun(**past | {"end": End(past["end"])}) for past in shelf.get("best", ()))
    if visit:
        save = visit["save"] = save_or_record_from(visit["save"], file)
        if not (isinstance(save, Save) and {PLAYER, CHAMPION} <= {player.id for player in save.night.players}):
            raise BadFile(file, f'visit: save needs a night, with players whose ids are "{PLAYER}" and "{CHAMPION}".')
    road = tuple(cantina_from(kept["cantina"], kept["key"], file) for kept in found.get("road", ()))
    return Career(Run(**run), Shelf(**shelf), Visit(**visit) if visit else None, road)


def career_text(career: Career) -> str:
    run = {key: value for key, value in asdict(career.run).items() if value is not None}
    document: dict[str, Any] = {"format": FORMAT, "shelf": asdict(career.shelf), "run": run}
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

    def keep_visits_in(self, career: Career, visit: Callable[[Save], Visit]) -> None:
        self.around = lambda save: replace(career, visit=visit(save))

    def clear_history(self) -> None:
        shutil.rmtree(self.history, ignore_errors=True)

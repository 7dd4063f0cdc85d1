"""The cantinas and charms that a run is made of: ours, and a player's own."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from sabacc_tui.career import cantina, charm
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.charm import Charm
from sabacc_tui.career.tricks import TRICKS, Trick
from sabacc_tui.schema import BadFile

# What the fence sells.
Ware = Trick | Charm


@dataclass(frozen=True, slots=True)
class Content:
    # By their order. The last is the championship.
    road: tuple[Cantina, ...]
    charms: tuple[Charm, ...]

    @property
    def final(self) -> Cantina:
        return self.road[-1]

    @property
    def wares(self) -> dict[str, Ware]:
        return {**TRICKS, **{one.key: one for one in self.charms}}

    def cantina(self, key: str) -> Cantina | None:
        return next((one for one in self.road if one.key == key), None)


class _Keyed(Protocol):
    @property
    def key(self) -> str: ...


_K = TypeVar("_K", bound=_Keyed)


def _read_all(
    ours: Path, config: Path | None, read: Callable[[Path], _K], most: int, faults: list[BadFile]
) -> list[_K]:
    """A player's file that has the name of one of ours takes its place."""
    found: dict[str, _K] = {}
    for file in (*sorted(ours.glob("*.toml")), *sorted((config / ours.name).glob("[!.]*.toml") if config else ())):
        try:
            thing = read(file)
            if len(found.keys() | {thing.key}) > most:
                raise BadFile(file, f"There is room for {most} {ours.name}. Take another one out.")
            found[thing.key] = thing
        except BadFile as fault:
            faults.append(fault)
    return list(found.values())


def read_content(config: Path | None = None) -> tuple[Content, list[BadFile]]:
    """Ours and those in a config folder, with the faults of any left out."""
    faults: list[BadFile] = []
    road = _read_all(cantina.OURS, config, cantina.read_cantina, cantina.MOST_CANTINAS, faults)
    charms = _read_all(charm.OURS, config, charm.read_charm, charm.MOST_CHARMS, faults)
    return Content(tuple(sorted(road, key=lambda one: (one.order, one.key))), tuple(charms)), faults

"""What a seat holds, and the posts that it can make."""

from dataclasses import dataclass
from typing import NamedTuple

from sabacc_tui.cardkit.stakes import SABACC, Ante
from sabacc_tui.engine.steps import Illegal, Move, number
from sabacc_tui.text import listed, signed


class Special(NamedTuple):
    face: int
    name: str
    title: str
    value: int


SPECIALS = (
    Special(1, "jedi", "Jedi", 0),
    Special(2, "queen", "Queen", -2),
    Special(3, "endurance", "Endurance", -8),
    Special(4, "demise", "Demise", -13),
    Special(5, "evil-one", "Evil One", -15),
    Special(6, "darkwire", "Darkwire", -17),
)
CARDS = ("", "core", "special")
SKIFTERS = (0, 5, -5)


class Holding(NamedTuple):
    core: int
    specials: tuple[Special, ...] = ()
    skifter: bool = False

    @property
    def net(self) -> int:
        return self.core + sum([special.value for special in self.specials])

    @property
    def in_range(self) -> bool:
        return abs(self.net) <= SABACC

    def __str__(self) -> str:
        return listed([f"Core Value {self.core}", *(f"{s.title} ({signed(s.value)})" for s in self.specials)])


@dataclass(frozen=True, slots=True)
class Post(Move):
    card: str = ""
    skifter: int = 0

    def __str__(self) -> str:
        return " ".join([type(self).__name__.lower(), *(f"{key}={value}" for key, value in self._parts() if value)])

    def _parts(self) -> list[tuple[str, str]]:
        return [("card", self.card), ("skifter", f"{self.skifter:+}" if self.skifter else "")]


@dataclass(frozen=True, slots=True)
class Flash(Post):
    """A post in the Flash round. `core` and `specials` are what it locks in the InterField."""

    core: int = 0
    specials: tuple[Special, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "specials", tuple(sorted(self.specials)))

    @property
    def locked(self) -> Holding:
        return Holding(self.core, self.specials)

    def _parts(self) -> list[tuple[str, str]]:
        core = [str(self.core)] if self.core else []
        return [("lock", ",".join(core + [special.name for special in self.specials])), *Post._parts(self)]


class Thunder(Post): ...


def parse_move(words: list[str]) -> Move | None:
    match words:
        case ["ante", amount]:
            return Ante(number(amount))
        case ["flash" | "thunder" as name, *parts]:
            given = dict(part.partition("=")[::2] for part in parts)
            if len(given) < len(parts) or not given.keys() <= {"lock", "card", "skifter"}:
                raise Illegal("A post may have lock=, card= and skifter=, once each.")
            card, skifter = given.get("card", ""), given.get("skifter")
            if "card" in given and card not in CARDS[1:]:
                raise Illegal("A card is card=core or card=special.")
            if skifter not in (None, "+5", "5", "-5"):
                raise Illegal("A Skifter is skifter=+5 or skifter=-5.")
            if name == "flash":
                return Flash(card, int(skifter or 0), *_parse_lock(given.get("lock", "")))
            if "lock" in given:
                raise Illegal("Only a Flash post locks anything.")
            return Thunder(card, int(skifter or 0))
    return None


def _parse_lock(text: str) -> tuple[int, tuple[Special, ...]]:
    names = text.split(",") if text else []
    core = number(names.pop(0)) if names and names[0][:1] in tuple("+-0123456789") else 0
    by_name = {special.name: special for special in SPECIALS}
    if unknown := [name for name in names if name not in by_name]:
        raise Illegal(f"There is no Special called '{unknown[0][:20]}'. They are {listed(by_name)}.")
    return core, tuple(by_name[name] for name in names)

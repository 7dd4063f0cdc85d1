"""Where a brawl is fought and by whom: plain data, which a record carries whole."""

from dataclasses import dataclass
from enum import StrEnum

# A square is named by a letter and a number, such as c7.
MOST_COLUMNS = MOST_ROWS = 26
# A map's letters. 1 and 2 are indoor floor on which the first and the second squad start.
TERRAIN = "#.,o=*12"
WALL, FLOOR, STREET, TABLE, BAR, CRATE, FIRST, SECOND = tuple(TERRAIN)
MOST_COST = 20
TROOPER_POINTS = 25


class Ability(StrEnum):
    CUNNING = "Cunning Attack"
    OPPORTUNIST = "Opportunist"
    MIGHTY_SWING = "Mighty Swing"
    MOMENTUM = "Momentum"
    DOUBLE_ATTACK = "Double Attack"
    CHARGING = "Charging Assault"
    LONER = "Loner"
    POISON = "Poison"
    PARRY = "Parry"
    MELEE = "Melee Attack"
    DROID = "Droid"
    GRENADES = "Grenades"


@dataclass(frozen=True, slots=True)
class Figure:
    # One word of small letters, digits and hyphens, which steps use.
    id: str
    name: str
    cost: int
    hit_points: int
    defense: int
    attack: int
    damage: int
    abilities: tuple[Ability, ...] = ()
    line: str = ""
    # Whether it is one of the two players, in a short brawl.
    leader: bool = False


@dataclass(frozen=True, slots=True)
class Map:
    name: str
    rows: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Arena:
    map: Map
    patrons: tuple[Figure, ...]
    troopers: tuple[Figure, ...]
    # Whether the players lead their squads in person, for three rounds.
    short: bool = False
    # The seats that bring a bodyguard to a short brawl.
    guarded: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return self.map.name

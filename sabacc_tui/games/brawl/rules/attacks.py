"""The arithmetic of an attack, before any die is rolled."""

from typing import NamedTuple

from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.fight import GAWKERS, SEATS, TROOPERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.squares import Square, Squares, has

DIE = 20
SAVE, BRIBE_SAVE = 11, 6
SAVE_CHANCE, BRIBE_CHANCE = (DIE + 1 - SAVE) / DIE, (DIE + 1 - BRIBE_SAVE) / DIE
BONUS_ATTACK, BONUS_DAMAGE = 4, 10
POISON = GRENADE = 10
NEAR = 6
COVER = 4


class Bonus(NamedTuple):
    name: str
    attack: int = BONUS_ATTACK
    damage: int = BONUS_DAMAGE


class Blow(NamedTuple):
    attacker: Piece
    target: Piece
    bonuses: tuple[Bonus, ...]
    melee: bool
    cover: bool

    @property
    def attack(self) -> int:
        return self.attacker.figure.attack + sum([bonus.attack for bonus in self.bonuses])

    @property
    def defense(self) -> int:
        return self.target.figure.defense + COVER * self.cover

    @property
    def may_parry(self) -> bool:
        return self.melee and self.target.can(Ability.PARRY)

    @property
    def offends(self) -> bool:
        """Whether a target that stays up joins the attacker's rival."""
        return self.attacker.side in SEATS and self.target.side in (GAWKERS, self.attacker.side)

    @property
    def poisons(self) -> bool:
        return self.attacker.can(Ability.POISON) and not self.target.can(Ability.DROID)

    @property
    def needs(self) -> int:
        """The lowest roll that hits."""
        return min(max(self.defense - self.attack, 2), DIE)

    @property
    def chance(self) -> float:
        """The chance of a hit that isn't parried."""
        return (DIE + 1 - self.needs) / DIE * (1 - SAVE_CHANCE * self.may_parry)

    def damage(self, roll: int = 0) -> int:
        doubled = roll == DIE and not self.target.can(Ability.DROID)
        return self.attacker.figure.damage * (1 + doubled) + sum([bonus.damage for bonus in self.bonuses])

    def outcomes(self) -> list[tuple[int, float]]:
        """Each damage that it may do, with its chance."""
        through = (1 - SAVE_CHANCE * self.may_parry) / DIE
        hits = [(self.damage(), (DIE - self.needs) * through), (self.damage(DIE), through)]
        if not self.poisons:
            return hits
        saves = ((0, SAVE_CHANCE), (POISON, 1 - SAVE_CHANCE))
        return [(damage + more, chance * share) for damage, chance in hits for more, share in saves]

    @property
    def expected_damage(self) -> float:
        return sum([damage * chance for damage, chance in self.outcomes()])

    @property
    def fells(self) -> float:
        return sum([chance for damage, chance in self.outcomes() if damage >= self.target.hit_points])


def grenade_scorer(thrower: Piece, victim: Piece) -> int:
    return rival(thrower.side) if victim.side == thrower.side != TROOPERS else thrower.side


def has_cover(fight: Fight, shooter: Piece, spot: Square, target: Square) -> bool:
    sight = fight.ground.sight(spot, target)
    if not sight or has(fight.ground.adjacent[spot], target):
        return False
    others: Squares = fight.taken & ~(1 << shooter.square | 1 << target)
    return sight.touches_corner or bool(sight.crosses & (others | fight.ground.low))


def aim(fight: Fight, attacker: Piece, target: Piece, spot: Square | None = None, swing: bool = False) -> Blow:
    """Works out a blow: in the attacker's own activation if it has a `spot` to strike from, or else a free attack."""
    abilities, origin = attacker.figure.abilities, attacker.square if spot is None else spot
    melee = spot is None or has(fight.ground.adjacent[spot], target.square)
    bonuses = []
    if GAWKERS not in (attacker.side, target.side):
        timing = Ability.OPPORTUNIST if target.acted else Ability.CUNNING
        if attacker.side == target.side:
            bonuses.append(Bonus("Sucker Punch"))
        elif timing in abilities:
            bonuses.append(Bonus(timing))
    if melee and origin != attacker.square:
        if Ability.MOMENTUM in abilities:
            bonuses.append(Bonus(Ability.MOMENTUM))
    elif melee and swing and Ability.MIGHTY_SWING in abilities:
        bonuses.append(Bonus(Ability.MIGHTY_SWING, attack=0))
    if Ability.LONER in abilities:
        allies = 0 if attacker.side == GAWKERS else fight.sides[attacker.side] & ~(1 << attacker.square)
        if not allies & fight.ground.within(origin, NEAR):
            bonuses.append(Bonus(Ability.LONER, damage=0))
    cover = not melee and has_cover(fight, attacker, origin, target.square)
    return Blow(attacker, target, tuple(bonuses), melee, cover)

"""What figures and actions are worth to a seat, in points."""

from functools import lru_cache
from math import sqrt

from sabacc_tui.games.brawl.bots.leaders import LeaderValue
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.arena import Ability, Figure
from sabacc_tui.games.brawl.rules.attacks import BRIBE_CHANCE, DIE, GRENADE, SAVE_CHANCE, Blow, aim, grenade_scorer
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.steps import Action, Intent

# A figure is an asset for what it may fell, and a debt for the points that its own fall would give away.
ASSET, DEBT, WOUNDED_DEBT = 1.0, 0.45, 0.3
# Ending the brawl ahead, or behind.
VICTORY, DEFEAT = 40.0, -12.0
# The second blow of a Double Attack is often spent on a lesser target.
SECOND_BLOW = 0.7
# How much counts of a figure's worth in the last round and in the one before, with so few blows left in it.
FADING = {0: 0.4, 1: 0.7}

_TYPICAL_ATTACK, _TYPICAL_DEFENSE = 6, 15
_ABILITY_FACTORS = {
    Ability.CUNNING: 1.35,
    Ability.OPPORTUNIST: 1.35,
    Ability.MIGHTY_SWING: 1.2,
    Ability.MOMENTUM: 1.45,
    Ability.DOUBLE_ATTACK: 1.35,
    Ability.CHARGING: 1.15,
    Ability.LONER: 1.1,
    Ability.POISON: 1.3,
    Ability.PARRY: 2.0,
}


def _to_hit(attack: int, defense: int) -> float:
    return min(max(DIE + 1 - defense + attack, 1), DIE - 1) / DIE


@lru_cache(maxsize=4096)
def strength(figure: Figure, hit_points: int) -> float:
    """The geometric mean of the damage that it deals and can take."""
    product = figure.damage * _to_hit(figure.attack, _TYPICAL_DEFENSE)
    product *= hit_points / _to_hit(_TYPICAL_ATTACK, figure.defense)
    for ability in figure.abilities:
        product *= _ABILITY_FACTORS.get(ability, 1)
    return sqrt(product)


@lru_cache(maxsize=4096)
def worth(figure: Figure, hit_points: int) -> float:
    """The value of having a figure in one's squad."""
    wounds = 1 - hit_points / figure.hit_points
    return ASSET * strength(figure, hit_points) / 2 - figure.cost * (DEBT + WOUNDED_DEBT * wounds)


class Valuation:
    """Values what happens as a change in one seat's prospects, so what helps its rival is negative."""

    def __init__(self, fight: Fight, seat: int, endings: bool = True) -> None:
        # Without `endings` it counts only points, and so holds for figures that have since moved.
        self.fight, self.seat = fight, seat
        self.sign = {GAWKERS: 0, TROOPERS: 0, seat: 1, rival(seat): -1}
        self.lead = fight.points[seat] - fight.points[rival(seat)]
        # Only so near the end can one figure's leaving finish the brawl.
        self._closing = endings and fight.sides[GAWKERS].bit_count() <= 1
        self.leaders = {one.figure.id: LeaderValue(fight, one) for one in fight.on(fight.leaders)}
        self._lasting = FADING.get(fight.rounds_left, 1)

    def worth(self, figure: Figure, hit_points: int) -> float:
        if figure.leader:
            return self.leaders[figure.id].worth(hit_points)
        return self._lasting * self._patron_worth(figure, hit_points)

    def _patron_worth(self, figure: Figure, hit_points: int) -> float:
        return worth(figure, hit_points)

    def _leaving(self, piece: Piece, side: int | None, gain: int) -> float:
        """What it is worth if the brawl ends because this piece falls or changes sides."""
        if not self._closing:
            return 0
        sides = list(self.fight.sides)
        sides[piece.side] &= ~(1 << piece.square)
        if side:
            sides[side] |= 1 << piece.square
        if sides[GAWKERS] or (sides[1] and sides[2]):
            return 0
        own, other = (self.lead + gain, bool(sides[self.seat])), (0, bool(sides[rival(self.seat)]))
        if own == other:
            return 0
        return VICTORY if own > other else DEFEAT

    def joining(self, piece: Piece, side: int, damage: int = 0) -> float:
        before, after = self.worth(piece.figure, piece.hit_points), self.worth(piece.figure, piece.hit_points - damage)
        return self.sign[side] * after - self.sign[piece.side] * before + self._leaving(piece, side, 0)

    def felling(self, piece: Piece, scorer: int, times: int = 1) -> float:
        if piece.figure.leader:
            return -self.sign[piece.side] * self.leaders[piece.figure.id].stake
        gain = self.sign[scorer] * piece.figure.cost * times
        lost = self.sign[piece.side] * self.worth(piece.figure, piece.hit_points)
        return gain - lost + self._leaving(piece, None, gain)

    def wounding(self, piece: Piece, damage: int, by: int) -> float:
        if not (sign := self.sign[piece.side]):
            return self.sign[by] * WOUNDED_DEBT * piece.figure.cost * damage / piece.figure.hit_points
        return sign * (self.worth(piece.figure, piece.hit_points - damage) - self.worth(piece.figure, piece.hit_points))

    def blow(self, blow: Blow, converts: bool = False) -> float:
        side, target, offends = blow.attacker.side, blow.target, blow.offends
        value = (1 - blow.chance) * self.joining(target, rival(side)) if offends else 0.0
        if converts:
            return value + blow.chance * self.joining(target, side)
        for damage, chance in blow.outcomes():
            if damage >= target.hit_points:
                value += chance * self.felling(target, side, 1 + (target.side == side))
            elif offends:
                value += chance * self.joining(target, rival(side), damage)
            else:
                value += chance * self.wounding(target, damage, side)
        watched = self.fight.confusion is Confusion.ATTENTION and not target.figure.leader
        if watched and blow.damage(DIE) >= target.hit_points:
            value += self.sign[side] * target.figure.cost * (1 - SAVE_CHANCE * blow.may_parry) / DIE
        return value

    def action(self, activation: Activation, intent: Intent) -> float:
        """The value of an intent's action, supposing that the figure gets there."""
        piece, target = activation.piece, self.fight.pieces[intent.target]
        if intent.action is Action.BRIBE:
            refused = self.blow(aim(self.fight, target, piece))
            return BRIBE_CHANCE * self.joining(target, piece.side) + (1 - BRIBE_CHANCE) * refused
        if intent.action is Action.GRENADE:
            return self._grenade(piece, intent)
        value = self.blow(activation.blow(intent), activation.converts(target))
        if intent.spot == piece.square and not activation.rest and piece.can(Ability.DOUBLE_ATTACK):
            value += SECOND_BLOW * max(value, 0)
        return value

    def _grenade(self, piece: Piece, intent: Intent) -> float:
        fight, value = self.fight, 0.0
        blast = fight.ground.adjacent[intent.target] | 1 << intent.target
        victims = fight.on(blast & fight.taken & ~(1 << piece.square))
        if blast >> intent.spot & 1:
            victims.append(piece)
        for victim in victims:
            if victim.hit_points > GRENADE:
                value += self.wounding(victim, GRENADE, piece.side) * (victim.side != GAWKERS)
            else:
                value += self.felling(victim, grenade_scorer(piece, victim))
        return value * (1 - SAVE_CHANCE)

"""The blows that a position holds: the rest of this round played out, whom it draws in, and the next round's first.

No die is rolled. Each figure takes its best attack in turn, and every figure carries the chance that it still stands.
"""

from typing import NamedTuple

from sabacc_tui.games.brawl.bots.valuation import SECOND_BLOW, Valuation
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.attacks import aim
from sabacc_tui.games.brawl.rules.fight import GAWKERS, PHASE, SEATS, TROOPERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.squares import STRIDE, Square, Squares, beside, each
from sabacc_tui.games.brawl.rules.walking import Reach, charge_of

# How much counts of this round's blows, of the next round's, and of the gawker that a squad would draw in.
NOW, LATER, TENSION = 0.8, 0.35, 0.5
# How much counts of the blow that an offended gawker strikes back.
COUNTERATTACK = 0.5
# A trooper is taken to have a shot at any enemy this near.
_RANGE = 12


class Expected(NamedTuple):
    now: float
    later: float


class _StrikeRange(NamedTuple):
    # Where a figure can strike from, provoking only those beside it, and the squares that it can then strike.
    spots: Squares
    strikes: Squares


# For its own side, the points that an attack gains; the chance that it takes the target out; and the target.
_Attack = tuple[float, float, Square]


class Forecast:
    """Estimates the blows to come in one decision's positions, caching the walks and blows that they share."""

    def __init__(self, valuation: Valuation, tension: int) -> None:
        self.valuation, self.tension, self.ground = valuation, tension, valuation.fight.ground
        self._ranges: dict[tuple[Square, int, Squares, Squares, Squares], _StrikeRange] = {}
        self._blows: dict[tuple[object, ...], tuple[float, float]] = {}

    def of(self, fight: Fight) -> Expected:
        """The gains expected this round and later. It changes the fight given. With no phase, the round is over."""
        if fight.decided or (self.valuation.leaders and fight.leaders.bit_count() < len(SEATS)):
            return Expected(0, 0)
        standing = dict.fromkeys(fight.pieces, 1.0)
        now = self._this_round(fight, standing) if fight.phase else 0
        if not fight.rounds_left:
            return Expected(NOW * now, 0)
        drawn = self._drawn_in(fight, standing) if self.tension else 0
        return Expected(NOW * now, TENSION * drawn + LATER * self._next_round(fight, standing))

    def _this_round(self, fight: Fight, standing: dict[Square, float]) -> float:
        ready = [piece for piece in fight.pieces.values() if piece.side != GAWKERS and not piece.acted]
        attacks = {piece.square: self._attacks(fight, piece) for piece in ready if piece.side != TROOPERS}
        # Felling a figure that has yet to act also stops its blow.
        pending = {square: max(max(found)[0], 0) for square, found in attacks.items() if found}
        queues: dict[int, list[tuple[float, Square]]] = {seat: [] for seat in SEATS}
        for piece in ready:
            for seat in SEATS if piece.side == TROOPERS else (piece.side,):
                found = self._shots(fight, piece, seat) if piece.side == TROOPERS else attacks[piece.square]
                urgency = max([gain + fells * pending.get(target, 0) for gain, fells, target in found], default=0)
                queues[seat].append((urgency, piece.square))
        for queue in queues.values():
            queue.sort()
        total, seat, left, moved = 0.0, fight.phase, fight.left, False
        waiting = {piece.square for piece in ready}
        # The chance that no leader has fallen.
        going = 1.0
        while waiting:
            if not (left and queues[seat]):
                seat, left = rival(seat), PHASE
                continue
            if (square := queues[seat].pop()[1]) not in waiting:
                continue
            waiting.remove(square)
            pending.pop(square, 0)
            piece, left = fight.pieces[square], left - 1
            if piece.side == TROOPERS:
                found = self._shots(fight, piece, seat)
            else:
                found = self._attacks(fight, piece) if moved else attacks[square]
            spot = square
            if found:
                _, gain, fells, target = max(
                    [(standing[to] * (gain + out * pending.get(to, 0)), gain, out, to) for gain, out, to in found]
                )
                if gain > 0 or fight.round == 1 or piece.side == TROOPERS:
                    total += going * self.valuation.sign[seat] * standing[square] * standing[target] * gain
                    if fight.pieces[target].figure.leader:
                        going *= 1 - standing[square] * fells
                    else:
                        standing[target] *= 1 - standing[square] * fells
                    spot = self._spot(fight, piece, target)
            fight.lift(square)
            fight.put(Piece(piece.figure, piece.side, spot, piece.hit_points, True))
            standing[spot], moved = standing[square], True
        return total

    def _next_round(self, fight: Fight, standing: dict[Square, float]) -> float:
        """The gain expected from the next round. Nobody knows who will start it, so all strike at once."""
        total, untouched = 0.0, dict(standing)
        for square, piece in fight.pieces.items():
            if piece.side in SEATS and (found := self._attacks(fight, piece, later=True)):
                gain, fells, target = max([(gain * untouched[to], fells, to) for gain, fells, to in found])
                if gain > 0:
                    total += self.valuation.sign[piece.side] * standing[square] * gain
                    untouched[target] *= 1 - standing[square] * fells
        return total

    def _drawn_in(self, fight: Fight, standing: dict[Square, float]) -> float:
        total, gawkers, valuation = 0.0, fight.sides[GAWKERS], self.valuation
        for seat in SEATS:
            near, wanted = fight.sides[seat], 1.0
            while near and wanted > 0.05 and gawkers & ~near:
                ring = beside(near) & self.ground.open & ~near
                near = ring and near | ring
                if found := ring & gawkers:
                    worths = [(valuation.worth(p.figure, p.hit_points), p.square) for p in fight.on(found)]
                    for worth, square in sorted(worths, reverse=True):
                        total += valuation.sign[seat] * wanted * standing[square] * worth
                        wanted *= 1 - standing[square]
        return total

    def _range(self, fight: Fight, piece: Piece) -> _StrikeRange:
        ground, square, sides = self.ground, piece.square, fight.sides
        budget = charge_of(piece)
        near, enemies = ground.within(square, budget), sides[rival(piece.side)] | sides[TROOPERS]
        threats = enemies & ground.within(square, budget + 1)
        key = square, budget, sides[piece.side] & near, sides[GAWKERS] & near, threats
        if not (strike_range := self._ranges.get(key)):
            reach = Reach(fight, piece)
            reach.threats &= ~ground.adjacent[square]
            spots = reach.safe(budget) | 1 << square
            # A diagonal neighbour is two straight steps away, by a square that is no wall.
            row, column = (spots << 1 | spots >> 1) & ground.open, (spots << STRIDE | spots >> STRIDE) & ground.open
            strike_range = _StrikeRange(spots, row | column | row << STRIDE | row >> STRIDE | column << 1 | column >> 1)
            self._ranges[key] = strike_range
        return strike_range

    def _spot(self, fight: Fight, piece: Piece, target: Square) -> Square:
        adjacent = self.ground.adjacent[target]
        if piece.side == TROOPERS or adjacent >> piece.square & 1:
            return piece.square
        spots = each(self._range(fight, piece).spots & adjacent)
        return min(spots, key=self.ground.distances(piece.square).__getitem__)

    def _attacks(self, fight: Fight, piece: Piece, later: bool = False) -> list[_Attack]:
        sides, pieces, adjacent = fight.sides, fight.pieces, self.ground.adjacent[piece.square]
        enemies, strikes = sides[rival(piece.side)] | sides[TROOPERS], self._range(fight, piece).strikes
        victims = strikes & (enemies | sides[GAWKERS])
        if fight.round == 1 and not later:
            victims = victims & sides[GAWKERS] or victims
        toll, arrives = 0.0, 1.0
        if victims & ~adjacent:
            for square in each(adjacent & enemies):
                gain, fells = self._blow(fight, pieces[square], piece, True, None)
                toll, arrives = toll + arrives * gain, arrives * (1 - fells)
        found = []
        for square in each(victims):
            target = pieces[square]
            acted = Ability.OPPORTUNIST in piece.figure.abilities if later else target.acted
            if adjacent >> square & 1:
                found.append((*self._blow(fight, piece, target, acted, False), square))
            else:
                gain, fells = self._blow(fight, piece, target, acted, True)
                found.append((gain * arrives - toll, fells * arrives, square))
        return found

    def _shots(self, fight: Fight, trooper: Piece, seat: int) -> list[_Attack]:
        """A trooper's possible attacks, valued as this seat would order them."""
        enemies, found = fight.enemies(TROOPERS), []
        victims = enemies & self.ground.adjacent[trooper.square] or enemies & self.ground.within(trooper.square, _RANGE)
        for target in fight.on(victims):
            gain, fells = self._blow(fight, trooper, target, target.acted, None)
            found.append((-gain if target.side == seat else gain, fells, target.square))
        return found

    def _blow(self, fight: Fight, piece: Piece, target: Piece, acted: bool, walks: bool | None) -> tuple[float, float]:
        """A blow's gain against the target's side, and its chance to fell the target. A free attack has no `walks`."""
        own, other = piece.figure, target.figure
        key: tuple[object, ...] = own.id, piece.side, piece.hit_points, other.id, target.side, target.hit_points
        key += acted, walks
        if Ability.LONER in own.abilities or (target.side == GAWKERS and Ability.LONER in other.abilities):
            # Only a Loner's blow, or its blow back, depends on where anybody stands.
            key += piece.square, target.square, *fight.sides[1:]
        if not (found := self._blows.get(key)):
            found = self._blows[key] = self._weigh(fight, piece, target._replace(acted=acted), walks)
        return found

    def _weigh(self, fight: Fight, piece: Piece, target: Piece, walks: bool | None) -> tuple[float, float]:
        valuation = self.valuation
        # Any square beside the target gives the same blow.
        spot = self.ground.adjacent[target.square].bit_length() - 1 if walks else piece.square
        blow = aim(fight, piece, target, None if walks is None else spot, swing=True)
        gain, fells = valuation.blow(blow) * (valuation.sign[piece.side] or -valuation.sign[target.side]), blow.fells
        if target.side == GAWKERS:
            offended = target._replace(side=rival(piece.side))
            counter = self._blow(fight, offended, piece._replace(square=spot), True, False)[0]
            gain, fells = gain - COUNTERATTACK * (1 - fells) * counter, 1
        if walks is False and piece.can(Ability.DOUBLE_ATTACK):
            return gain + SECOND_BLOW * max(gain, 0), 1 - (1 - fells) ** 2
        return gain, fells

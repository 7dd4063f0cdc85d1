"""What it is worth to stand on a square: the blows that it invites, those that it sets up, and whom it draws in."""

from functools import cache
from typing import NamedTuple

from sabacc_tui.games.brawl.bots.valuation import Valuation
from sabacc_tui.games.brawl.rules.attacks import Blow, aim
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece, rival
from sabacc_tui.games.brawl.rules.ground import FAR
from sabacc_tui.games.brawl.rules.squares import Square, Squares, each
from sabacc_tui.games.brawl.rules.walking import RUN, WALK, Reach, charge_of

# How much of a threat counts: from an enemy yet to act, from one that has acted, and if it must provoke to get there.
NOW, LATER, PROVOKING = 0.6, 0.3, 0.4
# How much counts of the best attack that a square sets up, and of the gawker that it would draw in.
NEXT_ATTACK, TENSION = 0.35, 0.5
# Points a square for closing on the other squad, so that the bot never hangs back for good.
CLOSING_BONUS = 0.08
_MOST_VICTIMS = 4


class _Threat(NamedTuple):
    enemy: Piece
    # Where it can strike from, without provoking and at all.
    safe: Squares
    reach: Squares


class Situation:
    """What all of a seat's figures have to reckon with."""

    def __init__(self, valuation: Valuation, tension: int) -> None:
        self.valuation, self.fight, self.seat = valuation, valuation.fight, valuation.seat
        fight = self.fight
        enemies = fight.on(fight.enemies(self.seat))
        self.threats = [self._threat(enemy) for enemy in enemies if fight.rounds_left or not enemy.acted]
        # Each quiet round makes it bolder.
        self.caution = 1 / (1 + 3 * max(fight.round - fight.last_active - 1, 0))
        self.tension = TENSION if tension and fight.rounds_left else 0
        self.nearest_gawker = cache(self._nearest_gawker)
        others = fight.sides[rival(self.seat)] or fight.sides[GAWKERS]
        self.gaps = dict.fromkeys(fight.ground.steps, 0) | fight.ground.distances_from(others)

    def _threat(self, enemy: Piece) -> _Threat:
        reach, here = Reach(self.fight, enemy), 1 << enemy.square
        budget = charge_of(enemy)
        return _Threat(enemy, reach.safe(budget) | here, reach.within(budget) | here)

    def _nearest_gawker(self, square: Square, gone: Square = -1) -> tuple[int, float]:
        """How far off it is, and its worth."""
        fight = self.fight
        gawkers = fight.sides[GAWKERS] & ~(1 << gone if gone >= 0 else 0)
        for steps in range(1, 2 * RUN if gawkers else 0):
            if near := fight.ground.within(square, steps) & gawkers:
                return steps, max([self.valuation.worth(one.figure, one.hit_points) for one in fight.on(near)])
        return FAR, 0.0

    def coming_blow(self, attacker: Piece, target: Piece) -> Blow:
        """An attack in its next activation, after any walk that it needs."""
        adjacent = self.fight.ground.adjacent[target.square]
        spot = attacker.square if adjacent >> attacker.square & 1 else adjacent.bit_length() - 1
        return aim(self.fight, attacker, target, spot, swing=True)

    def best_blow(self, piece: Piece) -> float:
        """The rough value, to the piece's own side, of the best attack that a walk would give it."""
        fight, sign = self.fight, self.valuation.sign[piece.side]
        victims = fight.taken & ~fight.sides[piece.side] & fight.ground.within(piece.square, WALK + 1)
        blows = [self.coming_blow(piece, one) for one in fight.on(victims & ~(1 << piece.square))]
        return max([0, *[sign * self.valuation.blow(blow) for blow in blows]])


class SquareValue:
    """Values squares for one figure, which will have acted by the time that it stands there."""

    def __init__(self, situation: Situation, piece: Piece) -> None:
        self.situation, self.piece = situation, piece
        fight, valuation = situation.fight, situation.valuation
        self._adjacent, spent = fight.ground.adjacent, piece._replace(acted=True)
        self._dangers = []
        if piece.side != TROOPERS:
            for enemy, safe, reach in situation.threats:
                loss = min(valuation.blow(situation.coming_blow(enemy, spent)), 0)
                # An enemy strikes once, so one with others to pick from is less to be feared.
                others = (fight.ground.within(enemy.square, WALK + 1) & fight.sides[piece.side]) & ~(1 << piece.square)
                loss *= (LATER if enemy.acted else NOW) * situation.caution / (1 + others.bit_count())
                self._dangers.append((enemy.square, safe, reach, loss))
        self._victims = self._best_victims()
        allies = each(fight.sides[situation.seat] & ~(1 << piece.square))
        self._drawn = min([situation.nearest_gawker(ally) for ally in allies], default=(FAR, 0.0))
        self._range = charge_of(piece) + 1

    def _best_victims(self) -> list[tuple[float, Square, dict[Square, int]]]:
        situation, piece, fight = self.situation, self.piece, self.situation.fight
        if piece.side == TROOPERS or not fight.rounds_left:
            return []
        near = fight.taken & ~fight.sides[piece.side] & fight.ground.within(piece.square, RUN + WALK)
        values = [(situation.valuation.blow(situation.coming_blow(piece, one)), one.square) for one in fight.on(near)]
        best = sorted(values, reverse=True)[:_MOST_VICTIMS]
        return [(NEXT_ATTACK * value, square, fight.ground.distances(square)) for value, square in best if value > 0]

    def danger(self, spot: Square, target: Square = -1, fells: float = 0) -> float:
        """Never above 0. The figure on `target` is gone with the chance `fells`."""
        adjacent, total = self._adjacent[spot], 0.0
        for square, safe, reach, loss in self._dangers:
            if adjacent & reach:
                total += loss * (1 if adjacent & safe else PROVOKING) * (1 - fells if square == target else 1)
        return total

    def value(self, spot: Square, target: Square = -1, fells: float = 0) -> float:
        situation = self.situation
        value = -CLOSING_BONUS * max(situation.gaps[spot], 2) / situation.caution
        if self.piece.side == TROOPERS:
            return value
        promise = 0.0
        for prize, square, distances in self._victims:
            if (beyond := distances[spot] - self._range) > 0:
                prize *= 0.5 * 0.9**beyond
            promise = max(promise, prize * (1 - fells) if square == target else prize)
        if situation.tension:
            own, drawn = situation.nearest_gawker(spot, target), self._drawn
            value += situation.tension * (max(own, drawn) if own[0] == drawn[0] else min(own, drawn))[1]
        return value + promise + self.danger(spot, target, fells)

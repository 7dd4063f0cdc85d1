"""What one figure may do with its activation."""

from functools import cached_property
from typing import NamedTuple

from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.attacks import NEAR, Blow, aim, has_cover
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fight, Piece
from sabacc_tui.games.brawl.rules.squares import Square, Squares, each, has, name, together
from sabacc_tui.games.brawl.rules.steps import Act, Deed
from sabacc_tui.games.brawl.rules.walking import RUN, WALK, Reach


class Rest(NamedTuple):
    """What is left of an activation that began with a deed on the spot."""

    square: Square
    perk: Confusion | None
    may_move: bool
    may_attack: bool


class Plan(NamedTuple):
    """An act before its path has been worked out."""

    spot: Square
    deed: Deed | None = None
    target: Square = -1


class Activation:
    def __init__(self, fight: Fight, piece: Piece, rest: Rest | None = None) -> None:
        self.fight, self.piece, self.rest, self.ground = fight, piece, rest, fight.ground
        self.perk = rest.perk if rest else fight.perk(piece)
        self.reach = Reach(fight, piece, quiet=self.perk is Confusion.QUIET)
        armed = piece.side == TROOPERS or self.perk is Confusion.BERSERK
        self.shoots = armed and not piece.can(Ability.MELEE)
        # How far it may go without a deed, and before an attack.
        self.run = WALK * rest.may_move if rest else RUN
        self.charge = 0 if rest else RUN if piece.can(Ability.CHARGING) else WALK
        self.deeds = [Deed.ATTACK] if not rest or rest.may_attack else []
        if not rest:
            self.deeds += [Deed.JAB] * piece.can(Ability.MIGHTY_SWING)
            self.deeds += [Deed.BRIBE] * (self.perk is Confusion.BRIBE)
            self.deeds += [Deed.GRENADE] * (armed and piece.can(Ability.GRENADES))

    def prey(self, deed: Deed) -> Squares:
        """The figures that this deed may be done to, wherever they are."""
        fight, side = self.fight, self.piece.side
        if side == TROOPERS:
            return fight.enemies(side)
        if deed is Deed.BRIBE:
            return fight.taken ^ fight.sides[side] ^ fight.sides[TROOPERS]
        return fight.taken ^ (1 << self.piece.square if self.perk is Confusion.SUCKER_PUNCH else fight.sides[side])

    def targets(self, spot: Square, deed: Deed) -> Squares:
        ground, prey = self.ground, self.prey(deed)
        if deed is Deed.GRENADE:
            return together(s for s in each(prey & ground.within(spot, NEAR)) if ground.sight(spot, s))
        enemies, adjacent = self.fight.enemies(self.piece.side), ground.adjacent[spot]
        if not self.shoots or deed is not Deed.ATTACK or adjacent & enemies:
            return prey & adjacent
        seen = {square: ground.distance(square, spot) for square in each(prey) if ground.sight(spot, square)}
        nearest = min((distance for square, distance in seen.items() if has(enemies, square)), default=None)
        return together(
            square
            for square, distance in seen.items()
            if nearest is None or distance <= nearest or not has_cover(self.fight, self.piece, spot, square)
        )

    def budget(self, spot: Square, deed: Deed | None, target: Square) -> int:
        """How far it may walk before this deed."""
        if not deed:
            return self.run
        if deed is Deed.JAB or self.rest:
            return 0
        return self.charge if deed is Deed.ATTACK and has(self.ground.adjacent[spot], target) else WALK

    def blow(self, plan: Plan) -> Blow:
        return aim(self.fight, self.piece, self.fight.pieces[plan.target], plan.spot, plan.deed is Deed.ATTACK)

    @cached_property
    def duty(self) -> str:
        """What the rules make it do, if anything."""
        if self.rest:
            return ""
        here = 1 << self.piece.square
        if self.piece.side == TROOPERS:
            can = any(self.targets(spot, Deed.ATTACK) for spot in each(self.reach.safe(WALK) | here))
            return "A trooper must attack if it can." * can
        if self.fight.round == 1 and (self.reach.safe(self.charge) | here) & self.ground.around(
            self.fight.sides[GAWKERS]
        ):
            return "In round 1, a figure that can reach a gawker safely must attack one."
        return ""

    def _does_duty(self, deed: Deed | None, target: Square) -> bool:
        if not deed or not self.duty:
            return not self.duty
        if self.piece.side == TROOPERS or deed is Deed.BRIBE:
            return True
        return deed is not Deed.GRENADE and self.fight.pieces[target].side in (GAWKERS, self.piece.side)

    def deed_plans(self) -> list[Plan]:
        plans, here, reach = [], 1 << self.piece.square, self.reach
        for deed in self.deeds:
            walk = 0 if deed is Deed.JAB or self.rest else WALK
            spots, close = reach.within(walk) | here, self.ground.around(self.prey(deed))
            if not (deed is Deed.GRENADE or (self.shoots and deed is Deed.ATTACK)):
                spots &= close
            plans += [Plan(spot, deed, target) for spot in each(spots) for target in each(self.targets(spot, deed))]
            if deed is Deed.ATTACK and self.charge > walk:
                for spot in each(reach.within(self.charge) & close & ~spots):
                    plans += [Plan(spot, deed, target) for target in each(self.prey(deed) & self.ground.adjacent[spot])]
        return [plan for plan in plans if self._does_duty(plan.deed, plan.target)] if self.duty else plans

    def stops(self) -> Squares:
        """Where it may end with no deed, its own square included."""
        return 0 if self.duty else self.reach.within(self.run) | 1 << self.piece.square

    def plans(self) -> list[Plan]:
        return [*self.deed_plans(), *map(Plan, each(self.stops()))]

    def act(self, plan: Plan) -> Act:
        path = () if plan.spot == self.piece.square else self.reach.path(plan.spot, self.budget(*plan))
        return Act(self.piece.square, path, plan.deed, plan.target)

    def objection(self, act: Act) -> str | None:
        if reason := self.reach.objection(act.path) or (
            act.deed and self._deed_objection(act.end, act.deed, act.target)
        ):
            return reason
        if (cost := self.reach.cost(act.path)) > (budget := self.budget(act.end, act.deed, act.target)):
            if not budget:
                return "It has to stay where it is for that." if act.deed else "A Mighty Swing gives up the move."
            return f"That move costs {cost}, and it may spend {budget}{' before that' * bool(act.deed)}."
        return None if self._does_duty(act.deed, act.target) else self.duty

    def _deed_objection(self, spot: Square, deed: Deed, square: Square) -> str | None:
        if deed not in self.deeds:
            return "It has had its attack." if self.rest else _LACKS[deed]
        if not (target := self.fight.pieces.get(square)) or square == self.piece.square:
            return f"There is nobody else on {name(square)}."
        if not has(self.prey(deed), square):
            if target.side == self.piece.side:
                return f"{target.figure.name} is an ally."
            return "Troopers leave gawkers alone." if target.side == GAWKERS else "Troopers take no bribes."
        if has(self.targets(spot, deed), square):
            return None
        if deed is Deed.GRENADE:
            return f"A grenade needs a target in sight within {NEAR}."
        if not self.shoots or deed is not Deed.ATTACK:
            return f"No blasters: {target.figure.name} isn't adjacent."
        if self.ground.adjacent[spot] & self.fight.enemies(self.piece.side):
            return "With an enemy adjacent, a shooter must pick an adjacent target."
        seen = self.ground.sight(spot, square)
        return "A target in cover must be the nearest enemy." if seen else f"{target.figure.name} is out of sight."


_LACKS = {
    Deed.JAB: "Only a figure with Mighty Swing jabs; others attack.",
    Deed.BRIBE: "Only the first figure may bribe, when the event allows it.",
    Deed.GRENADE: "Only a berserk figure with Grenades may throw one.",
}

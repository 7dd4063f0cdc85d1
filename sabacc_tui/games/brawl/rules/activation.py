"""What one figure may do with its activation."""

from functools import cached_property
from typing import NamedTuple

from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.attacks import NEAR, Blow, aim, has_cover
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fight, Piece
from sabacc_tui.games.brawl.rules.squares import Square, Squares, each, has, name, together
from sabacc_tui.games.brawl.rules.steps import Act, Action, Intent
from sabacc_tui.games.brawl.rules.walking import RUN, WALK, Reach, charge_of


class Rest(NamedTuple):
    """What is left of an activation that began with an action on the spot."""

    square: Square
    perk: Confusion | None
    may_move: bool
    may_attack: bool


class Activation:
    def __init__(self, fight: Fight, piece: Piece, rest: Rest | None = None) -> None:
        self.fight, self.piece, self.rest, self.ground = fight, piece, rest, fight.ground
        self.perk = rest.perk if rest else fight.perk(piece)
        self.reach = Reach(fight, piece, quiet=self.perk is Confusion.QUIET)
        armed = piece.side == TROOPERS or self.perk is Confusion.BERSERK
        self.shoots = armed and not piece.can(Ability.MELEE)
        # How far it may go without an action, and before an attack.
        self.run = WALK * rest.may_move if rest else RUN
        self.charge = 0 if rest else charge_of(piece)
        self.actions = [Action.ATTACK] if not rest or rest.may_attack else []
        if not rest and piece.can(Ability.MIGHTY_SWING):
            self.actions.append(Action.JAB)
        if not rest and self.perk is Confusion.BRIBE:
            self.actions.append(Action.BRIBE)
        if not rest and armed and piece.can(Ability.GRENADES):
            self.actions.append(Action.GRENADE)

    def victims(self, action: Action) -> Squares:
        """The figures that this action may be done to, wherever they are."""
        fight, side = self.fight, self.piece.side
        if side == TROOPERS:
            return fight.enemies(side)
        if action is Action.BRIBE:
            return (fight.taken ^ fight.sides[side] ^ fight.sides[TROOPERS]) & ~fight.leaders
        if self.perk is Confusion.SUCKER_PUNCH:
            return fight.taken & ~(1 << self.piece.square | fight.leaders & fight.sides[side])
        return fight.taken ^ fight.sides[side]

    def targets(self, spot: Square, action: Action) -> Squares:
        ground, victims = self.ground, self.victims(action)
        if action is Action.GRENADE:
            return together(s for s in each(victims & ground.within(spot, NEAR)) if ground.sight(spot, s))
        enemies, adjacent = self.fight.enemies(self.piece.side), ground.adjacent[spot]
        if not self.shoots or action is not Action.ATTACK or adjacent & enemies:
            return victims & adjacent
        seen = {square: ground.distance(square, spot) for square in each(victims) if ground.sight(spot, square)}
        nearest = min((distance for square, distance in seen.items() if has(enemies, square)), default=None)
        return together(
            square
            for square, distance in seen.items()
            if nearest is None or distance <= nearest or not has_cover(self.fight, self.piece, spot, square)
        )

    def budget(self, spot: Square, action: Action | None, target: Square) -> int:
        """How far it may walk before this action."""
        if not action:
            return self.run
        if action is Action.JAB or self.rest:
            return 0
        return self.charge if action is Action.ATTACK and has(self.ground.adjacent[spot], target) else WALK

    def blow(self, intent: Intent) -> Blow:
        spot, action, target = intent
        return aim(self.fight, self.piece, self.fight.pieces[target], spot, swing=action is Action.ATTACK)

    def converts(self, target: Piece) -> bool:
        """Whether a hit would bring the target over unhurt."""
        return self.perk is Confusion.SENSE and target.side != TROOPERS and not target.figure.leader

    @cached_property
    def duty(self) -> str:
        """What the rules make it do, if anything."""
        if self.rest:
            return ""
        here = 1 << self.piece.square
        if self.piece.side == TROOPERS:
            can = any(self.targets(spot, Action.ATTACK) for spot in each(self.reach.safe(WALK) | here))
            return "A trooper must attack if it can." if can else ""
        gawkers = self.fight.sides[GAWKERS]
        if self.fight.round == 1 and (self.reach.safe(self.charge) | here) & self.ground.around(gawkers):
            return "In round 1, a figure that can reach a gawker safely must attack one."
        return ""

    def _does_duty(self, action: Action | None, target: Square) -> bool:
        if not action or not self.duty:
            return not self.duty
        if self.piece.side == TROOPERS or action is Action.BRIBE:
            return True
        return action is not Action.GRENADE and self.fight.pieces[target].side in (GAWKERS, self.piece.side)

    def action_intents(self) -> list[Intent]:
        intents, here, reach = [], 1 << self.piece.square, self.reach
        for action in self.actions:
            walk = 0 if action is Action.JAB or self.rest else WALK
            victims = self.victims(action)
            spots, close = reach.within(walk) | here, self.ground.around(victims)
            if not (action is Action.GRENADE or (self.shoots and action is Action.ATTACK)):
                spots &= close
            for spot in each(spots):
                intents += [Intent(spot, action, target) for target in each(self.targets(spot, action))]
            if action is Action.ATTACK and self.charge > walk:
                for spot in each(reach.within(self.charge) & close & ~spots):
                    intents += [Intent(spot, action, target) for target in each(victims & self.ground.adjacent[spot])]
        return [intent for intent in intents if self._does_duty(intent.action, intent.target)] if self.duty else intents

    def stops(self) -> Squares:
        """Where it may end with no action, its own square included."""
        return 0 if self.duty else self.reach.within(self.run) | 1 << self.piece.square

    def intents(self) -> list[Intent]:
        return [*self.action_intents(), *map(Intent, each(self.stops()))]

    def act(self, intent: Intent) -> Act:
        path = () if intent.spot == self.piece.square else self.reach.path(intent.spot, self.budget(*intent))
        return Act(self.piece.square, path, intent.action, intent.target)

    def objection(self, act: Act) -> str | None:
        if reason := self.reach.objection(act.path):
            return reason
        if act.action and (reason := self._action_objection(act.end, act.action, act.target)):
            return reason
        if (cost := self.reach.cost(act.path)) > (budget := self.budget(*act.intent)):
            if not budget:
                return "It has to stay where it is for that." if act.action else "A Mighty Swing gives up the move."
            return f"That move costs {cost}, and it may spend {budget}{' before that' if act.action else ''}."
        return None if self._does_duty(act.action, act.target) else self.duty

    def _action_objection(self, spot: Square, action: Action, square: Square) -> str | None:
        if action not in self.actions:
            return "It has had its attack." if self.rest else _WHY_NOT[action]
        if not (target := self.fight.pieces.get(square)) or square == self.piece.square:
            return f"There is nobody else on {name(square)}."
        if not has(self.victims(action), square):
            if target.side == self.piece.side:
                return f"{target.figure.name} is an ally."
            if target.figure.leader:
                return "A leader takes no bribes."
            return "Troopers leave gawkers alone." if target.side == GAWKERS else "Troopers take no bribes."
        if has(self.targets(spot, action), square):
            return None
        if action is Action.GRENADE:
            return f"A grenade needs a target in sight within {NEAR}."
        if not self.shoots or action is not Action.ATTACK:
            return f"No blasters: {target.figure.name} isn't adjacent."
        if self.ground.adjacent[spot] & self.fight.enemies(self.piece.side):
            return "With an enemy adjacent, a shooter must pick an adjacent target."
        seen = self.ground.sight(spot, square)
        return "A target in cover must be the nearest enemy." if seen else f"{target.figure.name} is out of sight."


_WHY_NOT = {
    Action.JAB: "Only a figure with Mighty Swing jabs; others attack.",
    Action.BRIBE: "Only the first figure may bribe, when the event allows it.",
    Action.GRENADE: "Only a berserk figure with Grenades may throw one.",
}

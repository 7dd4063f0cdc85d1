"""How `master` judges an activation: each way that its dice can fall, and the forecast from there."""

from typing import NamedTuple

from sabacc_tui.bots.brawl.footing import Footing, Outlook
from sabacc_tui.bots.brawl.forecast import Forecast
from sabacc_tui.bots.brawl.planning import deeds, price_of
from sabacc_tui.bots.brawl.valuation import Appraisal
from sabacc_tui.games.arena import Ability
from sabacc_tui.games.brawl.activation import Activation, Plan
from sabacc_tui.games.brawl.attacks import BRIBE_CHANCE
from sabacc_tui.games.brawl.confusion import Confusion
from sabacc_tui.games.brawl.fight import GAWKERS, TROOPERS, Piece, rival
from sabacc_tui.games.brawl.squares import Square, each, has
from sabacc_tui.games.brawl.steps import Act, Deed
from sabacc_tui.games.brawl.view import BrawlView
from sabacc_tui.games.brawl.walking import WALK

# The acts searched for one decision, times the figures in the fight, since each makes a forecast longer.
WORK = 180
FEWEST, MOST = 6, 24
# The figures whose acts are searched.
MOST_FIGURES = 3
# How much counts of `regular`'s opinion of a square, which sees further than the forecast does.
FOOTING = 0.7
# A plan is passed over by this many points for each like it that is searched already.
SAMENESS = 1.5
ORDER = 0.0
URGE = 0.3
# A way for the dice to fall that is rarer than this is not searched.
_RARE = 0.08


class Verdict(NamedTuple):
    """In points. Only differences mean anything."""

    value: float
    # The part that falls in this round. A figure's square can wait for its turn, so only this says who goes first.
    now: float
    act: Act


class Search:
    def __init__(self, view: BrawlView) -> None:
        self.view, self.fight, self.seat = view, view.fight, view.seat or 0
        self.valuation = Appraisal(self.fight, self.seat)
        self.outlook = Outlook(self.valuation, view.rules.tension)
        self.forecast = Forecast(Appraisal(self.fight, self.seat, endings=False), view.rules.tension)
        self._footings: dict[Square, Footing] = {}
        self._retreats: dict[Square, float] = {}

    def best(self) -> Verdict:
        return max(
            self.verdicts().values(), key=lambda v: v.now + ORDER * (v.value - v.now) + URGE * self.urge[v.act.square]
        )

    def verdicts(self) -> dict[Square, Verdict]:
        """The best act of each figure that is searched."""
        lists = [(*self._shortlist(one), one) for one in self.view.activations.values()]
        self.urge = {one.piece.square: urge for urge, _, one in lists}
        lists = sorted(lists, key=lambda one: -one[0])[:MOST_FIGURES]
        fighters = (self.fight.taken ^ self.fight.sides[GAWKERS]).bit_count()
        share = min(max(WORK // fighters, FEWEST), MOST) // len(lists)
        return {one.piece.square: self._best_of(one, plans[:share]) for _, plans, one in lists}

    def _best_of(self, activation: Activation, plans: list[Plan]) -> Verdict:
        return max([self.judge(activation.act(plan)) for plan in plans], key=lambda verdict: verdict.value)

    def _footing(self, piece: Piece) -> Footing:
        if piece.square not in self._footings:
            self._footings[piece.square] = Footing(self.outlook, piece)
        return self._footings[piece.square]

    def _shortlist(self, activation: Activation) -> tuple[float, list[Plan]]:
        """How urgent the figure looks at a glance, and its plans: the likeliest first, but of many kinds."""
        piece, reach, ground = activation.piece, activation.reach, activation.ground
        footing, here, steps = self._footing(piece), piece.square, ground.distances(piece.square)
        toll, arrives = price_of(self.outlook, piece, self.fight.on(reach.threats & ground.adjacent[here]))
        prospects = [*deeds(self.outlook, activation, footing)]
        prospects += [(footing.value(spot), 0, Plan(spot)) for spot in each(activation.stops())]
        kinds: dict[tuple[Deed | None, Square, bool], list[tuple[float, Plan]]] = {}
        safe = reach.safe(activation.run), reach.safe(activation.charge)
        for value, deed, plan in prospects:
            if plan.spot == here:
                value += deed
            else:
                value += toll + min(deed, deed * arrives) - steps[plan.spot] / 1000
                value -= 0 if toll or has(safe[bool(plan.deed)], plan.spot) else 2
            kinds.setdefault((plan.deed, plan.target, plan.spot == here), []).append((value, plan))
        ranked = []
        for found in kinds.values():
            found.sort(key=lambda one: -one[0])
            near, count = 0, 0
            for value, plan in found:
                if has(near, plan.spot):
                    continue
                ranked.append((value - SAMENESS * count * (1 if plan.deed else 0.5), plan))
                near |= ground.within(plan.spot, 1 if plan.deed else 2)
                if (count := count + 1) == MOST // 2:
                    break
        ranked.sort(key=lambda one: -one[0])
        return ranked[0][0] - footing.value(here), [plan for _, plan in ranked]

    def judge(self, act: Act) -> Verdict:
        activation = self.view.activations[act.square]
        piece, plan = activation.piece, Plan(act.end, act.deed, act.target)
        now, arrives = price_of(self.outlook, piece, [by for _, by in activation.reach.provoked(act.path)])
        after = self.fight.copy()
        after.lift(piece.square)
        after.left -= 1
        branches = [(1 - arrives, after.copy())]
        after.put(piece._replace(square=act.end, acted=True))
        fells = 0.0
        if act.deed:
            now += arrives * self.valuation.deed(activation, plan)
            fates = _fates(activation, plan)
            fells = sum([chance for chance, fate in fates if not fate or fate.side == piece.side])
            for chance, fate in fates:
                branches.append((arrives * chance, fight := after.copy()))
                fight.put(fate) if fate else fight.lift(act.target)
        else:
            branches.append((arrives, after))
        footing = self._footing(piece)
        later = FOOTING * footing.value(act.end, act.target, fells) - len(act.path) / 1000
        if act.deed and not act.path:
            later += fells * self._retreat(activation, plan)
        likeliest = max(chance for chance, _ in branches)
        branches = [branch for branch in branches if branch[0] >= min(_RARE, likeliest)]
        whole = sum([chance for chance, _ in branches])
        for chance, fight in branches:
            prospects = self.forecast.of(fight)
            now += chance / whole * prospects.now
            later += chance / whole * prospects.later * self.outlook.caution
        return Verdict(now + later, now, act)

    def _retreat(self, activation: Activation, plan: Plan) -> float:
        """What it gains by walking on, once a deed on the spot has rid it of its target."""
        piece = activation.piece
        beside = activation.ground.adjacent[piece.square] & activation.reach.threats & ~(1 << plan.target)
        if beside or not activation.run or (plan.deed is Deed.ATTACK and piece.can(Ability.MIGHTY_SWING)):
            return 0
        value = self._footing(piece).value
        spots = each(activation.reach.within(WALK) | 1 << piece.square)
        return max([value(spot, plan.target, 1) for spot in spots]) - value(piece.square, plan.target, 1)


def _fates(activation: Activation, plan: Plan) -> list[tuple[float, Piece | None]]:
    """What may become of a deed's target, with the chance of each. None is felled."""
    side, target = activation.piece.side, activation.fight.pieces[plan.target]
    if plan.deed is Deed.BRIBE:
        return [(BRIBE_CHANCE, target._replace(side=side)), (1 - BRIBE_CHANCE, target)]
    if plan.deed is Deed.GRENADE:
        return [(1, target)]
    blow = activation.blow(plan)
    missed = target._replace(side=rival(side)) if target.side in (GAWKERS, side) else target
    if activation.perk is Confusion.SENSE and target.side != TROOPERS:
        return [(blow.chance, target._replace(side=side)), (1 - blow.chance, missed)]
    fates: list[tuple[float, Piece | None]] = [(blow.fells, None), (1 - blow.chance, missed)]
    if (left := target.hit_points - blow.damage()) > 0:
        fates.append((blow.chance - blow.fells, missed._replace(hit_points=left)))
    return fates

"""How `master` judges an activation: each way that its dice can fall, and the forecast from there."""

from typing import NamedTuple

from sabacc_tui.games.brawl.bots.figure_value import Appraisal
from sabacc_tui.games.brawl.bots.forecast import Forecast
from sabacc_tui.games.brawl.bots.planning import price_of
from sabacc_tui.games.brawl.bots.shortlist import Shortlist, shortlist
from sabacc_tui.games.brawl.bots.square_value import Footing, Outlook
from sabacc_tui.games.brawl.rules.activation import Activation, Plan
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.attacks import BRIBE_CHANCE
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.squares import Square, each
from sabacc_tui.games.brawl.rules.steps import Act, Deed
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.rules.walking import WALK

# The acts searched for one decision, times the figures in the fight, since each of those makes a forecast longer.
WORK = 160
_FEWEST_ACTS, _MOST_ACTS, _MOST_FIGURES = 6, 24, 3
# How much counts of `regular`'s opinion of a square, which looks further across the room than the forecast does.
FOOTING = 0.65
# In choosing the figure to go first, how much counts of its urgency at a glance, and of its gains after this round.
URGE, ORDER = 0.3, 0.6
# A way for the dice to fall that is rarer than this counts for its points, but gets no forecast.
_RARE = 0.08

# A chance, and what then becomes of a deed's target: None if it is felled.
_Fate = tuple[float, Piece | None]


class Verdict(NamedTuple):
    """In points. Only differences mean anything."""

    act: Act
    now: float
    later: float

    @property
    def value(self) -> float:
        return self.now + self.later


class Search:
    """For one decision."""

    def __init__(self, view: BrawlView) -> None:
        self.view, self.fight, self.seat = view, view.fight, view.seat or 0
        self.valuation = Appraisal(self.fight, self.seat)
        self.outlook = Outlook(self.valuation, view.rules.tension)
        self.forecast = Forecast(Appraisal(self.fight, self.seat, endings=False), view.rules.tension)
        self._footings = {square: Footing(self.outlook, one.piece) for square, one in view.activations.items()}
        self._shortlists: dict[Square, Shortlist] = {}

    def best(self) -> Act:
        def haste(verdict: Verdict) -> float:
            # A good square can wait for its figure's turn, but this round's blows can't.
            return verdict.now + ORDER * verdict.later + URGE * self._shortlist(verdict.act.square).urgency

        figures = sorted(self.view.activations, key=lambda square: -self._shortlist(square).urgency)
        return max(map(self.best_of, figures[:_MOST_FIGURES]), key=haste).act

    def best_of(self, square: Square) -> Verdict:
        """For the figure on this square."""
        activations, fighters = self.view.activations, self.fight.taken ^ self.fight.sides[GAWKERS]
        acts = min(max(WORK // fighters.bit_count(), _FEWEST_ACTS), _MOST_ACTS)
        plans = self._shortlist(square).plans[: acts // min(len(activations), _MOST_FIGURES)]
        return max([self.judge(activations[square].act(plan)) for plan in plans], key=lambda verdict: verdict.value)

    def _shortlist(self, square: Square) -> Shortlist:
        if square not in self._shortlists:
            self._shortlists[square] = shortlist(self.view.activations[square], self._footings[square])
        return self._shortlists[square]

    def judge(self, act: Act) -> Verdict:
        activation, plan = self.view.activations[act.square], Plan(act.end, act.deed, act.target)
        strikers = [striker for _, striker in activation.reach.provoked(act.path)]
        now, arrives = price_of(self.outlook, activation.piece, strikers)
        fates = _fates(activation, plan) if act.deed else []
        rid = sum([chance for chance, fate in fates if not fate or fate.side == activation.piece.side])
        # The shorter walk settles a tie.
        later = FOOTING * self._footings[act.square].value(act.end, act.target, rid) - len(act.path) / 1000
        if act.deed:
            now += arrives * self.valuation.deed(activation, plan)
            later += 0 if act.path else rid * self._retreat(activation, plan)
        for chance, fight in self._branches(act, arrives, fates):
            prospects = self.forecast.of(fight)
            now += chance * prospects.now
            later += chance * prospects.later * self.outlook.caution
        return Verdict(act, now, later)

    def _branches(self, act: Act, arrives: float, fates: list[_Fate]) -> list[tuple[float, Fight]]:
        """The positions that an act is likely to lead to, with chances that add up to 1."""
        cut_down = self.fight.copy()
        cut_down.left -= 1
        piece = cut_down.lift(act.square)
        arrived = cut_down.copy()
        arrived.put(piece._replace(square=act.end, acted=True))
        branches = [(1 - arrives, cut_down), (0 if fates else arrives, arrived)]
        for chance, fate in fates:
            branches.append((arrives * chance, fight := arrived.copy()))
            fight.lift(act.target)
            if fate:
                fight.put(fate)
        branches = [branch for branch in branches if branch[0] >= _RARE]
        whole = sum([chance for chance, _ in branches])
        return [(chance / whole, fight) for chance, fight in branches]

    def _retreat(self, activation: Activation, plan: Plan) -> float:
        """What it gains by walking on, once a deed on the spot has rid it of its target."""
        piece = activation.piece
        beside = activation.ground.adjacent[piece.square] & activation.reach.threats & ~(1 << plan.target)
        if beside or not activation.run or (plan.deed is Deed.ATTACK and piece.can(Ability.MIGHTY_SWING)):
            return 0
        value = self._footings[piece.square].value
        spots = each(activation.reach.within(WALK) | 1 << piece.square)
        return max([value(spot, plan.target, 1) for spot in spots]) - value(piece.square, plan.target, 1)


def _fates(activation: Activation, plan: Plan) -> list[_Fate]:
    side, target = activation.piece.side, activation.fight.pieces[plan.target]
    if plan.deed is Deed.BRIBE:
        return [(BRIBE_CHANCE, target._replace(side=side)), (1 - BRIBE_CHANCE, target)]
    if plan.deed is Deed.GRENADE:
        return [(1, target)]
    blow = activation.blow(plan)
    missed = target._replace(side=rival(side)) if target.side in (GAWKERS, side) else target
    if activation.perk is Confusion.SENSE and target.side != TROOPERS:
        return [(blow.chance, target._replace(side=side)), (1 - blow.chance, missed)]
    fates: list[_Fate] = [(blow.fells, None), (1 - blow.chance, missed)]
    if (left := target.hit_points - blow.damage()) > 0:
        fates.append((blow.chance - blow.fells, missed._replace(hit_points=left)))
    return fates

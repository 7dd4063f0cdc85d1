"""How `master` judges an activation: each way that its dice can fall, and the forecast from there."""

from functools import cache
from typing import NamedTuple

from sabacc_tui.games.brawl.bots.figure_value import FigureValue
from sabacc_tui.games.brawl.bots.forecast import Forecast
from sabacc_tui.games.brawl.bots.planning import price_of
from sabacc_tui.games.brawl.bots.shortlist import shortlist
from sabacc_tui.games.brawl.bots.square_value import Situation, SquareValue
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.attacks import BRIBE_CHANCE
from sabacc_tui.games.brawl.rules.fight import GAWKERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.squares import Square, each
from sabacc_tui.games.brawl.rules.steps import Act, Action, Intent
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.rules.walking import WALK

# The acts searched for one decision, times the figures in the fight, since each of those makes a forecast longer.
WORK = 160
_FEWEST_ACTS, _MOST_ACTS, _MOST_FIGURES = 6, 24, 3
# How much counts of `regular`'s opinion of a square, which looks further across the room than the forecast does.
SQUARE_WEIGHT = 0.65
# In choosing the figure to go first, how much counts of its urgency at a glance, and of its gains after this round.
URGENCY_WEIGHT, LATER_WEIGHT = 0.3, 0.6
# A way for the dice to fall that is rarer than this counts for its points, but gets no forecast.
_RARE = 0.08

# A chance, and what then becomes of an action's target: None if it is felled.
_Outcome = tuple[float, Piece | None]


class ScoredAct(NamedTuple):
    """An act with its value in points, now and later. Only differences mean anything."""

    act: Act
    now: float
    later: float

    @property
    def value(self) -> float:
        return self.now + self.later


class ActSearch:
    """Judges the acts of one decision by the positions that they lead to."""

    def __init__(self, view: BrawlView) -> None:
        self.view, self.fight, self.seat = view, view.fight, view.seat or 0
        self.valuation = FigureValue(self.fight, self.seat)
        self.situation = Situation(self.valuation, view.rules.tension)
        self.forecast = Forecast(FigureValue(self.fight, self.seat, endings=False), view.rules.tension)
        self._square_values = {
            square: SquareValue(self.situation, one.piece) for square, one in view.activations.items()
        }
        self._shortlist = cache(lambda square: shortlist(view.activations[square], self._square_values[square]))

    def best(self) -> Act:
        def priority(scored: ScoredAct) -> float:
            # A good square can wait for its figure's turn, but this round's blows can't.
            return (
                scored.now + LATER_WEIGHT * scored.later + URGENCY_WEIGHT * self._shortlist(scored.act.square).urgency
            )

        figures = sorted(self.view.activations, key=lambda square: -self._shortlist(square).urgency)
        return max(map(self.best_of, figures[:_MOST_FIGURES]), key=priority).act

    def best_of(self, square: Square) -> ScoredAct:
        activations, fighters = self.view.activations, self.fight.taken ^ self.fight.sides[GAWKERS]
        acts = min(max(WORK // fighters.bit_count(), _FEWEST_ACTS), _MOST_ACTS)
        intents = self._shortlist(square).intents[: acts // min(len(activations), _MOST_FIGURES)]
        return max([self.judge(activations[square].act(intent)) for intent in intents], key=lambda scored: scored.value)

    def judge(self, act: Act) -> ScoredAct:
        activation, intent = self.view.activations[act.square], act.intent
        strikers = [striker for _, striker in activation.reach.provoked(act.path)]
        now, arrives = price_of(self.situation, activation.piece, strikers)
        outcomes = _outcomes(activation, intent) if act.action else []
        rid = sum([chance for chance, fate in outcomes if not fate or fate.side == activation.piece.side])
        # The shorter walk settles a tie.
        later = SQUARE_WEIGHT * self._square_values[act.square].value(act.end, act.target, rid) - len(act.path) / 1000
        if act.action:
            now += arrives * self.valuation.action(activation, intent)
            later += 0 if act.path else rid * self._retreat(activation, intent)
        for chance, fight in self._branches(act, arrives, outcomes):
            prospects = self.forecast.of(fight)
            now += chance * prospects.now
            later += chance * prospects.later * self.situation.caution
        return ScoredAct(act, now, later)

    def _branches(self, act: Act, arrives: float, outcomes: list[_Outcome]) -> list[tuple[float, Fight]]:
        """The positions that an act is likely to lead to, with chances that add up to 1."""
        felled_on_way = self.fight.copy()
        felled_on_way.left -= 1
        piece = felled_on_way.lift(act.square)
        arrived = felled_on_way.copy()
        arrived.put(piece._replace(square=act.end, acted=True))
        branches = [(1 - arrives, felled_on_way), (0 if outcomes else arrives, arrived)]
        for chance, fate in outcomes:
            branches.append((arrives * chance, fight := arrived.copy()))
            fight.lift(act.target)
            if fate:
                fight.put(fate)
        branches = [branch for branch in branches if branch[0] >= _RARE]
        whole = sum([chance for chance, _ in branches])
        return [(chance / whole, fight) for chance, fight in branches]

    def _retreat(self, activation: Activation, intent: Intent) -> float:
        """What it gains by walking on, once an action on the spot has rid it of its target."""
        piece = activation.piece
        beside = activation.ground.adjacent[piece.square] & activation.reach.threats & ~(1 << intent.target)
        if beside or not activation.run or (intent.action is Action.ATTACK and piece.can(Ability.MIGHTY_SWING)):
            return 0
        value = self._square_values[piece.square].value
        spots = each(activation.reach.within(WALK) | 1 << piece.square)
        return max([value(spot, intent.target, 1) for spot in spots]) - value(piece.square, intent.target, 1)


def _outcomes(activation: Activation, intent: Intent) -> list[_Outcome]:
    side, target = activation.piece.side, activation.fight.pieces[intent.target]
    if intent.action is Action.BRIBE:
        return [(BRIBE_CHANCE, target._replace(side=side)), (1 - BRIBE_CHANCE, target)]
    if intent.action is Action.GRENADE:
        return [(1, target)]
    blow = activation.blow(intent)
    missed = target._replace(side=rival(side)) if blow.offends else target
    if activation.converts(target):
        return [(blow.chance, target._replace(side=side)), (1 - blow.chance, missed)]
    outcomes: list[_Outcome] = [(blow.fells, None), (1 - blow.chance, missed)]
    if (left := target.hit_points - blow.damage()) > 0:
        outcomes.append((blow.chance - blow.fells, missed._replace(hit_points=left)))
    return outcomes

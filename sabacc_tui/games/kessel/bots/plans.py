"""Every move that a seat has, with what it is worth. `master` plays the best, and the coach explains it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.outlook import Outlook, Position
from sabacc_tui.games.kessel.bots.reading import fresh
from sabacc_tui.games.kessel.bots.search import Line, Search
from sabacc_tui.games.kessel.rules import tokens
from sabacc_tui.games.kessel.rules.cards import DIE, Ranks, ranks_of
from sabacc_tui.games.kessel.rules.steps import Drop, Keep, Pick, Stand, Token, Use
from sabacc_tui.games.kessel.rules.view import TURNS, KesselView, Phase

# These are better in the last turn, when the pots are full and nobody can answer.
_LATE = {
    *(Token.REFUND, Token.EXTRA_REFUND, Token.EMBEZZLEMENT, Token.EXHAUSTION, Token.DIRECT_TRANSACTION),
    *(Token.MARKDOWN, Token.MAJOR_FRAUD, Token.COOK_THE_BOOKS, Token.PRIME_SABACC),
}
# In chips, how much more such a token must gain to be played sooner.
PATIENCE = 1.0
# In chips, the harm that a rival's token does to a seat without Immunity, and how often a turn brings it.
_HARM = {**tokens.TAXES, Token.EMBEZZLEMENT: 0.5, Token.EXHAUSTION: 1, Token.DIRECT_TRANSACTION: 1, Token.EMBARGO: 0.3}
_AIMED = 0.08


class Branch(NamedTuple):
    chance: float
    search: Search
    line: Line


class Plan(NamedTuple):
    # As a chance of winning the game.
    worth: float
    branches: Sequence[Branch]

    def round_odds(self) -> tuple[float, float]:
        """The chance of winning the round, and the mean chips after it."""
        odds = [(chance, *search.round_odds(line.state, line.side)) for chance, search, line in self.branches]
        return sum(chance * wins for chance, wins, _ in odds), sum(chance * chips for chance, _, chips in odds)


def _plan(search: Search, line: Line) -> Plan:
    return Plan(line.worth, [Branch(1, search, line)])


def _mixed(plans: Sequence[tuple[float, Plan]]) -> Plan:
    branches = [branch._replace(chance=chance * branch.chance) for chance, plan in plans for branch in plan.branches]
    return Plan(sum(chance * plan.worth for chance, plan in plans), branches)


def best_of(plans: dict[Move, Plan]) -> Move:
    """Of equals, the first, which is never the dearer."""
    return max(plans, key=lambda move: round(plans[move].worth, 9))


class Planner:
    def __init__(self, view: KesselView, reads: bool = True, depth: int = TURNS) -> None:
        """It looks `depth` cards ahead."""
        self.view, self.position = view, Position.of(view, reads)
        self.turns = min(view.moves_left(view.mover), depth)
        self.search = Search(Outlook(self.position))

    def card_plans(self) -> dict[Move, Plan]:
        view, search = self.view, self.search
        if view.drawn:
            hands = {Drop(): view.hand, Keep(): view.holding(view.drawn)}
            return {move: _plan(search, search.holding(hand, self.turns - 1)) for move, hand in hands.items()}
        if view.phase is Phase.PRIME:
            return {Pick(face): self._primed(self.position, face, self.turns) for face in view.dice}
        return self._moves(search, view.hand, self.turns, view.price)

    def all_plans(self) -> dict[Move, Plan]:
        plans = self.card_plans()
        uses = [move for move in self.view.moves() if isinstance(move, Use)]
        if not uses:
            return plans
        best, chip = best_of(plans), self._chip_worth()
        may_wait = self.turns > 1 and not (best == Stand() and self._may_end_early())
        for use in uses:
            # The dearer a token is to work out, the less far ahead it is compared with keeping it.
            turns = min(self.turns, 1 if use.token in (Token.DIRECT_TRANSACTION, Token.PRIME_SABACC) else 2)
            plan = self._using(use, turns)
            gain = plan.worth - self._best(self.search, self.view.hand, turns).worth
            if use.token is Token.IMMUNITY:
                gain += self._threat() * chip
            if use.token in _LATE and may_wait:
                gain -= PATIENCE * chip
            plans[use] = Plan(min(max(plans[best].worth + gain, 0), 1), plan.branches)
        return plans

    def _moves(self, search: Search, hand: Ranks, turns: int, price: int) -> dict[Move, Plan]:
        tops = {deck: pile[-1] for deck, pile in self.view.discards.items()}
        lines = search.lines(hand, turns, None if self.view.me.embargoed else price, tops)
        return {move: _plan(search, line) for move, line in lines.items()}

    def _best(self, search: Search, hand: Ranks, turns: int, price: int = 1) -> Plan:
        return max(self._moves(search, hand, turns, price).values(), key=lambda plan: plan.worth)

    def _primed(self, position: Position, face: int, turns: int) -> Plan:
        primed = replace(position, ranking=position.ranking._replace(prime=face))
        return self._best(Search(Outlook(primed)), self.view.hand, turns)

    def _using(self, use: Use, turns: int) -> Plan:
        view, position = self.view, self.position
        token, used = use.token, view.preview(use)
        position = replace(
            position,
            places=tokens.changed(position.places, used.changes),
            ranking=tokens.reranked(position.ranking, token),
        )
        me = position.places[position.seat]
        position = position.having(me._replace(tokens=tuple(held for held in me.tokens if held is not token)))
        if token is Token.PRIME_SABACC:
            plans = sorted((self._primed(position, face, turns) for face in DIE), key=lambda plan: plan.worth)
            # The better of two dice is the nth worst in 2n - 1 ways of 36.
            return _mixed([((2 * place + 1) / 36, plan) for place, plan in enumerate(plans)])
        if token is Token.DIRECT_TRANSACTION:
            search = Search(
                Outlook(replace(position, rivals={**position.rivals, use.target: {ranks_of(view.cards): 1}}))
            )
            theirs = position.rivals[use.target]
            return _mixed([(chance, self._best(search, hand, turns)) for hand, chance in theirs.items()])
        if token is Token.EXHAUSTION:
            position = replace(position, rivals={**position.rivals, use.target: fresh(position.counts)})
        elif token is Token.EMBARGO:
            position = replace(position, draws={**position.draws, used.target: position.draws[used.target] - 1})
        return self._best(Search(Outlook(position)), view.hand, turns, tokens.price(token))

    def _chip_worth(self) -> float:
        me, hand = self.view.me, self.view.hand
        richer = Outlook(self.position.having(me._replace(stock=me.stock + 2)))
        return (richer.worth(hand, 0) - self.search.outlook.worth(hand, 0)) / 2

    def _may_end_early(self) -> bool:
        """Whether every rival is standing or has yet to move, so that this turn could be the last."""
        others = [self.view.places[seat] for seat in self.position.rivals]
        return self.view.rules.kessel_early_reveal and all(place.standing or not place.last for place in others)

    def _threat(self) -> float:
        """The chips that rivals' tokens may cost in the rest of the round."""
        view = self.view
        held = ((seat, token) for seat in self.position.rivals for token in view.places[seat].tokens)
        return sum(_AIMED * view.moves_left(seat) * _HARM.get(token, 0) for seat, token in held)

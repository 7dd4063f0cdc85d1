"""Every move that a seat has, with what it is worth. `master` plays the best, and the coach explains it."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import NamedTuple

from sabacc_tui.engine.bots import Style, best_move
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.levels import choose_tokens
from sabacc_tui.games.kessel.bots.odds import unseen
from sabacc_tui.games.kessel.bots.outlook import Outlook
from sabacc_tui.games.kessel.bots.reading import ByHand, certain, forecast, fresh, read_rivals
from sabacc_tui.games.kessel.bots.search import Course, DrawSearch
from sabacc_tui.games.kessel.bots.usual_play import HANDS
from sabacc_tui.games.kessel.rules import tokens
from sabacc_tui.games.kessel.rules.cards import DIE, Ranking, Ranks
from sabacc_tui.games.kessel.rules.places import Places
from sabacc_tui.games.kessel.rules.steps import Drop, Keep, Pick, Stand, Token, Use
from sabacc_tui.games.kessel.rules.view import KesselView, Phase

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


class MoveWorth(NamedTuple):
    """What a move comes to, with the best play after it."""

    # As a chance of winning the game.
    worth: float
    # Works out the chance of winning the round, and the mean chips after it. Only the coach asks.
    round_odds: Callable[[], tuple[float, float]]


def _prospect(search: DrawSearch, course: Course) -> MoveWorth:
    return MoveWorth(search.worth(course), lambda: search.round_odds(course))


def _mean_odds(prospects: Iterable[tuple[float, MoveWorth]]) -> tuple[float, float]:
    odds = [(chance, *prospect.round_odds()) for chance, prospect in prospects]
    return sum(chance * wins for chance, wins, _ in odds), sum(chance * chips for chance, _, chips in odds)


def best_of(prospects: Mapping[Move, MoveWorth]) -> Move:
    """The move that is worth most. Of equals it is the first, which is never the dearer."""
    return best_move({move: prospect.worth for move, prospect in prospects.items()})


def master(view: KesselView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.CHOOSE:
        return choose_tokens(view, rng, with_immunity=True)
    if view.phase is Phase.REVEAL:
        return view.safe_move()
    moves = view.moves()
    return best_of(Planner(view).prospects()) if len(moves) > 1 else moves[0]


class _Situation(NamedTuple):
    """A view as a bot understands it, which can be changed to ask what if."""

    places: Places
    ranking: Ranking
    beliefs: Mapping[int, ByHand]
    # How many more cards each rival has turns for.
    draws: Mapping[int, int]


class Planner:
    """Weighs the moves of the seat that is to move."""

    def __init__(self, view: KesselView) -> None:
        self.view, self.counts, self.turns = view, unseen(view), view.moves_left(view.mover)
        self.tops = {deck: pile[-1] for deck, pile in view.discards.items()}
        beliefs = read_rivals(view, self.counts)
        draws = {seat: max(view.moves_left(seat) - view.places[seat].embargoed, 0) for seat in beliefs}
        self.now = _Situation(view.places, view.ranking, beliefs, draws)
        self.search = self._search(self.now)

    def prospects(self) -> dict[Move, MoveWorth]:
        view, prospects = self.view, self._card_prospects()
        uses = [move for move in view.moves() if isinstance(move, Use)]
        if not uses:
            return prospects
        best, chip = best_of(prospects), self._chip_worth()
        may_wait = self.turns > 1 and not (best == Stand() and self._may_end_early())
        keeping = {turns: self._best(self.search, view.hand, turns).worth for turns in {1, min(self.turns, 2)}}
        for use in uses:
            # The dearer a token is to work out, the less far ahead it is compared with keeping it.
            turns = min(self.turns, 1 if use.token in (Token.DIRECT_TRANSACTION, Token.PRIME_SABACC) else 2)
            using = self._using(use, turns)
            gain = using.worth - keeping[turns]
            if use.token is Token.IMMUNITY:
                gain += self._threat() * chip
            if use.token in _LATE and may_wait:
                gain -= PATIENCE * chip
            prospects[use] = MoveWorth(min(max(prospects[best].worth + gain, 0), 1), using.round_odds)
        return prospects

    def _card_prospects(self) -> dict[Move, MoveWorth]:
        view, search = self.view, self.search
        if view.drawn:
            hands = {Drop(): view.hand, Keep(): view.holding(view.drawn)}
            return {move: _prospect(search, Course(hand, 0, self.turns - 1)) for move, hand in hands.items()}
        if view.phase is Phase.PRIME:
            return {Pick(face): self._primed(self.now, face, self.turns) for face in view.dice}
        courses = search.courses(view.hand, self.turns, self._price(view.price), self.tops)
        return {move: _prospect(search, course) for move, course in courses.items()}

    def _search(self, situation: _Situation) -> DrawSearch:
        places, ranking, beliefs, draws = situation
        rivals = [
            (places[seat], forecast(belief, ranking, min(draws[seat], places[seat].stock)))
            for seat, belief in beliefs.items()
        ]
        return DrawSearch(Outlook(places[self.view.mover], rivals, ranking), self.counts)

    def _price(self, usual: int) -> int | None:
        return None if self.view.me.embargoed else usual

    def _best(self, search: DrawSearch, hand: Ranks, turns: int, price: int = 1) -> MoveWorth:
        courses = search.courses(hand, turns, self._price(price), self.tops)
        return _prospect(search, search.best_of(*courses.values()))

    def _primed(self, situation: _Situation, face: int, turns: int) -> MoveWorth:
        primed = situation._replace(ranking=situation.ranking._replace(prime=face))
        return self._best(self._search(primed), self.view.hand, turns)

    def _using(self, use: Use, turns: int) -> MoveWorth:
        view, now = self.view, self.now
        token, used = use.token, view.preview(use)
        places = tokens.changed(now.places, used.changes)
        me = places[view.mover]
        places[view.mover] = me._replace(tokens=tuple(held for held in me.tokens if held is not token))
        after = now._replace(places=places, ranking=tokens.reranked(now.ranking, token))
        if token is Token.PRIME_SABACC:
            faces = sorted((self._primed(after, face, turns) for face in DIE), key=lambda prospect: prospect.worth)
            # The better of two dice is the nth worst in 2n - 1 ways of 36.
            mixed = [((2 * worse + 1) / 36, prospect) for worse, prospect in enumerate(faces)]
            return MoveWorth(sum(chance * prospect.worth for chance, prospect in mixed), lambda: _mean_odds(mixed))
        if token is Token.DIRECT_TRANSACTION:
            return self._trading(after, use.target, turns)
        if token is Token.EXHAUSTION:
            after = after._replace(beliefs={**now.beliefs, use.target: fresh(self.counts)})
        elif token is Token.EMBARGO:
            after = after._replace(draws={**now.draws, used.target: now.draws[used.target] - 1})
        return self._best(self._search(after), view.hand, turns, tokens.price(token))

    def _trading(self, situation: _Situation, target: int, turns: int) -> MoveWorth:
        theirs = situation.beliefs[target]
        search = self._search(situation._replace(beliefs={**situation.beliefs, target: certain(self.view.cards)}))

        def round_odds() -> tuple[float, float]:
            return _mean_odds((theirs.item(hand), self._best(search, hand, turns)) for hand in HANDS if theirs[hand])

        return MoveWorth(float((theirs * search.best_by_hand(turns, self._price(1), self.tops)).sum()), round_odds)

    def _chip_worth(self) -> float:
        view = self.view
        richer = self.now._replace(places={**view.places, view.mover: view.me._replace(stock=view.me.stock + 2)})
        return (self._search(richer).outlook.worth(view.hand, 0) - self.search.outlook.worth(view.hand, 0)) / 2

    def _may_end_early(self) -> bool:
        """Whether every rival is standing or has yet to move, so that this turn could be the last."""
        others = [self.view.places[seat] for seat in self.now.beliefs]
        return self.view.rules.kessel_early_reveal and all(place.standing or not place.last for place in others)

    def _threat(self) -> float:
        """The chips that rivals' tokens may cost in the rest of the round."""
        view = self.view
        held = ((seat, token) for seat in self.now.beliefs for token in view.places[seat].tokens)
        return sum(_AIMED * view.moves_left(seat) * _HARM.get(token, 0) for seat, token in held)

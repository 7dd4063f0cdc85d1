"""The end of a hand as a puzzle: what to draw, and what to lock before the shift."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from sabacc_tui.cardkit.moves import STAND
from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.description.puzzle import Model, Outcome
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.rules.cards import DECK, Card, rank, total
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.rules.steps import Draw, Lock, Pass, Switch
from sabacc_tui.games.sabacc.rules.view import FAIR_TOTAL, Phase
from sabacc_tui.text import listed, signed

CARDS_LEFT = 3
# So that totals are all that matter, with no Array to explain.
_NO_IDIOTS = [card for card in DECK if card.value]
PHASES = (Phase.DRAW, Phase.LOCK)


class Hands(NamedTuple):
    locked: tuple[Card, ...]
    loose: tuple[Card, ...]
    # The rival's locked card, and then their loose one.
    theirs: tuple[Card, Card]
    deck: tuple[Card, ...]
    # The decisions to come.
    phases: tuple[Phase, ...]


def _without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    return tuple(other for other in cards if other != card)


def _named(cards: tuple[Card, ...]) -> str:
    return " ".join(signed(card.value) for card in cards)


class LastShift(Model[Hands]):
    lure = "the best move if no shift were to come"
    least_chance = 0.6

    def __init__(self, luck: Random, decisions: int) -> None:
        self.rules = SabaccRules(field=True, shift_on=tuple(range(1, luck.choice((3, 4)) + 1)))
        cards: list[Card] = []
        while len({card.value for card in cards}) < 4 + CARDS_LEFT or rank(cards[:2]).distance < FAIR_TOTAL:
            cards = luck.sample(_NO_IDIOTS, 4 + CARDS_LEFT)
        deck = tuple(sorted(cards[4:], key=lambda card: card.value))
        self.start = Hands((), tuple(cards[2:4]), (cards[0], cards[1]), deck, PHASES[-decisions:])
        self.goal = "Win the showdown outright."

    def moves(self, state: Hands) -> list[Move]:
        if not state.phases:
            return []
        if state.phases[0] is Phase.LOCK:
            return [Pass(), *map(Lock, state.loose)]
        return [STAND, Draw(), *map(Switch, state.loose)]

    def outcomes(self, state: Hands, move: Move) -> Iterator[Outcome[Hands]]:
        (locked, loose, theirs, deck, _), phases = state, state.phases[1:]
        if isinstance(move, Switch | Lock):
            loose = _without(loose, move.card)
        if isinstance(move, Lock):
            locked += (move.card,)
        if isinstance(move, Draw | Switch):
            for card in deck:
                yield 1 / len(deck), [Hands(locked, (*loose, card), theirs, _without(deck, card), phases)]
            return
        shift = self.rules.shift_chance if loose and move != STAND else 0
        yield 1 - shift, [Hands(locked, loose, theirs, deck, phases)]
        for card in loose if shift else ():
            shifted = (*_without(loose, card), theirs[1])
            yield shift / len(loose), [Hands(locked, shifted, (theirs[0], card), deck, phases)]

    def estimate(self, state: Hands) -> float:
        return rank(state.locked + state.loose) > rank(state.theirs)

    def label(self, state: Hands, move: Move) -> str:
        if isinstance(move, Switch | Lock):
            return f"{'lock' if isinstance(move, Lock) else 'switch'} the {signed(move.card.value)}"
        return {STAND: "stand", Draw(): "draw a card", Pass(): "lock nothing"}[move]

    def tell(self, state: Hands, move: Move, after: Hands) -> str:
        if isinstance(move, Draw | Switch):
            return f"you draw {_named(after.loose[-1:])}"
        if after.theirs != state.theirs:
            return f"a shift trades your {_named(after.theirs[1:])} for {_named(state.theirs[1:])}"
        return f"you stay on {signed(total(after.locked + after.loose))}" if move == STAND else "no shift"

    def ending(self, state: Hands) -> str:
        mine, theirs = signed(total(state.locked + state.loose)), signed(total(state.theirs))
        return f"and your {mine} {'beats' if self.estimate(state) else 'fails against'} {theirs}"

    def facts(self, state: Hands) -> list[str]:
        mine, theirs = state.locked + state.loose, state.theirs
        held = listed(signed(card.value) + " locked" * (card in state.locked) for card in mine)
        facts = [
            f"You: {signed(total(mine))}, from {held}.",
            f"Rival: {signed(total(theirs))}, from {_named(theirs[:1])} locked and {_named(theirs[1:])}.",
        ]
        if Phase.DRAW in state.phases:
            facts.append(f"The deck is down to {_named(state.deck)}.")
        if state.phases:
            draw = "draw, switch a card for a new one, or stand. Then " * (Phase.DRAW in state.phases)
            facts.append(f"You may {draw}lock one card at most, before the roll. The rival stands.")
            facts.append(f"{self.rules.shift_odds} rolls shift: one of your loose cards, at random, swaps with theirs.")
            facts.append(f"Nearest ±{SABACC} wins, + over -. Past it or 0 bombs.")
        return facts

"""A hand of Corellian Spike, from the ante to the showdown."""

from collections.abc import Sequence

from sabacc_tui.cardkit.corellian_deck import DECK, Card, card, total
from sabacc_tui.cardkit.hand import BettingHand
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.cardkit.tallies import SABACCS, hand_tally
from sabacc_tui.engine.bout import Ending, Script, Setup, Status
from sabacc_tui.engine.steps import Die, Luck, Move
from sabacc_tui.games.spike.rules import events, steps
from sabacc_tui.games.spike.rules.house_rules import SpikeRules
from sabacc_tui.games.spike.rules.ranking import describe, nearness, rank, why_it_beats
from sabacc_tui.games.spike.rules.steps import Blind, Gain, Replace, Swap, TurnUp
from sabacc_tui.games.spike.rules.view import DEALT, DIE, ROUNDS, Phase, SpikeView, takes_sabacc_pot


class SpikeHand(BettingHand[SpikeView, Card]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, DECK)
        self.rules = setup.rules.of(SpikeRules)
        self.phase = Phase.ANTE
        self.round = 0

    def _turns(self) -> Script[None]:
        self.phase = Phase.DEAL
        yield from self._ante_and_deal(DEALT, self.rules.spike_ante)
        yield from self._turn_up()
        while self.round < ROUNDS:
            self.round += 1
            self.phase = Phase.CARDS
            self._announce(events.RoundBegan(self.round))
            for seat in self.seats_in:
                yield from self._play_cards(seat, (yield seat))
            if self.rules.dice_first:
                yield from self._roll()
            self.phase = Phase.BETTING
            yield from self._betting()
            if len(self.seats_in) == 1:
                return
            if not self.rules.dice_first:
                yield from self._roll()

    def _turn_up(self) -> Script[None]:
        self._refill_deck()
        card = (yield TurnUp(self.deck)).card
        self.deck.remove(card)
        self.discards.append(card)
        self._announce(events.TurnedUp(card))

    def _play_cards(self, seat: int, move: Move) -> Script[None]:
        fee = 0 if isinstance(move, Stand) else self.pots.charge(seat, self.rules.spike_fee)
        cards, taken = self.cards[seat], None
        if isinstance(move, Swap):
            taken, self.discards[-1] = self.discards[-1], move.card
            cards[cards.index(move.card)] = taken
        elif isinstance(move, Replace):
            cards.remove(move.card)
            self.discards.append(move.card)
            self._hold(seat, cards)
        self._announce(events.Played(seat, move, fee, not self.places[seat].credits, taken))
        if isinstance(move, (Gain, Replace)):
            # The next seat must still have a discard to swap for.
            self._refill_deck(leaving=1)
            yield from self._deal([seat])

    def _roll(self) -> Script[None]:
        """Roll the spike dice. A double replaces every hand."""
        self.phase = Phase.DICE
        first = yield Die(DIE)
        second = yield Die(DIE)
        self._announce(events.Rolled((first.face, second.face)))
        if first != second:
            return
        hands = {seat: tuple(self.cards[seat]) for seat in self.seats_in}
        for seat, cards in hands.items():
            self.discards += cards
            self._hold(seat, [])
        self._announce(events.Shifted(hands))
        yield from self._deal([seat for seat, cards in hands.items() for _ in cards])
        yield from self._turn_up()

    def _showdown(self) -> Script[None]:
        self.phase = Phase.SHOWDOWN
        for seat in sorted(self.seats_in, key=lambda seat: rank(self.cards[seat])):
            self.pots.show(seat, tuple(self.cards[seat]))
            self._announce(events.Shown(seat, tuple(self.cards[seat])))
        winners = []
        for pot in self.pots.contested():
            winner, reason = yield from self._contest(pot.seats)
            winners.append(winner)
            self._announce(self.pots.award(pot, [winner], reason))
        cards = self.cards[winners[0]]
        if self.pots.sabacc_pot and takes_sabacc_pot(rank(cards).kind, self.rules):
            self._announce(self.pots.award_sabacc_pot(winners[:1], f"{describe(cards)} claims it"))

    def _contest(self, seats: Sequence[int]) -> Script[tuple[int, str]]:
        """Decide who wins one pot, and why."""
        ranks = {seat: rank(self.cards[seat]) for seat in seats}
        best, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
        if not others:
            return best, "nobody else in the hand paid into it"
        if ranks[best] > ranks[others[0]]:
            return best, why_it_beats(self.cards[best], self.cards[others[0]])
        return (yield from self._draw_blind([seat for seat in seats if ranks[seat] == ranks[best]]))

    def _draw_blind(self, tied: Sequence[int]) -> Script[tuple[int, str]]:
        """Break a tie with a card each, again among those who draw level."""
        while True:
            drawn = {}
            for seat in tied:
                drawn[seat] = yield from self._pick(Blind, seat)
                self._announce(events.DrewBlind(seat, drawn[seat]))
            self.discards += drawn.values()
            best, second, *_ = sorted(drawn, key=lambda seat: nearness(drawn[seat].value), reverse=True)
            if drawn[best].value != drawn[second].value:
                return best, f"a tie, won by a blind draw, {drawn[best].label} to {drawn[second].label}"
            tied = [seat for seat in tied if drawn[seat].value == drawn[best].value]

    def _shown_ending(self, seat: int) -> Ending:
        place = self.places[seat]
        held, tally, lost = rank(place.shown), hand_tally(place.status, place.won), place.status is Status.LOST
        if held.zero:
            tally[SABACCS.key] = 1
        if held.kind.named:
            tally["named"] = 1
        summary = f"{'lost' if lost else f'won {place.won}'} with {describe(place.shown)}"
        return Ending(place.credits, place.status, summary, place.won, tally, bad_beat=lost and held.kind.named)

    def _view(self, seat: int | None) -> SpikeView:
        return self._view_with(
            SpikeView,
            seat,
            self.phase is Phase.BETTING,
            self.rules,
            tuple(self.cards[seat]) if seat else (),
            tuple(self.discards),
            len(self.deck),
            self.phase,
            self.round,
        )

    _total = staticmethod(total)
    _parse_move = staticmethod(steps.parse_move)
    _card_named = staticmethod(card)

    def _parse_luck(self, words: list[str]) -> Luck | None:
        return steps.parse_luck(words) or super()._parse_luck(words)

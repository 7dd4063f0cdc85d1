"""A hand of Corellian Spike, from the ante to the showdown."""

from collections import deque

from sabacc_tui.cardkit.betting import BettingRound
from sabacc_tui.cardkit.dealing import Deal, Dealt, Pick, Reshuffled
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.cardkit.pots import Place, Pot, Pots
from sabacc_tui.cardkit.stakes import Ante, Anted, dealt_in
from sabacc_tui.cardkit.tallies import SABACCS, hand_tally
from sabacc_tui.engine.bout import Bout, Ending, Result, Setup, Status
from sabacc_tui.engine.steps import Chance, Die, Luck, Move, Roll
from sabacc_tui.games.spike.rules import events, steps
from sabacc_tui.games.spike.rules.cards import DECK, Card, total
from sabacc_tui.games.spike.rules.house_rules import SpikeRules
from sabacc_tui.games.spike.rules.ranking import describe, nearness, rank, why_it_beats
from sabacc_tui.games.spike.rules.steps import Blind, Gain, Replace, Swap, TurnUp, Upcard
from sabacc_tui.games.spike.rules.view import DEALT, DIE, ROUNDS, Phase, SpikeView, takes_sabacc_pot


class Hand(Bout[SpikeView]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rules = setup.rules.of(SpikeRules)
        self.order = dealt_in(setup)
        self.pots = Pots(setup)
        self.betting = BettingRound(self.pots)
        self.cards: dict[int, list[Card]] = {seat: [] for seat in self.pots.places}
        # Changed only in place, since the chances that are due all read it.
        self.deck = list(DECK)
        self.discards: list[Card] = []
        self.phase = Phase.ANTE
        self.round = 0
        self.ante = setup.ante
        self._mover = setup.dealer
        # What is left of this round, and who is still to move in its card phase.
        self._phases: deque[Phase] = deque()
        self._queue: deque[int] = deque()
        self._due: deque[Chance] = deque()
        self._dice: list[int] = []
        self._unsettled: deque[Pot] = deque()
        self._blind: dict[int, Card] = {}
        self._winners: list[int] = []

    def chance(self) -> Chance | None:
        return self._due[0] if self._due else None

    def report(self) -> dict[str, object]:
        return {**self.pots.report(), "totals": [total(cards) for cards in self.cards.values()]}

    def public_report(self) -> dict[str, object]:
        totals = [total(place.shown) if place.shown else None for place in self.pots.places.values()]
        return {**self.pots.report(), "totals": totals}

    def steps_seen_by(self, seat: int) -> list[str]:
        return [step.seen_by(seat) if isinstance(step, Deal) else str(step) for step in self.steps]

    def _to_move(self) -> tuple[int, ...]:
        return () if self._due else (self._mover,)

    def _view(self, seat: int | None) -> SpikeView:
        return SpikeView(
            seat=seat,
            setup=self.setup,
            log=self.log(seat),
            waiting_for=self.waiting_for(),
            result=self.result,
            places=dict(self.pots.places),
            order=self.order,
            ante=self.ante,
            hand_pot=self.pots.hand_pot,
            sabacc_pot=self.pots.sabacc_pot,
            to_see=self.betting.to_see(seat) if seat and self.phase is Phase.BETTING else 0,
            rules=self.rules,
            cards=tuple(self.cards[seat]) if seat else (),
            discards=tuple(self.discards),
            deck_size=len(self.deck),
            phase=self.phase,
            round=self.round,
        )

    _parse_move = staticmethod(steps.parse_move)
    _parse_luck = staticmethod(steps.parse_luck)

    def _play(self, seat: int, move: Move) -> None:
        if isinstance(move, Ante):
            self._deal(move.amount)
        elif self.phase is Phase.BETTING:
            self._announce(self.betting.play(seat, move))
        else:
            self._play_cards(seat, move)
        self._advance()

    def _fall(self, luck: Luck) -> None:
        self._due.popleft()
        if isinstance(luck, Deal):
            self.deck.remove(luck.card)
            self._hold(luck.seat, [*self.cards[luck.seat], luck.card])
            self._announce(Dealt(luck.seat, luck.card))
        elif isinstance(luck, Roll):
            self._take_die(luck.face)
        elif isinstance(luck, Upcard):
            self.deck.remove(luck.card)
            self.discards.append(luck.card)
            self._announce(events.TurnedUp(luck.card))
        elif isinstance(luck, Blind):
            self._take_blind(luck.seat, luck.card)
        self._advance()

    def _advance(self) -> None:
        """Go on to the next point at which a seat or chance has a say."""
        while not self._due and not self.result:
            if self.phase is Phase.SHOWDOWN:
                self._settle_next_pot()
            elif seat := self._next_seat():
                self._mover = seat
                return
            else:
                self._next_phase()
        if not self.deck and self._due and not isinstance(self._due[0], Die):
            self._reshuffle()

    def _next_seat(self) -> int | None:
        if self.phase is Phase.BETTING:
            return self.betting.next_seat()
        return self._queue.popleft() if self._queue else None

    def _next_phase(self) -> None:
        if self.phase is Phase.BETTING and (refund := self.betting.close()):
            self._announce(refund)
        if len(self.pots.seats_in) == 1:
            self._announce(self.pots.award_unseen())
            self._finish()
        elif self._phases:
            self.phase = self._phases.popleft()
            if self.phase is Phase.BETTING:
                self.betting.open()
            else:
                self._due.extend((Die(DIE), Die(DIE)))
        elif self.round < ROUNDS:
            self.round += 1
            self.phase, self._queue = Phase.CARDS, deque(self.pots.seats_in)
            self._phases.extend((Phase.DICE, Phase.BETTING) if self.rules.dice_first else (Phase.BETTING, Phase.DICE))
            self._announce(events.RoundBegan(self.round))
        else:
            self._show_hands()

    def _deal(self, ante: int) -> None:
        self.ante, self.phase = ante, Phase.DEAL
        self.pots.take_antes(ante, self.rules.spike_ante)
        self._due.extend(Pick(Deal, seat, self.deck) for seat in self.order * DEALT)
        self._due.append(TurnUp(self.deck))
        self._announce(Anted(self.setup.dealer, ante, ante > self.setup.ante, self.rules.spike_ante))

    def _reshuffle(self) -> None:
        staying = self.discards[-1:] if self.phase is Phase.CARDS else []
        self.deck.extend(self.discards[: len(self.discards) - len(staying)])
        self.discards = staying
        self._announce(Reshuffled(tuple(self.deck)))

    def _hold(self, seat: int, cards: list[Card]) -> None:
        self.cards[seat] = cards
        self.pots.count_cards(seat, len(cards))

    def _play_cards(self, seat: int, move: Move) -> None:
        fee = 0 if isinstance(move, Stand) else self.pots.charge(seat, self.rules.spike_fee)
        cards, taken = self.cards[seat], None
        if isinstance(move, Swap):
            taken, self.discards[-1] = self.discards[-1], move.card
            cards[cards.index(move.card)] = taken
        elif isinstance(move, Replace):
            cards.remove(move.card)
            self.discards.append(move.card)
            self._hold(seat, cards)
        if isinstance(move, (Gain, Replace)):
            self._due.append(Pick(Deal, seat, self.deck))
        self._announce(events.Played(seat, move, fee, not self.pots.places[seat].credits, taken))

    def _take_die(self, face: int) -> None:
        self._dice.append(face)
        if self._due:
            return
        (first, second), self._dice = self._dice, []
        self._announce(events.Rolled((first, second)))
        if first != second:
            return
        hands = {seat: tuple(self.cards[seat]) for seat in self.pots.seats_in}
        for seat, cards in hands.items():
            self.discards += cards
            self._hold(seat, [])
            self._due.extend(Pick(Deal, seat, self.deck) for _ in cards)
        self._due.append(TurnUp(self.deck))
        self._announce(events.Shifted(hands))

    def _show_hands(self) -> None:
        self.phase = Phase.SHOWDOWN
        for seat in sorted(self.pots.seats_in, key=lambda seat: rank(self.cards[seat])):
            self.pots.show(seat, tuple(self.cards[seat]))
            self._announce(events.Shown(seat, tuple(self.cards[seat])))
        self._unsettled.extend(self.pots.contested())

    def _settle_next_pot(self) -> None:
        if not self._unsettled:
            cards = self.cards[self._winners[0]]
            if self.pots.sabacc_pot and takes_sabacc_pot(rank(cards).kind, self.rules):
                self._announce(self.pots.award_sabacc_pot(self._winners[:1], f"{describe(cards)} claims it"))
            self._finish()
            return
        ranks = {seat: rank(self.cards[seat]) for seat in self._unsettled[0].seats}
        best, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
        if not others:
            self._award(best, "nobody else in the hand paid into it")
        elif ranks[best] > ranks[others[0]]:
            self._award(best, why_it_beats(self.cards[best], self.cards[others[0]]))
        else:
            self._due.extend(Pick(Blind, seat, self.deck) for seat in ranks if ranks[seat] == ranks[best])

    def _take_blind(self, seat: int, card: Card) -> None:
        self.deck.remove(card)
        self._blind[seat] = card
        self._announce(events.DrewBlind(seat, card))
        if self._due:
            return
        drawn, self._blind = self._blind, {}
        self.discards += drawn.values()
        best, second, *_ = sorted(drawn, key=lambda seat: nearness(drawn[seat].value), reverse=True)
        if drawn[best].value == drawn[second].value:
            self._due.extend(Pick(Blind, seat, self.deck) for seat in drawn if drawn[seat].value == drawn[best].value)
        else:
            cards = f"{drawn[best].label} to {drawn[second].label}"
            self._award(best, f"a tie, won by a blind draw, {cards}")

    def _award(self, seat: int, why: str) -> None:
        self._winners.append(seat)
        self._announce(self.pots.award(self._unsettled.popleft(), [seat], why))

    def _finish(self) -> None:
        self.pots.close()
        endings = {seat: _ending(place) for seat, place in self.pots.places.items()}
        self.result = Result(endings, self.ante, self.pots.sabacc_pot)


def _ending(place: Place) -> Ending:
    tally = hand_tally(place.status, place.won)
    if not place.shown:
        summary = {Status.FOLDED: "folded", Status.BROKE: "sat out"}.get(place.status, f"won {place.won} unseen")
        return Ending(place.credits, place.status, summary, won=place.won, tally=tally)
    held, lost = rank(place.shown), place.status is Status.LOST
    if held.zero:
        tally[SABACCS.key] = 1
    if held.kind.named:
        tally["named"] = 1
    summary = f"{'lost' if lost else f'won {place.won}'} with {describe(place.shown)}"
    return Ending(place.credits, place.status, summary, won=place.won, tally=tally, bad_beat=lost and held.kind.named)

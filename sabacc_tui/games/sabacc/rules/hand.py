"""A hand of card Sabacc, from the ante to the showdown."""

from collections import deque

from sabacc_tui.cardkit.betting import BettingRound
from sabacc_tui.cardkit.dealing import Deal, Dealt, Pick, Reshuffled
from sabacc_tui.cardkit.moves import Moved
from sabacc_tui.cardkit.pots import Place, Pots
from sabacc_tui.cardkit.stakes import Ante, Anted, dealt_in
from sabacc_tui.cardkit.tallies import SABACCS, hand_tally
from sabacc_tui.engine.bout import Bout, Ending, Result, Setup, Status
from sabacc_tui.engine.steps import Chance, Die, Luck, Move, Roll
from sabacc_tui.games.sabacc.rules import events, steps
from sabacc_tui.games.sabacc.rules.cards import DECK, Card, Kind, describe, rank, total
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.rules.pots import best_hands, why
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Shift, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase, bomb_out_penalty


class Hand(Bout[HandView]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rules = setup.rules.of(SabaccRules)
        self.order = dealt_in(setup)
        self.pots = Pots(setup)
        self.betting = BettingRound(self.pots)
        self.places, self.seats_in = self.pots.places, self.pots.seats_in
        self.cards: dict[int, list[Card]] = {seat: [] for seat in self.places}
        self.deck = list(DECK)
        self.discards: list[Card] = []
        self.switched: Card | None = None
        self.phase = Phase.ANTE
        self.turn = 0
        self.ante = setup.ante
        self.called = False
        self._mover = setup.dealer
        # Those still to move in the draw phase.
        self._queue: deque[int] = deque()
        self._due: deque[Chance] = deque()
        self._shifting: dict[int, Card] = {}

    def chance(self) -> Chance | None:
        return self._due[0] if self._due else None

    def report(self) -> dict[str, object]:
        return {**self.pots.report(), "totals": [total(cards) for cards in self.cards.values()]}

    def _to_move(self) -> tuple[int, ...]:
        return () if self._due else (self._mover,)

    def _view(self, seat: int | None) -> HandView:
        return HandView(
            seat=seat,
            setup=self.setup,
            log=self.log(seat),
            waiting_for=self.waiting_for(),
            result=self.result,
            rules=self.rules,
            places=dict(self.places),
            order=self.order,
            cards=tuple(self.cards[seat]) if seat else (),
            discards=tuple(self.discards),
            deck_size=len(self.deck),
            phase=self.phase,
            turn=self.turn,
            ante=self.ante,
            hand_pot=self.pots.hand_pot,
            sabacc_pot=self.pots.sabacc_pot,
            to_see=self.betting.to_see(seat) if seat and self.phase is Phase.BETTING else 0,
        )

    _parse_move = staticmethod(steps.parse_move)
    _parse_luck = staticmethod(steps.parse_luck)

    def _play(self, seat: int, move: Move) -> None:
        if isinstance(move, Ante):
            self._deal(move.amount)
            return
        if self.phase is Phase.BETTING:
            self._announce(self.betting.play(seat, move))
        else:
            self._draw(seat, move)
        if self.rules.shifts_any_time and len(seats := self.seats_in) > 1:
            self._roll(self.rules.shift_die * 2 * len(seats))
        self._advance()

    def _fall(self, luck: Luck) -> None:
        self._due.popleft()
        # isinstance, as on every path taken once a step, because a class pattern costs several times as much.
        if isinstance(luck, Deal):
            self._take_card(luck.seat, luck.card)
        elif isinstance(luck, Roll):
            shift = luck.face in self.rules.shift_on
            if shift:
                self._due.extend(Pick(Shift, seat, self.cards[seat]) for seat in self.seats_in)
            self._announce(events.Rolled(luck.face, shift, self.rules.shifts_any_time))
        elif isinstance(luck, Shift):
            self._shifting[luck.seat] = luck.card
            if not self._due:
                self._shift()
        self._advance()

    def _advance(self) -> None:
        """Go on to the next point at which a seat or chance has a say."""
        while not self._due and not self.result:
            if self.phase is Phase.BETTING:
                if seat := self.betting.next_seat():
                    self._mover = seat
                    return
                self._end_betting()
            elif self._queue:
                self._mover = self._queue.popleft()
                return
            elif self.phase is Phase.DRAW:
                self.phase = Phase.SHIFT
                if not self.rules.shifts_any_time:
                    self._roll(self.rules.shift_die)
            elif self.called or self.turn == self.rules.max_turns:
                self._showdown()
            else:
                self.turn += 1
                self.phase = Phase.BETTING
                self.betting.open()
                self._announce(events.TurnBegan(self.turn))

    def _deal(self, ante: int) -> None:
        self.ante, self.phase = ante, Phase.DEAL
        self.pots.take_antes(ante, self.rules.sabacc_ante)
        self._due.extend(Pick(Deal, seat, self.deck) for seat in self.order * self.rules.hand_size)
        self._announce(Anted(self.setup.dealer, ante, ante > self.setup.ante))

    def _end_betting(self) -> None:
        if refund := self.betting.close():
            self._announce(refund)
        if len(self.seats_in) > 1:
            self.phase, self._queue = Phase.DRAW, deque(self.seats_in)
        else:
            self._announce(self.pots.award_unseen())
            self._finish({})

    def _draw(self, seat: int, move: Move) -> None:
        if isinstance(move, Switch):
            self.switched = move.card
            self.cards[seat].remove(move.card)
            self.pots.count_cards(seat, len(self.cards[seat]))
        elif isinstance(move, Call):
            self.called = True
            self._queue.clear()
        self._announce(Moved(seat, move))
        if isinstance(move, (Draw, Switch)):
            if not self.deck:
                self.deck, self.discards = self.discards, []
                self._announce(Reshuffled(tuple(self.deck)))
            self._due.append(Pick(Deal, seat, self.deck))

    def _take_card(self, seat: int, card: Card) -> None:
        self.deck.remove(card)
        self.cards[seat].append(card)
        self.pots.count_cards(seat, len(self.cards[seat]))
        if self.switched:
            self.discards.append(self.switched)
            self.switched = None
        self._announce(Dealt(seat, card))

    def _roll(self, sides: int) -> None:
        if self.rules.shift_on:
            self._due.append(Die(sides))

    def _shift(self) -> None:
        lost, self._shifting = self._shifting, {}
        seats = self.seats_in
        passes = {seat: seats[place - 1] for place, seat in enumerate(seats)}
        for giver, taker in passes.items():
            # The new card takes the lost one's place, so that a player sees one card change.
            cards = self.cards[taker]
            cards[cards.index(lost[taker])] = lost[giver]
        self._announce(events.Shifted(passes, lost))

    def _showdown(self) -> None:
        self.phase = Phase.SHOWDOWN
        if not self.called:
            self._announce(events.HouseCalled(self.turn))
        hands = {seat: tuple(self.cards[seat]) for seat in self.seats_in}
        for seat, cards in sorted(hands.items(), key=lambda hand: rank(hand[1])):
            self.pots.show(seat, cards, Status.BOMBED if rank(cards).bombed else Status.IN)
            self._announce(events.Shown(seat, cards))
        penalty = bomb_out_penalty(self.rules.bomb_out_penalty, self.ante, self.pots.hand_pot)
        fines = {}
        for seat in hands:
            if self.places[seat].status is Status.BOMBED and (fine := self.pots.charge(seat, penalty)):
                fines[seat] = fine
                self._announce(events.Fined(seat, fine))
        for pot in self.pots.contested():
            contenders = {seat: hands[seat] for seat in pot.seats}
            winners = best_hands(contenders)
            self._announce(self.pots.award(pot, winners, why(contenders, winners)))
        winners = best_hands(hands)
        if winners and rank(hands[winners[0]]).sabacc and self.pots.sabacc_pot:
            self._announce(self.pots.award_sabacc_pot(winners, f"{describe(hands[winners[0]])} claims it"))
        self._finish(fines)

    def _finish(self, fines: dict[int, int]) -> None:
        self.pots.close()
        endings = {seat: _ending(place, fines.get(seat, 0)) for seat, place in self.places.items()}
        self.result = Result(endings, self.ante, self.pots.sabacc_pot)


def _ending(place: Place, fine: int) -> Ending:
    shown = describe(place.shown)
    summary = {
        Status.WON: f"won {place.won} with {shown}" if place.shown else f"won {place.won} unseen",
        Status.LOST: f"lost with {shown}",
        Status.BOMBED: f"bombed at {shown}" + (f", paid {fine}" if fine else ""),
        Status.FOLDED: "folded",
        Status.BROKE: "sat out",
    }[place.status]
    held, tally = rank(place.shown), hand_tally(place.status, place.won)
    if held.sabacc:
        tally["array" if held.kind is Kind.ARRAY else SABACCS.key] = 1
    bad_beat = held.sabacc and place.status is Status.LOST
    return Ending(place.credits, place.status, summary, won=place.won, tally=tally, bad_beat=bad_beat)

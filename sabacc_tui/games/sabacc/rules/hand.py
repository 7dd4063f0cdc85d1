"""A hand of card Sabacc, from the ante to the showdown."""

from collections import deque
from collections.abc import Sequence

from sabacc_tui.cardkit.stakes import SABACC_POT, Ante, Anted, Awarded, dealt_in, split
from sabacc_tui.cardkit.tallies import SABACCS, hand_tally
from sabacc_tui.engine.bout import Bout, Ending, Result, Setup, Status
from sabacc_tui.engine.steps import Chance, Die, Luck, Move, Roll
from sabacc_tui.games.sabacc.rules import events, steps
from sabacc_tui.games.sabacc.rules.cards import DECK, Card, Kind, describe, rank, total
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.rules.pots import best_hands, side_pots, why
from sabacc_tui.games.sabacc.rules.steps import Call, Deal, Draw, Fold, Pick, See, Shift, Switch, Wager
from sabacc_tui.games.sabacc.rules.view import HandView, Phase, Place, bomb_out_penalty, owed, rivals_can_bet


class Hand(Bout[HandView]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rules = setup.rules.of(SabaccRules)
        self.order = dealt_in(setup)
        self.places = {
            number: Place(seat.credits, Status.IN if seat.credits else Status.BROKE)
            for number, seat in enumerate(setup.seats, 1)
        }
        # Those who haven't folded, from the dealer's left.
        self.seats_in = list(self.order)
        self.cards: dict[int, list[Card]] = {seat: [] for seat in self.places}
        self.deck = list(DECK)
        self.discards: list[Card] = []
        self.switched: Card | None = None
        self.phase = Phase.ANTE
        self.turn = 0
        self.ante = setup.ante
        self.hand_pot = 0
        self.sabacc_pot = setup.sabacc_pot
        self.called = False
        self._queue = deque([setup.dealer])
        self._due: deque[Chance] = deque()
        self._shifting: dict[int, Card] = {}

    def chance(self) -> Chance | None:
        return self._due[0] if self._due else None

    def report(self) -> dict[str, object]:
        return {
            "hand_pot": self.hand_pot,
            "sabacc_pot": self.sabacc_pot,
            "credits": [place.credits for place in self.places.values()],
            "totals": [total(cards) for cards in self.cards.values()],
            "statuses": [place.status for place in self.places.values()],
        }

    def _to_move(self) -> tuple[int, ...]:
        return () if self._due else (self._queue[0],)

    def _view(self, seat: int | None) -> HandView:
        to_see = 0
        if seat and self.phase is Phase.BETTING:
            to_see = min(owed(self.places, seat), self.places[seat].credits)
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
            hand_pot=self.hand_pot,
            sabacc_pot=self.sabacc_pot,
            to_see=to_see,
        )

    _parse_move = staticmethod(steps.parse_move)
    _parse_luck = staticmethod(steps.parse_luck)

    def _play(self, seat: int, move: Move) -> None:
        self._queue.popleft()
        if isinstance(move, Ante):
            self._deal(move.amount)
            return
        if self.phase is Phase.BETTING:
            self._bet(seat, move)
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
            if self._queue:
                if self.phase is Phase.DRAW or self._has_a_bet_to_make(self._queue[0]):
                    return
                self._queue.popleft()
            elif self.phase is Phase.BETTING:
                self._end_betting()
            elif self.phase is Phase.DRAW:
                self.phase = Phase.SHIFT
                if not self.rules.shifts_any_time:
                    self._roll(self.rules.shift_die)
            elif self.called or self.turn == self.rules.max_turns:
                self._showdown()
            else:
                self.turn += 1
                self.phase = Phase.BETTING
                self._queue = deque(self.seats_in)
                self._announce(events.TurnBegan(self.turn))

    def _deal(self, ante: int) -> None:
        self.ante, self.phase = ante, Phase.DEAL
        for seat in self.order:
            self._pay(seat, ante)
            self.sabacc_pot += self._charge(seat, self.rules.sabacc_ante)
        self._due.extend(Pick(Deal, seat, self.deck) for seat in self.order * self.rules.hand_size)
        self._announce(Anted(self.setup.dealer, ante, ante > self.setup.ante))

    def _charge(self, seat: int, amount: int) -> int:
        """Take an amount from a seat, as far as its credits go."""
        place = self.places[seat]
        if amount := min(amount, place.credits):
            self.places[seat] = place._replace(credits=place.credits - amount)
        return amount

    def _pay(self, seat: int, amount: int) -> int:
        place = self.places[seat]
        amount = min(amount, place.credits)
        self.places[seat] = Place(place.credits - amount, place.status, place.paid + amount, place.holds)
        self.hand_pot += amount
        return amount

    def _has_a_bet_to_make(self, seat: int) -> bool:
        return bool(self.places[seat].credits and (rivals_can_bet(self.places, seat) or owed(self.places, seat)))

    def _bet(self, seat: int, move: Move) -> None:
        paid = 0
        if isinstance(move, Wager):
            paid = self._pay(seat, owed(self.places, seat) + move.amount)
            seats = self.seats_in
            self._queue = deque(seats[seats.index(seat) + 1 :] + seats[: seats.index(seat)])
        elif isinstance(move, See):
            paid = self._pay(seat, owed(self.places, seat))
        elif isinstance(move, Fold):
            self._mark(seat, Status.FOLDED)
            self.seats_in.remove(seat)
        self._announce(events.Moved(seat, move, paid, not self.places[seat].credits))

    def _end_betting(self) -> None:
        *_, (second, _), (most, seat) = sorted([(place.paid, seat) for seat, place in self.places.items()])
        if most > second:
            self._pay(seat, second - most)
            self._announce(events.Refunded(seat, most - second))
        if len(seats := self.seats_in) > 1:
            self.phase, self._queue = Phase.DRAW, deque(seats)
        else:
            pot, self.hand_pot = self.hand_pot, 0
            self._award("the hand pot", pot, seats, "everyone else folded")
            self._finish({})

    def _draw(self, seat: int, move: Move) -> None:
        if isinstance(move, Switch):
            self.switched = move.card
            self.cards[seat].remove(move.card)
            self._count_cards(seat)
        elif isinstance(move, Call):
            self.called = True
            self._queue.clear()
        self._announce(events.Moved(seat, move))
        if isinstance(move, (Draw, Switch)):
            if not self.deck:
                self.deck, self.discards = self.discards, []
                self._announce(events.Reshuffled(tuple(self.deck)))
            self._due.append(Pick(Deal, seat, self.deck))

    def _take_card(self, seat: int, card: Card) -> None:
        self.deck.remove(card)
        self.cards[seat].append(card)
        self._count_cards(seat)
        if self.switched:
            self.discards.append(self.switched)
            self.switched = None
        self._announce(events.Dealt(seat, card))

    def _count_cards(self, seat: int) -> None:
        place = self.places[seat]
        self.places[seat] = Place(place.credits, place.status, place.paid, len(self.cards[seat]))

    def _mark(self, seat: int, status: Status) -> None:
        self.places[seat] = self.places[seat]._replace(status=status)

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
            status = Status.BOMBED if rank(cards).bombed else Status.IN
            self.places[seat] = self.places[seat]._replace(shown=cards, status=status)
            self._announce(events.Shown(seat, cards))
        penalty = bomb_out_penalty(self.rules.bomb_out_penalty, self.ante, self.hand_pot)
        fines = {}
        for seat in hands:
            if self.places[seat].status is Status.BOMBED and (fine := self._charge(seat, penalty)):
                fines[seat] = fine
                self.sabacc_pot += fine
                self._announce(events.Fined(seat, fine))
        for pot in side_pots({seat: place.paid for seat, place in self.places.items()}, list(hands)):
            contenders = {seat: hands[seat] for seat in pot.seats}
            winners = best_hands(contenders)
            self.hand_pot -= pot.amount
            self._award(pot.name, pot.amount, winners, why(contenders, winners))
        winners = best_hands(hands)
        if winners and rank(hands[winners[0]]).sabacc and self.sabacc_pot:
            prize, self.sabacc_pot = self.sabacc_pot, 0
            self._award(SABACC_POT, prize, winners, f"{describe(hands[winners[0]])} claims it")
        self._finish(fines)

    def _award(self, pot: str, amount: int, winners: Sequence[int], reason: str) -> None:
        shares = split(amount, winners) if winners else {}
        for seat, share in shares.items():
            place = self.places[seat]
            self.places[seat] = place._replace(credits=place.credits + share, won=place.won + share, status=Status.WON)
        if not winners:
            self.sabacc_pot += amount
        self._announce(Awarded(pot, amount, shares, reason))

    def _finish(self, fines: dict[int, int]) -> None:
        for seat in self.order:
            if self.places[seat].status is Status.IN:
                self._mark(seat, Status.LOST)
        endings = {seat: _ending(place, fines.get(seat, 0)) for seat, place in self.places.items()}
        self.result = Result(endings, self.ante, self.sabacc_pot)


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

"""A hand of card Sabacc, from the ante to the showdown."""

from collections import deque
from collections.abc import Generator, Iterator

from sabacc_tui.cardkit.betting import BettingRound
from sabacc_tui.cardkit.dealing import CardLuck, Deal, Dealt, Pick, Reshuffled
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
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Shift, Switch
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
        # A seat's locked cards are also the first of its `cards`.
        self.fields: dict[int, tuple[Card, ...]] = dict.fromkeys(self.places, ())
        self.deck = list(DECK)
        self.discards: list[Card] = []
        self.switched: Card | None = None
        self.phase = Phase.ANTE
        self.turn = 0
        self.ante = setup.ante
        self.caller = 0
        self._mover = setup.dealer
        # Those still to move in the draw phase.
        self._queue: deque[int] = deque()
        self._due: deque[Chance] = deque()
        self._shifting: dict[int, Card] = {}
        # Whose draw-phase move is under way, in a game with the field.
        self._locker = 0
        # The showdown stops wherever a tie needs a card.
        self._settling: Iterator[None] | None = None
        self._were_bombed: set[int] = set()
        self._with_extra: dict[int, tuple[Card, ...]] = {}

    def chance(self) -> Chance | None:
        return self._due[0] if self._due else None

    def report(self) -> dict[str, object]:
        return {**self.pots.report(), "totals": [total(cards) for cards in self.cards.values()]}

    def public_report(self) -> dict[str, object]:
        totals = [total(place.shown) if place.shown else None for place in self.pots.places.values()]
        return {**self.pots.report(), "totals": totals}

    def steps_seen_by(self, seat: int) -> list[str]:
        seen = [step.seen_by(seat) if isinstance(step, CardLuck) else str(step) for step in self.steps]
        givers = [place for place, step in enumerate(self.steps) if isinstance(step, Shift)]
        # A card that a shift passes is seen by whoever gets it, too.
        shifts = (event for event in self.events if isinstance(event, events.Shifted))
        passed = (taker for shift in shifts for taker in shift.passes.values())
        for place, taker in zip(givers, passed, strict=False):
            if taker == seat:
                seen[place] = str(self.steps[place])
        return seen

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
            fields=dict(self.fields),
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
        elif self.phase is Phase.LOCK:
            self._lock(seat, move)
        else:
            self._draw(seat, move)
        if not self._locker:
            self._roll_after_a_move()
        self._advance()

    def _roll_after_a_move(self) -> None:
        if self.rules.shifts_any_time and len(seats := self.seats_in) > 1:
            self._roll(self.rules.shift_die * 2 * len(seats))

    def _fall(self, luck: Luck) -> None:
        self._due.popleft()
        # isinstance, as on every path taken once a step, because a class pattern costs several times as much.
        if isinstance(luck, Deal):
            self._take_card(luck.seat, luck.card)
        elif isinstance(luck, Roll):
            shift = luck.face in self.rules.shift_on
            self._announce(events.Rolled(luck.face, shift, self.rules.shifts_any_time))
            if shift:
                self._begin_shift()
        elif isinstance(luck, Shift):
            self._shifting[luck.seat] = luck.card
            if not self._due:
                self._shift()
        self._advance()

    def _advance(self) -> None:
        """Go on to the next point at which a seat or chance has a say."""
        while not self._due and not self.result:
            if self._settling:
                next(self._settling, None)
            elif self._locker:
                if self._loose(self._locker):
                    self.phase = Phase.LOCK
                    return
                self._locker = 0
                self._roll_after_a_move()
            elif self.phase is Phase.BETTING:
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
            elif self.caller or self.turn == self.rules.max_turns:
                self._settling = self._showdown()
            else:
                self.turn += 1
                self.phase = Phase.BETTING
                self.betting.open()
                self._announce(events.TurnBegan(self.turn))

    def _deal(self, ante: int) -> None:
        self.ante, self.phase = ante, Phase.DEAL
        self.pots.take_antes(ante, self.rules.sabacc_ante)
        self._due.extend(Pick(Deal, seat, self.deck) for seat in self.order * self.rules.hand_size)
        self._announce(Anted(self.setup.dealer, ante, ante > self.setup.ante, self.rules.sabacc_ante))

    def _end_betting(self) -> None:
        if refund := self.betting.close():
            self._announce(refund)
        if len(self.seats_in) > 1:
            self.phase, self._queue = Phase.DRAW, deque(self.seats_in)
        else:
            self._announce(self.pots.award_unseen())
            self._finish({})

    def _draw(self, seat: int, move: Move) -> None:
        if self.rules.field:
            self._locker = seat
        if rank(self.cards[seat]).bombed:
            self._were_bombed.add(seat)
        if isinstance(move, Switch):
            self.switched = move.card
            del self.cards[seat][self._place_of(seat, move.card)]
            self.pots.count_cards(seat, len(self.cards[seat]))
        elif isinstance(move, Call):
            self.caller = seat
            self._queue.clear()
        self._announce(Moved(seat, move))
        if isinstance(move, (Draw, Switch)):
            self._ask_for_a_card(seat)

    def _loose(self, seat: int) -> list[Card]:
        return self.cards[seat][len(self.fields[seat]) :]

    def _place_of(self, seat: int, card: Card) -> int:
        """Of an unlocked card, whose twin may be in the field."""
        return self.cards[seat].index(card, len(self.fields[seat]))

    def _lock(self, seat: int, move: Move) -> None:
        self.phase, self._locker = Phase.DRAW, 0
        if isinstance(move, Lock):
            cards = self.cards[seat]
            cards.insert(len(self.fields[seat]), cards.pop(self._place_of(seat, move.card)))
            self.fields[seat] += (move.card,)
            self._announce(events.Locked(seat, move.card))

    def _ask_for_a_card(self, seat: int) -> None:
        if not self.deck:
            self.deck, self.discards = self.discards, []
            self._announce(Reshuffled(tuple(self.deck)))
        self._due.append(Pick(Deal, seat, self.deck))

    def _take_card(self, seat: int, card: Card) -> None:
        self.deck.remove(card)
        if self._settling:
            self._with_extra[seat] = (*self.cards[seat], card)
            self._announce(events.Shown(seat, self._with_extra[seat], demise=True))
            return
        self.cards[seat].append(card)
        self.pots.count_cards(seat, len(self.cards[seat]))
        if self.switched:
            self.discards.append(self.switched)
            self.switched = None
        self._announce(Dealt(seat, card))

    def _roll(self, sides: int) -> None:
        if self.rules.shift_on:
            self._due.append(Die(sides))

    def _begin_shift(self) -> None:
        exposed = {seat: loose for seat in self.seats_in if (loose := self._loose(seat))}
        if len(exposed) < (1 if self.rules.redeals else 2):
            self._announce(events.Held())
        elif self.rules.redeals:
            for seat, loose in exposed.items():
                self.deck += loose
                self.cards[seat] = list(self.fields[seat])
                self.pots.count_cards(seat, len(self.cards[seat]))
                self._due.extend(Pick(Deal, seat, self.deck) for _ in loose)
            self._announce(events.Redealt())
        else:
            self._due.extend(Pick(Shift, seat, loose) for seat, loose in exposed.items())

    def _shift(self) -> None:
        lost, self._shifting = self._shifting, {}
        seats = list(lost)
        passes = {seat: seats[place - 1] for place, seat in enumerate(seats)}
        for giver, taker in passes.items():
            # The new card takes the lost one's place, so that a player sees one card change.
            self.cards[taker][self._place_of(taker, lost[taker])] = lost[giver]
        self._announce(events.Shifted(passes, lost))

    def _showdown(self) -> Iterator[None]:
        self.phase = Phase.SHOWDOWN
        if not self.caller:
            self._announce(events.HouseCalled(self.turn))
        hands = {seat: tuple(self.cards[seat]) for seat in self.seats_in}
        for seat, cards in sorted(hands.items(), key=lambda hand: rank(hand[1])):
            self.pots.show(seat, cards, Status.BOMBED if rank(cards).bombed else Status.IN)
            self._announce(events.Shown(seat, cards))
        penalty = bomb_out_penalty(self.rules.bomb_out_penalty, self.ante, self.pots.hand_pot)
        fines = {seat: self._fine(seat, penalty) for seat in hands if self.places[seat].status is Status.BOMBED}
        takers = []
        for pot in self.pots.contested():
            winners, reason = yield from self._contest({seat: hands[seat] for seat in pot.seats})
            takers.append(winners)
            self._announce(self.pots.award(pot, winners, reason))
        if self.rules.call_penalty and self.caller and self.places[self.caller].status is Status.IN:
            fines[self.caller] = self._fine(self.caller, penalty)
        if (winners := takers[0]) and rank(hands[winners[0]]).sabacc and self.pots.sabacc_pot:
            self._announce(self.pots.award_sabacc_pot(winners, f"{describe(hands[winners[0]])} claims it"))
        self._finish(fines)

    def _fine(self, seat: int, penalty: int) -> int:
        if fine := self.pots.charge(seat, penalty):
            self._announce(events.Fined(seat, fine, bombed=self.places[seat].status is Status.BOMBED))
        return fine

    def _contest(self, hands: dict[int, tuple[Card, ...]]) -> Generator[None, None, tuple[list[int], str]]:
        """Who wins one pot, and why."""
        tied = best_hands(hands)
        wanting = [seat for seat in tied if seat not in self._with_extra]
        if len(tied) < 2 or self.rules.ties == "split" or len(wanting) > len(self.deck) + len(self.discards):
            return tied, why(hands, tied)
        for seat in wanting:
            self._ask_for_a_card(seat)
            yield
        hands = {seat: self._with_extra[seat] for seat in tied}
        if winners := best_hands(hands):
            return winners, f"in sudden demise, {why(hands, winners)}"
        return tied, "they all bomb out in sudden demise"

    def _finish(self, fines: dict[int, int]) -> None:
        self.pots.close()
        endings = {
            seat: _ending(place, fines.get(seat, 0), seat in self._were_bombed) for seat, place in self.places.items()
        }
        self.result = Result(endings, self.ante, self.pots.sabacc_pot)


def _ending(place: Place, fine: int, was_bombed: bool) -> Ending:
    shown = describe(place.shown)
    summary = {
        Status.WON: f"won {place.won} with {shown}" if place.shown else f"won {place.won} unseen",
        Status.LOST: f"lost with {shown}" + (f", paid {fine}" if fine else ""),
        Status.BOMBED: f"bombed at {shown}" + (f", paid {fine}" if fine else ""),
        Status.FOLDED: "folded",
        Status.BROKE: "sat out",
    }[place.status]
    held, tally = rank(place.shown), hand_tally(place.status, place.won)
    if held.sabacc:
        tally["array" if held.kind is Kind.ARRAY else SABACCS.key] = 1
    if was_bombed and place.shown and place.status is Status.WON:
        tally["rescued"] = 1
    bad_beat = held.sabacc and place.status is Status.LOST
    return Ending(place.credits, place.status, summary, won=place.won, tally=tally, bad_beat=bad_beat)

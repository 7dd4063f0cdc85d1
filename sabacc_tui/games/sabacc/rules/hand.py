"""A hand of card Sabacc, from the ante to the showdown."""

from sabacc_tui.cardkit.dealing import CardPick, Deal
from sabacc_tui.cardkit.hand import BettingHand
from sabacc_tui.cardkit.moves import Moved
from sabacc_tui.cardkit.tallies import SABACCS, hand_tally
from sabacc_tui.engine.bout import Ending, Script, Setup, Status
from sabacc_tui.engine.steps import Die, Luck, Move
from sabacc_tui.games.sabacc.rules import events, steps
from sabacc_tui.games.sabacc.rules.cards import DECK, Card, Kind, card, describe, rank, total
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.rules.pots import best_hands, why
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Shift, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase, bomb_out_penalty


class Hand(BettingHand[HandView, Card]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, DECK)
        self.rules = setup.rules.of(SabaccRules)
        # A seat's locked cards are also the first of its `cards`. Views share this, so it is replaced, never changed.
        self.fields: dict[int, tuple[Card, ...]] = dict.fromkeys(self.places, ())
        # It reaches the discards only once its replacement is dealt, so a reshuffle can't bring it back.
        self.switched: Card | None = None
        self.phase = Phase.ANTE
        self.turn = 0
        self.caller = 0
        self._were_bombed: set[int] = set()
        self._with_extra: dict[int, tuple[Card, ...]] = {}
        self._fines: dict[int, int] = {}

    def _turns(self) -> Script[None]:
        rules, any_time = self.rules, self.rules.shifts_any_time
        self.phase = Phase.DEAL
        yield from self._ante_and_deal(rules.hand_size, rules.sabacc_ante)
        while not self.caller and self.turn < rules.max_turns:
            self.turn += 1
            self.phase = Phase.BETTING
            self._announce(events.TurnBegan(self.turn))
            yield from self._betting(self._roll_after_a_move if any_time else None)
            if len(self.seats_in) == 1:
                return
            self.phase = Phase.DRAW
            for seat in self.seats_in:
                yield from self._draw(seat, (yield seat))
                if rules.field and self._loose(seat):
                    yield from self._offer_lock(seat)
                if any_time:
                    yield from self._roll_after_a_move()
                if self.caller:
                    break
            self.phase = Phase.SHIFT
            if not any_time:
                yield from self._roll(rules.shift_die)

    def _draw(self, seat: int, move: Move) -> Script[None]:
        cards = self.cards[seat]
        if seat not in self._were_bombed and rank(cards).bombed:
            self._were_bombed.add(seat)
        if isinstance(move, Switch):
            self.switched = cards.pop(self._position(seat, move.card))
            self._hold(seat, cards)
        elif isinstance(move, Call):
            self.caller = seat
        self._announce(Moved(seat, move))
        if isinstance(move, (Draw, Switch)):
            card = yield from self._pick(Deal, seat)
            if self.switched:
                self.discards.append(self.switched)
                self.switched = None
            self._give(seat, card)

    def _offer_lock(self, seat: int) -> Script[None]:
        self.phase = Phase.LOCK
        move = yield seat
        self.phase = Phase.DRAW
        if isinstance(move, Lock):
            cards = self.cards[seat]
            cards.insert(len(self.fields[seat]), cards.pop(self._position(seat, move.card)))
            self.fields = {**self.fields, seat: (*self.fields[seat], move.card)}
            self._announce(events.Locked(seat, move.card))

    def _loose(self, seat: int) -> list[Card]:
        return self.cards[seat][len(self.fields[seat]) :]

    def _position(self, seat: int, card: Card) -> int:
        """Where an unlocked card lies in a hand. Its twin may be in the field."""
        return self.cards[seat].index(card, len(self.fields[seat]))

    def _roll_after_a_move(self) -> Script[None]:
        if len(self.seats_in) > 1:
            yield from self._roll(self.rules.shift_die * 2 * len(self.seats_in))

    def _roll(self, sides: int) -> Script[None]:
        """Roll for a shift, and carry out any that comes."""
        rules = self.rules
        if not rules.shift_on:
            return
        face = (yield Die(sides)).face
        self._announce(events.Rolled(face, face in rules.shift_on, rules.shifts_any_time))
        if face not in rules.shift_on:
            return
        exposed = {seat: loose for seat in self.seats_in if (loose := self._loose(seat))}
        if len(exposed) < (1 if rules.redeals else 2):
            self._announce(events.Held())
        elif rules.redeals:
            yield from self._redeal(exposed)
        else:
            yield from self._pass_right(exposed)

    def _redeal(self, exposed: dict[int, list[Card]]) -> Script[None]:
        for seat, loose in exposed.items():
            self.deck += loose
            self._hold(seat, list(self.fields[seat]))
        self._announce(events.Redealt())
        yield from self._deal([seat for seat, loose in exposed.items() for _ in loose])

    def _pass_right(self, exposed: dict[int, list[Card]]) -> Script[None]:
        seats, lost = list(exposed), {}
        for seat, loose in exposed.items():
            lost[seat] = (yield CardPick(Shift, seat, loose)).card
        passes = {seat: seats[position - 1] for position, seat in enumerate(seats)}
        for giver, taker in passes.items():
            # The new card takes the lost one's place, so that a player sees one card change.
            self.cards[taker][self._position(taker, lost[taker])] = lost[giver]
        self._announce(events.Shifted(passes, lost))

    def _showdown(self) -> Script[None]:
        self.phase = Phase.SHOWDOWN
        if not self.caller:
            self._announce(events.HouseCalled(self.turn))
        hands = {seat: tuple(self.cards[seat]) for seat in self.seats_in}
        for seat, cards in sorted(hands.items(), key=lambda hand: rank(hand[1])):
            self.pots.show(seat, cards, Status.BOMBED if rank(cards).bombed else Status.IN)
            self._announce(events.Shown(seat, cards))
        penalty = bomb_out_penalty(self.rules.bomb_out_penalty, self.ante, self.pots.hand_pot)
        for seat in hands:
            if self.places[seat].status is Status.BOMBED:
                self._fine(seat, penalty)
        takers = []
        for pot in self.pots.contested():
            winners, reason = yield from self._contest({seat: hands[seat] for seat in pot.seats})
            takers.append(winners)
            self._announce(self.pots.award(pot, winners, reason))
        if self.rules.call_penalty and self.caller and self.places[self.caller].status is Status.IN:
            self._fine(self.caller, penalty)
        if (winners := takers[0]) and rank(hands[winners[0]]).sabacc and self.pots.sabacc_pot:
            self._announce(self.pots.award_sabacc_pot(winners, f"{describe(hands[winners[0]])} claims it"))

    def _fine(self, seat: int, penalty: int) -> None:
        if fine := self.pots.charge(seat, penalty):
            self._fines[seat] = fine
            self._announce(events.Fined(seat, fine, bombed=self.places[seat].status is Status.BOMBED))

    def _contest(self, hands: dict[int, tuple[Card, ...]]) -> Script[tuple[list[int], str]]:
        """Decide who wins one pot, and why."""
        tied = best_hands(hands)
        wanting = [seat for seat in tied if seat not in self._with_extra]
        if len(tied) < 2 or self.rules.ties == "split" or len(wanting) > len(self.deck) + len(self.discards):
            return tied, why(hands, tied)
        for seat in wanting:
            self._with_extra[seat] = (*hands[seat], (yield from self._pick(Deal, seat)))
            self._announce(events.Shown(seat, self._with_extra[seat], demise=True))
        hands = {seat: self._with_extra[seat] for seat in tied}
        if winners := best_hands(hands):
            return winners, f"in sudden demise, {why(hands, winners)}"
        return tied, "every hand bombs out in sudden demise"

    def _shown_ending(self, seat: int) -> Ending:
        place = self.places[seat]
        held, tally = rank(place.shown), hand_tally(place.status, place.won)
        verb = {Status.WON: f"won {place.won} with", Status.LOST: "lost with", Status.BOMBED: "bombed at"}[place.status]
        summary = f"{verb} {describe(place.shown)}"
        if seat in self._fines:
            summary += f", paid {self._fines[seat]}"
        if held.sabacc:
            tally["array" if held.kind is Kind.ARRAY else SABACCS.key] = 1
        if seat in self._were_bombed and place.status is Status.WON:
            tally["rescued"] = 1
        bad_beat = held.sabacc and place.status is Status.LOST
        return Ending(place.credits, place.status, summary, place.won, tally, bad_beat)

    def steps_seen_by(self, seat: int) -> list[str]:
        seen = super().steps_seen_by(seat)
        givers = [index for index, step in enumerate(self.steps) if isinstance(step, Shift)]
        # A card that a shift passes is seen by whoever gets it, too.
        shifts = (event for event in self.events if isinstance(event, events.Shifted))
        passed = (taker for shift in shifts for taker in shift.passes.values())
        for index, taker in zip(givers, passed, strict=False):
            if taker == seat:
                seen[index] = str(self.steps[index])
        return seen

    def _view(self, seat: int | None) -> HandView:
        return self._view_with(
            HandView,
            seat,
            self.phase is Phase.BETTING,
            self.rules,
            tuple(self.cards[seat]) if seat else (),
            self.fields,
            tuple(self.discards),
            len(self.deck),
            self.phase,
            self.turn,
        )

    _total = staticmethod(total)
    _parse_move = staticmethod(steps.parse_move)
    _card_named = staticmethod(card)

    def _parse_luck(self, words: list[str]) -> Luck | None:
        return steps.parse_luck(words) or super()._parse_luck(words)

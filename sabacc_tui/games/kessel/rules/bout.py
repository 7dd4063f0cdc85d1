"""A whole game of Kessel."""

from collections import Counter
from typing import Any

from sabacc_tui.cardkit.stakes import dealt_in
from sabacc_tui.cardkit.tallies import BEST_POT
from sabacc_tui.engine.bout import Bout, Ending, Result, Script, Setup, Status
from sabacc_tui.engine.steps import Die, Play, Step
from sabacc_tui.games.kessel.rules import events, steps, tallies, tokens
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, PURE, WHOLE, Card, Deck, Ranking, Ranks, ranks_of, swapped
from sabacc_tui.games.kessel.rules.house_rules import KesselRules
from sabacc_tui.games.kessel.rules.places import KesselPlace, Reveal, Showing
from sabacc_tui.games.kessel.rules.steps import Choose, Draw, Keep, Take, Token, Use
from sabacc_tui.games.kessel.rules.view import TURNS, KesselView, Phase


class Kessel(Bout[KesselView]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rules = setup.rules.of(KesselRules)
        self.order = dealt_in(setup)
        buy_in = min(self.rules.kessel_buy_in, *(setup.seats[seat - 1].credits for seat in self.order))
        self.hand_pot = buy_in * len(self.order)
        self.places = {seat: KesselPlace(Status.BROKE, 0) for seat in setup.names}
        for seat in self.order:
            self.places[seat] = KesselPlace(Status.IN, setup.seats[seat - 1].credits - buy_in, self.rules.kessel_chips)
        self.round = 0
        self.reveal: Reveal | None = None
        self._tallies: dict[int, Counter[str]] = {seat: Counter() for seat in self.order}
        # The tokens that seats have chosen, while others have yet to.
        self._face_down: dict[int, tuple[Token, ...]] = {}
        self._clear_table()
        self._announce(events.BoughtIn(buy_in, self.rules.kessel_chips))
        self._start(self._game())

    def _clear_table(self) -> None:
        self.phase, self.turn, self.mover = Phase.DEAL, 0, 0
        self.used: Token | None = None
        self.ranking = Ranking()
        self.decks = {deck: list(WHOLE[deck]) for deck in Deck}
        self.discards: dict[Deck, tuple[Card, ...]] = dict.fromkeys(Deck, ())
        self.hands: dict[int, tuple[Card, ...]] = {}
        self.drawn: Card | None = None
        self.dice: tuple[int, ...] = ()
        for seat, place in self.places.items():
            self.places[seat] = KesselPlace(place.status, place.credits, place.stock, tokens=place.tokens)

    def _set(self, seat: int, **changes: Any) -> None:
        self.places[seat] = self.places[seat]._replace(**changes)

    def _game(self) -> Script[None]:
        if self.rules.kessel_choose_tokens and self.rules.kessel_tokens:
            yield from self._choose_tokens()
        else:
            for seat in self.order:
                yield from self._deal_tokens(seat)
        while len(self.order) > 1:
            yield from self._round()
            self.order = tuple(seat for seat in (*self.order[1:], self.order[0]) if self.places[seat].stock)
        self._finish(self.order[0])

    def _choose_tokens(self) -> Script[None]:
        def take(play: Play) -> None:
            assert isinstance(play.move, Choose)
            self._face_down[play.seat] = play.move.tokens
            self._announce(events.Chose(play.seat))

        self.phase = Phase.CHOOSE
        yield from self._ask_each(self.order, take)
        self.phase = Phase.DEAL
        for seat in self.order:
            self._grant(seat, self._face_down.pop(seat))

    def _deal_tokens(self, seat: int) -> Script[None]:
        held: tuple[Token, ...] = ()
        for _ in range(self.rules.kessel_tokens):
            grant = yield steps.TokenChance(seat, [token for token in Token if token not in held])
            held += (grant.token,)
        if held:
            self._grant(seat, held)

    def _grant(self, seat: int, held: tuple[Token, ...]) -> None:
        self._set(seat, tokens=held)
        self._announce(events.Granted(seat, held))

    def _round(self) -> Script[None]:
        self._clear_table()
        self.round += 1
        self._announce(events.RoundBegan(self.round, self.order[0]))
        for seat in self.order:
            yield from self._deal_hand(seat)
        for deck in Deck:
            card = yield from self._next_card(0, deck)
            self._discard(card)
            self._announce(events.TurnedUp(card))
        for turn in range(1, TURNS + 1):
            self.turn, self.phase, idle = turn, Phase.MOVE, True
            self._announce(events.TurnBegan(turn))
            for seat in self.order:
                idle &= yield from self._turn(seat)
            if idle and self.rules.kessel_early_reveal:
                break
        finals = yield from self._reveal()
        self._settle(finals)

    def _next_card(self, seat: int, deck: Deck) -> Script[Card]:
        if not self.decks[deck]:
            self.decks[deck], self.discards[deck] = sorted(self.discards[deck][:-1]), self.discards[deck][-1:]
            self._announce(events.Reshuffled(deck))
        card: Card = (yield steps.CardChance(seat, self.decks[deck])).card
        self.decks[deck].remove(card)
        return card

    def _deal_hand(self, seat: int) -> Script[None]:
        for deck in Deck:
            card = yield from self._next_card(seat, deck)
            self.hands[seat] = (*self.hands.get(seat, ()), card)
            self._set(seat, holds=len(self.hands[seat]))
            self._announce(events.Dealt(seat, deck, card))

    def _discard(self, card: Card) -> None:
        self.discards[card.deck] += (card,)

    def _exchange(self, seat: int, card: Card) -> Card:
        """Put a card in a hand, and return the one that it replaces."""
        old = self.hands[seat][card.deck.side]
        self.hands[seat] = tuple(card if held == old else held for held in self.hands[seat])
        return old

    def _turn(self, seat: int) -> Script[bool]:
        """Plays a seat's turn, and returns whether it did nothing without being made to."""
        self.mover = seat
        move = yield seat
        if isinstance(move, Use):
            yield from self._use(seat, move)
            move = yield seat
        place, price = self.places[seat], tokens.price(self.used)
        idle = not (self.used or place.embargoed or isinstance(move, Draw | Take))
        self._set(seat, last=move, embargoed=False)
        if isinstance(move, Draw | Take):
            self._set(seat, stock=place.stock - price, pot=place.pot + price)
        if isinstance(move, Draw):
            yield from self._draw(seat, move.deck, price)
        elif isinstance(move, Take):
            card, self.discards[move.deck] = self.discards[move.deck][-1], self.discards[move.deck][:-1]
            self._discard(old := self._exchange(seat, card))
            self._announce(events.Took(seat, card, old, price))
        else:
            self._announce(events.Stood(seat, place.stock >= price and not place.embargoed, place.embargoed))
        self.used = None
        return idle

    def _draw(self, seat: int, deck: Deck, price: int) -> Script[None]:
        self._announce(events.Drew(seat, deck, price))
        card = yield from self._next_card(seat, deck)
        self.phase, self.drawn = Phase.KEEP, card
        self._announce(events.Dealt(seat, deck, card))
        kept = isinstance((yield seat), Keep)
        self._discard(unwanted := self._exchange(seat, card) if kept else card)
        self.phase, self.drawn = Phase.MOVE, None
        self._announce(events.Discarded(seat, unwanted, kept))

    def _use(self, seat: int, use: Use) -> Script[None]:
        used = self.view(seat).preview(use)
        token, target = use.token, used.target
        self.used, self.ranking = token, tokens.reranked(self.ranking, token)
        self.places = tokens.changed(self.places, used.changes)
        self._set(seat, tokens=tuple(held for held in self.places[seat].tokens if held is not token))
        if token is Token.EMBARGO:
            self._set(target, embargoed=True)
        elif token is Token.IMMUNITY:
            self._set(seat, immune=True)
        self._announce(used)
        if token is Token.EXHAUSTION:
            for card in (cards := self.hands.pop(target)):
                self._discard(card)
            self._set(target, holds=0)
            self._announce(events.Exhausted(target, cards))
            yield from self._deal_hand(target)
        elif token is Token.DIRECT_TRANSACTION:
            self.hands |= (hands := {seat: self.hands[target], target: self.hands[seat]})
            self._announce(events.Traded((seat, target), hands))
        elif token is Token.PRIME_SABACC:
            self.phase = Phase.PRIME
            face = yield from self._pick_die(seat)
            self.phase, self.ranking = Phase.MOVE, self.ranking._replace(prime=face)
            self._announce(events.Picked(seat, face, f"{face}-{face} is the best pair"))

    def _pick_die(self, seat: int) -> Script[int]:
        first = yield Die(6, seat)
        second = yield Die(6, seat)
        self.dice = first.face, second.face
        self._announce(events.Rolled(seat, self.dice))
        face: int = (yield seat).face
        self.dice = ()
        return face

    def _show(self, seat: int, **changes: Any) -> None:
        assert self.reveal
        seats = self.reveal.seats
        self.reveal = self.reveal._replace(seats={**seats, seat: seats[seat]._replace(**changes)})

    def _name(self, ranks: Ranks) -> str:
        return "" if IMPOSTOR in ranks else self.ranking.describe(ranks)

    def _reveal(self) -> Script[dict[int, Ranks]]:
        self.phase, self.mover = Phase.REVEAL, 0
        self.reveal = Reveal(self.round, self.ranking, dict.fromkeys(self.order, Showing()))
        self._announce(events.RevealBegan(early=self.turn < TURNS))
        finals = {}
        for seat in self.order:
            self.mover, ranks = seat, self.ranking.fixed(ranks_of(self.hands[seat]))
            self._show(seat, cards=self.hands[seat], ranks=ranks)
            self._announce(events.Shown(seat, self.hands[seat], self._name(ranks)))
            while IMPOSTOR in ranks:
                face = yield from self._pick_die(seat)
                ranks = swapped(ranks, ranks.index(IMPOSTOR), face)
                self._show(seat, ranks=ranks)
                self._announce(events.Picked(seat, face, self._name(ranks)))
            finals[seat] = ranks
        self.mover = 0
        return finals

    def _settle(self, finals: dict[int, Ranks]) -> None:
        scores = {seat: self.ranking.score(ranks) for seat, ranks in finals.items()}
        winners = {seat: self.places[seat].pot for seat, score in scores.items() if score == min(scores.values())}
        for seat, score in scores.items():
            self._tallies[seat].update(tallies.of_round(won=seat in winners, pure=score == PURE))
        for seat, pot in winners.items():
            stock = max(self.places[seat].stock + pot, 1)
            self._set(seat, stock=stock, pot=0)
            self._show(seat, won=True, left=stock)
        self._announce(events.RoundWon(winners, self._name(finals[next(iter(winners))])))
        losers = [seat for seat in self.order if seat not in winners]
        for seat in losers:
            place = self.places[seat]
            tax = min(scores[seat].tax, place.stock)
            self._set(seat, stock=place.stock - tax, pot=0)
            self._show(seat, lost=place.pot + tax, left=place.stock - tax)
            self._announce(events.Paid(seat, place.pot, tax, place.stock - tax))
        for seat in losers:
            if not self.places[seat].stock:
                self._set(seat, status=Status.LOST)
                self._announce(events.WentOut(seat))

    def _finish(self, winner: int) -> None:
        pot, self.hand_pot = self.hand_pot, 0
        self._set(winner, status=Status.WON, credits=self.places[winner].credits + pot)
        endings = {seat: Ending(0, Status.BROKE, "broke") for seat in self.places}
        for seat, tally in self._tallies.items():
            place, won = self.places[seat], pot if seat == winner else 0
            summary = f"won {pot:,}" if won else f"out in round {tally[tallies.ROUNDS.key]}"
            counts = {**tally, tallies.GAMES.key: 1, tallies.GAMES_WON.key: int(seat == winner), BEST_POT.key: won}
            endings[seat] = Ending(place.credits, place.status, summary, won, counts)
        self.result = Result(endings, self.setup.ante, self.setup.sabacc_pot)
        self._announce(events.GameWon(winner, pot))

    _parse_move = staticmethod(steps.parse_move)
    _parse_luck = staticmethod(steps.parse_luck)

    def steps_seen_by(self, seat: int) -> list[str]:
        return [self._step_seen_by(seat, step) for step in self.steps]

    def _step_seen_by(self, seat: int, step: Step) -> str:
        match step:
            case steps.Deal(holder) if holder not in (0, seat):
                return f"deal {holder} ?"
            case Play(chooser, Choose()) if chooser != seat and self.phase is Phase.CHOOSE:
                return f"{chooser} choose ?"
        return str(step)

    def seats_in_play(self) -> tuple[int, ...]:
        return self.order

    def decks_to_draw_from(self) -> list[list[Card]]:
        return list(self.decks.values())

    @property
    def deals(self) -> int:
        return self.round

    def score(self, seat: int) -> float:
        return float(self.places[seat].status is Status.WON)

    def report(self) -> dict[str, object]:
        places = self.places.values()
        return {
            "hand_pot": self.hand_pot,
            "sabacc_pot": self.setup.sabacc_pot,
            "credits": [place.credits for place in places],
            "totals": [place.stock for place in places],
            "statuses": [place.status.value for place in places],
            "round": self.round,
            "pots": [place.pot for place in places],
        }

    def public_report(self) -> dict[str, object]:
        return self.report()

    def _view(self, seat: int | None) -> KesselView:
        places = dict(self.places)
        if seat in self._face_down:
            places[seat] = places[seat]._replace(tokens=self._face_down[seat])
        return KesselView(
            seat=seat,
            setup=self.setup,
            log=self.log(seat),
            waiting_for=self.waiting_for(),
            result=self.result,
            phase=self.phase,
            round=self.round,
            turn=self.turn,
            order=self.order,
            mover=self.mover,
            used=self.used,
            places=places,
            hand_pot=self.hand_pot,
            ranking=self.ranking,
            deck_sizes={deck: len(cards) for deck, cards in self.decks.items()},
            discards=dict(self.discards),
            dice=self.dice,
            reveal=self.reveal,
            cards=self.hands.get(seat or 0, ()),
            drawn=self.drawn if seat == self.mover else None,
        )

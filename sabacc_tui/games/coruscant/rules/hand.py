"""A hand of Coruscant Shift, from the ante to the showdown."""

from sabacc_tui.cardkit.corellian_deck import DECK, Card, card, total
from sabacc_tui.cardkit.dealing import without
from sabacc_tui.cardkit.hand import BettingHand
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.cardkit.pots import Pot
from sabacc_tui.cardkit.tallies import hand_tally
from sabacc_tui.engine.bout import Ending, Script, Setup, Status
from sabacc_tui.engine.steps import Die, Play
from sabacc_tui.games.coruscant.rules import events, steps
from sabacc_tui.games.coruscant.rules.house_rules import CoruscantRules
from sabacc_tui.games.coruscant.rules.steps import SetAside, cards_of
from sabacc_tui.games.coruscant.rules.target import GOLD, SILVER, Merit
from sabacc_tui.games.coruscant.rules.view import BETTING_PHASES, DEALT, CoruscantView, Phase, target_of


class CoruscantHand(BettingHand[CoruscantView, Card]):
    DISCARDS_FACE_UP = False

    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules.of(CoruscantRules)
        self.phase = Phase.ANTE
        self.dice: tuple[int, ...] = ()
        self.kept: dict[int, tuple[Card, ...]] = dict.fromkeys(setup.names, ())
        self.sizes: dict[int, int] = {}
        # How many steps had been taken when the cards were last counted.
        self._counted_at = 0
        super().__init__(setup, DECK)

    def _turns(self) -> Script[None]:
        self.phase = Phase.DEAL
        yield from self._ante_and_deal(DEALT)
        self.dice = (yield Die(len(GOLD))).face, (yield Die(len(SILVER))).face
        self.target = target_of(self.dice)
        self._announce(events.Rolled(self.target))
        self.phase = Phase.SELECT
        yield from self._ask_each(self.seats_in, self._set_aside)
        self.phase = Phase.FIRST_BETS
        self._count()
        yield from self._betting()
        if len(self.seats_in) == 1:
            return
        self.phase = Phase.SHIFT
        self._discard_the_rest()
        self._announce(events.Shifted())
        yield from self._deal([seat for seat in self.seats_in for _ in range(DEALT - self.sizes[seat])])
        self.phase = Phase.ADD
        yield from self._ask_each([seat for seat in self.seats_in if self.sizes[seat] < DEALT], self._set_aside)
        self.phase = Phase.LAST_BETS
        self._discard_the_rest()
        self._count()
        yield from self._betting()

    def _set_aside(self, play: Play) -> None:
        self.kept[play.seat] += cards_of(play.move)
        self._announce(events.Chose(play.seat, cards_of(play.move)))

    def _count(self) -> None:
        self.sizes, self._counted_at = {seat: len(self.kept[seat]) for seat in self.seats_in}, len(self.steps)
        self._announce(events.Counted(self.sizes))

    def _discard_the_rest(self) -> None:
        for seat in self.seats_in:
            rest = without(self.cards[seat], self.kept[seat])
            self.discards += rest
            self._hold(seat, without(self.cards[seat], rest))

    def _merit(self, seat: int) -> Merit:
        return self.target.merit(self.kept[seat], self.rules)

    def _showdown(self) -> Script[None]:
        self.phase = Phase.SHOWDOWN
        for seat in sorted(self.seats_in, key=self._merit):
            self.pots.show(seat, tuple(self.cards[seat]))
            self._announce(events.Shown(seat, tuple(self.cards[seat]), self.target))
        for pot in self.pots.contested():
            self._award(pot)
        yield from ()

    def _award(self, pot: Pot) -> None:
        best, *others = sorted(pot.seats, key=self._merit, reverse=True)
        why = "nobody else in the hand paid into it"
        if others:
            why = self.target.why_it_beats(self.kept[best], self.kept[others[0]], self.rules)
        winners = [seat for seat in pot.seats if self._merit(seat) == self._merit(best)]
        self._announce(self.pots.award(pot, winners, why))

    def _shown_ending(self, seat: int) -> Ending:
        place = self.places[seat]
        tally = hand_tally(place.status, place.won)
        if not self._merit(seat).nearness:
            tally["on_target"] = 1
        outcome = "lost" if place.status is Status.LOST else f"won {place.won}"
        return Ending(place.credits, place.status, f"{outcome}: {self.target.describe(place.shown)}", place.won, tally)

    def _view(self, seat: int | None) -> CoruscantView:
        return self._view_with(
            CoruscantView,
            seat,
            self.phase in BETTING_PHASES,
            self.rules,
            tuple(self.cards[seat]) if seat else (),
            self.kept[seat] if seat else (),
            self.sizes,
            self.dice,
            self.phase,
        )

    def report(self) -> dict[str, object]:
        return {**super().report(), "totals": [total(cards) for cards in self.kept.values()]}

    def steps_seen_by(self, seat: int) -> list[str]:
        seen = super().steps_seen_by(seat)
        for at, step in enumerate(self.steps):
            if isinstance(step, Play) and step.seat != seat and isinstance(step.move, (SetAside, Stand)):
                words = [seen[at].split()[1], *"?" * len(cards_of(step.move))] if at < self._counted_at else ["?"]
                seen[at] = f"{step.seat} {' '.join(words)}"
        return seen

    _total = staticmethod(total)
    _parse_move = staticmethod(steps.parse_move)
    _card_named = staticmethod(card)

"""One seat's view of a hand of Denon Rules, and what it may post."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from sabacc_tui.cardkit.stakes import ante_objection, antes
from sabacc_tui.engine.bout import Section, Status, View
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.denon.rules.posts import CARDS, SKIFTERS, Flash, Holding, Post, Special, Thunder
from sabacc_tui.games.denon.rules.rounds import History
from sabacc_tui.games.denon.rules.story import seat_by_seat

OPTIONS = tuple(product(CARDS, SKIFTERS))


def lockable(held: Holding) -> list[tuple[Special, ...]]:
    """Each different choice of Specials to lock."""
    specials = sorted(held.specials)
    return list(dict.fromkeys(pick for size in range(len(specials) + 1) for pick in combinations(specials, size)))


@dataclass(slots=True)
class DenonView(View):
    order: tuple[int, ...]
    stacks: Mapping[int, int]
    # 0 until the dealer has named the ante.
    stake: int
    pot: int
    history: History | None
    done: frozenset[int]
    shown: Mapping[int, History]
    statuses: Mapping[int, Status]

    def credits(self, seat: int) -> int:
        return self.stacks[seat]

    @property
    def flashing(self) -> bool:
        return self.history is not None and not self.history.rounds

    def facts(self) -> dict[str, object]:
        held = self.history.holding if self.history else Holding(0)
        specials = [special.name for special in held.specials]
        return {"core": held.core, "specials": specials, "total": held.net, "hand_pot": self.pot}

    def own_story(self) -> list[Section]:
        return seat_by_seat(self.setup, self.stake, self.order, self.shown, self.result.seats) if self.result else []

    def moves(self) -> Sequence[Move]:
        if not self.my_move:
            return ()
        if not self.history:
            return antes(self.setup)
        if not self.flashing:
            return [Thunder(*options) for options in OPTIONS]
        held = self.history.holding
        return [Flash(*options, *lock) for lock in product((held.core, 0), lockable(held)) for options in OPTIONS]

    def safe_move(self) -> Move:
        if self.history and self.flashing:
            return Flash(core=self.history.holding.core, specials=self.history.holding.specials)
        return self.moves()[0]

    def objection(self, move: Move) -> str | None:
        if not self.history:
            return ante_objection(self.setup, move)
        if not isinstance(move, Flash if self.flashing else Thunder):
            return f"Your {'Flash' if self.flashing else 'Thunder'} post comes next."
        if isinstance(move, Post) and (move.card, move.skifter) not in OPTIONS:
            return "A card is for the Core Value or a Special, and a Skifter is +5 or -5."
        if isinstance(move, Flash):
            held = self.history.holding
            if not 0 <= move.core <= held.core:
                return f"Your Core Value is {held.core}, so you can't lock {move.core}."
            for special in Counter(move.specials) - Counter(held.specials):
                have = "hold only one" if special in held.specials else "don't hold the"
                return f"You {have} {special.title} to lock."
        return None

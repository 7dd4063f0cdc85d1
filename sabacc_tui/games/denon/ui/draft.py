"""The post that the player is putting together."""

from sabacc_tui.games.denon.rules.posts import CARDS, SKIFTERS, Flash, Holding, Post, Thunder

CORE, CARD, SKIFTER = "core", "card", "skifter"
# A row is one of those, or a Special's place in the hand.
Row = str | int
CARD_WORDS = {"": "none", "core": "+d6 Core Value", "special": "one more Special"}
SKIFTER_WORDS = {0: "none", 5: "+5", -5: "-5"}


class Draft:
    def __init__(self, held: Holding, flashing: bool) -> None:
        self.held, self.flashing = held, flashing
        self.core, self.card, self.skifter = 0, "", 0
        self.locked: set[int] = set()
        self.rows: list[Row] = [CORE, *range(len(held.specials)), CARD, SKIFTER] if flashing else [CARD, SKIFTER]
        self.row = self.rows[0]

    @property
    def post(self) -> Post:
        if not self.flashing:
            return Thunder(self.card, self.skifter)
        return Flash(self.card, self.skifter, self.core, tuple(self.held.specials[place] for place in self.locked))

    def copy(self, post: Post) -> None:
        self.card, self.skifter = post.card, post.skifter
        if isinstance(post, Flash):
            self.core, self.locked = post.core, set()
            for special in post.specials:
                places = (place for place, held in enumerate(self.held.specials) if held == special)
                self.locked.add(next(place for place in places if place not in self.locked))

    def choose(self, by: int) -> None:
        self.row = self.rows[(self.rows.index(self.row) + by) % len(self.rows)]

    def push(self, by: int) -> None:
        """Left or right. The InterField is on the left."""
        if self.row == CORE:
            self.lock_core(self.core - by)
        elif isinstance(self.row, int):
            (self.locked.add if by < 0 else self.locked.discard)(self.row)
        elif self.row == CARD:
            self.card = CARDS[(CARDS.index(self.card) + by) % len(CARDS)]
        else:
            self.skifter = SKIFTERS[(SKIFTERS.index(self.skifter) + by) % len(SKIFTERS)]

    def toggle(self, row: Row | None = None) -> None:
        self.row = self.row if row is None else row
        if self.row == CORE:
            self.lock_core(0 if self.core == self.held.core else self.held.core)
        else:
            self.push(-1 if isinstance(self.row, int) and self.row not in self.locked else 1)

    @property
    def all_locked(self) -> bool:
        return (self.core, len(self.locked)) == (self.held.core, len(self.held.specials))

    def toggle_all(self) -> None:
        self.core, self.locked = (0, set()) if self.all_locked else (self.held.core, {*range(len(self.held.specials))})

    def lock_core(self, amount: int) -> None:
        self.row, self.core = CORE, min(max(amount, 0), self.held.core)

    def pick_card(self, card: str) -> None:
        self.row, self.card = CARD, card

    def pick_skifter(self, skifter: int) -> None:
        self.row, self.skifter = SKIFTER, skifter

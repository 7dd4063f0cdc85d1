"""Charms, which work by themselves and combine, and the files that people write them in."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from sabacc_tui.career.tricks import TRICKS
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.game import Game, Measure
from sabacc_tui.engine.house_rules import credits
from sabacc_tui.model.tallies import declared
from sabacc_tui.schema import BadFile, BoolField, ChoiceField, IntField, ListField, TableField, TextField
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.text import clean, counted, listed

OURS = Path(__file__).parent / "charms"
MOST_CHARMS = 100
# What can be said of a hand, besides the tallies that it adds to.
OCCASIONS = ("won", "lost", "folded", "strong", "four-cards", "streak", "behind", "clean", "trick", "watched")
_NEED_CARDS = ("folded", "four-cards")


@dataclass(frozen=True, slots=True)
class Charm:
    # Its file's name.
    key: str
    name: str
    about: str
    price: int
    # The trophies that it takes before the fence has it.
    trophies: int = 0
    # After a hand of which all this is so, the house `pays` opening antes, pay is multiplied, and suspicion `cools`.
    when: tuple[str, ...] = ()
    pays: int = 0
    times: int = 1
    cools: int = 0
    # These hold all the time.
    picks: int = 0
    quiets: int = 0
    alibis: int = 0
    duel_antes: int = 0
    interest: int = 0
    discount: int = 0
    bodyguard: bool = False
    reads_tells: bool = False

    def works_in(self, game: Game) -> bool:
        """A duel of one bout has no next hand for pay or chips to help in."""
        if game.measure is Measure.WINS:
            return not (self.when or self.duel_antes)
        counted_here = {*OCCASIONS, *(tally.key for tally in game.tallies)}
        return all(word in counted_here and (game.deck or word not in _NEED_CARDS) for word in self.when)


class Payment(NamedTuple):
    """A charm that lights up after a hand, and what the house owes once it has."""

    charm: Charm
    total: int


def lit_by(charms: Sequence[Charm], game: Game, facts: Collection[str]) -> list[Charm]:
    return [charm for charm in charms if charm.works_in(game) and all(word in facts for word in charm.when)]


def payments(lit: Sequence[Charm], ante: int, most: int) -> list[Payment]:
    """Those that pay come first, and then those that multiply, if there is anything to multiply."""
    total, paid = 0, []
    for charm in lit:
        if charm.pays:
            total = min(total + charm.pays * ante, most)
            paid.append(Payment(charm, total))
    for charm in lit:
        if total and charm.times > 1:
            total = min(total * charm.times, most)
            paid.append(Payment(charm, total))
    return paid


_EFFECTS = {
    "pays": (IntField(1, 20), "the house pays {} times the table's first ante"),
    "times": (IntField(2, 10), "all pay is multiplied by {}"),
    "cools": (IntField(1, 100), "suspicion falls by {}"),
    "picks": (IntField(1, 2), "a Second deal and a Sleeve have more cards, by {}"),
    "quiets": (IntField(1, 3), "a trick adds {} less suspicion"),
    "alibis": (IntField(1, 3), "you talk your way out of being caught, up to {} a visit"),
    "duel_antes": (IntField(1, 40), "you start a duel with {} more antes"),
    "interest": (IntField(1, 50), "your bankroll earns {}% a visit"),
    "discount": (IntField(1, 50), "the fence takes {}% less"),
    "bodyguard": (BoolField(), "a bodyguard joins your brawls, and nobody dares fine you"),
    "reads_tells": (BoolField(), "you know every champion's tell"),
}
_AFTER_A_HAND = ("pays", "times", "cools")


def _charm_field() -> TableField:
    occasion = ChoiceField(list(dict.fromkeys((*OCCASIONS, *declared()))))
    keys = {"name": TextField(18), "about": TextField(76), "price": credits(CHIP), "trophies": IntField(0, 100)}
    effects = {key: field for key, (field, _) in _EFFECTS.items()}
    return TableField(
        {**keys, "when": ListField(occasion, 4, lone=True), **effects}, ("name", "about", "price"), ("charm",)
    )


def charm_from(table: object, key: str, file: Path) -> Charm:
    found = _charm_field().check(table, file)
    if key in TRICKS:
        raise BadFile(file, "Its file has the name of a trick. Rename it.")
    if not any(found.get(effect) for effect in _EFFECTS):
        raise BadFile(file, f"It does nothing. Add {listed(_EFFECTS, 'or')}.")
    if found.get("when") and not found.keys() & _AFTER_A_HAND:
        raise BadFile(file, f"when has nothing to bring about. Add {listed(_AFTER_A_HAND, 'or')}, or leave it out.")
    return Charm(key, **found)


def read_charm(file: Path) -> Charm:
    return charm_from(read_toml(file, typed=True), clean(file.stem) or "charm", file)


def charm_table(charm: Charm) -> dict[str, Any]:
    """What a file would hold for it."""
    plain = asdict(Charm(charm.key, "", "", 0))
    return {key: value for key, value in asdict(charm).items() if value != plain[key]}


def describe(charm: Charm) -> Iterator[str]:
    """What a file has been taken to mean."""
    opens = f", once you have {counted(charm.trophies, 'trophy')}".replace("trophys", "trophies")
    yield f"{charm.name}, for {charm.price:,} at the fence{opens if charm.trophies else ''}."
    after = f"After a hand that is {listed(charm.when)}" if charm.when else "After every hand"
    for key, value in charm_table(charm).items():
        if key in _EFFECTS:
            yield f"{after if key in _AFTER_A_HAND else 'Always'}, {_EFFECTS[key][1].format(value)}."

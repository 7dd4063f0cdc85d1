"""The card game's house rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from sabacc_tui.engine.house_rules import Clash, HouseRules, Rules, credits, rule
from sabacc_tui.schema import BoolField, ChoiceField, IntField, ListField
from sabacc_tui.text import capital, counted, percent


@dataclass(frozen=True)
class SabaccRules(Rules):
    hand_size: int = rule(
        2, IntField(1, 3), "Hand size", "Cards dealt to each seat. With 3, an Idiot's Array can be dealt."
    )
    bomb_out_penalty: str = rule(
        "ante",
        ChoiceField(("ante", "hand-pot")),
        "Bomb-out penalty",
        "What a bombed hand pays into the Sabacc pot: the ante, or the size of the whole hand pot.",
    )
    shift_die: int = rule(
        6, IntField(2, 100, prefix="d"), "Shift die", "The sides of the die that is rolled for a shift."
    )
    shift_on: tuple[int, ...] = rule(
        (1, 2),
        ListField(IntField(1, 100), 100, lone=True),
        "Shift on",
        "The faces of that die that bring a shift. With none, the cards never shift.",
    )
    shift_timing: str = rule(
        "after-draw",
        ChoiceField(("after-draw", "any-time")),
        "Shift timing",
        "Roll once after each draw phase, or after every move with a bigger die: as many shifts, at any moment.",
    )
    call_turn: int = rule(
        5, IntField(1, 50), "First turn to call", "From this turn on, a seat may call and end the hand."
    )
    max_turns: int = rule(12, IntField(1, 50), "Last turn", "After this turn the house calls the hand.")
    sabacc_ante: int = rule(0, credits(), "Sabacc ante", "What each seat also pays into the Sabacc pot every hand.")
    field: bool = rule(
        False,
        BoolField(),
        "Interference field",
        "After each draw you may lock a card face up, where no shift can touch it.",
    )
    shift_effect: str = rule(
        "pass",
        ChoiceField(("pass", "redeal")),
        "Shift effect",
        "In a shift each hand passes one card to its right, or all its unlocked cards are dealt again.",
    )
    ties: str = rule(
        "split",
        ChoiceField(("split", "sudden-demise")),
        "Ties",
        "Equal hands split the pot, or each takes one more card to settle it.",
    )
    call_penalty: bool = rule(
        False, BoolField(), "Call penalty", "Whether a caller who wins nothing pays what a bomb-out does."
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "shift_on", tuple(sorted(self.shift_on)))

    @property
    def shift_chance(self) -> float:
        """The chance of a shift in one turn, exact for `after-draw` and close for `any-time`."""
        return len(self.shift_on) / self.shift_die

    @property
    def shifts_any_time(self) -> bool:
        return self.shift_timing == "any-time"

    @property
    def redeals(self) -> bool:
        return self.shift_effect == "redeal"

    @property
    def shift_odds(self) -> str:
        chance = Fraction(len(self.shift_on), self.shift_die)
        if chance == 1 and self.shifts_any_time:
            return "about once"
        if chance in (0, 1):
            return "always" if chance else "never"
        return f"{chance.numerator} in {chance.denominator}" if chance.denominator <= 10 else percent(float(chance))

    def clashes(self) -> Iterator[Clash]:
        if max(self.shift_on, default=0) > self.shift_die:
            yield Clash(("shift_on", "shift_die"), "Use faces that the die has.")
        if self.call_turn > self.max_turns:
            yield Clash(("call_turn", "max_turns"), "Make call_turn no later than max_turns.")
        if len(set(self.shift_on)) < len(self.shift_on):
            yield Clash(("shift_on",), "It has a face twice. List each face once.")

    def remark(self) -> str:
        exactly = f" ({percent(self.shift_chance)})" if " in " in self.shift_odds else ""
        return f"Chance of a shift each turn: {self.shift_odds}{exactly}"


def summary(house: HouseRules) -> list[str]:
    rules = house.of(SabaccRules)
    timing = ", at any time" if rules.shifts_any_time and rules.shift_on else ""
    extras = {"the field": rules.field, "sudden demise": rules.ties != "split", "call penalty": rules.call_penalty}
    lines = [
        house.stakes(rules.sabacc_ante),
        f"{counted(rules.hand_size, 'card')} each, call from turn {rules.call_turn}",
        house.limit(),
        f"{'Redeals' if rules.redeals else 'Shifts'}: {rules.shift_odds}{timing}",
        f"Bombing costs the {rules.bomb_out_penalty.replace('-', ' ')}",
    ]
    if any(extras.values()):
        lines.append(capital(", ".join(words for words, on in extras.items() if on)))
    return lines

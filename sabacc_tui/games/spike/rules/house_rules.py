"""Corellian Spike's house rules."""

from dataclasses import dataclass

from sabacc_tui.engine.house_rules import HouseRules, Rules, credits, rule
from sabacc_tui.schema import ChoiceField


@dataclass(frozen=True)
class SpikeRules(Rules):
    spike_ante: int = rule(3, credits(), "Spike ante", "What each seat also pays into the Sabacc pot every hand.")
    spike_fee: int = rule(0, credits(), "Spike fee", "What a gain, a replace or a swap pays into the Sabacc pot.")
    spike_dice: str = rule(
        "after-bets",
        ChoiceField(("after-bets", "before-bets")),
        "Spike dice",
        "When the dice are rolled. Before the bets, the last bet is on the hand that is shown.",
    )
    spike_pot: str = rule(
        "any-zero",
        ChoiceField(("any-zero", "named")),
        "Spike pot",
        "What takes the Sabacc pot: any winning zero, or only a named one, from a Pair up.",
    )

    @property
    def dice_first(self) -> bool:
        return self.spike_dice == "before-bets"

    @property
    def pot_needs_name(self) -> bool:
        return self.spike_pot == "named"


def summary(house: HouseRules) -> list[str]:
    rules = house.of(SpikeRules)
    return [
        house.stakes(rules.spike_ante),
        house.limit(),
        f"A new card costs {rules.spike_fee:,}" if rules.spike_fee else "New cards are free",
        f"Dice {rules.spike_dice.replace('-', ' the ')}",
        f"Sabacc pot: {'a named' if rules.pot_needs_name else 'any'} zero",
    ]

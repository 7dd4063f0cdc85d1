"""Coruscant Shift's house rule."""

from dataclasses import dataclass

from sabacc_tui.engine.house_rules import HouseRules, Rules, rule
from sabacc_tui.schema import ChoiceField


@dataclass(frozen=True)
class CoruscantRules(Rules):
    coruscant_ties: str = rule(
        "high-card",
        ChoiceField(("high-card", "split")),
        "Coruscant ties",
        "When distance and suit are level: the higher total and then the highest plus card wins, or the pot is split.",
    )

    @property
    def splits_ties(self) -> bool:
        return self.coruscant_ties == "split"


def summary(house: HouseRules) -> list[str]:
    ties = "Ties split the pot" if house.of(CoruscantRules).splits_ties else "Ties go to the high card"
    return [house.stakes(), house.limit(), ties]

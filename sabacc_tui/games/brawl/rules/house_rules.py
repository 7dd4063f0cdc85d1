"""The brawl's house rules."""

from dataclasses import dataclass

from sabacc_tui.engine.house_rules import HouseRules, Rules, rule
from sabacc_tui.schema import ChoiceField, IntField
from sabacc_tui.text import counted


@dataclass(frozen=True)
class BrawlRules(Rules):
    crowd: int = rule(
        20, IntField(8, 60), "Brawl crowd", "How many patrons are in the cantina when a brawl breaks out."
    )
    tension: int = rule(
        1, IntField(1, 3), "Brawl tension", "How many gawkers join each squad after every round of a brawl."
    )
    brawl_rounds: int = rule(30, IntField(1, 99), "Brawl rounds", "The round after which a brawl ends on points.")
    trouble_brawl: str = rule(
        "short",
        ChoiceField(("short", "full")),
        "Trouble's brawl",
        "A thrown drink starts a short brawl, which you lead in person, or the full one with two squads and a crowd.",
    )


def summary(house: HouseRules) -> list[str]:
    rules = house.of(BrawlRules)
    return [
        f"A crowd of {rules.crowd}",
        f"{counted(rules.tension, 'gawker')} a round for each side",
        f"The loser pays {house.brawl_stake:,}",
    ]


def trouble_words(house: HouseRules) -> str:
    return (
        "a two-minute brawl, face to face," if house.of(BrawlRules).trouble_brawl == "short" else "a five-minute brawl"
    )

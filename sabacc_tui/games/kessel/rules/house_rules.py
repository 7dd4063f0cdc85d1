"""Kessel's house rules."""

from dataclasses import dataclass, replace

from sabacc_tui.engine.credits import CHIP, MOST_CREDITS
from sabacc_tui.engine.house_rules import HouseRules, Rules, credits, rule
from sabacc_tui.schema import BoolField, IntField
from sabacc_tui.text import counted

KNOCKOUT_ANTES = 10


@dataclass(frozen=True)
class KesselRules(Rules):
    kessel_chips: int = rule(6, IntField(4, 8), "Chips", "The chips that each seat starts a game of Kessel with.")
    kessel_buy_in: int = rule(
        60, credits(CHIP), "Buy-in", "What each seat pays to play. The last seat in takes it all."
    )
    kessel_tokens: int = rule(3, IntField(0, 3), "Shift tokens", "How many each seat gets. Each works once a game.")
    kessel_choose_tokens: bool = rule(
        False, BoolField(), "Choose tokens", "Whether each seat chooses its tokens, instead of being dealt them."
    )
    kessel_early_reveal: bool = rule(
        True, BoolField(), "Early reveal", "Whether a turn in which everybody stands ends the round."
    )


def summary(house: HouseRules) -> list[str]:
    rules = house.of(KesselRules)
    token = "chosen token" if rules.kessel_choose_tokens else "token"
    return [
        f"{house.starting_credits:,} credits, buy-in {rules.kessel_buy_in:,}",
        f"{rules.kessel_chips} chips and {counted(rules.kessel_tokens, token)} each",
        "Up to three turns a round" if rules.kessel_early_reveal else "Always three turns a round",
    ]


def knockout_stake(ante: int) -> tuple[str, int]:
    return "buy-in", min(KNOCKOUT_ANTES * ante, MOST_CREDITS)


def in_knockout(house: HouseRules, ante: int) -> HouseRules:
    _, buy_in = knockout_stake(ante)
    return house.having(replace(house.of(KesselRules), kessel_buy_in=buy_in))

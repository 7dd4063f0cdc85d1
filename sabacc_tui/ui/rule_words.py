"""House rules in a player's words."""

from fractions import Fraction

from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.text import counted, percent


def shift_odds(rules: HouseRules) -> str:
    chance = Fraction(len(rules.shift_on), rules.shift_die)
    if chance in (0, 1):
        return "always" if chance else "never"
    return f"{chance.numerator} in {chance.denominator}" if chance.denominator <= 10 else percent(float(chance))


def summary(rules: HouseRules, game: str) -> list[str]:
    stakes = f"{rules.starting_credits:,} credits, ante {rules.starting_ante:,}"
    if game == "denon":
        return [stakes]
    if game == "brawl":
        return [
            f"A crowd of {rules.crowd}",
            f"{counted(rules.tension, 'gawker')} a round for each side",
            f"The loser pays {rules.brawl_stake:,}",
        ]
    timing = ", at any time" if rules.shifts_any_time and rules.shift_on else ""
    return [
        stakes,
        f"{counted(rules.hand_size, 'card')} each, call from turn {rules.call_turn}",
        f"Bets up to {rules.bet_limit:,}" if rules.bet_limit else "No betting limit",
        f"Shifts: {shift_odds(rules)}{timing}",
        f"Bombing costs the {rules.bomb_out_penalty.replace('-', ' ')}",
    ]

"""House rules. Each has one owner, the night or a game, which declares its default, limits and words in one place."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, TypeVar

from sabacc_tui.engine.credits import CHIP, MOST_CREDITS
from sabacc_tui.schema import BoolField, ChoiceField, Field, IntField

T = TypeVar("T")
R = TypeVar("R", bound="Rules")


class Rule(NamedTuple):
    field: Field
    title: str
    meaning: str


class Clash(NamedTuple):
    """Rules whose values can't stand together."""

    keys: tuple[str, ...]
    cure: str


def rule(default: T, allowed: Field, title: str, meaning: str) -> T:
    return field(default=default, metadata={"rule": Rule(allowed, title, meaning)})


def credits(least: int = 0) -> IntField:
    return IntField(least, MOST_CREDITS, CHIP)


@dataclass(frozen=True)
class Rules:
    """One owner's house rules, each made with `rule`. Their names are keys in files."""

    @classmethod
    def declared(cls) -> dict[str, Rule]:
        return {key.name: key.metadata["rule"] for key in fields(cls) if key.metadata}

    def values(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.declared()}

    def clashes(self) -> Iterable[Clash]:
        return ()

    def remark(self) -> str:
        """Something worth knowing that follows from them."""
        return ""


@dataclass(frozen=True)
class HouseRules(Rules):
    """The night's own rules, and those of every game."""

    starting_ante: int = rule(
        3, credits(CHIP), "Starting ante", "The first hand's ante. Each dealer may raise it by 3."
    )
    starting_credits: int = rule(300, credits(CHIP), "Starting credits", "What each seat sits down with.")
    bet_limit: int = rule(0, credits(), "Bet limit", "The most that one bet or raise may be. 0 is no limit.")
    rebuys: bool = rule(True, BoolField(), "Rebuys", "Whether a broke person may buy back in for the starting credits.")
    brawls: str = rule(
        "ask", ChoiceField(("ask", "never")), "Brawls", "Whether trouble at the table can start a brawl."
    )
    brawl_stake: int = rule(30, credits(), "Brawl stake", "What the loser of a brawl pays to the winner.")
    # Only those that differ from their defaults, so that equal rules compare as equal.
    games: frozenset[Rules] = frozenset()

    def of(self, kind: type[R]) -> R:
        """One game's rules."""
        for rules in self.games:
            if type(rules) is kind:
                return rules
        return kind()

    def having(self, rules: Rules) -> "HouseRules":
        """A copy with these in place of one game's rules."""
        kind = type(rules)
        games = [other for other in self.games if type(other) is not kind]
        if rules != kind():
            games.append(rules)
        return replace(self, games=frozenset(games))

    def clashes(self) -> Iterator[Clash]:
        if self.starting_ante > self.starting_credits:
            yield Clash(("starting_ante", "starting_credits"), "Start with at least one ante.")

    def stakes(self, sabacc_ante: int = 0) -> str:
        return f"{self.starting_credits:,} credits, ante {ante_words(self.starting_ante, sabacc_ante)}"

    def limit(self) -> str:
        return f"Bets up to {self.bet_limit:,}" if self.bet_limit else "No betting limit"


def ante_words(ante: int, sabacc_ante: int) -> str:
    """All that a seat pays to be dealt in: '3', or '3+3' if some goes to the Sabacc pot."""
    return f"{ante:,}+{sabacc_ante:,}" if sabacc_ante else f"{ante:,}"


def brawl_stake(rules: HouseRules, stacks: Iterable[int]) -> int:
    return min(rules.brawl_stake, *stacks)

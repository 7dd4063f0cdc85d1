"""What each house rule means and may be, the presets, and the file that people type."""

import json
from collections.abc import Collection
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.games.stakes import CHIP
from sabacc_tui.storage.checker import Choice, Flag, Kind, ListOf, Table, Unfit, Whole
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.toml import read_toml

MOST_CREDITS = 3_000_000


class Rule(NamedTuple):
    title: str
    kind: Kind
    meaning: str


def _credits(least: int) -> Whole:
    return Whole(least, MOST_CREDITS, CHIP)


RULES = {
    "hand_size": Rule("Hand size", Whole(1, 3), "Cards dealt to each seat. With 3, an Idiot's Array can be dealt."),
    "bomb_out_penalty": Rule(
        "Bomb-out penalty",
        Choice(("ante", "hand-pot")),
        "What a bombed hand pays into the Sabacc pot: the ante, or the size of the whole hand pot.",
    ),
    "shift_die": Rule("Shift die", Whole(2, 100, prefix="d"), "The sides of the die that is rolled for a shift."),
    "shift_on": Rule(
        "Shift on",
        ListOf(Whole(1, 100), 100, lone=True),
        "The faces of that die that bring a shift. With none, the cards never shift.",
    ),
    "shift_timing": Rule(
        "Shift timing",
        Choice(("after-draw", "any-time")),
        "Roll once after each draw phase, or after every move with a bigger die: as many shifts, at any moment.",
    ),
    "call_turn": Rule("First turn to call", Whole(1, 50), "From this turn on, a seat may call and end the hand."),
    "max_turns": Rule("Last turn", Whole(1, 50), "After this turn the house calls the hand."),
    "bet_limit": Rule("Bet limit", _credits(0), "The most that one bet or raise may be. 0 is no limit."),
    "starting_ante": Rule("Starting ante", _credits(CHIP), "The first hand's ante. Each dealer may raise it by 3."),
    "sabacc_ante": Rule("Sabacc ante", _credits(0), "What each seat also pays into the Sabacc pot every hand."),
    "starting_credits": Rule("Starting credits", _credits(CHIP), "What each seat sits down with."),
    "rebuys": Rule("Rebuys", Flag(), "Whether a broke person may buy back in for the starting credits."),
    "crowd": Rule("Brawl crowd", Whole(8, 60), "How many patrons are in the cantina when a brawl breaks out."),
    "tension": Rule("Brawl tension", Whole(1, 3), "How many gawkers join each squad after every round of a brawl."),
    "brawls": Rule("Brawls", Choice(("ask", "never")), "Whether trouble at the table can start a brawl."),
    "brawl_stake": Rule("Brawl stake", _credits(0), "What the loser of a brawl pays to the winner."),
}


class Preset(NamedTuple):
    rules: HouseRules
    pitch: str


PRESETS = {
    "Classic": Preset(HouseRules(), "Gremlin's own game: two cards, no limit, and a shift one turn in three."),
    "Friendly": Preset(
        HouseRules(bet_limit=15, sabacc_ante=3), "Bets stop at 15, and every hand feeds the Sabacc pot."
    ),
    "High stakes": Preset(
        HouseRules(bomb_out_penalty="hand-pot"), "Bombing out costs the whole hand pot, so the Sabacc pot gets huge."
    ),
    "Wild": Preset(
        HouseRules(hand_size=3, shift_timing="any-time"), "Three cards each, and a shift can strike after any move."
    ),
}


class RulesTable(Kind):
    """House rules as a table of a file: each key by itself, then the limits between keys."""

    allowed = "a table of house rules"
    _table = Table({key: rule.kind for key, rule in RULES.items()}, headings=("rules", "house_rules"))

    def read(self, value: object, place: str) -> HouseRules:
        try:
            given, unfit = self._table.read(value, place), Unfit()
        except Unfit as error:
            given, unfit = dict(error.sound), error
        rules = HouseRules(**given)
        if faults := [*unfit.faults, *_clashes(rules, given, unfit.unsound)]:
            raise Unfit(*faults)
        return replace(rules, shift_on=tuple(sorted(rules.shift_on)))


def _clashes(rules: HouseRules, given: Collection[str], unsound: Collection[str]) -> list[str]:
    def stated(key: str) -> str:
        return f"{key} is {json.dumps(getattr(rules, key))}" + ("" if key in given else " by default")

    limits = (
        ("shift_on", max(rules.shift_on, default=0), "shift_die", "Use faces that the die has."),
        ("call_turn", rules.call_turn, "max_turns", "Make call_turn no later than max_turns."),
        ("starting_ante", rules.starting_ante, "starting_credits", "Start with at least one ante."),
    )
    faults = [
        f"{stated(key)}, but {stated(limit)}. {cure}"
        for key, value, limit, cure in limits
        if value > getattr(rules, limit) and key not in unsound and limit not in unsound
    ]
    if len(set(rules.shift_on)) < len(rules.shift_on):
        faults.append(f"{stated('shift_on')}, with a face twice. List each face once.")
    return faults


def read_rules(file: Path) -> HouseRules:
    rules: HouseRules = RulesTable().check(read_toml(file, typed=True), file)
    return rules


def rules_text(rules: HouseRules) -> str:
    lines = (f"# {RULES[key].meaning}\n{key} = {json.dumps(value)}\n" for key, value in asdict(rules).items())
    return "\n".join(["# Sabacc house rules. A game keeps the rules that it started with.\n", *lines])


def write_rules(file: Path, rules: HouseRules) -> Path | None:
    """Rewrite the file, and return where a typed one was copied to. A faulty one raises and stays as it is."""
    copy = None
    if file.exists() and rules_text(read_rules(file)).encode() != (typed := file.read_bytes()):
        copies = (file.with_name(f"{file.stem}.typed-{number}.toml") for number in range(1, 10**6))
        copy = next(name for name in copies if not name.exists())
        write_safely(copy, typed)
    write_safely(file, rules_text(rules))
    return copy

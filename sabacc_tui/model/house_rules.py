"""The night's and all the games' house rules as one flat table, which is how files hold them."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.game import Preset
from sabacc_tui.engine.house_rules import HouseRules, Rule, Rules
from sabacc_tui.schema import Field, Invalid, TableField


def all_rules() -> dict[str, Rule]:
    owners: list[type[Rules]] = [*(game.rules for game in GAMES.values()), HouseRules]
    return {key: rule for owner in owners for key, rule in owner.declared().items()}


def presets() -> dict[str, Preset]:
    return {name: preset for game in GAMES.values() for name, preset in game.presets.items()}


def by_owner(rules: HouseRules) -> list[Rules]:
    return [*(rules.of(game.rules) for game in GAMES.values()), rules]


def flattened(rules: HouseRules) -> dict[str, Any]:
    return {key: value for owned in by_owner(rules) for key, value in owned.values().items()}


def house_rules(values: Mapping[str, Any]) -> HouseRules:
    """Builds house rules from values that need no checking. The rest take their defaults."""
    left, games = dict(values), []
    for game in GAMES.values():
        rules = game.rules(**{key: left.pop(key) for key in game.rules.declared() if key in left})
        if rules != game.rules():
            games.append(rules)
    return HouseRules(**left, games=frozenset(games))


class RulesField(Field):
    """Reads house rules, checking each key by itself and then the limits between keys."""

    allowed = "a table of house rules"

    def read(self, value: object, place: str) -> HouseRules:
        table = TableField({key: rule.field for key, rule in all_rules().items()}, headings=("rules", "house_rules"))
        try:
            given, invalid = table.read(value, place), Invalid()
        except Invalid as error:
            given, invalid = dict(error.sound), error
        rules = house_rules(given)
        if faults := [*invalid.faults, *_clashes(rules, given, invalid.unsound)]:
            raise Invalid(*faults)
        return rules


def _clashes(rules: HouseRules, given: Collection[str], unsound: Collection[str]) -> list[str]:
    def stated(key: str) -> str:
        return f"{key} is {json.dumps(flattened(rules)[key])}" + ("" if key in given else " by default")

    clashes = (clash for owned in by_owner(rules) for clash in owned.clashes())
    return [f"{', but '.join(map(stated, keys))}. {cure}" for keys, cure in clashes if set(keys).isdisjoint(unsound)]

"""The house-rules file, which people type and the editor writes."""

import json
from pathlib import Path

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import RulesField, all_rules, flattened
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.toml import read_toml


def read_rules(file: Path) -> HouseRules:
    rules: HouseRules = RulesField().check(read_toml(file, typed=True), file)
    return rules


def rules_text(rules: HouseRules) -> str:
    declared = all_rules()
    lines = (f"# {declared[key].meaning}\n{key} = {json.dumps(value)}\n" for key, value in flattened(rules).items())
    return "\n".join(["# Sabacc house rules. A game keeps the rules that it started with.\n", *lines])


def _was_typed(file: Path) -> bool:
    """Whether a person wrote the file. An earlier release's lacks keys, but has only lines that the editor writes."""
    lines, ours = file.read_bytes().split(b"\n"), rules_text(read_rules(file)).encode().split(b"\n")
    return lines[0] != ours[0] or not set(lines) <= set(ours)


def write_rules(file: Path, rules: HouseRules) -> Path | None:
    """Rewrite the file, and return where a typed one was copied to. A faulty one raises and stays as it is."""
    copy = None
    if file.exists() and _was_typed(file):
        copies = (file.with_name(f"{file.stem}.typed-{number}.toml") for number in range(1, 10**6))
        copy = next(name for name in copies if not name.exists())
        write_safely(copy, file.read_bytes())
    write_safely(file, rules_text(rules))
    return copy

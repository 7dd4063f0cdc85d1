"""Bringing a file of any released format up to date as it is read."""

from typing import Any

from sabacc_tui.model.tallies import EARLIER


def migrate(document: dict[str, Any]) -> None:
    """Change a document in place. A key that a later format added has a default, and needs nothing here."""
    night = document.get("night")
    if night and document.get("format") in (1, 2, 3) and isinstance(rules := document.setdefault("rules", {}), dict):
        # Those releases had only the full brawl.
        rules.setdefault("trouble_brawl", "full")
    if isinstance(visit := document.get("visit"), dict) and isinstance(visit.get("save"), dict):
        migrate(visit["save"])
    lines = [document]
    for key in ("players", "left"):
        if isinstance(night, dict) and isinstance(night.get(key), list):
            lines += night[key]
    for line in lines:
        # Format 1 counted all the games together.
        tally = line.get("tally") if isinstance(line, dict) else None
        if isinstance(tally, dict) and not all(isinstance(counts, dict) for counts in tally.values()):
            line["tally"] = {EARLIER: tally}

"""What the wheel takes from outside the package."""

import tomllib

from tests.helpers import ROOT


def test_it_ships_every_example_game_and_nothing_else_from_saves():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    examples = [f"saves/{file.name}" for file in (ROOT / "saves").glob("*.toml")]
    assert wheel["packages"] == ["sabacc_tui"]
    assert wheel["force-include"] == {path: f"sabacc_tui/_bundled/{path}" for path in ("themes", *examples)}

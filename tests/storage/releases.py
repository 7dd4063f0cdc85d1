"""The files that real play left in each release, and ways to check them."""

import tomllib

import pytest

from sabacc_tui.model.tallies import EARLIER
from tests.helpers import ROOT, answer

FIRST, SECOND = RELEASES = (ROOT / "saves" / "release-1", ROOT / "saves" / "release-2")


def released(*patterns):
    return sorted(file for release in RELEASES for pattern in patterns for file in release.glob(pattern))


def each(files):
    return pytest.mark.parametrize("file", files, ids=lambda file: file.relative_to(ROOT / "saves").as_posix())


def held(file):
    values = tomllib.loads(file.read_text("utf-8"))
    return {key: value for key, value in values.items() if key not in ("checksum", "format")}


def assert_holds(found, values, mixed_tallies=True):
    """Everything in `values` is in `found`, which may have gained keys since."""
    if isinstance(values, dict):
        for key, value in values.items():
            if key == "format":
                assert found[key] >= value
                continue
            # Tallies are now kept by game, and format 1 mixed the games.
            earlier = mixed_tallies and key == "tally" and value
            assert_holds(found[key][EARLIER] if earlier else found[key], value, mixed_tallies)
    elif isinstance(values, list):
        for pair in zip(found, values, strict=True):
            assert_holds(*pair, mixed_tallies)
    else:
        assert found == values


def assert_whole(found, file):
    """Only the first release mixed the games' tallies."""
    assert_holds(found, held(file), mixed_tallies=file.is_relative_to(FIRST))


def play_out(table):
    table.advance()
    while not table.night.settled:
        player = table.waiting_for()[0]
        answer(table, table.bot_task(player)(), player)

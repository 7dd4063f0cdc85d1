"""A game that the package has never heard of goes everywhere that the others go."""

import json
import tomllib
from dataclasses import replace

import pytest

from sabacc_tui.cli import main
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.opening import open_saved
from tests.helpers import ME, ROOT, plan
from tests.ssh.client import new_key, until
from tests.ssh.conftest import clients, connect, serve, server  # noqa: F401
from tests.ui.driving import playing
from tests.ui.test_lessons import follow, learn

pytestmark = pytest.mark.usefixtures("tiny_game")

RECORD = """
format = 1
game = "tiny"
steps = ["roll 3", "roll 17"]
seats = [{ name = "Ana", credits = 30 }, { name = "Ben", credits = 30 }]
rules = { "Tiny Sides" = 20 }
"""


def printed(capsys, *words):
    assert main([*map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_package_knows_nothing_of_it():
    assert not [file for file in (ROOT / "sabacc_tui").rglob("*.py") if "tiny_" in file.read_text("utf-8")]


async def test_it_is_saved_resumed_counted_and_looked_back_at(saves):
    async with playing(replace(plan(seats=8, tiny_sides=20), game="tiny")) as player:
        assert len(player.night.seated) == 4
        await player.press("k", "n")
        before = player.view
        assert f"Your die: {before.face}" in player.text
    assert flattened(saves.latest().save.record.setup.rules)["tiny_sides"] == 20
    async with playing(open_saved(saves, saves.latest().file)) as player:
        assert player.view == before
        await player.press("h")
        await player.until(lambda: "Coach:" in player.text)
        await player.press("d")
        assert player.night.player(ME).tally["tiny"]["throws"] == 2
        await player.press("escape")
        await player.choose("Look back")
        await player.press("tab")
        assert f"Your die: {before.face}" in player.text
    assert Profile.local().statistics.read().tally["tiny"]["throws"] == 2
    async with playing() as player:
        await player.choose("Statistics")
        assert "Throws" in player.text


async def test_a_night_changes_to_it_and_back():
    async with playing(plan(call_turn=1, brawls="never")) as player:
        await player.finish_hand()
        await player.press(*"o" * len(player.night.other_games), "n")
        assert "Your die" in player.text
        await player.press("k", "o", "n")
        assert player.view.setup.game == "sabacc"


def test_replay_and_hint(capsys, tmp_path):
    (file := tmp_path / "throw.toml").write_text(RECORD)
    assert printed(capsys, "replay", file) == {
        "file": str(file),
        "finished": False,
        "waiting_for": [1],
        "totals": [3, 17],
    }
    hint = printed(capsys, "hint", file)
    assert (hint["best"], hint["moves"][1]) == ("1 reroll", {"move": "1 reroll", "better": 0.85})


def test_simulate(capsys, tmp_path):
    words = (
        "simulate",
        "tiny",
        "--bots",
        "regular,random",
        "--hands",
        200,
        "--seed",
        "a",
        "--records",
        tmp_path / "kept",
    )
    regular, random = printed(capsys, *words)["bots"]
    assert regular["mean"] > 0.5 and regular["mean"] + random["mean"] == pytest.approx(1)
    assert tomllib.loads((tmp_path / "kept" / "tiny-0000200.toml").read_text())["game"] == "tiny"


async def test_its_lesson():
    async with playing() as player:
        await learn(player, "tiny")
        assert ["Your die: 2" in screen for screen in await follow(player)] == [True, False]


async def test_an_ssh_table(server, connect):  # noqa: F811
    ana, ben = await connect(server, "Ana", new_key()), await connect(server, "Ben", new_key())
    await ana.sees("Open a table")
    await ana.press("o")
    await ana.sees("Turn clock")
    await ana.press("left")
    await ana.sees("High Roll")
    await ana.press("enter")
    await ben.sees("Join")
    await ben.press("enter")
    await ana.sees("joins the table")
    for client in (ana, ben):
        await client.sees("Taking seats")
        await client.press("n")
    [host] = server.registry.tables
    for seat, client in ((1, ana), (4, ben)):
        await client.sees("Your move")
        await client.sees(f"Your die: {host.table.bout.faces[seat]}")
        await client.press("k")
    await until(lambda: host.table.night.settled)
    await ben.sees("Throw again")

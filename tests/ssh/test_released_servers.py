"""A server's folder, as an earlier release left it, must open whole in every later one."""

import asyncio
import shutil

import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.tallies import totals
from sabacc_tui.ssh.table_registry import TableRegistry
from sabacc_tui.storage.leaderboard import STACK, Standing
from sabacc_tui.storage.saves import read_save
from tests.helpers import ROOT
from tests.storage.releases import assert_holds, each, held

RELEASE = ROOT / "saves" / "release-1"


@each(sorted(RELEASE.rglob("standing.toml")))
def test_totals_open_whole(file):
    assert_holds(Standing.read(file).document(), held(file))


async def test_a_server_restores_its_tables_and_its_leaderboard(tmp_path):
    server = shutil.copytree(RELEASE / "server", tmp_path / "server")
    registry = TableRegistry(server / "tables", HouseRules(), server / "players")
    assert registry.open() == []
    await asyncio.sleep(0)
    try:
        assert sorted(host.table.night.name for host in registry.tables) == ["Ana's table", "Cal's table"]
        for host in registry.tables:
            assert host.table.save() == read_save(RELEASE / "server/tables" / host.slot.file.name)
            for person in host.table.night.people:
                [standing] = [rank.standing for rank in registry.leaderboard.ranks(person.id) if rank.mine]
                assert (standing.name, totals(standing.tally)) == (person.name, totals(person.tally))
                assert standing.winnings == pytest.approx(person.net * STACK / 300, abs=2)
                assert registry.table_of(person.id) is host
        assert len(registry.leaderboard.ranks("")) == 4
    finally:
        await registry.close()

"""A table's code after its night has ended."""

import shutil
from dataclasses import replace

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.server import ended_nights
from sabacc_tui.server.table_registry import summary
from sabacc_tui.table.frames import EndNight
from sabacc_tui.table.recap import recap
from tests.helpers import ROOT
from tests.ssh.books import open_knockout, open_table, opened
from tests.table.company import until


async def end(host, client):
    client.play(EndNight(), None)
    await until(lambda: host.table.night.ended)
    client.detach()
    return host.room.code


@pytest.mark.parametrize("game", GAMES)
async def test_the_code_opens_the_same_table_after_a_restart_but_not_for_the_removed(game, tmp_path):
    async with opened(tmp_path) as (registry, _):
        host = open_table(registry, game=game)
        host.remove("cal")
        code = await end(host, host.admit("ana", "Ana"))
    async with opened(tmp_path) as (registry, troubles):
        with pytest.raises(Illegal, match="removed"):
            registry.table_for(code, "cal", "Cal")
        assert (troubles, registry.tables) == ([], [])
        again = registry.table_for(code, "ben", "Ben")
        old, new = host.table, again.table
        assert (again.room, new.rules, new.night.name) == (host.room, old.rules, old.night.name)
        assert (new.bout.setup.venue, len(new.night.seated)) == (old.bout.setup.venue, len(old.night.seated))
        assert new.night.seed != old.night.seed and again.holds("ben") and not again.has_room_for("cal")
        registry.close_table(summary(again).id, "Closed.")
        with pytest.raises(Illegal, match="closed"):
            registry.table_for(code, "ben", "Ben")


async def test_a_knockouts_rematch_is_a_knockout(tmp_path):
    async with opened(tmp_path) as (registry, _):
        host, ana = open_knockout(registry, "ana")
        assert registry.table_for(await end(host, ana), "ana", "Ana").table.night.rated


async def test_only_the_latest_ended_nights_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(ended_nights, "MOST_KEPT", 2)
    async with opened(tmp_path) as (registry, _):
        codes = [await end(host := open_table(registry), host.admit("ana", "Ana")) for _ in range(3)]
        assert [bool(registry.ended_night(code)) for code in codes] == [False, True, True]


async def test_a_recap_has_the_standings_and_the_best_moments_even_of_someone_who_left(tmp_path):
    async with opened(tmp_path) as (registry, _):
        night = open_table(registry).table.frame(None).night
    ana, bot, *_ = night.players
    players = replace(ana, credits=ana.bought - 5), replace(bot, name="Juno", credits=bot.bought + 5)
    gone = replace(ana, id="ben", name="Ben", tally={"sabacc": {"best_pot": 1200}})
    assert recap(replace(night, players=players, left=(gone,), hands=2)).split("\n")[1:] == [
        "1st Juno (bot) +5",
        "2nd Ana -5",
        "Biggest win: Ben, 1,200",
    ]


async def test_the_sample_of_an_ended_night_opens_a_rematch(tmp_path):
    (tmp_path / "ended").mkdir()
    shutil.copy(ROOT / "saves/formats/shared-table-4.toml", tmp_path / "ended/night-KRAYTS.toml")
    async with opened(tmp_path) as (registry, _):
        again = registry.table_for("KRAYTS", "ben", "Ben")
        assert (registry.listed(), again.company.removed) == ([again], {"dee"})

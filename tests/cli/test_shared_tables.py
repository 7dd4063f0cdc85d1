"""No command shows more of a shared table than a spectator saw."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.model.night import TableOptions
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.saves import Save
from sabacc_tui.table.opening import open_outside, replays_of, save_from
from tests.games.test_secrets import all_redeals, secrets_of
from tests.helpers import ROOT, dealt, denon, play, random_setup, random_step

FOLDED = "1 bet 3, 2 fold"


def write_shared(file, record, **night):
    """With one person, against bots, whose own cards a lone player's save would show."""
    save = save_from(Record(record.setup), Path("Table"))
    file.write_text(Save(record, replace(save.night, room=TableOptions("p1"), **night)).text(), "utf-8")
    return file


@pytest.fixture
def table(tmp_path):
    return write_shared(tmp_path / "table.toml", Record.of(dealt("queen 9-sabers", "idiot 2-coins")))


def all_that_is_shown(run, file):
    said = [run(command, file, *flags) for command in ("replay", "hint") for flags in ((), ("--json",))]
    said.append(run("replay", file, "--format", "markdown"))
    return said, [point.frames for point in replays_of(file).replay(1)]


def finished_redeals(game):
    for seed in range(4):
        rng = Random(seed)
        bout = begin(random_setup(rng, game))
        while not bout.result:
            bout.apply(random_step(bout, rng))
        yield bout.setup, None, bout.steps, secrets_of(game).redeal(bout, None, rng)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_is_shown_depends_on_a_secret(run, tmp_path, game):
    under_way = [redeal for redeal in all_redeals(game) if redeal[1] is None][:8]
    assert under_way
    for setup, _, *deals in (*under_way, *finished_redeals(game)):
        files = (write_shared(tmp_path / "table.toml", Record(setup, tuple(map(str, steps)))) for steps in deals)
        real, other = (all_that_is_shown(run, file) for file in files)
        assert real == other and real[0][0][0] == 0


@pytest.mark.parametrize("game", GAMES)
def test_the_keys_stay_and_what_is_given_is_true(game):
    for seed in range(4):
        rng = Random(seed)
        bout = begin(random_setup(rng, game))
        while not bout.result:
            assert list(bout.public_report()) == list(bout.report())
            bout.apply(random_step(bout, rng))
        whole, public = bout.report(), bout.public_report()
        assert all(
            shown in (None, real) for shown, real in zip(public.pop("totals", ()), whole.pop("totals", ()), strict=True)
        )
        assert public == whole


def test_a_hand_under_way_has_no_cards_or_totals(run, table):
    status, story, _ = run("replay", table)
    assert status == 0 and "as a spectator saw it" in story and "Queen" not in story
    assert json.loads(run("replay", table, "--json")[1])["totals"] == [None, None]


def test_a_seat_that_has_bombed_in_secret_is_still_in(run, tmp_path):
    bout = play(denon((20, 1, 1), (9, 2, 2)), "1 flash card=core, roll 6, roll 2")
    assert bout.report()["statuses"] == ["bombed", "in"]
    file = write_shared(tmp_path / "table.toml", Record.of(bout))
    assert json.loads(run("replay", file, "--json")[1])["statuses"] == ["in", "in"]


def test_a_hand_folded_unseen_stays_so_even_when_the_night_is_over(run, tmp_path):
    bout = play(dealt("queen 9-sabers", "idiot 2-coins"), FOLDED)
    file = write_shared(tmp_path / "table.toml", Record.of(bout), settled=True, ended=True)
    story = run("replay", file)[1]
    assert "folds" in story and "Idiot" not in story and "Queen" not in story


@pytest.mark.parametrize("pattern", ["*.toml", "*.previous", "*.history/*.toml"])
def test_a_real_servers_files_are_watched_and_neither_hinted_at_nor_resumed(run, saves, pattern):
    files = sorted(ROOT.glob(f"saves/release-*/server/tables/{pattern}"))
    assert files
    for file in files:
        assert "as a spectator saw it" in run("replay", file)[1]
        assert {point.frame.view.seat for point in replays_of(file).replay(1)} == {None}
        for command in ("hint", "resume"):
            status, _, complaint = run(command, file)
            assert status == 1 and "a shared table's" in complaint
        with pytest.raises(BadFile, match="shared table's"):
            open_outside(saves, file)
    assert not saves.files()


def test_a_bad_step_is_numbered_and_not_quoted(run, tmp_path):
    record = Record.of(dealt("queen 9-sabers", "idiot 2-coins"))
    file = write_shared(
        tmp_path / "table.toml", replace(record, steps=(*record.steps[:2], "deal 2 9-sabers", "deal 1 9-sabers"))
    )
    assert json.loads(run("replay", file, "--json")[1])["step"] == 4
    for words in (["replay"], ["replay", "--json"], ["hint"], ["watch"], ["resume"], ["rules"]):
        status, *said = run(*words, file)
        assert status == 1 and "sabers" not in "".join(said).lower()


@pytest.mark.parametrize("command", ["replay", "hint", "watch", "resume"])
def test_a_save_that_was_cut_short_is_not_quoted(run, table, command):
    text = table.read_text("utf-8")
    table.write_text(text[: text.index("queen") + len("queen")], "utf-8")
    status, _, complaint = run(command, table)
    assert status == 1 and "cut short" in complaint and "queen" not in complaint

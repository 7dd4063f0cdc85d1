"""Charms' files, and what a charm can ask about a hand."""

from dataclasses import replace

import pytest

from sabacc_tui.career.aftermath import WATCHED, facts_of
from sabacc_tui.career.charm import MOST_CHARMS, OCCASIONS, Charm, read_charm
from sabacc_tui.career.content import read_content
from sabacc_tui.career.tricks import MIRROR
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.catalog import GAMES
from sabacc_tui.cli import main
from sabacc_tui.schema import BadFile
from tests.career.playing import CONTENT, SMALLEST_CHARM, cantina_of, table_at, until, write_charm
from tests.helpers import ROOT


def test_each_of_ours_works_in_some_game():
    assert len(CONTENT.charms) >= 16
    assert all(any(charm.works_in(game) for game in GAMES.values() if game.mixes) for charm in CONTENT.charms)


def test_the_fixture_opens_whole():
    effects = {"pays": 3, "times": 2, "cools": 5, "picks": 1, "quiets": 1, "alibis": 2, "duel_antes": 4}
    effects |= {"interest": 10, "discount": 20, "bodyguard": True, "reads_tells": True}
    meant = Charm("charm", "Kitchen Sink", "A little of everything.", 300, 2, ("won", "four-cards"), **effects)
    assert read_charm(ROOT / "saves" / "formats" / "charm.toml") == meant


def test_it_means_what_it_seems_to_mean():
    plain = read_charm(file := write_charm())
    file.write_bytes(
        ("[Charm]\r\n" + SMALLEST_CHARM.replace("price = 30", 'Price = "30"').replace('"won"', '["Won"]')).encode(
            "utf-16"
        )
    )
    assert read_charm(file) == plain


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("30", "31", "price is 31, but must be a multiple of 3"),
        ("pays = 1", "pay = 1", "Did you mean pays"),
        ("pays = 1", "pays = 0", "pays is 0"),
        ('"won"', '"wonn"', "Did you mean won"),
        ("pays = 1", "bodyguard = false", "It does nothing"),
        ("pays = 1", "interest = 5", "when has nothing to bring about"),
    ],
)
def test_check_names_a_fault(old, new, fault, capsys):
    assert main(["career", "--check", str(write_charm(SMALLEST_CHARM.replace(old, new)))]) == 1
    assert fault in capsys.readouterr().err


@pytest.mark.parametrize("heading", ["", "[charm]\n"])
def test_check_knows_a_charm_wherever_it_lies(heading, tmp_path, capsys):
    (file := tmp_path / "sock.toml").write_text(heading + SMALLEST_CHARM)
    assert main(["career", "--check", str(file)]) == 0
    assert "Lucky Sock, for 30 at the fence" in capsys.readouterr().out


def test_a_charm_cannot_pass_for_a_trick():
    with pytest.raises(BadFile, match="name of a trick"):
        read_charm(write_charm(name=MIRROR.key))


def test_yours_join_ours_or_replace_them_up_to_a_limit():
    write_charm(name=CONTENT.charms[0].key)
    for number in range(MOST_CHARMS):
        config = write_charm(name=f"zz-{number}").parent.parent
    content, faults = read_content(config)
    assert (content.charms[0].name, len(content.charms), len(faults)) == (
        "Lucky Sock",
        MOST_CHARMS,
        len(CONTENT.charms),
    )


def test_every_occasion_comes_about_and_agrees_with_the_others():
    seen = set()
    for seed in range(60):
        table = table_at(cantina_of("spike"), seed=str(seed))
        until(table, lambda frame: frame.night.settled)
        hand = replace(table.hand, used=(MIRROR.key,) * (seed % 2))
        cheating = replace(table.cheating, hand=hand, suspicion=WATCHED - seed % 2, won_last_hand=True)
        view = table.bout.view(table.seat_of(PLAYER))
        facts = facts_of(view, table.night, cheating)
        assert len(facts & {"won", "lost", "folded"}) == 1
        assert facts & {"clean", "trick", "watched"} == ({"trick"} if seed % 2 else {"clean", "watched"})
        assert ("streak" in facts, "four-cards" in facts) == ("won" in facts, len(view.cards) >= 4)
        seen |= facts
    assert seen >= set(OCCASIONS)

"""The route, and the cantinas and charms that a run keeps whatever becomes of their files."""

import shutil
from dataclasses import replace

import pytest

from sabacc_tui.career import progress
from sabacc_tui.career.cantina import cantina_from, cantina_table, read_cantina
from sabacc_tui.career.charm import read_charm
from sabacc_tui.career.file import Career, career_text, read_career
from sabacc_tui.career.route import GOALS, OFFERS, dressed, offers, twists
from sabacc_tui.career.run import LEGS, NOVELTY, Run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.description.career.files import notice_of_files
from sabacc_tui.engine.steps import Illegal
from tests.career.playing import (
    CONTENT,
    FINAL,
    ROAD,
    SMALLEST,
    accounted_for,
    cantina_of,
    each_game,
    finish_visit,
    keep,
    leave,
    opened,
    play_out,
    seated,
    table_at,
    visited,
    with_markers,
    write_cantina,
    write_charm,
)
from tests.helpers import ROOT

# It takes the place of the first cantina, so that a first run is offered it.
OPENING = SMALLEST.replace("order = 5", "order = 10")
CHANGES = {
    "broken": lambda: write_cantina(OPENING.replace("30", "160"), "dive"),
    "dearer": lambda: write_cantina(OPENING.replace("30", "3000"), "dive"),
    "deleted": lambda: write_cantina(name="dive").unlink(),
    "charms deleted": lambda: shutil.rmtree(write_charm().parent),
}


def route(seed, **changes):
    return [offers(with_markers(leg, seed=seed, **changes), CONTENT) for leg in range(LEGS + 1)]


def test_each_leg_offers_two_cantinas_whose_markers_are_still_to_be_won():
    routes = [route(str(seed)) for seed in range(20)]
    for *legs, last in routes:
        assert ([len(leg) for leg in legs], last) == ([OFFERS] * LEGS, [FINAL])
        assert len({leg[0].key for leg in legs}) == LEGS
        assert all(cantina.twist and len(cantina.goals) == GOALS for leg in legs for cantina in leg)
    keys = {tuple(cantina.key for leg in legs for cantina in leg) for legs in routes}
    assert len(keys) > 10 and {key for one in keys for key in one} == {cantina.key for cantina in ROAD}


def test_the_offers_stay_until_a_marker_is_won():
    run = with_markers(2)
    one, other = before = offers(run, CONTENT)
    assert offers(visited(visited(run, one, won=False), other, credits=0), CONTENT) == before
    assert "isn't on this leg" in progress.refusal(visited(run, one), CONTENT, one)
    assert "isn't on this leg" in progress.refusal(run, CONTENT, FINAL)


def test_a_first_run_brings_things_in_leg_by_leg():
    for seed in "abc":
        legs = route(seed, first=True)[:-1]
        assert legs[0][0].key == ROAD[0].key
        assert [len(leg) > 1 for leg in legs] == [leg >= NOVELTY.route for leg in range(LEGS)]
        assert [bool(leg[0].twist) for leg in legs] == [leg >= NOVELTY.twists for leg in range(LEGS)]


@each_game
def test_every_twist_comes_up_and_plays(game):
    cantina = cantina_of(game, bet_limit=30)
    found = {one.twist[0]: one for one in (dressed(Run(str(seed)), cantina) for seed in range(60))}
    assert found.keys() == {twist.name for twist in twists()[game]}
    assert all(play_out(table_at(one, duel=True)).visit().is_over for one in found.values())


@pytest.mark.parametrize(
    "more",
    [
        "",
        "sabacc_pot = 3000",
        "rules.call_turn = 5",
        "rules = {call_turn = 1, max_turns = 2}",
        "rules.kessel_tokens = 0",
    ],
)
@each_game
def test_a_twist_always_changes_something_and_leaves_a_sound_cantina(game, more):
    file = write_cantina(SMALLEST.replace("denon", game).replace("30", "6") + more)
    plain = read_cantina(file)
    for seed in range(12):
        twisted = dressed(Run(str(seed)), plain)
        assert bool(twisted.twist) == ((twisted.rules, twisted.sabacc_pot) != (plain.rules, plain.sabacc_pot))
        assert cantina_from(cantina_table(twisted), plain.key, file) == replace(twisted, twist=None)


@pytest.mark.parametrize("change", CHANGES.values(), ids=list(CHANGES))
def test_the_first_seat_fixes_the_cantinas_and_charms_until_the_next_run(change):
    write_cantina(OPENING, "dive")
    write_charm()
    leave(seated(first := opened("fixed")))
    change()
    keeper = finish_visit(opened())
    assert (keeper.content, keeper.career.run.stops[0].bought) == (first.content, 30)
    keeper.retire()
    keeper.start_again()
    assert keeper.content == opened().in_files != first.content


def test_a_loan_fixes_the_road():
    write_cantina(OPENING.replace("30", "300"), "dive")
    opened().change_run(progress.borrow)
    write_cantina(OPENING, "dive")
    assert opened().content.road[0].buy_in == 300


def test_a_run_that_has_not_begun_follows_the_files():
    assert (opened().content, notice_of_files(opened())) == (CONTENT, None)
    write_cantina(SMALLEST + 'goals = {trophy = "A", words = "B", tally = "kessel_won"}')
    assert opened().content.road[0].name == "The Annex"
    assert "The Annex: goals #1" in notice_of_files(opened())[1]


def test_a_stale_map_buys_no_seat_at_a_price_that_it_did_not_show():
    write_cantina(OPENING, "dive")
    stale = opened("stale")
    write_cantina(OPENING.replace("30", "60"), "dive")
    opened().change_run(lambda run, _: run.dealt_with("A tip", 3))
    with pytest.raises(Illegal):
        seated(stale)
    assert (stale.content.road[0].buy_in, stale.career.visit) == (60, None)


def test_a_visit_whose_cantina_has_gone_is_still_played_out_and_paid():
    file = write_cantina(OPENING, "annex")
    keep(with_markers(0, 180, first=True), Shelf())
    leave(visit := seated(opened()))
    visit.slot.file.write_text(career_text(replace(read_career(visit.slot.file), road=(), charms=())))
    file.unlink()
    run = finish_visit(opened()).career.run
    assert (run.stops[0].name, run.bankroll) == ("The Annex", accounted_for(run))


def test_every_key_of_a_cantina_and_a_charm_is_kept(tmp_path):
    formats = ROOT / "saves" / "formats"
    road = (*ROAD, read_cantina(formats / "cantina.toml"), read_cantina(write_cantina()))
    career = Career(Run("a"), road=road, charms=(*CONTENT.charms, read_charm(formats / "charm.toml")))
    (file := tmp_path / "career.toml").write_text(career_text(career))
    assert read_career(file) == career

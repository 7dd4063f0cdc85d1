from dataclasses import replace

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import TableOptions
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table.frames import BuyIn, ChangeGame, EndNight, NewHand
from sabacc_tui.table.knockout import Knockout
from sabacc_tui.table.opening import new_table, table_from
from tests.helpers import ME, advance, answer, plan
from tests.table.company import shared_plan


def shared_knockout(*others, **choices):
    table = new_table(replace(shared_plan(brawls="never", **choices), knockout=True), room=TableOptions("ana"))
    for person in others:
        table.join(person, person.title())
    for person in table.waiting_for():
        answer(table, NewHand(), person)
    return table


def play_on(table, done):
    while not done():
        player = table.waiting_for()[0]
        answer(table, table.bot_task(player)(), player)


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.mixes])
def test_the_house_doubles_the_ante_until_one_seat_has_everything(game, tmp_path):
    table = new_table(
        replace(plan(seats=4, starting_credits=90, brawls="never"), game=game, bots="novice", knockout=True)
    )
    table.advance()
    while not table.night.ended:
        night = table.night
        assert night.ante == 3 * 2 ** (night.hands // 6)
        assert table.frame(ME).refusal(BuyIn()) and table.frame(ME).refusal(NewHand(raise_ante=True))
        advance(table)
    winner, *others = sorted(table.night.players, key=lambda player: player.place)
    assert (winner.place, winner.credits) == (1, 360) and all(1 < other.place <= 4 for other in others)
    (file := tmp_path / "save.toml").write_text(table.save().text())
    assert table_from(read_save(file))[0].night == table.night


def test_seats_that_go_out_together_are_placed_by_what_they_began_with():
    before = new_table(replace(plan(seats=5), knockout=True)).night
    stacks = [replace(one, credits=credits) for one, credits in zip(before.players, (30, 90, 30, 6, 900), strict=True)]
    before = replace(before, players=tuple(stacks))
    after = replace(before, players=(*(replace(one, credits=0) for one in stacks[:4]), stacks[4]), hands=1)
    assert [player.place for player in Knockout().after_bout(before, after, None).players] == [3, 2, 3, 5, 0]


def test_nobody_joins_late_dodges_the_ante_or_stops_it_early():
    table = shared_knockout("ben", seats=4)
    with pytest.raises(Illegal, match="has begun"):
        table.join("cal", "Cal")
    play_on(table, lambda: table.night.settled)
    assert table.frame("ana").refusal(EndNight()) and table.frame("ana").refusal(ChangeGame("denon"))
    table.set_away("ben", True)
    answer(table, NewHand(), "ana")
    assert "ben" in table.night.sitting and not table.night.settled


def test_whoever_leaves_comes_last_and_no_credit_is_made():
    table = shared_knockout("ben", "cal", seats=4, bet_limit=3)
    play_on(table, lambda: table.night.settled)
    for person in table.night.entrants:
        table.note_own_move(person)
    table.leave("ben")
    assert table.night.player("ben").place == 4 and not table.format.rated_people(table.night)
    table.leave("ana")
    assert {one.id: one.place for one in table.format.rated_people(table.night)} == {"ana": 3, "ben": 4, "cal": 0}
    play_on(table, lambda: table.night.ended)
    assert sorted(player.place for player in table.night.players) == [1, 2, 3, 4]
    assert sum(player.credits for player in table.night.players) + table.night.sabacc_pot == 1200


def test_a_night_with_a_length_ends_after_its_last_hand():
    table = new_table(replace(plan(brawls="never"), length=3))
    table.advance()
    while not table.night.ended:
        advance(table)
    assert table.night.hands == 3

from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.career.cantina import Champion
from sabacc_tui.career.run import Run
from sabacc_tui.career.visit import CHAMPION, PLAYER, new_visit, outcome_of
from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.model.night import Grudge
from sabacc_tui.table import books
from sabacc_tui.table.frames import ChangeGame, EndNight, Fight
from tests.career.playing import DIVE, DOCKS, FINAL, KESSEL, ROAD, play_out
from tests.helpers import advance, answer, dealt, finish_hand, play


def started(cantina, seed="test", name="Ana", stack=None):
    novices = replace(
        cantina,
        champion=Champion(cantina.champion.name, "novice"),
        regulars=tuple(replace(rival, level="novice") for rival in cantina.regulars),
    )
    table = new_visit(novices, Run(seed), name, stack or cantina.buy_in)
    table.advance()
    return table


@pytest.mark.parametrize("cantina", ROAD, ids=lambda cantina: cantina.key)
def test_a_visit_ends_by_itself_and_makes_no_credit(cantina):
    night = play_out(started(cantina)).night
    assert sum(player.net for player in night.players) == cantina.sabacc_pot - night.sabacc_pot
    assert not cantina.hands or night.hands <= cantina.hands


def test_the_seed_decides_the_deal():
    deals = [finish_hand(started(DIVE, seed)).save().record for seed in ("one", "one", "two")]
    assert deals[0] == deals[1] != deals[2]


def test_the_house_changes_the_game_and_the_player_cannot():
    table, games = started(replace(FINAL, buy_in=30_000)), []
    while len(games) < len(FINAL.games) + 1:
        games.append(finish_hand(table).bout.setup.game)
        with pytest.raises(Illegal, match="can't change"):
            answer(table, ChangeGame("denon"))
        advance(table)
    assert games == [*FINAL.games, FINAL.games[0]]


def test_leaving_early_wins_no_marker_however_far_ahead():
    table = finish_hand(started(DIVE, stack=3000))
    answer(table, EndNight())
    outcome = outcome_of(DIVE, table.night)
    assert (outcome.credits > outcome.champion_credits, outcome.played_out, outcome.ahead) == (True, False, False)


def test_a_visit_is_over_once_the_player_is_broke():
    tables = (
        finish_hand(started(replace(DOCKS, rules=house_rules({"brawls": "never"})), seed, stack=3)) for seed in "abcdef"
    )
    night = next(table.night for table in tables if not table.night.player(PLAYER).credits)
    assert (night.ended, night.hands, outcome_of(DOCKS, night).ahead) == (True, 1, False)


@pytest.mark.parametrize(("rounds", "ahead"), [(2, False), (3, False), (4, True)])
def test_level_credits_go_by_the_tie_break(rounds, ahead):
    night = replace(started(KESSEL).night, hands=KESSEL.hands)
    for player, won in ((PLAYER, rounds), (CHAMPION, 3)):
        night = books.with_player(night, replace(night.player(player), tally={"kessel": {KESSEL.tie_break: won}}))
    assert outcome_of(KESSEL, night).ahead is ahead


def test_a_brawl_is_remembered_and_is_no_hand():
    table, rng = finish_hand(started(DOCKS)), Random(1)
    table.night = replace(table.night, grudge=Grudge(CHAMPION, PLAYER, "cheat", thrown=True))
    answer(table, Fight())
    while not table.night.settled:
        player = table.waiting_for()[0]
        answer(
            table,
            rng.choice(table.frame(player).view.moves()) if player == PLAYER else table.bot_task(player)(),
            player,
        )
    won = table.bout.result.seats[table.seat_of(PLAYER)].status is Status.WON
    assert (table.format.beat, table.format.beaten_by) == ((("Brakka",), ()) if won else ((), ("Brakka",)))
    assert (table.night.hands, table.night.game) == (1, "denon")


def test_a_player_cannot_pass_for_the_champion():
    assert started(DIVE, name="pell").night.player(PLAYER).name == "pell 2"


def test_a_rescue_is_a_showdown_won_after_a_draw_that_began_bombed():
    hand = play(
        dealt("ace-coins 11-coins", "5-coins 6-coins"), "1 check, 2 check, 1 switch 11-coins, deal 1 7-coins, 2 call"
    )
    assert [hand.result.seats[seat].tally.get("rescued") for seat in (1, 2)] == [1, None]

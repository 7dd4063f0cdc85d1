"""The open table, the duel, and every credit that moves at them."""

from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.career.cantina import Goal
from sabacc_tui.career.cheating import CharmsPaid
from sabacc_tui.career.run import HEATS
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import TRICKS
from sabacc_tui.career.visit import (
    CAP,
    CHAMPION,
    DUEL_ANTE,
    DUEL_ANTES,
    HANDS_FIRST,
    PLAYER,
    Takings,
    counts_of,
    duel_stacks,
    new_visit,
    with_duel,
)
from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.credits import MOST_CREDITS
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import Grudge
from sabacc_tui.storage.records import read_record
from sabacc_tui.table.frames import ChangeGame, EndNight, Fight
from sabacc_tui.table.scoring import Scorer
from tests.career.playing import (
    CONTENT,
    ROAD,
    cantina_of,
    each_game,
    heard,
    play,
    play_out,
    reckless,
    step,
    table_at,
    table_for,
    until,
    with_charms,
    with_markers,
)
from tests.helpers import dealt
from tests.helpers import play as take_steps

PEACEFUL = cantina_of("denon", brawls="never")


def after(table, hands):
    return until(table, lambda frame: frame.night.hands == hands)


@pytest.mark.parametrize("cantina", ROAD, ids=lambda cantina: cantina.key)
@pytest.mark.parametrize("duel", [False, True])
def test_a_table_ends_by_itself_and_only_the_house_makes_credits(cantina, duel):
    luck = Random(cantina.key)
    charms = [charm.key for charm in luck.sample(CONTENT.charms, 8)]
    table = table_at(cantina, *TRICKS, *charms, duel=duel)
    pot, choose = table.night.sabacc_pot, reckless(luck)
    while not table.night.ended:
        night = step(table, choose).night
        assert sum(player.net for player in night.players) + night.sabacc_pot == pot + table.cheating.house_paid
        assert min(player.credits for player in night.players) >= 0
    assert not all(player.credits for player in night.players) if duel else night.hands <= cantina.length


def test_the_seed_decides_the_deal():
    deals = [after(table_at(PEACEFUL, seed=seed), 1).save().record for seed in ("one", "one", "two")]
    assert deals[0] == deals[1] != deals[2]


@pytest.mark.parametrize("duel", [False, True])
def test_the_house_changes_the_game_and_the_player_cannot(duel):
    table = table_at(cantina_of("denon", "spike", brawls="never"), duel=duel)
    with pytest.raises(Illegal, match="can't change"):
        play(after(table, 1), ChangeGame("sabacc"))
    assert [save.record.setup.game for save in after(table, 3).unarchived.values()] == ["denon", "spike", "denon"]


def test_the_challenge_waits_for_its_hands_and_a_duel_cannot_be_left():
    table = after(table_at(PEACEFUL), HANDS_FIRST - 1)
    with pytest.raises(Illegal, match="1 more hand before you challenge Odo"):
        play(table, EndNight())
    play(after(table, HANDS_FIRST), EndNight())
    visit = replace(table.visit(), cheating=replace(table.cheating, suspicion=35, lost=("mirror",)))
    assert (visit.duel_is_due, visit.is_over, visit.won) == (True, False, False)
    duel = table_for(table.terms, with_duel(table.terms, visit))
    assert (duel.cheating.suspicion, duel.cheating.lost) == (35, ("mirror",))
    assert duel.visit().takings.credits == visit.me.credits
    with pytest.raises(Illegal, match="until one of you is broke"):
        play(after(duel, 1), EndNight())


def test_a_player_who_is_cleaned_out_gets_no_duel():
    terms = (Terms(with_markers(0, seed=seed), CONTENT, PEACEFUL) for seed in "abcdef")
    visits = (after(table_for(one, new_visit(one, "Ana", 3)), 1).visit() for one in terms)
    visit = next(visit for visit in visits if not visit.me.credits)
    assert (visit.is_over, visit.duel_is_due, visit.won) == (True, False, False)


@pytest.mark.parametrize("game", ["sabacc", "spike", "coruscant", "denon"])
def test_a_duels_ante_doubles_and_nobody_is_dealt_in_with_more_than_the_cap(game):
    table = play_out(table_at(cantina_of(game), duel=True))
    setups = [save.record.setup for save in table.unarchived.values()]
    assert [setup.ante for setup in setups] == [DUEL_ANTE << hand // 2 for hand in range(len(setups))]
    assert {seat.credits for seat in setups[0].seats} == {CAP * DUEL_ANTE}
    assert all(seat.credits <= CAP * setup.ante for setup in setups for seat in setup.seats)


def test_a_kessel_duel_is_one_game():
    assert {play_out(table_at(cantina_of("kessel"), duel=True, seed=seed)).night.hands for seed in "abc"} == {1}


@pytest.mark.parametrize(
    ("bought", "credits", "antes"),
    [(600, 600, 20), (600, 657, 20), (600, 543, 20), (600, 720, 22), (600, 3, 15), (600, 3000, 25), (1500, 1440, 34)],
)
def test_what_is_brought_and_won_at_the_open_table_sets_the_duels_stack(bought, credits, antes):
    terms = Terms(with_markers(5), CONTENT, CONTENT.final)
    assert duel_stacks(terms, Takings(bought, credits))[0] == antes * DUEL_ANTE


def test_charms_add_and_then_multiply():
    content = with_charms({"times": 3}, {"pays": 2}, {"pays": 1}, {"pays": 9, "when": ("trick",)}, {"cools": 7})
    table, bare = table_at(PEACEFUL, *"01234", content=content, suspicion=50), table_at(PEACEFUL, suspicion=50)
    events, ante = heard(table), table.night.ante
    assert after(table, 1).visit().me.credits == after(bare, 1).visit().me.credits + 9 * ante
    [paid] = [event for event in events if isinstance(event, CharmsPaid)]
    assert [(charm.key, total // ante) for charm, total in paid.payments] == [("1", 2), ("2", 3), ("0", 9)]
    assert table.cheating.suspicion == bare.cheating.suspicion - 7


@pytest.mark.parametrize("game", ["denon", "kessel"])
def test_no_charm_brings_back_a_player_who_is_cleaned_out(game):
    content, cantina = with_charms({"pays": 1}), cantina_of(game, brawls="never")
    terms = (Terms(with_markers(0, seed=seed, slots=("0",)), content, cantina) for seed in "abcdef")
    tables = (after(table_for(one, new_visit(one, "Ana", 3)), 1) for one in terms)
    lost = next(table for table in tables if not table.bout.result.seats[table.seat_of(PLAYER)].credits)
    assert (lost.visit().is_over, lost.cheating.house_paid) == (True, 0)


@each_game
def test_a_duel_ends_however_much_the_house_pays(game):
    content = with_charms({"pays": 20}, *[{"times": 10}] * 4)
    table = play_out(table_at(cantina_of(game, "denon"), *"01234", duel=True, content=content))
    assert table.visit().me.credits < 2 * MOST_CREDITS


@pytest.mark.parametrize("duel", [False, True])
def test_a_duels_chips_stay_out_of_the_statistics(duel):
    table, gains = table_at(cantina_of("spike", brawls="never"), duel=duel, seed="a"), []
    scorer = Scorer(table, "night", lambda person: gains.extend)
    while not table.night.ended:
        step(table)
        scorer.note()
    scorer.write(last=True)
    net = table.visit().me.net
    assert net and gains and sum(gain.net for gain in gains) == (0 if duel else net)
    met = [rival.counts for gain in gains for rival in gain.met.values()]
    assert met and any(counts.won or counts.lost for counts in met) is not duel
    assert table.visit().me.tally["spike"]["best_pot"]
    assert any("best_pot" in gain.tally["spike"] for gain in gains) is not duel


def test_a_goal_counts_both_tables_but_not_a_duels_pots():
    me = replace(table_at(PEACEFUL).visit().me, tally={"denon": {"won": 2, "best_pot": 240}})
    assert counts_of(me, Takings(3, 3, {"won": 1, "best_pot": 30})) == {"won": 3, "best_pot": 30}


def test_a_goal_of_avoiding_something_needs_the_whole_visit():
    goal = Goal("A", "B", "bombed", most=0)
    assert [goal.is_met({}, True), goal.is_met({}, False), goal.is_met({"bombed": 1}, True)] == [True, False, False]


@pytest.mark.parametrize("guarded", [False, True])
def test_a_brawl_is_remembered_and_is_no_hand_and_a_bodyguard_joins_it(guarded, tmp_path):
    content = with_charms({"bodyguard": guarded})
    table = after(table_at(cantina_of("denon"), "0", *TRICKS, duel=True, content=content), 1)
    table.night = replace(table.night, grudge=Grudge(CHAMPION, PLAYER, "cheat", thrown=True))
    play(table, Fight())
    assert not any(held.usable for held in table.frame(PLAYER).tricks)
    bout, seat = until(table, lambda frame: frame.night.settled).bout, table.seat_of(PLAYER)
    told = " ".join(event.tell(bout.view(None).voice) + repr(event) for event in bout.events)
    assert (bout.setup.venue.guarded, "Bodyguard" in told) == ((seat,) * guarded, guarded)
    (file := tmp_path / "brawl.toml").write_text(table.save().record.text(), "utf-8")
    assert (read_record(file).setup.venue, read_record(file).replay().result) == (bout.setup.venue, bout.result)
    won, visit = bout.result.seats[seat].status is Status.WON, table.visit()
    assert (visit.beat, visit.beaten_by) == ((("Odo",), ()) if won else ((), ("Odo",)))
    assert (table.night.hands, table.night.game) == (1, "denon")


def test_a_player_cannot_pass_for_the_champion():
    assert new_visit(Terms(with_markers(0), CONTENT, PEACEFUL), "odo", 300).me.name == "odo 2"


def test_a_rescue_is_a_showdown_won_after_a_draw_that_began_bombed():
    hand = take_steps(
        dealt("ace-coins 11-coins", "5-coins 6-coins"), "1 check, 2 check, 1 switch 11-coins, deal 1 7-coins, 2 call"
    )
    assert [hand.result.seats[seat].tally.get("rescued") for seat in (1, 2)] == [1, None]


def test_charms_and_heat_add_to_the_duels_stacks():
    def antes(content=CONTENT, **run):
        cantina = content.road[0]
        stacks = duel_stacks(Terms(with_markers(0, **run), content, cantina), Takings(cantina.buy_in, cantina.buy_in))
        return [stack // DUEL_ANTE for stack in stacks]

    assert antes() == [DUEL_ANTES, DUEL_ANTES]
    assert antes(content=with_charms({"duel_antes": 7}), slots=("0",)) == [DUEL_ANTES + 7, DUEL_ANTES]
    assert antes(heat=len(HEATS))[1] == DUEL_ANTES + sum(heat.champion_antes for heat in HEATS)

"""Champions' tricks, tells and words, and accusing them."""

from dataclasses import replace

import pytest

from sabacc_tui.career import offers
from sabacc_tui.career.champion import FIDGETS, TELLS_FALSELY, TELLS_TRULY
from sabacc_tui.career.cheating import Accuse, Cheating
from sabacc_tui.career.run import HEATS, NOVELTY
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import CHAMPIONS_TRICKS, FINE, SLANDER, SLANDER_FINE
from sabacc_tui.career.visit import CHAMPION, PLAYER, champion_at, regulars_at
from sabacc_tui.engine.steps import Illegal
from tests.career.playing import (
    CONTENT,
    cantina_of,
    each_game,
    found,
    play,
    play_out,
    table_at,
    until,
    visited,
    with_charms,
    with_markers,
)

CHEAT = cantina_of("denon", cheats=100)


def first_hands(cantina, count):
    run = with_markers(0)
    tables = (table_at(cantina, duel=True, run=replace(run, seed=str(seed))) for seed in range(count))
    return [until(table, lambda frame: frame.night.settled) for table in tables]


def share(tables, gesture):
    return sum(table.terms.gestures[gesture] in table.frame(PLAYER).gestures for table in tables) / len(tables)


@pytest.mark.parametrize("trick", CHAMPIONS_TRICKS)
def test_the_tell_goes_with_the_trick_as_often_as_stated_and_the_habit_with_nothing(trick):
    tables = first_hands(cantina_of("denon", trick=trick, cheats=50), 700)
    cheated, honest = ([table for table in tables if table.hand.champion_cheated is did] for did in (True, False))
    assert share(cheated, 0) == pytest.approx(TELLS_TRULY, abs=0.09)
    assert share(honest, 0) == pytest.approx(TELLS_FALSELY, abs=0.05)
    assert [share(cheated, 1), share(honest, 1)] == pytest.approx([FIDGETS] * 2, abs=0.09)


def test_a_champions_trick_wins_them_hands():
    def won(cheats):
        tables = first_hands(cantina_of("denon", cheats=cheats), 150)
        return sum(table.night.player(CHAMPION).net > 0 for table in tables)

    assert won(100) > won(0)


def test_idle_gestures_do_not_show_whether_a_magnet_would_help_their_hidden_hand(monkeypatch):
    cantina = cantina_of("denon", trick="magnet", cheats=50)
    usual = first_hands(cantina, 60)
    monkeypatch.setattr(offers, "WORTH_A_FLIP", 9)
    pairs = [pair for pair in zip(usual, first_hands(cantina, 60), strict=True) if not pair[0].hand.champion_cheated]
    assert all(one.night.notes == other.night.notes for one, other in pairs)
    assert any(one.hand.gestures for one, _ in pairs)


@each_game
def test_a_champion_cheats_only_in_the_duel(game):
    cantina = replace(cantina_of(game, cheats=100), regulars=())
    table = play_out(table_at(cantina))
    assert (table.night.players[1].name, table.cheating.champions_uses) == ("Odo", 0)
    assert "in the duel" in table.frame(PLAYER).accusing_refusal
    assert play_out(table_at(cantina, duel=True)).cheating.champions_uses


@pytest.mark.parametrize("between_hands", [False, True])
def test_a_right_accusation_is_paid_for_and_ends_the_cheating(between_hands):
    def moment(frame):
        first_hand = frame.night.bouts == 1 and frame.night.settled is between_hands
        return first_hand and frame.question and frame.gestures

    table = found(cantina_of("spike", cheats=100), duel=True, wanted=moment)
    uses, ante = table.cheating.champions_uses, table.bout.setup.ante
    play(table, Accuse())
    assert CHEAT.champion.exposed in table.night.notes[-1 - table.night.settled].words
    seat = until(table, lambda frame: frame.night.settled).seat_of(PLAYER)
    in_play = table.bout.result.seats[seat].credits - table.bout.setup.seats[seat - 1].credits
    assert (table.night.hands, table.night.player(PLAYER).net) == (1, in_play + FINE * ante)
    with pytest.raises(Illegal, match="only once"):
        play(table, Accuse())
    assert (play_out(table).cheating.champions_uses, table.cheating.exposed) == (uses, True)


def test_a_wrong_accusation_raises_suspicion_and_costs_an_ante():
    table = found(cantina_of("spike", cheats=1), duel=True, wanted=lambda frame: frame.question)
    play(table, Accuse())
    assert (table.cheating.suspicion, table.cheating.exposed, table.cheating.owed) == (SLANDER, False, 0)
    assert table.cheating.owes == SLANDER_FINE


def test_a_fine_that_breaks_the_champion_wins_the_duel():
    table = found(CHEAT, duel=True, wanted=lambda frame: frame.night.settled and frame.gestures)
    me, champion = table.night.players
    table.night = replace(table.night, players=(me, replace(champion, credits=3)))
    play(table, Accuse())
    assert table.visit().won


@pytest.mark.parametrize(
    ("won", "cheating", "known"),
    [
        (True, Cheating(champions_uses=2), False),
        (True, Cheating(champions_uses=2, exposed=True), False),
        (True, Cheating(champions_uses=2, exposed=True, caught_by_tell=True), True),
        (False, Cheating(champions_uses=2), True),
        (False, Cheating(), False),
    ],
)
def test_a_tell_is_learnt_by_catching_them_by_it_or_by_losing_to_their_trick(won, cheating, known):
    terms = Terms(visited(with_markers(0), CHEAT, won=won, cheating=cheating), CONTENT, CHEAT)
    assert terms.known_tell == (terms.gestures[0] if known else "")


def test_a_tell_is_the_runs_own_and_a_charm_can_show_it():
    content = with_charms({"reads_tells": True})
    assert len({Terms(with_markers(0, seed=seed, slots=("0",)), content, CHEAT).known_tell for seed in "abcdef"}) > 2


def test_in_a_first_run_champions_begin_honest():
    runs = (with_markers(leg, first=True) for leg in (NOVELTY.cheating_champions - 1, NOVELTY.cheating_champions))
    assert [bool(Terms(run, CONTENT, CHEAT).champions_trick) for run in runs] == [False, True]


def test_heat_makes_them_cheat_more():
    terms = Terms(with_markers(0, heat=len(HEATS)), CONTENT, cantina_of("denon", cheats=10))
    assert terms.champion_cheats == (10 + sum(heat.cheating for heat in HEATS)) / 100 > 0.1


@pytest.mark.parametrize(
    ("last_visit", "saying"),
    [
        ({}, "again"),
        ({"credits": 0}, "knows"),
        ({"cheating": Cheating(caught=1)}, "wary"),
        ({"beat": ("Odo",), "cheating": Cheating(caught=1)}, "sore"),
    ],
)
def test_what_they_say_follows_what_happened(last_visit, saying):
    stranger, champion = Terms(with_markers(0), CONTENT, CHEAT), CHEAT.champion
    assert [stranger.greeting(met) for met in (False, True)] == [champion.greets, champion.knows]
    run = visited(stranger.run, CHEAT, won=False, **last_visit)
    assert Terms(run, CONTENT, CHEAT).greeting(False) == getattr(champion, saying)


def test_a_beaten_regular_stays_away_once_and_a_beaten_champion_plays_worse():
    cantina = replace(CHEAT, champion=replace(CHEAT.champion, level="regular"))
    run = visited(with_markers(0), cantina, won=False, beat=("Odo", "Kip"))
    assert (champion_at(cantina, run).level, [one.name for one in regulars_at(cantina, run)]) == ("novice", ["Juno"])
    run = visited(run, cantina, won=False)
    assert (champion_at(cantina, run), regulars_at(cantina, run)) == (cantina.champion, list(cantina.regulars))

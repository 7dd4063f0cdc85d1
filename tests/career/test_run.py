from dataclasses import replace
from random import Random

from sabacc_tui.career import run as rules
from sabacc_tui.career.run import BANKROLL, End, Run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.visit import rivals_at
from tests.career.playing import CLOUDS, DIVE, DOCKS, FINAL, OUTPOST, ROAD, visited, with_markers

NEW = Run("test")


def test_a_marker_opens_the_next_cantina_and_pays_once():
    assert rules.open_to(replace(NEW, bankroll=9000), ROAD) == [DIVE]
    assert "Pell's marker" in rules.refusal(NEW, ROAD, DOCKS)
    assert not visited(NEW, DIVE, ahead=False).markers
    run = visited(visited(NEW, DIVE), DIVE)
    assert (run.markers, run.bankroll) == (["dive"], BANKROLL + DIVE.purse)
    assert rules.open_to(run, ROAD) == [DIVE, DOCKS]


def test_a_side_goal_pays_once_a_run_and_its_trophy_stays():
    goal = DIVE.goals[0]
    assert visited(NEW, DIVE, ahead=False, counts={goal.tally: goal.least - 1}).bankroll == BANKROLL
    once = visited(NEW, DIVE, ahead=False, counts={goal.tally: goal.least})
    assert once.bankroll == visited(once, DIVE, ahead=False, counts={goal.tally: 9}).bankroll == BANKROLL + goal.pays
    shelf = Shelf().after_visit(DIVE, once.stops[0])
    assert shelf.after_visit(DIVE, once.stops[0]) == shelf == Shelf(trophies=("dive/Tin Cup",))


def test_a_goal_of_avoiding_something_needs_the_whole_visit():
    goal = next(goal for goal in CLOUDS.goals if goal.most == 0)
    assert [goal.is_met({}, True), goal.is_met({}, False), goal.is_met({goal.tally: 1}, True)] == [True, False, False]


def test_a_beaten_regular_stays_away_once_and_a_beaten_champion_plays_worse():
    run = visited(with_markers(2), OUTPOST, beat=("Orrin", "Juno"))
    assert [(rival.name, rival.level) for rival in rivals_at(OUTPOST, run)] == [("Juno", "novice"), ("Pell", "regular")]
    assert "Orrin" in [rival.name for rival in rivals_at(DIVE, run)]
    assert rivals_at(OUTPOST, visited(run, OUTPOST)) == [OUTPOST.champion, *OUTPOST.regulars]


def test_a_lost_brawl_costs_the_furniture_as_far_as_the_bankroll_goes():
    run = visited(with_markers(1, 600), DOCKS, ahead=False, beaten_by=("Vex",))
    assert run.bankroll == 600 - DOCKS.buy_in // 5
    assert visited(with_markers(1, DOCKS.buy_in), DOCKS, 3, ahead=False, beaten_by=("Vex",)).bankroll == 0


def in_debt():
    run = visited(with_markers(2, OUTPOST.buy_in), OUTPOST, 0, ahead=False)
    assert (run.end, rules.loan_offered(run, ROAD)) == (None, OUTPOST.buy_in)
    return rules.borrow(run, ROAD)


def test_the_shark_lends_only_to_the_broke_and_only_once():
    assert rules.borrow(NEW, ROAD) == NEW
    assert visited(in_debt(), OUTPOST, 0, ahead=False).end is End.BROKE


def test_the_shark_collects_after_three_visits():
    run = visited(visited(in_debt(), DIVE), DIVE)
    assert (run.end, run.debt) == (None, OUTPOST.buy_in * 3 // 2)
    assert visited(run, DIVE).end is End.DEBT
    paid = visited(run, DIVE, DIVE.buy_in + 600)
    assert (paid.end, paid.debt, paid.bankroll) == (None, 0, run.bankroll + 600 - run.debt)


def test_the_shark_collects_at_the_door_of_the_championship():
    run = replace(with_markers(5, FINAL.buy_in + 87), borrowed=60, debt=90, due=9)
    assert "loan shark" in rules.refusal(run, ROAD, FINAL)
    after, stack = rules.buy_in(replace(run, bankroll=FINAL.buy_in + 120), ROAD, FINAL)
    assert (stack, after.bankroll, after.debt) == (FINAL.buy_in + 30, 0, 0)


def test_the_championship_starts_after_the_last_visit():
    for run, end in ((with_markers(4), End.LATE), (with_markers(5, 150), End.SHORT), (with_markers(5), None)):
        while rules.visits_left(run, ROAD):
            assert not run.end
            run = visited(run, DIVE)
        assert (run.end, rules.open_to(run, ROAD)) == (end, [] if end else [FINAL])


def test_only_first_place_wins_the_ship_and_a_bankroll_buys_a_stack_up_to_a_limit():
    run = with_markers(5, 30_000)
    assert rules.buy_in(run, ROAD, FINAL)[1] == FINAL.most_buy_in
    assert [visited(run, FINAL, place=place).end for place in (1, 2)] == [End.WON, End.BEATEN]


def test_every_run_ends_and_every_credit_is_accounted_for():
    shelf = Shelf()
    for seed in range(300):
        rng, run = Random(seed), NEW
        while not run.end:
            run = rules.borrow(run, ROAD)
            cantina = rng.choice(rules.open_to(run, ROAD)[-2:][::-1] + rules.open_to(run, ROAD)[-1:] * 6)
            credits = rng.choice((0, 30, 150, 600))
            run = visited(run, cantina, credits, credits > 0, beaten_by=("Vex",) if rng.random() < 0.2 else ())
            repaid = rules.owed_for(run.borrowed) - run.debt
            assert 0 <= run.bankroll == BANKROLL + sum(stop.net for stop in run.stops) + run.borrowed - repaid
        assert len(run.stops) <= rules.visits_allowed(ROAD) + 1
        shelf = shelf.after_run(run)
    assert (shelf.runs, [past.end for past in shelf.best]) == (300, [End.WON] * 5)

"""A run's credits and its ends, without playing any cards."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from sabacc_tui.career import fence, progress
from sabacc_tui.career.cantina import Goal
from sabacc_tui.career.cheating import Cheating
from sabacc_tui.career.route import offers
from sabacc_tui.career.run import CHARACTERS, HEATS, LEGS, VISITS, End, new_run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.tricks import MAGNET, TRICKS
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Illegal
from tests.career.playing import (
    CONTENT,
    FINAL,
    accounted_for,
    cantina_of,
    play_out,
    table_at,
    visited,
    with_charms,
    with_markers,
)

NEW = with_markers(0)
CANTINA = replace(cantina_of("denon"), purse=60, goals=(Goal("Cup", "Win 3", "won", 21, least=3),))


def test_the_duel_wins_the_marker_and_the_purse_and_losing_costs_only_the_visit():
    won, lost = (visited(NEW, CANTINA, won=won) for won in (True, False))
    assert (won.markers, won.bankroll, won.spare_visits) == (["test"], NEW.bankroll + 60, NEW.spare_visits)
    assert (lost.markers, lost.bankroll, lost.spare_visits) == ([], NEW.bankroll, NEW.spare_visits - 1)


def test_a_side_goal_pays_once_a_run_and_its_trophy_stays():
    assert visited(NEW, CANTINA, won=False, tally={"won": 2}).bankroll == NEW.bankroll
    once = visited(NEW, CANTINA, won=False, tally={"won": 3})
    assert once.bankroll == visited(once, CANTINA, won=False, tally={"won": 9}).bankroll == NEW.bankroll + 21
    shelf = Shelf().after_visit(CANTINA, once.stops[0])
    assert shelf.after_visit(CANTINA, once.stops[0]) == shelf == Shelf(trophies=("test/Cup",), visited=("test",))


def test_a_lost_brawl_costs_the_furniture_as_far_as_the_bankroll_goes():
    lost = {"won": False, "beaten_by": ("Vex",)}
    assert visited(NEW, CANTINA, **lost).bankroll == NEW.bankroll - CANTINA.buy_in * progress.FURNITURE
    assert visited(replace(NEW, bankroll=CANTINA.buy_in), CANTINA, credits=3, **lost).bankroll == 0


def test_interest_is_on_the_bankroll_after_the_visit():
    run = visited(replace(NEW, bankroll=540, slots=("0",)), CANTINA, with_charms({"interest": 10}))
    assert (run.stops[0].interest, run.bankroll) == (60, 660)


def in_debt():
    run = with_markers(1, 0)
    assert progress.loan_offered(run, CONTENT) == min(cantina.buy_in for cantina in offers(run, CONTENT))
    return progress.borrow(run, CONTENT)


def cheapest(run):
    return min(offers(run, CONTENT), key=lambda cantina: cantina.buy_in)


def test_the_shark_lends_only_to_the_broke_and_only_once():
    assert progress.borrow(NEW, CONTENT) == NEW
    run = in_debt()
    assert visited(run, cheapest(run), credits=0).end is End.BROKE


def test_the_shark_collects_when_the_loan_is_due():
    run = in_debt()
    for _ in range(progress.LOAN_VISITS - 1):
        run = visited(run, cheapest(run), won=False)
    assert (run.end, run.debt) == (None, progress.owed_for(run.borrowed))
    assert visited(run, cheapest(run), won=False).end is End.DEBT
    paid = visited(run, cheapest(run), credits=3000, won=False)
    assert (paid.debt, paid.bankroll) == (0, 3000 - run.debt) and paid.end is not End.DEBT


def test_the_shark_collects_at_the_door_of_the_championship():
    run = with_markers(LEGS, FINAL.buy_in + 87, borrowed=60, debt=90, due=9)
    assert "loan shark" in progress.refusal(run, CONTENT, FINAL)
    after, stack = progress.buy_in(replace(run, bankroll=FINAL.buy_in + 90), CONTENT, FINAL)
    assert (stack, after.bankroll, after.debt) == (FINAL.buy_in, 0, 0)


@pytest.mark.parametrize(("markers", "end"), [(0, End.LATE), (LEGS - 1, End.LATE), (LEGS, End.BEATEN)])
def test_a_run_ends_as_soon_as_too_few_visits_are_left(markers, end):
    run = with_markers(markers)
    while not run.end:
        run = visited(run, won=False)
    assert (run.end, len(run.stops)) == (end, markers + VISITS - LEGS)


def test_a_player_who_cannot_pay_for_the_championship_goes_on_only_while_a_sale_would_do():
    run = with_markers(LEGS, FINAL.buy_in - CHIP)
    assert [progress.ended_if_stuck(replace(run, slots=slots), CONTENT).end for slots in ((), (MAGNET.key,))] == [
        End.SHORT,
        None,
    ]


def test_the_ship_opens_the_next_heat_and_a_run_with_no_hint_earns_a_star():
    run = with_markers(LEGS, 30_000)
    assert progress.buy_in(run, CONTENT, FINAL)[1] == FINAL.most_buy_in
    shelf = Shelf().after_run(visited(run))
    assert (shelf.ships, shelf.stars, Shelf().top_heat, shelf.top_heat) == (1, 1, 0, 1)
    shelf = shelf.after_run(visited(replace(run, heat=1), cheating=Cheating(hints=1)))
    assert (shelf.ships, shelf.stars, shelf.heat_refusal(2), bool(shelf.heat_refusal(3))) == (2, 1, None, True)


def test_heat_raises_prices_and_takes_a_visit():
    hot = new_run("a", len(HEATS))
    assert hot.visits < VISITS and fence.price(hot, CONTENT, MAGNET) > fence.price(new_run("a"), CONTENT, MAGNET)


@pytest.mark.parametrize("key", CHARACTERS)
def test_a_character_has_their_trick_their_slots_and_their_suspicion(key):
    character, run = CHARACTERS[key], replace(new_run("a", character=key), bankroll=30_000)
    assert run.slots == (character.trick,) * bool(character.trick)
    assert play_out(table_at(CANTINA, run=run)).cheating.suspicion == character.least_suspicion
    while len(run.slots) < character.slots:
        run = fence.reroll(run, CONTENT)
        run = fence.buy(run, CONTENT, fence.on_offer(run, CONTENT)[0])
    with pytest.raises(Illegal, match="slots are full"):
        fence.buy(run, CONTENT, fence.on_offer(run, CONTENT)[0])


def test_the_fence_offers_nothing_that_is_owned_or_still_locked():
    run, seen = with_markers(0, 300_000, slots=(MAGNET.key,)), set()
    for _ in range(80):
        run = fence.reroll(run, CONTENT)
        assert len(run.stock) == fence.OFFERS
        assert TRICKS.keys() & fence.restocked(replace(run, slots=()), CONTENT).stock
        seen |= set(run.stock)
    assert seen == {*TRICKS, *(charm.key for charm in CONTENT.charms if not charm.trophies)} - {MAGNET.key}
    assert fence.reroll_price(visited(run)) == fence.REROLL < fence.reroll_price(run)


def test_a_beaten_champions_trick_goes_for_half_and_outlasts_a_reroll():
    cantina = cantina_of("denon", trick=MAGNET.key)
    run = fence.reroll(visited(NEW, cantina), CONTENT)
    assert (
        MAGNET.key in run.stock
        and fence.price(run, CONTENT, MAGNET) <= fence.price(replace(run, gift=""), CONTENT, MAGNET) / 2
    )
    assert not visited(NEW, cantina, won=False).gift


def test_the_fence_stays_away_until_a_first_runs_first_visit_is_over():
    first = with_markers(0, first=True)
    assert [fence.is_open(run) for run in (first, visited(first, won=False), NEW)] == [False, True, True]


def test_nothing_sells_for_more_than_it_can_be_bought_for():
    content = with_charms({"discount": 50}, {"discount": 50})
    for price in range(CHIP, 600, CHIP):
        ware = replace(MAGNET, price=price)
        assert fence.resale(ware) <= fence.price(replace(NEW, slots=("0", "1"), gift=ware.key), content, ware)


def test_every_run_has_a_move_until_it_ends_and_every_credit_is_accounted_for():
    ends = set()
    for seed in range(150):
        luck = Random(seed)
        run = new_run(str(seed), luck.randint(0, len(HEATS)), luck.choice(list(CHARACTERS)))
        run = fence.restocked(replace(run, trophies=99), CONTENT)
        while not run.end:
            changes = [partial(fence.buy, ware=ware) for ware in fence.on_offer(run, CONTENT)]
            with suppress(Illegal):
                shopped = luck.choice([*changes, fence.reroll])(run, CONTENT)
                run = run if progress.ended_if_stuck(shopped, CONTENT).end else shopped
            run = progress.borrow(run, CONTENT)
            while progress.shortfall(run, CONTENT):
                run = fence.sell(run, CONTENT, run.owned(CONTENT)[0])
            cantina = luck.choice([one for one in offers(run, CONTENT) if not progress.refusal(run, CONTENT, one)])
            credits, beaten_by = cantina.buy_in * luck.choice((0, 1, 1, 1, 2)), ("Vex",) * (luck.random() < 0.2)
            run = visited(run, cantina, credits=credits, won=luck.random() < 0.7, beaten_by=beaten_by)
            assert 0 <= run.bankroll == accounted_for(run) and not run.bankroll % CHIP
        assert len(run.stops) <= run.visits
        ends.add(run.end)
    assert ends >= {End.WON, End.BROKE, End.LATE, End.DEBT}

from itertools import combinations, pairwise
from random import Random

import pytest

from sabacc_tui.cardkit.corellian_deck import DECK, card, total
from sabacc_tui.cardkit.moves import Fold, See, Wager
from sabacc_tui.catalog import begin
from sabacc_tui.engine.bots import LEVELS, Style
from sabacc_tui.games.coruscant.bots import BOTS
from sabacc_tui.games.coruscant.bots.coach import COACH
from sabacc_tui.games.coruscant.bots.master import Judgement
from sabacc_tui.games.coruscant.bots.odds import grade, outlook
from sabacc_tui.games.coruscant.bots.reading import rank
from sabacc_tui.games.coruscant.rules.house_rules import CoruscantRules
from sabacc_tui.games.coruscant.rules.target import Target
from tests.helpers import play, positions, setup

# For a target of 0 in circles.
PERFECT = "+1-circles +2-circles +3-circles -6-circles sylop"
FAIR = "+4-circles -4-circles +9-squares +10-squares +8-squares"
HOPELESS = "+6-triangles +7-triangles +8-triangles +9-triangles +10-triangles"
TEMPTING = "+5-circles -2-circles +9-squares -9-triangles +10-squares"


def dealt(*hands, credits=300):
    deals = [
        f"deal {seat} {name}" for lap in zip(*map(str.split, hands), strict=True) for seat, name in enumerate(lap, 1)
    ]
    bout = begin(setup([credits] * len(hands), "coruscant"))
    return play(bout, ", ".join([f"{len(hands)} ante 3", *deals, "roll 1", "roll 1"]))


def facing(steps, kept=5, credits=300):
    """The view of a fair hand, whose rival has kept this many cards."""
    theirs = " ".join(HOPELESS.split()[:kept])
    hand = dealt(HOPELESS, FAIR, credits=credits)
    return play(hand, f"1 select {theirs}, 2 select +4-circles -4-circles, {steps}").view(2)


def last_bets(held):
    return play(dealt(held, FAIR), f"1 select {held}, 2 select {FAIR}, 1 check, 2 check").view(1)


def moves(bot, view, style=Style.PLAIN):
    return [BOTS[bot](view, Random(seed), style) for seed in range(60)]


def bets(bot, view, style=Style.PLAIN):
    return [move.amount for move in moves(bot, view, style) if isinstance(move, Wager)]


def test_the_odds_agree_with_trying_every_draw():
    target, held = Target(5, "circles"), tuple(map(card, TEMPTING.split()))
    draws = list(combinations([each for each in DECK if each not in held], 2))
    ends = [min(grade(target, held[:3] + added) for added in ((), two[:1], two[1:], two)) for two in draws]
    for suited in range(6):
        hits = sum(end <= 5 - suited for end in ends)
        assert outlook(target, held, held[:3]).on_target(suited) == pytest.approx(hits / len(draws))


@pytest.mark.parametrize("ties", ["high-card", "split"])
def test_the_masters_ranks_order_hands_as_the_rules_do(ties):
    rng, rules, target = Random(0), CoruscantRules(ties), Target(-5, "squares")
    hands = [rng.sample(DECK, rng.randint(1, 5)) for _ in range(2000)]
    ranked = sorted(
        (merit, rank(grade(target, hand), total(hand) > target.total, merit.high_card, rules.splits_ties))
        for hand in hands
        for merit in [target.merit(hand, rules)]
    )
    for (worse, low), (better, high) in pairwise(ranked):
        assert low < high if worse < better else low == high


def test_only_the_novice_gives_up_the_suit_to_hit_the_target_now():
    view = dealt(TEMPTING, HOPELESS).view(1)
    assert set(map(str, moves("novice", view))) == {"select -9-triangles +9-squares"}
    for bot in ("regular", "master"):
        assert str(BOTS[bot](view, Random(0))) == "select -2-circles"


def test_the_coach_says_when_fewer_cards_beat_hitting_the_target_now():
    view = dealt("+5-circles -2-circles +9-squares -1-triangles -8-squares", HOPELESS).view(1)
    advice = COACH.advise(view)
    assert advice.do == "Keep -2●"
    assert advice.why.startswith("Keeping fewer cards beats hitting the target now: ")
    assert advice.odds[view.best_now()]["target"] == pytest.approx(1) and COACH.cost(view, view.best_now()) > 0


def test_the_coach_names_each_cards_suit():
    view = dealt("+4-circles +4-squares -4-circles +9-squares +10-squares", HOPELESS).view(1)
    assert COACH.advise(view).do == "Keep -4● +4●"


def test_the_master_reads_the_cards_kept_and_the_bets():
    def chance(steps, kept):
        return Judgement(facing(steps, kept)).chance_to_win()

    assert (
        chance("1 check", 1) > chance("1 check", 3) > chance("1 bet 3", 3) > chance("1 bet 3, 2 raise 6, 1 raise 24", 3)
    )


def test_the_master_is_not_scared_off_by_five_cards_or_by_any_bet():
    assert not any(move == Fold() for move in moves("master", facing("1 bet 6")))
    hand = play(dealt(HOPELESS, PERFECT), f"1 select {HOPELESS}, 2 select {PERFECT}, 1 bet 297")
    assert set(moves("master", hand.view(2))) == {See()}


@pytest.mark.filterwarnings("error")
def test_the_master_reads_a_very_long_run_of_raises():
    view = facing(", ".join(["1 bet 3", *["2 raise 3, 1 raise 3"] * 600]), credits=30_000)
    assert 0 < Judgement(view).chance_to_win() < 1


def test_the_master_bluffs_and_its_bluffs_are_the_size_of_its_value_bets():
    value, bluffs = bets("master", last_bets(PERFECT)), bets("master", last_bets(HOPELESS))
    assert len(value) > 45 > 25 > len(bluffs) > 0
    assert len({*value, *bluffs}) == 1


@pytest.mark.parametrize("bot", LEVELS)
def test_a_style_shows_in_the_betting(bot):
    poor, good = last_bets(HOPELESS), last_bets(PERFECT)
    assert len(bets(bot, poor, Style.WILD)) > len(bets(bot, poor, Style.TIGHT))
    assert len(bets(bot, good, Style.SLY)) < len(bets(bot, good))


def test_the_coach_folds_a_hopeless_hand_and_counts_what_seeing_would_cost():
    view = play(dealt(PERFECT, HOPELESS), f"1 select {PERFECT}, 2 select {HOPELESS}, 1 bet 60").view(2)
    assert COACH.advise(view).best == Fold() and COACH.cost(view, See()) > 55


def test_advice_is_legal_repeatable_and_free_of_cost():
    for seed in range(6):
        table = setup([300, 9, 300], "coruscant", coruscant_ties=("high-card", "split")[seed % 2])
        for hand in positions(begin(table), Random(seed)):
            for view in map(hand.view, hand.waiting_for()):
                advice = COACH.advise(view)
                assert not view.refusal(advice.best) and not COACH.cost(view, advice.best)
                assert advice == COACH.advise(view)
                assert list(advice.odds) == (view.moves() if view.phase in ("Select", "Add") else [])

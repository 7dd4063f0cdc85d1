from collections import Counter
from random import Random

import pytest
from pytest import approx

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import GAMES, begin, coach_for
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.denon.bots.coach import order, prospects
from sabacc_tui.games.denon.bots.levels import for_the_pot, novice_posts, regular_endings, regulars
from sabacc_tui.games.denon.bots.odds import after_post, deals
from sabacc_tui.games.denon.bots.rivals import Rivals
from sabacc_tui.games.denon.bots.solver import flash_posts
from sabacc_tui.games.denon.rules.posts import Holding, Thunder, parse_move
from sabacc_tui.games.denon.rules.rounds import deal
from tests.helpers import play, positions, random_setup, setup

BOTS = GAMES["denon"].bots()


def dealt(*rolls):
    hand = play(begin(setup([300, 300], "denon")), "2 ante 3")
    return play(hand, ", ".join(f"roll {face}" for face in (*rolls, 10, 1, 1)))


def novice_endings():
    def posted(held, flashing):
        posts = novice_posts(held, flashing)
        return [(state, chance / len(posts)) for post in posts for state, chance in after_post(held, post).items()]

    flashed, endings = Counter(), Counter()
    for held, reached in deals():
        for state, chance in posted(held, True):
            flashed[state] += reached * chance
    for state, reached in flashed.items():
        for ending, chance in [(state, 1)] if state.out else posted(Holding(state.net, (), state.skifter), False):
            endings[ending] += reached * chance
    return endings


def share(endings, rivals):
    return sum(chance * rivals.share(ending) for ending, chance in endings.items())


@pytest.mark.parametrize("count", [1, 4, 7])
def test_each_level_beats_the_one_below(count):
    fair, novice = 1 / (count + 1), novice_endings()
    assert share(regular_endings(), regulars(count)) == approx(fair)
    assert for_the_pot(count).hand_value() > fair + 0.003
    assert share(regular_endings(), Rivals(novice, count)) > fair + 0.03
    assert share(novice, regulars(count)) < fair - 0.03


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_plays_legal_moves_to_the_end(name):
    rng = Random(name)
    for _ in range(40):
        hand = begin(random_setup(rng, "denon"))
        while not hand.result:
            if chance := hand.chance():
                hand.apply(chance.outcome(rng.randrange(chance.ways)))
                continue
            view = hand.view(rng.choice(hand.waiting_for()))
            move = BOTS[name](view, rng)
            assert view.refusal(move) is None
            hand.apply(Play(view.seat, move))


def test_random_picks_evenly_among_all_posts():
    view, rng = dealt(2, 3, 3).view(1), Random(0)
    picks = Counter(BOTS["random"](view, rng) for _ in range(4050))
    assert len(picks) == 3 * 3 * 9
    assert 25 < min(picks.values()) <= max(picks.values()) < 80


def test_random_never_raises_the_ante():
    view = begin(setup([300, 300], "denon", hand=30)).view(2)
    assert {BOTS["random"](view, Random(seed)) for seed in range(50)} == {Ante(3)}


def test_thunder_odds_are_those_of_the_dice():
    view = play(dealt(17, 1, 1), "1 flash, roll 2").view(1)
    odds = coach_for(view).advise(view).odds
    assert list(odds) == view.moves()
    assert odds[Thunder()] == {"bomb": 0, "sabacc": 0, "caught": 0}
    assert odds[Thunder("core")] == approx({"bomb": 0, "sabacc": 1 / 6, "caught": 0})
    assert odds[Thunder("core", 5)] == approx({"bomb": 0.66 * 5 / 6, "sabacc": 0.66 / 6, "caught": 0.34})


def test_only_a_skifter_that_is_still_held_risks_the_tie():
    kept, erased = (play(dealt(15, 1, 1), f"1 flash skifter=+5, roll 1, roll {d20}").view(1) for d20 in (2, 19))
    at_twenty = sum(chance for ending, chance in regular_endings().items() if abs(ending.net) == 20)
    assert prospects(kept, Thunder()).tie == approx(at_twenty)
    assert prospects(erased, Thunder()).tie == 0


def test_the_coach_gives_masters_move_in_few_words():
    rng = Random(3)
    for _ in range(25):
        for hand in positions(begin(random_setup(rng, "denon")), rng):
            for view in map(hand.view, hand.waiting_for()[:1]):
                advice = coach_for(view).advise(view)
                assert view.refusal(advice.best) is None
                assert len(advice.do) <= 60 and len(advice.why) <= 110
                if view.history:
                    assert advice.best == BOTS["master"](view, rng)
                    assert len(advice.odds) == 9 and not any(map(view.refusal, advice.odds))
                    pots = {post: prospects(view, post).pot for post in advice.odds}
                    assert pots[advice.best] == approx(max(pots.values()))


@pytest.mark.parametrize(
    ("post", "words"),
    [
        ("flash lock=8,jedi card=core", "Lock Core 8 and the Jedi, and take a Core card"),
        ("flash lock=12,jedi,demise", "Lock everything, and take no options"),
        ("flash skifter=-5", "Lock nothing, and take a -5 Skifter"),
        ("thunder card=special skifter=+5", "Take a Special card and a +5 Skifter"),
        ("thunder", "Stand on -1"),
    ],
)
def test_a_post_is_put_into_words(post, words):
    assert order(deal((12, 1, 4)), parse_move(post.split())) == words


def test_the_longest_orders_fit():
    for held in (deal((20, 3, 6)), deal((20, 3, 3))):
        assert max(len(order(held, post)) for post in flash_posts(held)) <= 60

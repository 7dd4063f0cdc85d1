"""Every coach's words, held to the odds that the table shows beside them and to the room that they have."""

import os
import re
from functools import cache
from random import Random

import pytest

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.brawl.rules.steps import Act
from sabacc_tui.games.coruscant.bots.odds import outlook
from sabacc_tui.games.denon.bots.coach import prospects
from sabacc_tui.games.sabacc.bots.odds import draw_odds
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Switch
from sabacc_tui.games.sabacc.rules.view import Phase
from sabacc_tui.games.spike.bots.coach import _order as spike_order
from sabacc_tui.games.spike.bots.odds import move_odds
from sabacc_tui.games.spike.rules.steps import Gain
from sabacc_tui.text import percent
from sabacc_tui.ui.paint.canvas import wrap
from sabacc_tui.ui.play.bars import NARROW_SPEECH_ROWS
from tests.games.spike.dealing import dealt as spike_dealt
from tests.helpers import random_setup, setup

POSITIONS = {"sabacc": 600, "spike": 150, "coruscant": 150, "kessel": 100, "denon": 40, "brawl": 80}
# For a longer sweep, set this to a multiple.
LENGTH = int(os.environ.get("SABACC_SWEEP", "1"))
every_game = pytest.mark.parametrize("game", POSITIONS)


def views(game, rng):
    """Positions from bouts of regulars and novices, half of them under odd house rules."""
    bots = GAMES[game].bots()
    while True:
        usual = setup([300] * GAMES[game].seats_for(rng.choice((2, 4, 5))), game, crowd=8)
        bout = begin(rng.choice((usual, random_setup(rng, game))))
        while not bout.result:
            if chance := bout.chance():
                bout.apply(chance.outcome(rng.randrange(chance.ways)))
                continue
            view = bout.view(bout.waiting_for()[0])
            if rng.random() < 0.3:
                yield view
            bout.apply(Play(view.seat, bots[rng.choice(("regular", "novice"))](view, rng)))


@cache
def hints(game):
    coach, found = GAMES[game].coach(), views(game, Random(f"{game} {LENGTH}"))
    return [(view := next(found), coach.advise(view)) for _ in range(POSITIONS[game] * LENGTH)]


@cache
def reviews(game):
    coach, rng = GAMES[game].coach(), Random(game)
    tried = [(view, rng.choice(view.moves())) for view, _ in hints(game)]
    mistakes = [(view, made) for view, made in tried if coach.cost(view, made) >= coach.margin(view) > 0]
    assert mistakes
    return [(view, made, coach.review(view, made)) for view, made in mistakes]


def looks_better(one, other):
    """For columns of chances in which more is better."""
    leads = [round(100 * mine) - round(100 * theirs) for mine, theirs in zip(one, other, strict=True)]
    return min(leads) >= 0 < max(leads)


def assert_some_number_leads(why, pattern):
    """The pattern finds the advised move's chance, its name, and its rival's. With none, a loss must be given."""
    if found := re.search(pattern, why):
        ours, what, theirs = float(found[1]), found[2], float(found[3])
        assert ours < theirs if "bomb" in what else ours > theirs, why
    else:
        assert re.search(r"\d (credit|point)s? worse|no better", why), why


@every_game
def test_hints_and_reviews_fit_a_phone_and_80_columns(game):
    speeches = [advice.why for _, advice in hints(game)]
    speeches += [f"Better: {advice.do}. {advice.why}" for *_, advice in reviews(game)]
    for words in speeches:
        assert len(wrap(words, 42)) <= NARROW_SPEECH_ROWS and len(wrap(words, 77)) <= 2, words


@every_game
def test_a_review_names_a_move_that_costs_nothing(game):
    for view, made, advice in reviews(game):
        assert advice.best != made and GAMES[game].coach().cost(view, advice.best) == 0


def sabacc_name(move):
    return f"switching the {move.card.rank}" if isinstance(move, Switch) else f"{move}ing"


def assert_sabacc_reasons(advice):
    if isinstance(advice.best, Draw | Switch):
        assert_some_number_leads(advice.why, r"(\d+)% ([^,]+), against (\d+)% by")
    elif found := re.search(r"(\d+)% to help, (\d+)% to hurt", advice.why):
        assert int(found[1]) < int(found[2]) or "yet" in advice.why


def test_sabacc_answers_any_move_whose_odds_look_better():
    answered = 0
    for view, advice in hints("sabacc"):
        if isinstance(advice.best, Lock) and not view.rules.shift_on:
            assert "shift" not in advice.why
        if view.phase is not Phase.DRAW:
            continue
        shown = {odds.move: (-odds.bomb, odds.sabacc) for odds in draw_odds(view)}
        ours = shown[Stand() if advice.best == Call() else advice.best]
        if better := [move for move in shown if looks_better(shown[move], ours)]:
            answered += 1
            assert any(sabacc_name(move) in advice.why for move in better), advice
            assert_sabacc_reasons(advice)
        if isinstance(advice.best, Draw | Switch):
            for words, chance in (("to bomb out", -ours[0]), ("for a Sabacc", ours[1])):
                assert all(f"{chance:.0%}" == said for said in re.findall(rf"That is (\d+%) {words}", advice.why))
    assert answered


def test_sabacc_says_what_separates_two_ways_to_take_a_card():
    undecided = 0
    for view, advice in hints("sabacc"):
        if isinstance(advice.best, Draw | Switch):
            named = [move for move in view.moves() if isinstance(move, Draw | Switch) and move != advice.best]
            if rivals := [move for move in named if re.search(rf"{sabacc_name(move)}\b", advice.why)]:
                assert "You'd win" not in advice.why
                assert_sabacc_reasons(advice)
                undecided += "I rate" in advice.why
                if "has better odds" in advice.why:
                    shown = {odds.move: (-odds.bomb, odds.sabacc) for odds in draw_odds(view)}
                    assert looks_better(shown[rivals[0]], shown[advice.best]), advice
    assert undecided


def test_a_sabacc_review_is_about_the_move_that_was_made():
    for view, made, advice in reviews("sabacc"):
        verb = str(made).split()[0]
        assert {"pass": "locking nothing", "bet": "betting", "raise": "raising"}.get(verb, f"{verb}ing") in advice.why
        if view.phase is Phase.DRAW:
            assert sabacc_name(made) in advice.why
            assert_sabacc_reasons(advice)


def assert_spike_reasons(best, why):
    if best.draws:
        assert why.startswith(f"{percent(best.zero)} for a zero")
        measure = r"(\d+)% (?:to be )?(for a zero|by the end|within 2).*?[(:] ?<?(\d+)% \2"
        assert_some_number_leads(why, measure)
    else:
        assert re.search(r"for a zero|further from 0 than|makes [+-]\d|worse|no better", why), why
        assert all(int(said) == sum(best.kept) != 0 for said in re.findall(r"further from 0 than ([+-]\d+)", why))


def test_spike_gives_a_number_in_which_the_other_move_falls_short():
    for view, advice in hints("spike"):
        if advice.odds:
            odds = {each.move: each for each in move_odds(view)}
            assert_spike_reasons(odds[advice.best], advice.why)
            shown = {move: (each.zero, each.within(2)) for move, each in odds.items()}
            if better := [move for move in shown if looks_better(shown[move], shown[advice.best])]:
                assert any(f": {str(move).split()[0]}" in advice.why for move in better), advice
    for view, made, advice in reviews("spike"):
        if not view.betting:
            odds = {each.move: each for each in move_odds(view)}
            assert_spike_reasons(odds[advice.best], advice.why)
            for said, off in (("for a zero", 0), ("within 2", 2)):
                assert all(
                    one == percent(odds[made].within(off)) for one in re.findall(rf"move: (\S+) {said}", advice.why)
                )


def test_spike_never_names_a_rival_that_the_table_shows_behind_another():
    for view, advice in hints("spike"):
        if advice.odds:
            odds = {each.move: each for each in move_odds(view)}
            shown = {move: (each.zero, each.within(2)) for move, each in odds.items()}
            rival = next(move for move in odds if f": {spike_order(view, move)} (" in advice.why)
            others = [move for move in odds if odds[move][1:] != odds[advice.best][1:]]
            assert not any(looks_better(shown[move], shown[rival]) for move in others), advice


def test_spike_sets_a_sure_zero_against_the_chance_on_show():
    view, coach = spike_dealt((6, 9), (5, 2), upcard=-6).view(1), GAMES["spike"].coach()
    assert coach.advise(view).why == "That makes a zero: Pair. Next best: replace the +6 (5% for a zero)."
    assert coach.review(view, Gain()).why == "That makes a zero: Pair. Your move: 0% for a zero."


def assert_coruscant_reasons(view, best, why):
    """Returns the number of the suit by which the moves are compared, and the other move's chance as it is given."""
    odds = outlook(view.target, view.cards, best.cards)
    assert re.search(rf"(^|: ){percent(odds.on_target())} to end on target", why), why
    if found := re.search(rf"(\S+%) with (\d)\+ {view.target.suit}.*?([<>]?\d+%) with \2\+", why):
        assert found[1] == percent(odds.on_target(int(found[2]))) != found[3]
        return int(found[2]), found[3]
    if found := re.search(r"([<>]?\d+%) on target", why):
        return 0, found[1]
    assert re.search(r"\d credits? worse|no better", why), why
    return 0, None


def test_coruscant_gives_the_tables_chances_and_answers_a_selection_that_looks_better():
    answered = 0
    for view, advice in hints("coruscant"):
        if view.phase == "Select":
            assert_coruscant_reasons(view, advice.best, advice.why)
            shown = {move: outlook(view.target, view.cards, move.cards).on_target() for move in view.moves()}
            assert {move: odds["target"] for move, odds in advice.odds.items()} == shown
            if round(max(shown.values()), 2) > round(shown[advice.best], 2):
                answered += 1
                assert re.search(r"with \d\+\)|worse|no better", advice.why), advice
                assert ("hitting the target now" in advice.why) == (max(shown.values()) == pytest.approx(1))
        elif view.phase == "Add":
            assert advice.best == view.best_now()
    assert answered
    for view, made, advice in reviews("coruscant"):
        if view.phase == "Select":
            suited, yours = assert_coruscant_reasons(view, advice.best, advice.why)
            assert yours in (None, percent(outlook(view.target, view.cards, made.cards).on_target(suited)))


def test_kessel_gives_the_chance_of_the_game_for_both_moves():
    def games(why):
        return [float(chance) for chance in re.findall(r"(\d+\.\d)%", why)]

    for view, advice in hints("kessel"):
        if len(advice.odds) > 1 and "game" in advice.odds[advice.best]:
            ours, theirs = games(advice.why)
            assert ours == max(round(100 * odds["game"], 1) for odds in advice.odds.values()) >= theirs
            assert not view.drawn or advice.best == view.safe_move() or ours > theirs
    for view, made, advice in reviews("kessel"):
        if "game" in (odds := GAMES["kessel"].coach().advise(view).odds)[made]:
            assert games(advice.why) == [round(100 * odds[move]["game"], 1) for move in (advice.best, made)]
            # Each sentence has one measure, for the better move and then for the one that was made.
            assert re.fullmatch(r"([A-Z][a-z ]+: \S+ \((your move|yours) \S+\)\. ?){1,2}", advice.why)


def test_denon_advises_the_post_that_wins_most_and_a_review_gives_both_shares():
    for view, advice in hints("denon"):
        if advice.odds:
            most = max(prospects(view, post).pot for post in advice.odds)
            assert advice.why.startswith(f"It averages {percent(most)} of the pot")
    for view, made, advice in reviews("denon"):
        ours, yours = (prospects(view, post).pot for post in (advice.best, made))
        assert ours > yours and f"{percent(ours)} of the pot, and yours {percent(yours)}" in advice.why


def test_the_brawl_prices_any_blow_whose_odds_look_better():
    for _, advice in hints("brawl"):
        shown = {act: (odds["hit"], odds["fell"]) for act, odds in advice.odds.items()}
        if any(looks_better(odds, shown.get(advice.best, (0, 0))) for odds in shown.values()):
            assert re.search(r"\d points? worse|no better", advice.why), advice
    for _, made, advice in reviews("brawl"):
        assert "your" in advice.why.lower()
        assert not isinstance(made, Act) or advice.best.square == made.square

"""Each deep puzzle's chances, against a brute-force search of the real bout."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from sabacc_tui.cardkit.corellian_deck import total
from sabacc_tui.description.puzzle import Search
from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.brawl import puzzle as brawl
from sabacc_tui.games.brawl.arenas import short_arena
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.bout import Brawl
from sabacc_tui.games.brawl.rules.fight import Piece
from sabacc_tui.games.brawl.rules.steps import Action, Intent
from sabacc_tui.games.brawl.ui.tags import Tags
from sabacc_tui.games.kessel.rules.cards import Ranking
from sabacc_tui.games.kessel.rules.steps import Token, Use
from sabacc_tui.games.kessel.rules.view import Phase
from sabacc_tui.games.spike.rules.events import Shifted
from sabacc_tui.ui.play.layout import ui_of
from tests.games.brawl.sketch import figure, table
from tests.games.kessel import tables as kessel
from tests.games.spike import dealing as spike
from tests.helpers import dealt, play

RIVAL, YOU = 1, 2


def proved(game, depth, how_many):
    luck = Random(f"{game} {depth}")
    models = (ui_of(game).deep_puzzles.deal(luck, depth) for _ in count())
    return list(islice(((model, line) for model in models if (line := Search(model).proof(depth))), how_many))


def best_chance(begin, steps, verdict, key, moves, known):
    """Tries every move that `moves` offers and every way that luck can fall. Others do nothing."""
    bout = begin()
    for step in steps:
        bout.apply(step)
    while (found := verdict(bout)) is None and not bout.chance() and not moves(bout):
        seat = bout.waiting_for()[0]
        steps = (*steps, Play(seat, bout.view(seat).safe_move()))
        bout.apply(steps[-1])
    if found is not None:
        return float(found)

    def after(step):
        return best_chance(begin, (*steps, step), verdict, key, moves, known)

    if (here := key(bout)) not in known:
        if chance := bout.chance():
            ways = Counter(map(chance.outcome, range(chance.ways)))
            known[here] = sum(after(luck) * copies for luck, copies in ways.items()) / chance.ways
        else:
            known[here] = max(after(Play(bout.waiting_for()[0], move)) for move in moves(bout))
    return known[here]


def assert_real(line, begin, steps_for, verdict, key, moves):
    options, known = line[0].options, {}
    real = [best_chance(begin, steps_for(option.move), verdict, key, moves, known) for option in options]
    assert [option.chance for option in options] == pytest.approx(real)


def card_moves(bout):
    view = bout.view(YOU)
    return view.card_moves() if view.my_move and not view.betting else []


def last_steps(bout):
    """The luck that has fallen since the last move."""
    return tuple(bout.steps[max(at for at, step in enumerate(bout.steps) if isinstance(step, Play)) :])


@pytest.mark.parametrize("number", range(6))
def test_sabaccs_chances_are_the_real_hands(number):
    model, line = proved("sabacc", 2, 6)[number]

    def begin():
        hands = (" ".join(map(str, cards)) for cards in (model.start.theirs, model.start.loose))
        hand = dealt(*hands, field=True, shift_on=model.rules.shift_on, max_turns=1)
        hand.deck[:] = model.start.deck
        return play(hand, f"1 check, 2 check, 1 stand, 1 lock {model.start.theirs[0]}")

    def verdict(hand):
        return hand.result and hand.places[YOU].status is Status.WON and hand.places[RIVAL].status is not Status.WON

    assert_real(line, begin, lambda move: (Play(YOU, move),), verdict, lambda hand: tuple(hand.steps), card_moves)


@pytest.mark.parametrize("number", range(3))
def test_spikes_chances_are_the_real_hands(number):
    model, line = proved("spike", 2, 3)[number]

    def begin():
        hand = play(spike.to_round(spike.dealt((9, 9), (8, 8)), 2), "1 stand")
        hand.cards[YOU][:], hand.discards[:], hand.deck[:] = model.start.held, [model.start.discard], model.start.deck
        return hand

    def verdict(hand):
        if any(isinstance(event, Shifted) for event in hand.events):
            return False
        if hand.phase == "Betting" and (hand.round == 3 or not total(hand.cards[YOU])):
            return not total(hand.cards[YOU])
        return None

    def key(hand):
        return hand.round, tuple(hand.cards[YOU]), hand.discards[-1], last_steps(hand)

    assert_real(line, begin, lambda move: (Play(YOU, move),), verdict, key, card_moves)


@pytest.mark.parametrize("number", range(2))
def test_kessels_chances_are_the_real_rounds(number):
    # With a second draw, the real bout has too many ways to go.
    found = [(model, line) for model, line in proved("kessel", 2, 16) if Token.FREE_DRAW not in model.start.tokens]
    model, line = [(model, line) for model, line in found if model.start.stock == 1][number]
    start = model.start
    theirs, mine, up = ("".join("*123456?"[rank] for rank in two) for two in (start.theirs, start.hand, start.discards))

    def begin():
        bout = kessel.dealt(theirs, mine, up=up, tokens=("embargo", "immunity"))
        play(bout, "1 stand, 2 play immunity, 2 stand, 1 stand")
        bout._set(YOU, tokens=start.tokens, stock=start.stock)
        return bout

    def steps_for(turn):
        use = [Use(turn.token, RIVAL * (turn.token is Token.DIRECT_TRANSACTION))] if turn.token else []
        return tuple(Play(YOU, move) for move in (*use, turn.then))

    def verdict(bout):
        winners = [seat for seat, shown in bout.reveal.seats.items() if shown.won] if bout.reveal else []
        return winners == [YOU] if winners else None

    def key(bout):
        hands = tuple(sorted(bout.hands.items()))
        if bout.phase is Phase.REVEAL:
            die = bout.steps[-1] if str(bout.steps[-1]).startswith("roll") else None
            return hands, bout.ranking, str(bout.reveal.seats), bout.dice, die
        return tuple(bout.steps)

    assert_real(line, begin, steps_for, verdict, key, lambda bout: bout.view(YOU).moves())


@pytest.mark.parametrize(("depth", "number"), [(2, 0), (2, 1), (2, 2), (3, 0), (3, 1)])
def test_the_brawls_chances_are_the_real_phases_with_every_safe_walk_tried(depth, number):
    model, line = proved("brawl", depth, 3)[number]
    fight = replace(model.start.fight(), initiative=(1, 2))
    assert [brawl.tag(one).lower() for one in fight.pieces.values()] == [*map(Tags().tag, fight.pieces.values())]

    def act(attack):
        intent = Intent(attack.spot, Action.ATTACK, attack.blow.target.square)
        return Activation(fight, attack.blow.attacker).act(intent)

    def is_safe(fight, act):
        return not Activation(fight, fight.pieces[act.square]).reach.provoked(act.path)

    def begin():
        return Brawl(table(short_arena().map), fight)

    def verdict(bout):
        if not bout.fight.sides[brawl.THEIRS]:
            return True
        return None if bout.fight.phase == brawl.MINE else False

    def key(bout):
        rolling_for = (len(bout.steps), bout.steps[-1]) if bout.chance() else None
        return frozenset(bout.fight.pieces.values()), rolling_for, bout._question

    def moves(bout):
        safe = [move for move in bout.view(brawl.MINE).moves() if is_safe(bout.fight, move)]
        # The last figure gains nothing by a mere walk.
        return [move for move in safe if move.action or not move.path or bout.fight.left > 1]

    assert all(option.move.safe == is_safe(fight, act(option.move)) for option in line[0].options)
    safe = line[0]._replace(options=[option for option in line[0].options if option.move.safe])
    assert_real([safe], begin, lambda attack: (Play(brawl.MINE, act(attack)),), verdict, key, moves)


@pytest.mark.parametrize(("game", "depth"), [("sabacc", 2), ("spike", 2), ("kessel", 2), ("brawl", 2), ("brawl", 3)])
def test_the_move_that_looks_best_is_offered_and_wrong_and_the_line_wins(game, depth):
    for model, line in proved(game, depth, 4):
        search, first = Search(model), line[0]
        for shallower in range(1, depth):
            looks = search.chances(model.start, shallower)
            assert looks[first.best.move] < max(looks.values())
        [tempting] = [option for option in first.options if option.tempts]
        assert search.chances(model.start, 1)[tempting.move] == max(search.chances(model.start, 1).values())
        assert tempting.chance <= 0.85 * first.best.chance + 1e-9
        assert not model.moves(line[-1].after) and model.estimate(line[-1].after) >= model.least_chance
        for turn in line:
            assert sum(chance for chance, _ in model.outcomes(turn.state, turn.best.move)) == pytest.approx(1)
            assert len({option.label for option in turn.options}) == len(turn.options)
            assert turn.options and not any(re.search(r": \d+%", option.because) for option in turn.options)
        assert len(line) == depth


def test_the_facts_state_the_rules_that_the_answer_depends_on():
    def facts(game):
        return [" ".join(model.facts(turn.state)) for model, line in proved(game, 2, 8) for turn in line]

    assert all("lock one card at most" in told for told in facts("sabacc"))
    assert all("Replace discards one" in told for told in facts("spike"))
    assert all("may be dropped" in told for told in facts("kessel"))
    [(model, _)] = proved("kessel", 2, 1)
    changed = " ".join(model.facts(model.start._replace(ranking=Ranking(markdown=True, fraud=True, cooked=True))))
    assert not any(words in changed for words in ("Low pairs win", "wild", "dice"))


def test_a_bonus_is_told_as_the_odds_that_it_makes():
    [(model, _)] = proved("brawl", 2, 1)
    walker = Piece(figure(Ability.MOMENTUM, name="Wo", attack=12), brawl.MINE, 0, 30)
    room = brawl.Room((walker, Piece(figure(name="Qu"), brawl.THEIRS, 2, 10)))
    assert "Wo hits QU 90% for 10; after a walk, 95% for 20." in model.facts(room)


def test_kessels_first_options_never_all_play_one_token():
    for _, line in proved("kessel", 2, 16):
        assert len({option.move.token for option in line[0].options}) > 1


def test_the_deepest_seldom_repeat_their_odds():
    odds = {tuple(sorted(option.chance for option in line[0].options)) for _, line in proved("brawl", 3, 20)}
    assert len(odds) >= 19

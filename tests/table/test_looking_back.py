from pathlib import Path
from random import Random

import pytest

from sabacc_tui.cardkit.moves import Fold
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.steps import Play
from sabacc_tui.storage.records import Record
from sabacc_tui.table.looking_back import costliest, replay_of
from sabacc_tui.table.opening import save_from
from tests.helpers import ME, advise, dealt, denon, play, random_step, setup


def replay(bout, player=ME):
    return replay_of(save_from(Record.of(bout), Path("Test")), player)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("player", "seat"), [(ME, 1), ("a stranger", None)])
def test_a_reel_holds_what_that_player_saw_and_no_more(game, player, seat):
    bout, luck, seen = begin(setup([300, 300], game, crowd=8)), Random(game), []
    # What a game announces before its first step is in the first frame's log, with no frame of its own.
    opening = bout.log(seat)
    bout.on_event = lambda event: seen.append(bout.view(seat).log)
    while not bout.result:
        bout.apply(random_step(bout, luck))
    stops = replay(bout, player)
    frames = [frame for stop in stops for frame in stop.frames]
    assert opening + tuple(frame.event for frame in frames if frame.event) == bout.log(seat)
    assert all(frame.view.seat == seat and frame.question is None for frame in frames)
    assert stops[-1].frame.view.result == bout.result
    assert all(not stop.frame.view.refusal(stop.move) for stop in stops if stop.move)


def test_the_review_finds_a_folded_sabacc():
    hand = play(dealt("ace-coins 8-coins", "1-coins 2-coins"), "1 check, 2 bet 3, 1 fold")
    stops = replay(hand)
    slip = costliest(stops)
    assert stops[slip.stop].move == Fold() != slip.advice.best
    assert slip.cost > 5


def test_the_review_is_the_same_whatever_the_rival_held():
    slips = [
        costliest(replay(play(dealt("ace-coins 7-coins", rival), "1 check, 2 bet 3, 1 fold")))
        for rival in ("1-coins 2-coins", "ace-sabers 8-sabers")
    ]
    assert slips[0] == slips[1] is not None


def test_following_the_coach_leaves_nothing_to_review():
    hand, luck = denon((9, 2, 4), (12, 1, 3)), Random(1)
    while not hand.result:
        asked = 1 in hand.waiting_for()
        hand.apply(Play(1, advise(hand.view(1)).best) if asked else random_step(hand, luck))
    assert costliest(replay(hand)) is None

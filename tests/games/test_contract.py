"""What every game promises, through the shape that they share and nothing else."""

from functools import cache
from random import Random

import pytest

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.game import Game
from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.storage.records import Record, read_record
from tests.games.every_game import EVERY_GAME
from tests.helpers import positions, random_setup

pytestmark = [pytest.mark.parametrize("game", EVERY_GAME), pytest.mark.usefixtures("tiny_game")]


@cache
def played(game, seed):
    rng = Random(seed)
    *_, bout = positions(begin(random_setup(rng, game)), rng)
    return bout


def playthroughs(game, count=25):
    """A game that `simulate` plays fewer bouts of is slow, so it gets fewer here, and only every fifth position."""
    count, stride = (min(count // 5, 6), 5) if GAMES[game].trial_bouts < Game.trial_bouts else (count, 1)
    for seed in range(count):
        whole = played(game, seed)
        bout = begin(whole.setup)
        for number, step in enumerate(whole.steps, seed):
            if number % stride == 0:
                yield bout
            bout.apply(step)
        yield bout


def some(moves, most=100):
    """A game may have hundreds of moves in a position."""
    return list(moves) if len(moves) <= most else Random(len(moves)).sample(moves, most)


def finished(game, count=25):
    return (bout for bout in playthroughs(game, count) if bout.result)


def views(bout):
    return [bout.view(seat) for seat in (None, *bout.setup.names)]


def test_no_credit_is_made_or_lost(game):
    for bout in finished(game, 150):
        after = [bout.result.sabacc_pot, *(ending.credits for ending in bout.result.seats.values())]
        assert sum(after) == bout.setup.sabacc_pot + sum(seat.credits for seat in bout.setup.seats)
        assert all(credits >= 0 and credits % 3 == 0 for credits in after)


def test_a_position_is_over_or_waits_for_chance_or_has_a_move(game):
    for bout in playthroughs(game):
        assert [bool(bout.result), bool(bout.chance()), bool(bout.waiting_for())].count(True) == 1
        for view in views(bout):
            moves = view.moves()
            assert bool(moves) == (view.seat in bout.waiting_for())
            assert not any(bout.refusal(Play(view.seat, move)) for move in some(moves))


def test_each_step_prints_as_text_that_parses_back(game):
    for bout in playthroughs(game):
        offered = [Play(seat, move) for seat in bout.waiting_for() for move in some(bout.view(seat).moves())]
        for step in offered + bout.steps[-1:]:
            assert bout.parse(str(step)) == step


def test_a_record_replays_to_the_same_position(game, tmp_path):
    file = tmp_path / "record.toml"
    for bout in playthroughs(game):
        if bout.result or len(bout.steps) % 23 == 0:
            file.write_text(Record.of(bout).text())
            again = read_record(file).replay()
            assert (again.report(), views(again)) == (bout.report(), views(bout))


def test_a_refused_step_gives_a_reason_and_changes_nothing(game):
    for bout in playthroughs(game, 5):
        before = bout.report(), len(bout.steps), len(bout.events)
        for seat in (0, 1, 2, 99):
            with pytest.raises(Illegal, match=r"\w.*\.$"):
                bout.apply(Play(seat, Move()))
        assert (bout.report(), len(bout.steps), len(bout.events)) == before


@pytest.mark.parametrize("text", ["", "1", "1 dance", "roll", "roll -1", "roll " + "9" * 99, "² dance 3"])
def test_nonsense_is_no_step(game, text):
    with pytest.raises(Illegal):
        begin(random_setup(Random(0), game)).parse(text)


def test_every_seat_can_be_told_what_happened(game):
    for bout in finished(game):
        for view in views(bout):
            lines = [line for event in view.log if (line := event.tell(view.voice))]
            assert lines
            assert all(line.endswith((".", "!")) and "None" not in line for line in lines)


def test_a_bot_has_a_legal_move_in_any_position(game):
    for bout in playthroughs(game, 40):
        for seat in bout.waiting_for():
            view = bout.view(seat)
            for bot in GAMES[game].bots().values():
                assert view.refusal(bot(view, Random(len(bout.steps)))) is None


def test_a_safe_move_is_legal_and_stakes_nothing_or_a_bot_decides(game):
    for bout in playthroughs(game):
        for seat in bout.waiting_for():
            view = bout.view(seat)
            if move := view.safe_move():
                after = begin(bout.setup)
                for step in (*bout.steps, Play(seat, move)):
                    after.apply(step)
                # The stake that opens a bout, and what its result costs, can't be avoided.
                if bout.steps and not after.result:
                    assert after.view(seat).credits(seat) >= view.credits(seat)

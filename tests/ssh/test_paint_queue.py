from functools import partial

from sabacc_tui.ssh.paint_queue import PaintQueue
from tests.ssh.client import until


async def test_whoever_has_just_typed_paints_first_and_nobody_is_left_out(monkeypatch):
    monkeypatch.setattr("sabacc_tui.ssh.paint_queue.PRIORITY", 60)
    turns, painted = PaintQueue(), []
    for painter in "abc":
        turns.ask(painter, partial(painted.append, painter))
    turns.typed("c")
    await until(lambda: len(painted) == 3)
    await until(lambda: not turns._next)
    assert painted == ["c", "a", "b"]

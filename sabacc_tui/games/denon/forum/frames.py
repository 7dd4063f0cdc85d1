"""A thread as a table would show it."""

from collections.abc import Sequence
from pathlib import Path

from sabacc_tui.games.denon.forum.thread import SEAT, Thread
from sabacc_tui.storage.records import Record
from sabacc_tui.table.frames import Frame
from sabacc_tui.table.looking_back import replay_of
from sabacc_tui.table.opening import save_from


def frames_of(thread: Thread) -> Sequence[Frame]:
    """Each event since the character's last post, and last the table at rest."""
    save = save_from(Record.of(thread.hand), Path("Thread"))
    return replay_of(save, save.night.sitting[SEAT - 1])[-1].frames

"""The threads folder, with a file for each."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.denon.forum.thread import Thread
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.converting import from_table, to_table
from sabacc_tui.storage.files import slug, write_safely
from sabacc_tui.storage.profile import MOST_REMOTE_SAVES, Profile
from sabacc_tui.storage.records import FORMAT, read_own, sealed_text


def read_thread(file: Path) -> Thread:
    thread = from_table(read_own(file), Thread, file)
    try:
        if thread.hand and thread.others and not thread.done:
            raise Illegal("The others' scores come after the last post.")
    except Illegal as reason:
        raise BadFile(file, f"Its steps can't be played. {reason}") from None
    return thread


def _write(file: Path, thread: Thread) -> None:
    write_safely(file, sealed_text({"format": FORMAT} | to_table(thread)))


@dataclass
class SavedThread:
    file: Path
    thread: Thread

    def change(self, thread: Thread) -> None:
        if self.file.exists() and (on_disk := read_thread(self.file)) != self.thread:
            self.thread = on_disk
            raise BadFile(on_disk.name, "Another window has changed this thread, so it goes on from there.")
        _write(self.file, thread)
        self.thread = thread


def thread_files(profile: Profile) -> list[Path]:
    return sorted((profile.data / "threads").glob("*.toml"))


def start_thread(profile: Profile, thread: Thread) -> SavedThread:
    if profile.remote and len(thread_files(profile)) >= MOST_REMOTE_SAVES:
        raise BadFile("Threads", f"This server keeps {MOST_REMOTE_SAVES} for each player. Delete one first.")
    files = (profile.data / "threads" / f"{slug(thread.name) or 'thread'}-{number}.toml" for number in count(1))
    _write(file := next(file for file in files if not file.exists()), thread)
    return SavedThread(file, thread)

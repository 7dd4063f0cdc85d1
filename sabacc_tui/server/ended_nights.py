"""The last saves of nights that have ended, kept by their tables' codes so that an old invitation opens a rematch."""

import logging
import re
from contextlib import suppress
from pathlib import Path

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause, write_safely
from sabacc_tui.storage.saves import Save, read_save

MOST_KEPT = 500
# A code comes from a visitor or a save, so nothing else is made into a file's name.
_CODE = re.compile("[A-Z]{1,16}")

log = logging.getLogger("sabacc")


class EndedNights:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _file(self, code: str) -> Path | None:
        return self._folder / f"night-{code}.toml" if _CODE.fullmatch(code) else None

    def read(self, code: str) -> Save | None:
        try:
            file = self._file(code)
            return read_save(file) if file and file.exists() else None
        except (BadFile, OSError) as fault:
            log.warning("%s That table can have no rematch.", fault)
            return None

    def keep(self, save: Save) -> None:
        """Keeps a night in place of its table's last one. Past `MOST_KEPT`, the oldest go."""
        if not (save.night.room and (file := self._file(save.night.room.code))):
            return
        try:
            write_safely(file, save.text())
            for old in sorted(self._folder.glob("*.toml"), key=lambda one: one.stat().st_mtime_ns)[:-MOST_KEPT]:
                old.unlink()
        except OSError as error:
            log.warning("%s can't be kept for a rematch: %s.", save.night.name, cause(error))

    def forget(self, person: str) -> None:
        """Deletes the nights that a person played in, since their name runs all through each."""
        for file in self._folder.glob("*.toml"):
            if f'"{person}"'.encode() in file.read_bytes():
                file.unlink()

    def delete(self, code: str) -> None:
        if file := self._file(code):
            with suppress(OSError):
                file.unlink()

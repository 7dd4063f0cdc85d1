"""Reading a save or record that a command names. A shared table's shows no more than a spectator saw."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sabacc_tui.engine.bout import Bout, View
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.records import BadStep, Record, read_document
from sabacc_tui.storage.toml import NotToml

_SEAL = b"checksum = "


def read_outside(file: Path) -> dict[str, Any]:
    """The file's document. A broken line is quoted only if a person wrote it: a save's may be a card, or the seed."""
    try:
        return read_document(file, typed=True)
    except NotToml:
        if not (file.is_file() and file.read_bytes().startswith(_SEAL)):
            raise
    raise BadFile(file, "It was cut short or damaged. If you edited it yourself, delete its checksum line.")


def is_shared(document: Mapping[str, Any]) -> bool:
    night = document.get("night")
    return isinstance(night, dict) and "room" in night


def replayed(record: Record, file: Path | str, shared: bool) -> Bout[View]:
    """The record's bout. A shared table's bad step is numbered but not quoted, nor is the reason, which names cards."""
    try:
        return record.replay(file)
    except BadStep as fault:
        if shared:
            raise BadStep(file, fault.number, "?", "It is a shared table's, so its steps are secret.") from None
        raise

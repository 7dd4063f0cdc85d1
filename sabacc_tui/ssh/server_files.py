"""A server's own files: its folder, its key and its log, and the files that say who may come in."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

import asyncssh
from filelock import Timeout

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import MEGABYTE, write_safely
from sabacc_tui.storage.locks import acquire, lock_at

LOG = "server.log"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The folder, for its owner's eyes and for one server at a time."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    lock = lock_at(folder / ".lock")
    try:
        if not acquire(lock):
            raise BadFile(folder, "This folder can't be locked, so set SABACC_HOME to one on a local disk.")
    except Timeout:
        raise BadFile(folder, "Another server is using this folder. Stop it, or set SABACC_HOME to another.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def logging_to(file: Path) -> Iterator[None]:
    handler = RotatingFileHandler(file, maxBytes=MEGABYTE, backupCount=2, encoding="utf-8", errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger("sabacc").setLevel(logging.INFO)
    loggers = [logging.getLogger(name) for name in ("sabacc", "asyncio")]
    for logger in loggers:
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeHandler(handler)
        handler.close()


def host_key(file: Path) -> asyncssh.SSHKey:
    if not file.exists():
        write_safely(file, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    if file.stat().st_mode & 0o077 and os.name == "posix":
        file.chmod(0o600)
    try:
        return asyncssh.import_private_key(file.read_bytes())
    except ValueError:
        cure = "Restore it from a backup, or delete it to make a new one, which players' ssh will warn about."
        raise BadFile(file, f"It isn't a private key without a passphrase. {cure}") from None


def read_text(file: Path) -> str:
    with file.open("rb") as stream:
        data = stream.read(MEGABYTE + 1)
    try:
        if len(data) <= MEGABYTE:
            return data.decode("utf-8-sig")
    except UnicodeError:
        pass
    raise BadFile(file, "It isn't UTF-8 text of under 1 MB. Check that it is the right file.")


def read_password(file: Path) -> str:
    if not (password := read_text(file).partition("\n")[0].strip()):
        raise BadFile(file, "Its first line is empty. Put the password there.")
    return password

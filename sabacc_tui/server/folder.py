"""A server's hold on its folder, and its log."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import Timeout

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import MEGABYTE
from sabacc_tui.storage.locks import acquire, lock_at

LOG = "server.log"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Makes the folder private to its owner, and locks it against other servers."""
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

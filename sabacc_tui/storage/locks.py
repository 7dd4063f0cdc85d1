"""File locks, in folders that have them and in those, such as some network drives, that don't."""

import errno
from pathlib import Path

from filelock import BaseFileLock, FileLock

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


def lock_at(path: Path) -> BaseFileLock:
    # A soft lock is only a file, which a crash on another machine would leave in the way for good.
    return FileLock(path, thread_local=False, fallback_to_soft=False)


def lock_for(file: Path) -> BaseFileLock:
    return lock_at(file.with_name(f".{file.stem}.lock"))


def acquire(lock: BaseFileLock, wait: float = 0) -> bool:
    """Takes the lock, or returns False if the folder has no locks. `Timeout` means that somebody else holds it."""
    try:
        lock.acquire(timeout=wait)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        return False
    return True

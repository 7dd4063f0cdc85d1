"""File locks, in folders that have them and in those, such as some network drives, that don't."""

import errno
import secrets
import warnings
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)

# Newer versions of filelock then make locks of their own, which is nothing that a player need hear of.
warnings.filterwarnings("ignore", "flock not supported", UserWarning)


def lock_for(file: Path) -> BaseFileLock:
    return FileLock(file.with_name(f".{file.stem}.lock"), thread_local=False)


def acquire(lock: BaseFileLock, wait: float = 0) -> bool:
    """False if the folder has no locks. It raises `Timeout` only if somebody else holds this one."""
    try:
        return _try(lock)
    except Timeout:
        # Older versions of filelock report every failure as a timeout. Nobody can be holding a brand-new lock.
        if not _locks_work(Path(lock.lock_file).parent):
            return False
    lock.acquire(timeout=wait)
    return True


def _try(lock: BaseFileLock) -> bool:
    try:
        lock.acquire(timeout=0)
    except NotImplementedError:
        return False
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        return False
    return True


def _locks_work(folder: Path) -> bool:
    probe = lock_for(folder / secrets.token_hex(8))
    try:
        return _try(probe)
    except Timeout:
        return False
    finally:
        probe.release()
        with suppress(OSError):
            Path(probe.lock_file).unlink()

"""The signals that ask a process to end."""

import signal
import sys

# Not SEGV, BUS, FPE or ILL: after a real one, a handler in Python would go back to the same fault for ever.
_NAMES = "HUP INT QUIT TERM USR1 USR2 ALRM VTALRM PROF XCPU POLL PWR STKFLT SYS TRAP ABRT"


def ending_signals() -> list[int]:
    """Those that this system has, less any that we were started deaf to, as with `nohup`."""
    numbers = [getattr(signal, f"SIG{name}") for name in _NAMES.split() if hasattr(signal, f"SIG{name}")]
    if sys.platform == "linux":
        numbers += range(signal.SIGRTMIN, signal.SIGRTMAX + 1)
    return [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]

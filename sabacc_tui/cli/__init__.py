"""The command line: arguments in, exit status out. A command imports its layers only when it runs."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from sabacc_tui.cli.arguments import parser
from sabacc_tui.cli.output import complain, log_crash
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause


def main(words: Sequence[str] | None = None) -> int:
    # Imports make many objects and next to no garbage, so Python's usual pace of collecting only slows the start.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal's encoding lacks is no reason to crash.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        arguments = parser().parse_args(words)
        module, command = arguments.run.split(":")
        status: int = getattr(import_module(f"{__name__}.{module}"), command)(arguments)
        sys.stdout.flush()
        return status
    except BadFile as fault:
        complain(str(fault))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename or 'A file'} can't be used: {cause(error)}. Check the path and its permissions.")
    except KeyboardInterrupt:
        return 130
    except Exception as fault:
        complain(f"Sorry, the game hit a fault of its own. {log_crash(fault)}")
    return 1

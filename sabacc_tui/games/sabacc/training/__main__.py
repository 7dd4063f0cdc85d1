"""Train one of the card master's networks. Run the same command again to resume."""

import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from statistics import fmean
from time import monotonic

from sabacc_tui.schema import BadFile

_ROUNDS_A_LINE = 20


def main(words: Sequence[str] | None = None) -> str | None:
    parser = ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("subject", choices=("play", "worth"), help="the master's moves, or the coach's prices for them")
    parser.add_argument("folder", type=Path, help="where the network and its checkpoint go")
    parser.add_argument("--from-shipped", action="store_true", help="start from the game's weights, not from nothing")
    parser.add_argument("--rounds", type=int, default=800, help="of 400 hands each (default: %(default)s)")
    parser.add_argument("--seed", default="training")
    parser.add_argument("--cores", type=int, help="(default: all)")
    options = parser.parse_args(words)
    if options.rounds < 1 or (options.cores is not None and options.cores < 1):
        parser.error("--rounds and --cores must be at least 1.")
    try:
        from sabacc_tui.games.sabacc.training.run import Run, train
    except ModuleNotFoundError as error:
        return f"Training needs {error.name}. Install the `train` extra: pip install '.[train]'"
    run, started = Run(**vars(options)), monotonic()
    scores: list[float] = []
    try:
        run.folder.mkdir(parents=True, exist_ok=True)
        print(f"{'Resuming' if run.checkpoint.exists() else 'Starting'} {run.checkpoint}", flush=True)
        for played, (number, latest) in enumerate(train(run), 1):
            scores += latest
            if played == 1 or number % _ROUNDS_A_LINE == 0 or number == run.rounds:
                left = timedelta(seconds=round((monotonic() - started) / played * (run.rounds - number)))
                won = f"{fmean(scores):+.1f} antes a hand against regular"
                print(f"Round {number} of {run.rounds}: {won}, {left} left", flush=True)
                scores.clear()
    except KeyboardInterrupt:
        return "Stopped. Run the same command again to resume."
    except BadFile as fault:
        return str(fault)
    except OSError as error:
        return f"Can't use {error.filename}: {error.strerror}. Choose another folder."
    print(f"The network is {run.network}")
    return None


if __name__ == "__main__":
    # `kill` stops it as Ctrl+C does, with its workers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(main())

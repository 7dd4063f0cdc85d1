"""Run the benchmarks that are named, or all of them: `python -m benchmarks [NAME...]`."""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.report import SEED

NAMES = [file.stem for file in sorted(Path(__file__).parent.glob("[a-z]*.py")) if "def measure(" in file.read_text()]


def main(names):
    if unknown := set(names) - set(NAMES):
        return f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(NAMES)}."
    print(f"SEED={SEED}")
    missed = 0
    for name in names or NAMES:
        print(f"\n{name}")
        for figure in import_module(f"benchmarks.{name}").measure():
            print(f"  {figure}", flush=True)
            missed += not figure.met
    return f"{missed} missed." if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Whether a new network beats `regular`, and the one that ships: `python -m benchmarks.candidate play.bin`."""

import sys
from functools import partial
from pathlib import Path

from benchmarks.duels import duel, winning
from benchmarks.report import SEED
from sabacc_tui.games.sabacc.bots import BOTS
from sabacc_tui.games.sabacc.bots.master import master
from sabacc_tui.games.sabacc.bots.master.network import read_layers
from sabacc_tui.schema import BadFile

# The rival, the seats and the hands.
TABLES = (("regular", 2, 12_000), ("regular", 5, 4000), ("lurker", 2, 3000), ("master", 2, 12_000), ("master", 5, 4000))


def main(files):
    if len(files) != 1 or not Path(files[0]).is_file():
        return "Name the play.bin that the trainer wrote."
    try:
        read_layers(Path(files[0]))
    except BadFile as fault:
        return str(fault)
    print(f"SEED={SEED}")
    for rival, seats, hands in TABLES:
        name = f"one seat of {seats}, against {rival}"
        found = duel(partial(master, network=Path(files[0])), BOTS[rival], hands, f"{SEED} {name}", seats)
        print(winning(name, found, hands), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

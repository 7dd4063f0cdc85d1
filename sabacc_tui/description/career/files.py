"""What a player should hear as the career opens: about its file, a seed, and their own cantinas and charms."""

from sabacc_tui.career.file import Career
from sabacc_tui.career.flaws import flaws
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.run import Run, new_run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.schema import BadFile
from sabacc_tui.table.chance import make_seed

DAMAGED, ANOTHER_WINDOW = "Your career's file is damaged", "Another window has played on"


def notice_of_files(keeper: Keeper) -> tuple[str, str] | None:
    """A title and its words."""
    career = keeper.career
    if career.run.end:
        return None
    faults = [f"Left out: {fault}" for fault in keeper.faults]
    faults += [f"{cantina.name}: {flaw}" for cantina in keeper.in_files.road for flaw in flaws(cantina)]
    if not faults:
        return None
    kept = "Once it has begun, a run keeps its cantinas and charms as they are."
    if career.road:
        kept = "This run keeps the cantinas and charms that it began with. Changes count from the next run."
    return "A file needs mending", "\n\n".join([*faults, kept])


def notice_of_seed(run: Run, seed: str | None) -> tuple[str, str] | None:
    if seed is None or run.seed == make_seed(seed):
        return None
    return "A run is under way", "The seed is for a new run. To use it, retire from this one first."


def mending(keeper: Keeper, fault: BadFile) -> tuple[str, str, Career]:
    """For a damaged file: what to say, what to call the cure, and the career to put in its place."""
    words = f"{fault}\n\nA copy of it will be kept beside it."
    if spare := keeper.spare_copy():
        return words, "Go on from one move earlier", spare
    return words, "Start a new career", keeper.fresh(Shelf(), new_run(make_seed()))

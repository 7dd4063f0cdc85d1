"""What a player should hear about the files of their own cantinas and charms."""

from sabacc_tui.career.flaws import flaws
from sabacc_tui.career.keeping import Keeper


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

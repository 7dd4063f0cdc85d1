"""What a player should hear about their own cantinas' files."""

from sabacc_tui.career.flaws import flaws
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.run import is_stuck


def notice_of_files(keeper: Keeper) -> tuple[str, str] | None:
    """A title and its words."""
    career, faults = keeper.career, list(map(str, keeper.faults))
    run = career.run
    if run.end:
        return None
    if career.road:
        if keeper.has_own_cantinas and (faults or list(career.road) != keeper.in_files):
            kept = "This run keeps the cantinas that it began with. Changes to their files count from the next run."
            return "Your cantinas' files", "\n\n".join([kept, *faults])
        return None
    if is_stuck(run, keeper.road):
        cure = "If you have changed a cantina's file during this run, put it back. If not, retire from the menu."
        return "No table is open to you", "\n\n".join([cure, *faults])
    if run.begun and keeper.files_lack_some(run):
        cure = "A file is faulty or gone. Put it right before your next visit or loan, or this run goes on without it."
        return "A cantina is missing", "\n\n".join([cure, *faults])
    flawed = [f"{cantina.name}: {flaw}" for cantina in keeper.road for flaw in flaws(cantina)]
    if faults or flawed:
        left_out = [f"Left out: {fault}" for fault in faults]
        kept = "Once you sit down, the run keeps its cantinas as they are."
        return "A cantina needs mending", "\n\n".join([*left_out, *flawed, kept])
    return None

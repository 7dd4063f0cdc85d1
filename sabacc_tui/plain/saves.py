"""Saved games in lines."""

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice, a_number
from sabacc_tui.model.posts import told
from sabacc_tui.plain.console import Console
from sabacc_tui.plain.table import sit_down
from sabacc_tui.schema import IntField
from sabacc_tui.storage.saves import Entry
from sabacc_tui.table.looking_back import ReplayList
from sabacc_tui.table.opening import history_of, open_previous, open_saved
from sabacc_tui.table.standing import standing

# An older one can still be typed by its name.
MOST_LISTED = 9


async def resume(console: Console, entry: Entry) -> None:
    saves = console.profile.saves
    if not (entry.fault and entry.previous):
        await sit_down(console, open_saved(saves, entry.file))
        return
    console.quote(str(entry.fault))
    choices = [Choice("not now", False), Choice("go on from the earlier save", True)]
    if await console.ask(Ask("It is left as it is. The save from one move earlier is good.", choices)):
        await sit_down(console, open_previous(saves, entry))


async def show_saves(console: Console) -> None:
    if not (entries := console.profile.saves.entries()):
        console.say("No saved games yet. A night is saved as soon as you sit down.")
        return
    more = f", the latest {MOST_LISTED} of {len(entries):,}" if len(entries) > MOST_LISTED else ""
    choices = [Choice(_label(entry), _about(entry), listed=place < MOST_LISTED) for place, entry in enumerate(entries)]
    if not (answer := await console.ask(Ask(f"Saved games{more}.", choices))):
        return
    match answer:
        case "open", entry:
            await resume(console, entry)
        case "look back", entry:
            await look_back(console, history_of(entry))
        case "rename", entry, name:
            console.profile.saves.rename(entry.file, name)
            console.say("Renamed.")
        case "delete", entry:
            console.profile.saves.delete(entry.file)
            console.say("Deleted.")


def _label(entry: Entry) -> str:
    return f"{entry.name} ({GAMES[entry.save.night.game].short if entry.save else standing(entry)})"


def _about(entry: Entry) -> Ask:
    unplayed = None if entry.save and entry.save.night.finished else "It has no finished hand to look back on."
    sure = [Choice("keep it", ("keep",)), Choice("delete it", ("delete", entry))]
    choices = [
        Choice("open", ("open", entry)),
        Choice("look back", ("look back", entry), unplayed),
        Choice("rename", Ask("Type its new name.", read=lambda name: ("rename", entry, name))),
        Choice("delete", Ask("Its history goes too, and this can't be undone.", sure)),
    ]
    return Ask(f"{entry.name}: {standing(entry)}.", choices)


async def look_back(console: Console, replays: ReplayList) -> None:
    """Tells whole bouts, each as the replay's seat saw it."""
    numbers = replays.numbers
    ask = Ask(
        f"Which {replays.noun}? {numbers[0]} to {numbers[-1]}, or back.",
        read=a_number(IntField(numbers[0], numbers[-1])),
    )
    while number := numbers[0] if len(numbers) == 1 else await console.ask(ask):
        [*_, end] = replays.replay(number)
        console.say(end.fault or " ".join(told(end.frame.view, end.frame.view.log)))
        if len(numbers) == 1:
            return

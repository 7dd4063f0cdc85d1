"""Opening a table: for a new night, a save, or a bare record."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.bots import DEFAULT_LEVEL
from sabacc_tui.engine.bout import Bout, Venue, View
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.night import Night, TableOptions
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import NAMELESS, Profile
from sabacc_tui.storage.records import BadStep, Record
from sabacc_tui.storage.saves import Entry, Save, Saves, Slot, save_or_record_from
from sabacc_tui.table import books
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.host import Host
from sabacc_tui.table.looking_back import ReplayList, replay_of
from sabacc_tui.table.multiplayer import MultiplayerTable, SlowTable
from sabacc_tui.table.outside import is_shared, read_outside, replayed
from sabacc_tui.table.scoring import Scorer
from sabacc_tui.table.seating import newcomer
from sabacc_tui.table.table import Table, format_of
from sabacc_tui.text import clean


@dataclass(frozen=True, slots=True)
class NightPlan:
    """What a player asks of a new night."""

    game: str
    name: str
    seats: int
    bots: str
    rules: HouseRules
    seed: str | None = None
    # Others at the same keyboard.
    friends: tuple[str, ...] = ()
    venue: Venue | None = None
    # In hands, or 0 for no end.
    length: int = 0
    knockout: bool = False
    # Whether another patron takes the seat of a bot that goes broke.
    newcomers: bool = False


@dataclass(frozen=True, slots=True)
class Opened:
    table: Table
    slot: Slot
    resumed: bool = True
    remark: str = ""

    def host(self, profile: Profile) -> Host:
        """A host that saves and scores this table. At a shared keyboard the statistics are the first person's."""
        first, night_id = self.table.night.people[0].id, id_of(self.table.night, self.slot.file)
        scorer = Scorer(self.table, night_id, lambda person: profile.count if person == first else None)
        return Host(self.table, self.slot, scorer)


def _table(night: Night, bout: Bout[View]) -> Table:
    if not night.room:
        return Table(night, bout)
    return SlowTable(night, bout) if night.room.slow else MultiplayerTable(night, bout)


def new_table(plan: NightPlan, name: str = "Night", room: TableOptions | None = None) -> Table:
    """Seats a new night. With a `room` it is shared, and deals nothing until its people are ready."""
    seed, credits = make_seed(plan.seed), plan.rules.starting_credits
    # A save with a name that cleans to nothing could not be read back.
    person = clean(plan.name) or NAMELESS
    people = [person, *filter(None, map(clean, plan.friends))]
    count = GAMES[plan.game].seats_for(plan.seats)
    patrons = [patron for patron in PATRONS if patron.casefold() not in map(str.casefold, people)]
    bots = Random(seed).sample(patrons, max(count - len(people), 0))
    seats = [*((one, "") for one in people[:count]), *((patron, plan.bots) for patron in bots)]
    players = [newcomer(f"p{seat}", name, credits, bot) for seat, (name, bot) in enumerate(seats, 1)]
    if room:
        players[0] = replace(players[0], id=room.opener)
    night = Night(name, seed, plan.game, tuple(players), players[-1].id, plan.rules.starting_ante, room=room)
    night = replace(night, length=plan.length, knockout=plan.knockout, newcomers=plan.newcomers)
    format = format_of(night)
    night = books.take_seats(night) if room else format.begin(night)
    rules = replace(plan.rules, rebuys=plan.rules.rebuys and format.allows_rebuys)
    return _table(night, begin(books.setup_for(night, rules, plan.venue)))


def plan_like(save: Save, name: str) -> NightPlan:
    """The plan of another night like this one, for the person of this name."""
    night, setup = save.night, save.record.setup
    return NightPlan(
        night.game,
        name,
        len(night.seated),
        night.bot_level,
        setup.rules,
        venue=setup.venue if setup.game == night.game and not night.brawling else None,
        length=night.length,
        knockout=night.knockout,
        newcomers=night.newcomers,
    )


def table_from(save: Save, file: Path | str = "The save") -> tuple[Table, str]:
    """The table as it was saved, and a remark if today's rules don't allow that."""
    if not save.night.people:
        raise BadFile(file, 'night: every player is a bot. Give one of them bot = "".')
    return restored(save, file)


def restored(save: Save, file: Path | str) -> tuple[Table, str]:
    """A save's table, and any remark for the player. Unlike `table_from`, it takes one that everyone has left."""
    night, setup = save.night, save.record.setup
    try:
        bout = save.record.replay(file)
        if bout.result or not night.settled or night.ended or not night.bouts:
            return _table(night, bout), ""
    except BadStep:
        pass
    sequel = "Its result stands." if night.settled else "It starts again, with the credits from before it."
    return _table(night, begin(setup)), f"This version's rules don't allow the saved hand. {sequel}"


def save_from(record: Record, file: Path) -> Save:
    """A night around a bare record, with the player in the first seat that it waits for."""
    setup = record.setup
    solvent = (number for number, seat in enumerate(setup.seats, 1) if seat.credits)
    mine = next(iter(record.replay(file).waiting_for()), None) or next(solvent, 1)
    players = tuple(
        newcomer(f"p{number}", seat.name, seat.credits, "" if number == mine else DEFAULT_LEVEL)
        for number, seat in enumerate(setup.seats, 1)
    )
    ids = tuple(player.id for player in players)
    night = Night(clean(file.stem), make_seed(record.text()), setup.game, players, ids[setup.dealer - 1], setup.ante)
    night = replace(night, sabacc_pot=setup.sabacc_pot, sitting=ids, bouts=1, hands=setup.hand - 1, settled=False)
    return Save(record, night)


def with_new_id(night: Night) -> Night:
    return replace(night, id=secrets.token_hex(8))


def id_of(night: Night, file: Path) -> str:
    """The night's id. A save from before nights had ids is known by its file."""
    return night.id or clean(file.stem) or "night"


def open_new(saves: Saves, plan: NightPlan) -> Opened:
    slot, name = saves.create()
    table = new_table(plan, name)
    table.night = with_new_id(table.night)
    return Opened(table, slot, resumed=False)


def open_saved(saves: Saves, file: Path) -> Opened:
    slot, save = saves.open(file)
    try:
        table, remark = table_from(save, file)
    except BadFile:
        slot.release()
        raise
    return Opened(table, slot, remark=remark)


def open_previous(saves: Saves, entry: Entry) -> Opened:
    """Go on from a damaged save's spare copy, in a new file."""
    if not entry.previous:
        raise BadFile(entry.file, "There is no earlier copy of it.")
    night = entry.previous.night
    night = replace(night, name=f"{entry.name[:28]} (recovered)", id=id_of(night, entry.file))
    return _open_copy(saves, replace(entry.previous, night=night), entry.file)


def read_to_resume(file: Path) -> Save | Record:
    """A save or record that lies elsewhere. A copy of a shared table would show its hands, and by its seed the next."""
    document = read_outside(file)
    if is_shared(document):
        raise BadFile(file, "It is a shared table's. Join that on its server, or look on with `sabacc watch`.")
    return save_or_record_from(document, file)


def open_outside(saves: Saves, file: Path) -> Opened:
    """Go on from a save or record that lies elsewhere, in a copy."""
    found = read_to_resume(file)
    save = found if isinstance(found, Save) else save_from(found, file)
    return _open_copy(saves, replace(save, night=with_new_id(save.night)), file)


def _open_copy(saves: Saves, save: Save, file: Path) -> Opened:
    table, remark = table_from(save, file)
    taken = saves.find(save.night.name)
    slot, name = saves.create(f"{save.night.name[:30]} (copy)" if taken else save.night.name)
    table.night = replace(table.night, name=name)
    return Opened(table, slot, remark=remark)


def replays_of(file: Path) -> ReplayList:
    """A record from each of its seats in turn. A save's night may go on, so it shows only the player's own.

    At a shared table, whoever reads the file may be anybody's rival, and is a spectator.
    """
    document = read_outside(file)
    found, shared = save_or_record_from(document, file), is_shared(document)
    if isinstance(found, Save):
        try:
            replayed(found.record, file, shared)
        except BadStep as fault:
            goes_on = "Its server" if shared else "`sabacc resume`"
            cure = f"{goes_on} goes on with the night, and Look back has its other hands."
            raise BadFile(file, f"This hand can't be replayed. {fault.faults[0]} {cure}") from None
        viewer = None if shared else found.night.sole_person
        return ReplayList("seat", range(1, 2), lambda _: replay_of(found, viewer))
    save = save_from(found, file)
    return ReplayList(
        "seat", range(1, len(found.setup.seats) + 1), lambda seat: replay_of(save, save.night.sitting[seat - 1])
    )


def history_of(entry: Entry) -> ReplayList:
    """The finished bouts of a night that isn't open."""
    assert entry.save
    night, slot = entry.save.night, Slot(entry.file)
    return ReplayList("hand", night.finished, lambda bout: replay_of(slot.past(bout), night.sole_person))

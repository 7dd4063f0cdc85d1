"""A server's books and tables, with nobody connected."""

import errno
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import replace

import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.night import TableOptions
from sabacc_tui.server.database import Database
from sabacc_tui.server.limits import Limits
from sabacc_tui.server.people import People
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.server.upgrade import open_books
from sabacc_tui.storage.saves import read_save
from tests.table.company import play_until, quick, shared_plan, start, until


@contextmanager
def people_in(folder, **limits):
    folder.mkdir(parents=True, exist_ok=True)
    with closing(open_books(folder)[0]) as database:
        yield People(database, folder / "players", Limits(**limits))


@asynccontextmanager
async def opened(folder, players=("ana", "ben", "cal")):
    """The registry of the server in a folder, and what was amiss. Once it has closed, it has `unsaved`."""
    folder.mkdir(parents=True, exist_ok=True)
    database, troubles = open_books(folder)
    with closing(database):
        people = People(database, folder / "players", Limits())
        for person in players:
            if not people.knows(person):
                people.add_player(person, person.title())
        registry = TableRegistry(folder / "tables", HouseRules(), database, people)
        try:
            yield registry, troubles + registry.open()
        finally:
            registry.unsaved = await registry.close()


def open_table(registry, opener="ana", game="sabacc", private=False):
    # The server picks its own seeds, so a grudge would come by chance.
    return registry.open_table(shared_plan(game, brawls="never"), TableOptions(opener, "novice"), private)


async def in_play(registry, game="sabacc"):
    """A table that waits for Ben, with everything on the disk."""
    host = open_table(registry, game=game)
    ana, ben = quick(host.admit("ana", "Ana")), quick(host.admit("ben", "Ben"))
    await start(host, ana, ben)
    await play_until(lambda: host.table.waiting_for() == ["ben"], ana)
    await saved(host)
    return host, ana, ben


async def saved(host):
    await until(lambda: host.slot.file.exists() and read_save(host.slot.file) == host.table.save())
    await until(lambda: not host._writing.locked())


async def hand(host, *clients):
    await start(host, *clients)
    await play_until(lambda: host.table.night.settled, *clients)


def open_knockout(registry, *people, seats=4):
    """In Denon Rules everyone moves in every hand, and nobody goes broke in the first."""
    plan = replace(shared_plan("denon", seats=seats, brawls="never"), knockout=True)
    host = registry.open_table(plan, TableOptions(people[0], "novice", coach=False))
    return host, *(quick(host.admit(person, person.title())) for person in people)


def ratings(registry, season=0):
    return {one.id: one.points for one in registry.leaderboard.entries(season) if one.points is not None}


@contextmanager
def full_disk(saves=True, books=True):
    """Nothing can be written, or only the saves, or only the books."""
    rows = Database.rows

    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    def refuse_commits(database, query, *values):
        return refuse() if query == "COMMIT" else rows(database, query, *values)

    with pytest.MonkeyPatch.context() as patch:
        if saves:
            for module in ("saves", "accounts", "settings"):
                patch.setattr(f"sabacc_tui.storage.{module}.write_safely", refuse)
        if books:
            patch.setattr(Database, "rows", refuse_commits)
        yield

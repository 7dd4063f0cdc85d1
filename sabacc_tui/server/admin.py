"""What each `sabacc admin` command does to a running server."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, replace
from datetime import datetime
from time import monotonic, time
from typing import Any

from sabacc_tui.model.tallies import bouts
from sabacc_tui.schema import BadFile
from sabacc_tui.server.admin_socket import Answer, NotDone
from sabacc_tui.server.leaderboard import STACK
from sabacc_tui.server.limits import is_loopback
from sabacc_tui.server.people import BANNED, RECOVERY_HOURS
from sabacc_tui.server.sanctions import Sanction
from sabacc_tui.server.server import Server
from sabacc_tui.server.table_registry import as_code, summary
from sabacc_tui.storage.files import cause
from sabacc_tui.table.names import alike
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.text import clean, counted, listed

KICKED = "The host has disconnected you."
SHORTEST_ID = 4
MOST_NAMED = 10
HOUR, DAY = 3600, 86_400

log = logging.getLogger("sabacc")


def _find(typed: str, names: Mapping[str, str], nobody: str, about: Callable[[str], str] = lambda key: "") -> str:
    """The one id that is meant. A whole id always wins, because anyone can take any name."""
    if typed in names:
        return typed

    def begins(key: str) -> bool:
        digits = typed.rpartition("-")[2]
        return len(digits) >= SHORTEST_ID and (key.startswith(typed) or key.rpartition("-")[2].startswith(typed))

    found = [key for key, name in names.items() if alike(name, typed) or begins(key)]
    if not found:
        raise NotDone(nobody.format(f'"{clean(typed)}"'))
    if len(found) > 1:
        choices = [f"{key} ({names[key]}{about(key)})" for key in found[:MOST_NAMED]]
        if len(found) > MOST_NAMED:
            choices.append(f"{len(found) - MOST_NAMED} more")
        raise NotDone(f'"{clean(typed)}" could be {listed(choices, "or")}. Give the id in place of the name.')
    return found[0]


def _state(host: SharedHost | None) -> str:
    if not host:
        return "shelved"
    return "playing" if host.attended else "idle"


def _unusable(error: OSError) -> str:
    return f"{error.filename or 'A file'} can't be used: {cause(error)}."


class Admin:
    def __init__(self, server: Server) -> None:
        self._server, self._registry, self._people = server, server.registry, server.people
        self._sanctions, self._board = server.people.sanctions, server.registry.leaderboard

    async def obey(self, request: dict[str, Any]) -> Answer:
        commands: list[Callable[..., Answer | Awaitable[Answer]]] = [
            *(self.who, self.tables, self.bans, self.leaders, self.notice, self.mute, self.unmute, self.kick),
            *(self.ban, self.unban, self.close, self.unrank, self.season, self.recover, self.to_forget, self.forget),
            *(self.reload, self.stop),
        ]
        name = request.pop("command")
        if not (command := next((one for one in commands if one.__name__ == name), None)):
            raise NotDone("The running server is too old for that command. Restart it.")
        try:
            answer = command(**request)
            if isinstance(answer, Awaitable):
                answer = await answer
        except BadFile as fault:
            raise NotDone(f"{fault} Nothing has changed.") from None
        except OSError as error:
            raise NotDone(f"{_unusable(error)} Nothing has changed.") from None
        if isinstance(answer, str):
            # Only the first line, because a way back in is a secret.
            log.info("The host's %s: %s", name, answer.partition("\n")[0])
        return answer

    def who(self) -> Answer:
        places = {client.person: (host, client) for host in self._registry.tables for client in host.shared_clients}
        rows = []
        for person, session in self._server.present.items():
            row = {"id": person, "name": session.name, "doing": "lobby", "table": None, "table_id": None}
            if person in places:
                host, client = places[person]
                table, doing = summary(host), "playing" if client.player else "watching"
                row |= {"name": client.name, "doing": doing, "table": table.name, "table_id": table.id}
            elif session.app and session.app.playing_alone:
                row["doing"] = "alone"
            seconds, muted = int(monotonic() - session.since), self._sanctions.muted(person)
            rows.append({**row, "address": session.peer, "seconds": seconds, "muted": muted})
        return rows

    def tables(self) -> Answer:
        hosts = {summary(host).id: host for host in self._registry.tables}
        rows = []
        for table in self._registry.summaries():
            host = hosts.get(table.id)
            rows.append(
                {
                    "id": table.id,
                    "name": table.name,
                    "game": table.game,
                    "state": _state(host),
                    "code": table.code or None,
                    "players": list(table.people.values()),
                    "gone": [name for person, name in table.people.items() if not host or person in host.table.absent],
                    "watchers": [client.name for client in host.watchers] if host else [],
                }
            )
        return rows

    def bans(self) -> Answer:
        return [asdict(one) | {"address": one.address or None} for one in self._sanctions.everyone().values()]

    def leaders(self, season: int | None = None) -> Answer:
        if season and season > self._board.season:
            raise NotDone(f"There is no season {season:,}. The latest is {self._board.season:,}.")
        return [
            {"id": one.id, "name": one.name, "rating": one.points, "stacks": round(one.winnings / STACK, 2)}
            for one in self._board.entries(season or 0)
        ]

    def notice(self, words: str) -> Answer:
        self._server.tell_everyone(words)
        return f"Told {counted(len(self._server.present), 'player')}: {words}"

    def mute(self, who: str) -> Answer:
        sanction = self._sanction_for(who)
        self._sanctions.put(replace(sanction, muted=True))
        return f"{sanction.name} ({sanction.id}) is muted at every table."

    def unmute(self, who: str) -> Answer:
        sanction = self._sanctioned(who, "muted", self._sanctions.muted)
        self._sanctions.put(replace(sanction, muted=False))
        return f"{sanction.name} ({sanction.id}) can chat again."

    def kick(self, who: str) -> Answer:
        names = self._connected()
        person = _find(who, names, "Nobody called {} is connected. See `sabacc admin who`.")
        self._server.present[person].end(KICKED, 1)
        return f"{names[person]} ({person}) is disconnected, and may come back."

    def ban(self, who: str) -> Answer:
        sanction = self._sanction_for(who)
        person, visit = sanction.id, self._people.recent.get(sanction.id) or self._people.last_visit(sanction.id)
        # Everyone who comes through a tunnel has this machine's address.
        address = visit.address if visit and visit.address and not is_loopback(visit.address) else sanction.address
        self._sanctions.put(replace(sanction, banned=True, address=address))
        if session := self._server.present.get(person):
            session.end(BANNED, 1)
        self._registry.give_up_every_seat(person)
        return f"{sanction.name} ({person}) is banned{f', and so are new players from {address}' if address else ''}."

    def unban(self, who: str) -> Answer:
        sanction = self._sanctioned(who, "banned", self._sanctions.banned)
        self._sanctions.put(replace(sanction, banned=False, address=""))
        return f"{sanction.name} ({sanction.id}) may come back."

    def close(self, table: str) -> Answer:
        tables = self._registry.summaries()
        names = {one.id: one.name for one in tables}
        coded = next((one.id for one in tables if one.code and one.code == as_code(table)), None)
        found = coded or _find(table, names, "No table is called {}. See `sabacc admin tables`.")
        self._registry.close_table(found, "The host has closed that table.")
        return f"{names[found]} ({found}) is closed."

    def unrank(self, who: str) -> Answer:
        names = {one.id: one.name for one in self._board.entries()}
        person = _find(who, names, "Nobody called {} is on the leaderboard. See `sabacc admin leaders`.")
        self._board.erase(person)
        return f"{names[person]} ({person}) is off the leaderboard."

    def season(self) -> Answer:
        old, size = self._board.season, self._board.size("winnings")
        if not size:
            raise NotDone(f"Nobody is on the leaderboard of season {old:,} yet, so there is nothing to put away.")
        self._board.start_season()
        kept = f"`sabacc admin leaders --season {old}` and the lobby still show season {old:,}"
        return f"Season {old + 1:,} has begun. {kept}, with its {counted(size, 'player')}."

    def recover(self, who: str) -> Answer:
        person, name = self._player(who)
        if self._sanctions.banned(person):
            raise NotDone(f"{name} ({person}) is banned, so no code would let them in. Unban them first.")
        code = self._people.add_device_code(person, RECOVERY_HOURS * HOUR)
        return (
            f"{name} ({person}) has a new way in, which works once, within {RECOVERY_HOURS} hours.\n"
            "Give it only to them. They log in with it in place of a name:\n\n"
            + "\n".join(f"  {way.login_line(code)}" for way in self._server.ways_in)
        )

    def to_forget(self, who: str | None, unseen: int | None) -> Answer:
        """The players that `sabacc admin forget` would delete, for it to ask about."""
        if who is not None:
            person, name = self._player(who)
            return [{"id": person, "name": name}]
        assert unseen is not None
        people = self._people.unseen_since(time() - unseen * DAY)
        return [{"id": person, "name": name} for person, name in people.items() if person not in self._server.present]

    async def forget(self, people: list[str], unseen: int | None) -> Answer:
        """Deletes these players. With `unseen`, anyone who has come back since the host was asked is spared."""
        done, since = 0, time() - (unseen or 0) * DAY
        for person in people:
            visit = self._people.last_visit(person)
            if not visit or (unseen is not None and (person in self._server.present or visit.when >= since)):
                continue
            try:
                await self._server.forget(person)
            except OSError as error:
                raise NotDone(f"{_unusable(error)} It stopped at {person}, after deleting {done:,}.") from None
            log.info("%s (%s) is forgotten.", visit.name, person)
            done += 1
        return f"Deleted {counted(done, 'player')}."

    def reload(self) -> Answer:
        return "\n".join(filter(None, (way.reload() for way in self._server.ways_in)))

    def stop(self, seconds: int, words: str, cancel: bool) -> Answer:
        if cancel:
            if not self._server.stay_open():
                raise NotDone("The server isn't stopping, so there is nothing to cancel.")
            return "The server stays open, and everyone has been told."
        self._server.stop_in(seconds, words)
        if not seconds:
            return "The server is stopping."
        return f"Everyone is warned, and it stops in {counted(seconds, 'second')}. To stay open, use --cancel."

    def _connected(self) -> dict[str, str]:
        """The names, by id, of those who are connected. Everyone goes by the name that others see."""
        names = {person: session.name for person, session in self._server.present.items()}
        clients = (client for host in self._registry.tables for client in host.shared_clients)
        return names | {client.person: client.name for client in clients if client.person in names}

    def _stored(self, who: str) -> dict[str, str]:
        """The names, by id, of the players whom this might mean. One may go by another name at their table."""
        seated = {person: name for table in self._registry.summaries() for person, name in table.people.items()}
        named = {person: name for person, name in seated.items() if name == who and self._people.knows(person)}
        return self._people.like(who) | named

    def _player(self, who: str) -> tuple[str, str]:
        """The id and name of someone in the books, and never of a newcomer who has their name."""
        names = self._stored(who)
        person = _find(who, names, "No player called {} has stored anything here. Try an id from the log.", self._about)
        return person, names[person]

    def _about(self, person: str) -> str:
        """What tells a player from a namesake."""
        visit, standing = self._people.last_visit(person), self._board.standing(person)
        seen = f", last seen {datetime.fromtimestamp(visit.when):%Y-%m-%d %H:%M}" if visit else ""
        seat = ", has a seat" if self._registry.has_a_seat(person) else ""
        return f"{seen}, {counted(bouts(standing.tally) if standing else 0, 'shared hand')}{seat}"

    def _sanction_for(self, who: str) -> Sanction:
        """The sanction of the person who is meant, or a blank one. Those who are here come before those who left."""
        names, sanctions = self._connected(), self._sanctions.everyone()
        known = {one.id: one.name for one in sanctions.values()}
        known |= {person: visit.name for person, visit in self._people.recent.items()} | self._stored(who)
        if who in known or not any(alike(name, who) for name in names.values()):
            names = known | names
        person = _find(who, names, "Nobody called {} has been here. Give an id from the log.")
        return replace(sanctions.get(person, Sanction(person, "")), name=names[person])

    def _sanctioned(self, who: str, state: str, applies: Callable[[str], bool]) -> Sanction:
        people = self._sanctions.everyone()
        names = {person: one.name for person, one in people.items() if applies(person)}
        return people[_find(who, names, f"Nobody called {{}} is {state}. See `sabacc admin bans`.")]

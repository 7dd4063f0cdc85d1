"""What each `sabacc admin` command does to a running server."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from time import monotonic
from typing import Any

from sabacc_tui.schema import BadFile
from sabacc_tui.ssh.admin_socket import Answer, NotDone
from sabacc_tui.ssh.limits import is_loopback
from sabacc_tui.ssh.people import BANNED
from sabacc_tui.ssh.sanctions import Sanction
from sabacc_tui.ssh.server import Server
from sabacc_tui.ssh.table_registry import summary
from sabacc_tui.storage.files import cause
from sabacc_tui.table.names import alike
from sabacc_tui.text import clean, counted, listed

KICKED = "The host has disconnected you."
SHORTEST_ID = 4
MOST_NAMED = 10

log = logging.getLogger("sabacc")


def _find(typed: str, names: Mapping[str, str], nobody: str) -> str:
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
        choices = [f"{key} ({names[key]})" for key in found[:MOST_NAMED]]
        if len(found) > MOST_NAMED:
            choices.append(f"{len(found) - MOST_NAMED} more")
        raise NotDone(f'"{clean(typed)}" could be {listed(choices, "or")}. Give the id in place of the name.')
    return found[0]


class Admin:
    def __init__(self, server: Server) -> None:
        self._server, self._registry, self._sanctions = server, server.registry, server.people.sanctions

    def obey(self, request: dict[str, Any]) -> Answer:
        commands: list[Callable[..., Answer]] = [
            *(self.who, self.tables, self.bans, self.leaders, self.notice, self.mute, self.unmute, self.kick),
            *(self.ban, self.unban, self.close, self.unrank, self.reload, self.stop),
        ]
        name = request.pop("command")
        if not (command := next((one for one in commands if one.__name__ == name), None)):
            raise NotDone("The running server is too old for that command. Restart it.")
        try:
            answer = command(**request)
        except BadFile as fault:
            raise NotDone(f"{fault} Nothing has changed.") from None
        except OSError as error:
            raise NotDone(f"{error.filename or 'A file'} can't be used: {cause(error)}. Nothing has changed.") from None
        if isinstance(answer, str):
            log.info("The host's %s: %s", name, answer)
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
            rows.append({**row, "address": session.channel.link.peer, "seconds": seconds, "muted": muted})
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
                    "state": "shelved" if not host else "playing" if host.attended else "idle",
                    "code": table.code or None,
                    "players": list(table.people.values()),
                    "watchers": [client.name for client in host.watchers] if host else [],
                }
            )
        return rows

    def bans(self) -> Answer:
        return [asdict(one) | {"address": one.address or None} for one in self._sanctions.people.values()]

    def leaders(self) -> Answer:
        return [
            {
                "id": person,
                "name": one.name,
                "rating": one.rating.points if one.rating.played else None,
                "stacks": round(one.stacks, 2),
            }
            for person, one in sorted(self._registry.leaderboard.standings().items(), key=lambda row: -row[1].winnings)
        ]

    def notice(self, words: str) -> Answer:
        self._server.tell_everyone(words)
        return f"Told {counted(len(self._server.present), 'player')}: {words}"

    def mute(self, who: str) -> Answer:
        sanction = self._anyone(who)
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
        sanction = self._anyone(who)
        person, visit = sanction.id, self._server.people.recent.get(sanction.id)
        # Everyone who comes through a tunnel has this machine's address.
        address = visit.address if visit and not is_loopback(visit.address) else sanction.address
        self._sanctions.put(replace(sanction, banned=True, address=address))
        if session := self._server.present.get(person):
            session.end(BANNED, 1)
        self._registry.give_up_seat(person)
        return f"{sanction.name} ({person}) is banned{f', and so are new players from {address}' if address else ''}."

    def unban(self, who: str) -> Answer:
        sanction = self._sanctioned(who, "banned", self._sanctions.banned)
        self._sanctions.put(replace(sanction, banned=False, address=""))
        return f"{sanction.name} ({sanction.id}) may come back."

    def close(self, table: str) -> Answer:
        names = {one.id: one.name for one in self._registry.summaries()}
        found = _find(table, names, "No table is called {}. See `sabacc admin tables`.")
        self._registry.close_table(found, "The host has closed that table.")
        return f"{names[found]} ({found}) is closed."

    def unrank(self, who: str) -> Answer:
        names = {person: one.name for person, one in self._registry.leaderboard.standings().items()}
        person = _find(who, names, "Nobody called {} is on the leaderboard. See `sabacc admin leaders`.")
        self._registry.leaderboard.erase(person)
        return f"{names[person]} ({person}) is off the leaderboard."

    def reload(self) -> Answer:
        if self._server.policy.open:
            raise NotDone("This server lets anyone in. To limit entry, restart it with --authorized-keys.")
        shut_out = self._server.reload_policy()
        keys, password = self._server.policy.keys, self._server.policy.password
        ways = [*([counted(len(keys.listings), "key")] if keys else []), *(["the password"] if password else [])]
        gone = f" Disconnected, as no longer listed: {listed(shut_out)}." if shut_out else ""
        return "\n".join([f"Read {listed(ways)}.{gone}", *(keys.warnings if keys else [])])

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
        """Everyone goes by the name that others see."""
        names = {person: session.name for person, session in self._server.present.items()}
        clients = (client for host in self._registry.tables for client in host.shared_clients)
        return names | {client.person: client.name for client in clients if client.person in names}

    def _anyone(self, who: str) -> Sanction:
        """Those who are here come first, and then those who have gone."""
        people, names = self._server.people, self._connected()
        known = {person: one.name for person, one in self._registry.leaderboard.standings().items()}
        known |= {one.id: one.name for one in self._sanctions.people.values()}
        known |= {person: visit.name for person, visit in people.recent.items()}
        known |= {person: name for table in self._registry.summaries() for person, name in table.people.items()}
        if who not in known and people.knows(who):
            known[who] = people.profile_of(who).player_name()
        if who in known or not any(alike(name, who) for name in names.values()):
            names = known | names
        person = _find(who, names, "Nobody called {} has been here lately. Give an id from the log.")
        return replace(self._sanctions.people.get(person, Sanction(person, "")), name=names[person])

    def _sanctioned(self, who: str, state: str, applies: Callable[[str], bool]) -> Sanction:
        people = self._sanctions.people
        names = {person: one.name for person, one in people.items() if applies(person)}
        return people[_find(who, names, f"Nobody called {{}} is {state}. See `sabacc admin bans`.")]

"""The players that a server knows: a folder each, found by their key or their guest code."""

import asyncio
import hmac
import logging
import re
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli_w

from sabacc_tui.schema import BadFile
from sabacc_tui.ssh.limits import Limits, Meters, Refused, is_loopback
from sabacc_tui.ssh.sanctions import Sanctions
from sabacc_tui.ssh.visitor import Visitor, has_played
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.profile import NAMELESS, Profile
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.text import clean

# Nothing that is read as something else: no 0, 1, i, l or o.
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
# Wider than the codes that are given out, so that a mistyped one is never shown to others as a name.
_LIKE_A_CODE = re.compile(r"(?=.*\d)[a-z\d]{5}-[a-z\d]{5}")
GUEST, KEY = "guest", "key"
# Comings and goings are numbered, not dated, so that no clock or restored backup changes who is forgotten.
LAST_SEEN = "last_seen"
# The names of the latest guests who pressed no key, kept while the server is stopped so that their codes still work.
PASSING = "passing.toml"
MOST_RECENT = 1000
BANNED = "The host has banned you from this server."

log = logging.getLogger("sabacc")


class Visit(NamedTuple):
    name: str
    address: str


def new_code() -> str:
    """Each half has a digit, which is what tells a code from a name such as grace-adams."""
    halves: list[str] = []
    while len(halves) < 2:
        if not (half := "".join(secrets.choice(CODE_LETTERS) for _ in range(5))).isalpha():
            halves.append(half)
    return "-".join(halves)


def _last_seen(home: Path) -> int:
    try:
        return int((home / LAST_SEEN).read_bytes())
    except (OSError, ValueError):
        return 0


class People:
    def __init__(
        self, folder: Path, secret: bytes, limits: Limits, connected: Callable[[str], bool], sanctions: Sanctions
    ) -> None:
        self._folder, self._secret, self._limits, self._connected = folder, secret, limits, connected
        self.sanctions = sanctions
        self.guesses, self._newcomers = Meters(limits.guesses), Meters(limits.newcomers)
        self.on_forget: Callable[[str], object] = lambda person: None
        self.has_a_seat: Callable[[str], bool] = lambda person: False
        # So that two first connections of one key make one player, and the count is never passed.
        self._enrolling = asyncio.Lock()
        folder.mkdir(exist_ok=True)
        self._seen = {home.name: _last_seen(home) for home in sorted(folder.iterdir()) if home.is_dir()}
        self._latest = max(self._seen.values(), default=0)
        # The latest visitors, with a folder or without, the last one last.
        self.recent: dict[str, Visit] = {}
        with suppress(BadFile, OSError):
            names = read_toml(folder.with_name(PASSING))
            self.recent = {person: Visit(clean(str(name)) or NAMELESS, "") for person, name in names.items()}

    def close(self) -> None:
        names = {one: visit.name for one, visit in self.recent.items() if one.startswith(GUEST) and not self.knows(one)}
        with suppress(OSError):
            write_safely(self._folder.with_name(PASSING), tomli_w.dumps(names), durable=False)

    def knows(self, person: str) -> bool:
        return person in self._seen

    def profile_of(self, person: str) -> Profile:
        return Profile(self._folder / person, self._folder / person, remote=True)

    def identify(self, login: str, key: bytes | None, address: str) -> Visitor:
        """`key` is a public key whose signature has been checked. A newcomer has no folder until `enrol`."""
        code = self._code_in(login, address)
        name = NAMELESS if code else clean(login) or NAMELESS
        if key and not code:
            person = self._id(KEY, key)
        else:
            code = code or new_code()
            person = self._id(GUEST, code.encode())
        for known_as in (person, self._id(KEY, key) if key else ""):
            if self.sanctions.banned(known_as):
                log.info("%s (%s) is banned.", self.sanctions.people[known_as].name, known_as)
                raise Refused(BANNED)
        if self.knows(person):
            name = self.profile_of(person).player_name()
        elif self.sanctions.bars_newcomers(address):
            raise Refused("The host has banned new players from your address.")
        elif person in self.recent:
            name = self.recent[person].name
        elif not is_loopback(address) and not self._newcomers[address].allows():
            raise Refused("Too many new players have come from your address. Try again in a minute.")
        self.saw(person, name, address)
        return Visitor(person, name, self.profile_of(person), code)

    def saw(self, person: str, name: str, address: str) -> None:
        self.recent.pop(person, None)
        self.recent[person] = Visit(name, address)
        if len(self.recent) > MOST_RECENT:
            del self.recent[next(iter(self.recent))]
        if self.knows(person):
            self._number(person)

    def _number(self, person: str) -> None:
        self._seen[person] = self._latest = self._latest + 1
        with suppress(OSError):
            write_safely(self._folder / person / LAST_SEEN, f"{self._latest}\n", durable=False)

    def _id(self, kind: str, proof: bytes) -> str:
        # Keyed, because other players may see an id, and a plain hash of a code could be searched offline.
        return f"{kind}-{hmac.digest(self._secret, kind.encode() + proof, 'sha256').hex()[:24]}"

    def _code_in(self, login: str, address: str) -> str:
        if not _LIKE_A_CODE.fullmatch(code := clean(login).lower()):
            return ""
        if self.guesses[address].left < 1:
            raise Refused("Too many wrong guest codes have come from your address. Try again in a minute.")
        person = self._id(GUEST, code.encode())
        if not (self.knows(person) or person in self.recent):
            self.guesses[address].spend()
            raise Refused("No guest here has that code. Check it, or log in with a plain name to start afresh.")
        return code

    async def enrol(self, visitor: Visitor) -> None:
        """Give them a folder, if they have none. Nobody is ever refused for want of room."""
        if self.knows(visitor.id):
            return
        async with self._enrolling:
            if self.knows(visitor.id):
                return
            if len(self._seen) >= self._limits.players:
                await self._make_room()
            await asyncio.to_thread(write_settings, visitor.profile.settings_file, Settings(name=visitor.name))
            self._number(visitor.id)

    async def _make_room(self) -> None:
        away = sorted((person for person in self._seen if not self._connected(person)), key=self._seen.__getitem__)
        seatless = [person for person in away if not self.has_a_seat(person)]
        # Those with nothing to lose go first, so that a stream of passers-by pushes out no player.
        idle = await asyncio.to_thread(next, (one for one in seatless if not has_played(self.profile_of(one))), "")
        if not (gone := next((one for one in (idle, *away) if one and not self._connected(one)), None)):
            return
        log.info("%s (%s) is forgotten, to make room.", self.profile_of(gone).player_name(), gone)
        del self._seen[gone]
        self.recent.pop(gone, None)
        self.on_forget(gone)
        await asyncio.to_thread(shutil.rmtree, self._folder / gone, ignore_errors=True)

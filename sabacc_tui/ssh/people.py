"""The players that a server knows: a folder each, found by their key or their guest code."""

import asyncio
import hmac
import re
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sabacc_tui.ssh.limits import Limits, Meters, Refused, is_loopback
from sabacc_tui.ssh.visitor import Visitor
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.profile import NAMELESS, Profile
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.text import clean

# Nothing that is read as something else: no 0, 1, i, l or o.
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
# Wider than the codes that are given out, so that a mistyped one is never shown to others as a name.
_LIKE_A_CODE = re.compile(r"(?=.*\d)[a-z\d]{5}-[a-z\d]{5}")
GUEST, KEY = "guest", "key"
# Comings and goings are numbered, not dated, so that no clock or restored backup changes who is forgotten.
LAST_SEEN = "last_seen"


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
    def __init__(self, folder: Path, secret: bytes, limits: Limits, busy: Callable[[str], bool]) -> None:
        """`busy` says whether somebody is connected or has a seat."""
        self._folder, self._secret, self._limits, self._busy = folder, secret, limits, busy
        self.guesses, self._newcomers = Meters(limits.guesses), Meters(limits.newcomers)
        self.on_forget: Callable[[str], object] = lambda person: None
        # So that two first connections of one key make one player, and the count is never passed.
        self._enrolling = asyncio.Lock()
        folder.mkdir(exist_ok=True)
        self._seen = {home.name: _last_seen(home) for home in sorted(folder.iterdir()) if home.is_dir()}
        self._latest = max(self._seen.values(), default=0)

    async def identify(self, login: str, key: bytes | None, address: str) -> Visitor:
        """`key` is a public key whose signature has been checked."""
        code = self._code_in(login, address)
        name = NAMELESS if code else clean(login) or NAMELESS
        if key and not code:
            person = self._id(KEY, key)
        else:
            code = code or new_code()
            person = self._id(GUEST, code.encode())
        home = self._folder / person
        profile = Profile(home, home, remote=True)
        if person not in self._seen:
            await self._enrol(person, profile, name, address)
        self.saw(person)
        return Visitor(person, name, profile, code)

    def saw(self, person: str) -> None:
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
        if self._id(GUEST, code.encode()) not in self._seen:
            self.guesses[address].spend()
            raise Refused("No guest here has that code. Check it, or log in with a plain name to start afresh.")
        return code

    async def _enrol(self, person: str, profile: Profile, name: str, address: str) -> None:
        async with self._enrolling:
            if person in self._seen:
                return
            if not is_loopback(address) and not self._newcomers[address].allows():
                raise Refused("Too many new players have come from your address. Try again in a minute.")
            if len(self._seen) >= self._limits.players:
                await self._make_room()
            await asyncio.to_thread(write_settings, profile.settings_file, Settings(name=name))
            self.saw(person)

    async def _make_room(self) -> None:
        guests = sorted((person for person in self._seen if person.startswith(GUEST)), key=self._seen.__getitem__)
        if not (gone := next((guest for guest in guests if not self._busy(guest)), None)):
            raise Refused(
                f"This server keeps {self._limits.players:,} players and has no room for more. Tell its host."
            )
        del self._seen[gone]
        self.on_forget(gone)
        await asyncio.to_thread(shutil.rmtree, self._folder / gone, ignore_errors=True)

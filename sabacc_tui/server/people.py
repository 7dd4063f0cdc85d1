"""The players that a server knows, and the proofs that each comes in by: SSH keys, browsers and codes."""

import hmac
import logging
import re
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase
from time import time
from typing import NamedTuple

from sabacc_tui.server.database import Database
from sabacc_tui.server.limits import Limits, Meters, Refused, is_loopback
from sabacc_tui.server.sanctions import Sanctions
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.storage.profile import NAMELESS, Profile
from sabacc_tui.table.names import look
from sabacc_tui.text import clean

# Nothing that is read as something else: no 0, 1, i, l or o.
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
# Wider than the codes that are given out, so that a mistyped one is never shown to others as a name.
_LIKE_A_CODE = re.compile(r"(?=.*\d)[a-z\d]{5}-[a-z\d]{5}")
_HALF = rf"((?=.{{0,4}}\d)[{CODE_LETTERS}]{{5}})"
_A_CODE = re.compile(rf"{_HALF}[ _-]?{_HALF}")
# What ids and the hashes of proofs begin with.
GUEST, KEY, BROWSER = "guest", "key", "browser"
# How long a code that works once lasts: from "Add a device", and from the host, who has to get it to its owner.
DEVICE_MINUTES, RECOVERY_HOURS = 10, 24
MOST_RECENT = 1000

BANNED = "The host has banned you from this server."
FULL = "This server has no room for new players. If you have played here, come back with the same key or your code."
TOO_MANY_CODES = "Too many wrong codes have come from your address. Try again in a minute."
UNKNOWN_CODE = (
    "Nobody here has that code. Check it, or log in with a plain name. A code for adding a device works only once."
)

log = logging.getLogger("sabacc")


class LastSeen(NamedTuple):
    name: str
    address: str
    when: float


def new_code() -> str:
    """A random code. Each half has a digit, which is what tells a code from a name such as grace-adams."""
    halves: list[str] = []
    while len(halves) < 2:
        if not (half := "".join(secrets.choice(CODE_LETTERS) for _ in range(5))).isalpha():
            halves.append(half)
    return "-".join(halves)


def code_in(text: str) -> str:
    """The text as a code, or nothing if it isn't shaped like one. A true code may have lost its hyphen."""
    code = clean(text).lower()
    if halves := _A_CODE.fullmatch(code):
        return "-".join(halves.groups())
    return code if _LIKE_A_CODE.fullmatch(code) else ""


def is_nearly_a_code(text: str) -> bool:
    """Whether it may be a code with a character lost, added or wrong, which would be easy to guess from."""
    letters = re.sub(r"[\s_-]", "", clean(text).lower())
    strays, digits = (sum(letter not in kind for letter in letters) for kind in (CODE_LETTERS, ascii_lowercase))
    return 9 <= len(letters) <= 11 and strays <= 1 and digits >= 2 and any(map(str.isdigit, letters[:5]))


def _look(name: str) -> str:
    return look(name.lower())


class People:
    def __init__(self, database: Database, folder: Path, limits: Limits) -> None:
        self._database, self._folder, self._limits = database, folder, limits
        self._secret: bytes = database.value("SELECT secret FROM server")
        self.sanctions = Sanctions(database)
        self.guesses, self._newcomers = Meters(limits.guesses), Meters(limits.newcomers)
        # The latest visitors, the last one last, so that the host can ban one who isn't in the books.
        self.recent: dict[str, LastSeen] = {}

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM players"))

    def knows(self, person: str) -> bool:
        return self.last_visit(person) is not None

    def last_visit(self, person: str) -> LastSeen | None:
        rows = self._database.rows("SELECT name, address, seen FROM players WHERE id = ?", person)
        return LastSeen(*rows[0]) if rows else None

    def profile_of(self, person: str) -> Profile:
        return Profile(self._folder / person, self._folder / person, remote=True)

    def identify(self, login: str, key: bytes | None, address: str, kind: str = KEY) -> Visitor:
        """Finds who is logging in, by a checked SSH key or a browser's token. Nothing is kept until `enrol`."""
        proof = self.hash(kind, key) if key else ""
        owner = self.owner_of(proof)
        if not owner:
            # A key's hash is its first id, so that a ban holds for one that was never enrolled.
            owner = proof if proof and not self.knows(proof) else f"{kind if key else GUEST}-{secrets.token_hex(12)}"
        self._refuse_if_banned(owner)
        visit = self.last_visit(owner)
        # A code that has been used, as to add this very key, keeps no known key out.
        if (code := code_in(login)) and (not visit or self.guesses[address].left < 1 or self._holder(code)[0]):
            return self.identify_by_code(code, proof, address)
        if code:
            self.guesses[address].spend()
        if not visit:
            self._admit_newcomer(owner, address)
            visit = self.recent.get(owner)
        mistyped = not visit and is_nearly_a_code(login)
        name = NAMELESS if mistyped else clean(login) or NAMELESS
        return replace(self._arrive(owner, visit.name if visit else name, address, proof), mistyped_code=mistyped)

    def _holder(self, code: str) -> tuple[str, float | None]:
        """Whose code it is, if anyone's, and when it expires."""
        query = "SELECT player, expires FROM proofs WHERE hash = ? AND (expires IS NULL OR expires > ?)"
        return next(iter(self._database.rows(query, self.hash(GUEST, code.encode()), time())), ("", None))

    def is_device_code(self, code: str) -> bool:
        return self._holder(code)[1] is not None

    def has_code_in(self, person: str, words: str) -> bool:
        return any(self._holder("-".join(halves))[0] == person for halves in _A_CODE.findall(words.lower()))

    def identify_by_code(self, code: str, key: str, address: str) -> Visitor:
        """Finds the code's holder. A one-time code also adds `key`, a key's hash, unless it is somebody else's."""
        if self.guesses[address].left < 1:
            raise Refused(TOO_MANY_CODES)
        person, expires = self._holder(code)
        self._refuse_if_banned(person)
        if not (visit := self.last_visit(person)):
            self.guesses[address].spend()
            raise Refused(UNKNOWN_CODE)
        if expires:
            with self._database.transaction(durable=True):
                self._database.run("DELETE FROM proofs WHERE hash = ?", self.hash(GUEST, code.encode()))
                if key and not self.owner_of(key):
                    self.add_proof(person, key)
        return replace(self._arrive(person, visit.name, address, key), new_device=bool(expires))

    def _refuse_if_banned(self, person: str) -> None:
        if self.sanctions.banned(person):
            log.info("%s (%s) is banned.", self.sanctions.everyone()[person].name, person)
            raise Refused(BANNED)

    def _admit_newcomer(self, person: str, address: str) -> None:
        if self.sanctions.bars_newcomers(address):
            raise Refused("The host has banned new players from your address.")
        self._refuse_if_full()
        if not (person in self.recent or is_loopback(address) or self._newcomers[address].allows()):
            raise Refused("Too many new players have come from your address. Try again in a minute.")

    def _refuse_if_full(self) -> None:
        if self.count() >= self._limits.players:
            log.warning("The server has its limit of players. `sabacc admin forget --unseen DAYS` makes room.")
            raise Refused(FULL)

    def _arrive(self, person: str, name: str, address: str, key: str) -> Visitor:
        self.saw(person, name, address)
        return Visitor(person, name, self.profile_of(person), address, key)

    def saw(self, person: str, name: str, address: str) -> None:
        self.recent.pop(person, None)
        self.recent[person] = LastSeen(name, address, time())
        if len(self.recent) > MOST_RECENT:
            del self.recent[next(iter(self.recent))]
        # A full disk is no reason to keep a player out.
        with suppress(OSError), self._database.transaction():
            statement = "UPDATE players SET name = ?, look = ?, address = ?, seen = ? WHERE id = ?"
            self._database.run(statement, name, _look(name), address, time(), person)

    def has_namesake(self, visitor: Visitor) -> bool:
        """Whether this is a newcomer whose login is a player's name, or the login that a player first came with."""
        if visitor.name == NAMELESS or self.knows(visitor.id):
            return False
        name = _look(visitor.name)
        return bool(self._database.value("SELECT 1 FROM players WHERE look = ? OR login_look = ? LIMIT 1", name, name))

    def enrol(self, visitor: Visitor) -> str:
        """Put a newcomer in the books, before anything of theirs is stored. Returns a guest's code."""
        with self._database.transaction(durable=not visitor.key):
            self._refuse_if_full()
            self.add_player(visitor.id, visitor.name, visitor.address)
            if visitor.key:
                self.add_proof(visitor.id, visitor.key)
            return "" if visitor.key else self.add_guest_code(visitor.id)

    def add_player(self, person: str, name: str, address: str = "") -> None:
        row = person, name, _look(name), _look(name), address, time()
        self._database.run("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?)", *row)

    def drop_if_empty(self, visitor: Visitor) -> None:
        """Free the room of one who stored nothing after all. Their key gives them the same id again."""
        query = """SELECT 1 FROM proofs WHERE player = ? AND hash != player
            UNION SELECT 1 FROM standings WHERE player = ? UNION SELECT 1 FROM seats WHERE player = ?"""
        if visitor.id != visitor.key or visitor.profile.data.exists():
            return
        with suppress(OSError), self._database.transaction():
            if not self._database.value(query, *[visitor.id] * 3):
                self._database.run("DELETE FROM players WHERE id = ?", visitor.id)
                self._database.run("DELETE FROM proofs WHERE player = ?", visitor.id)

    def hash(self, kind: str, proof: bytes) -> str:
        # Keyed, because other players may see an id, and a plain hash of a code could be searched offline.
        return f"{kind}-{hmac.digest(self._secret, kind.encode() + proof, 'sha256').hex()[:24]}"

    def owner_of(self, proof: str) -> str:
        return self._database.value("SELECT player FROM proofs WHERE hash = ?", proof) or ""

    def add_proof(self, person: str, proof: str, expires: float | None = None) -> None:
        """Makes a key's or a code's hash identify this person, even if it was somebody else's."""
        with self._database.transaction(durable=True):
            self._database.run("REPLACE INTO proofs VALUES (?, ?, ?)", proof, person, expires)

    def add_guest_code(self, person: str) -> str:
        """Makes a new code. The old one works until `retire_guest_codes`, so a dropped line locks nobody out."""
        self.add_proof(person, self.hash(GUEST, (code := new_code()).encode()))
        return code

    def retire_guest_codes(self, person: str, but: str) -> None:
        with self._database.transaction(durable=True):
            statement = "DELETE FROM proofs WHERE player = ? AND hash LIKE ? AND expires IS NULL AND hash != ?"
            self._database.run(statement, person, f"{GUEST}-%", self.hash(GUEST, but.encode()))

    def add_device_code(self, person: str, seconds: float) -> str:
        """A code that works once, in place of any such code that they haven't used."""
        with self._database.transaction(durable=True):
            self._database.run("DELETE FROM proofs WHERE player = ? AND expires IS NOT NULL", person)
            self.add_proof(person, self.hash(GUEST, (code := new_code()).encode()), time() + seconds)
        return code

    def ways_in(self, person: str) -> Counter[str]:
        """How many proofs of each kind they have."""
        proofs = self._database.column("SELECT hash FROM proofs WHERE player = ? AND expires IS NULL", person)
        return Counter(proof.partition("-")[0] for proof in proofs)

    def remove_other_devices(self, visitor: Visitor) -> None:
        """Leave them only this connection's key if that is theirs, or else only their guest codes."""
        kept = visitor.key if self.owner_of(visitor.key) == visitor.id else f"{GUEST}-%"
        with self._database.transaction(durable=True):
            statement = "DELETE FROM proofs WHERE player = ? AND (hash NOT LIKE ? OR expires IS NOT NULL)"
            self._database.run(statement, visitor.id, kept)

    def like(self, typed: str) -> dict[str, str]:
        """The names, by id, of the players whom the host might mean by a name or by part of an id."""
        return dict(
            self._database.rows("SELECT id, name FROM players WHERE look = ? OR instr(id, ?)", _look(typed), typed)
        )

    def unseen_since(self, moment: float) -> dict[str, str]:
        return dict(self._database.rows("SELECT id, name FROM players WHERE seen < ?", moment))

    def forget(self, person: str) -> None:
        """Take them out of the books. A ban stays, and with it the proofs that it refuses."""
        self.recent.pop(person, None)
        with self._database.transaction():
            self._database.run("DELETE FROM players WHERE id = ?", person)
            for table in ("standings", "unread_standings", "chat", "letters", "topics"):
                self._database.run(f"DELETE FROM {table} WHERE player = ?", person)
            if not self.sanctions.banned(person):
                self._database.run("DELETE FROM proofs WHERE player = ?", person)

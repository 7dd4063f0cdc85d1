"""The file of keys that may come in, and what each option of sshd's format means here."""

import ipaddress
import math
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import asyncssh
from asyncssh.pattern import HostPatternList

from sabacc_tui.schema import BadFile
from sabacc_tui.ssh.server_files import read_text

ONE_A_LINE = "Give one key a line, as in a friend's id_ed25519.pub."
# Each forbids what nobody can do here anyway, or allows what the server doesn't offer or already gives.
ALREADY_SO = {
    *("agent-forwarding", "no-agent-forwarding", "port-forwarding", "no-port-forwarding", "permitlisten", "permitopen"),
    *("x11-forwarding", "no-x11-forwarding", "user-rc", "no-user-rc", "tunnel", "environment"),
    *("touch-required", "no-verify-required"),
}
NOT_HONOURED = {
    "command": "the key gets the game, and no command is run",
    "no-pty": "the key gets a terminal, which the game needs",
    "restrict": "the key gets a terminal, which the game needs, and nothing else",
    "verify-required": "a security key gets in without its PIN",
    "no-touch-required": "a security key must still be touched",
}
FOR_CERTIFICATES = {"cert-authority", "principals"}

# asyncssh's own reading would pass over FROM="...", where sshd takes any capitals.
_QUOTED = r'"(?:\\.|[^"\\])*"'
_OPTIONS_THEN_KEY = re.compile(rf'((?:{_QUOTED}|[^\s"])+)\s+(.+)')
_OPTION = re.compile(rf'(?:{_QUOTED}|[^,"])+')
_EXPIRY = re.compile(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?", re.ASCII | re.IGNORECASE)


@dataclass(slots=True)
class Listing:
    """One line of the file."""

    key: asyncssh.SSHKey
    origins: list[HostPatternList] = field(default_factory=list)
    expires: float = math.inf
    usable: bool = True
    remarks: list[str] = field(default_factory=list)

    @property
    def expired(self) -> bool:
        return time.time() > self.expires

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        if key.public_data != self.key.public_data or not self.usable or self.expired:
            return False
        return all(origins.matches(address, address, ipaddress.ip_address(address)) for origins in self.origins)

    def shut_out(self, why: str) -> None:
        self.usable = False
        self.remarks.append(f"lets nobody in: {why}.")


@dataclass(frozen=True, slots=True)
class AuthorizedKeys:
    listings: list[Listing]
    # What the host should hear at start-up.
    warnings: list[str]

    def admit(self, key: asyncssh.SSHKey, address: str) -> bool:
        return any(listing.admits(key, address) for listing in self.listings)


def read_authorized_keys(file: Path) -> AuthorizedKeys:
    """Reads the keys, and raises at a bad line: passed over, it would lock a friend out with no word why."""
    listings, warnings = [], []
    for number, line in enumerate(map(str.strip, read_text(file).splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        try:
            listing = _listing(line)
        except ValueError as fault:
            raise BadFile(file, f"Line {number} {fault}") from None
        listings.append(listing)
        warnings += [f"{file}: Line {number} {remark}" for remark in listing.remarks]
    if not listings:
        raise BadFile(file, f"It lists no keys. {ONE_A_LINE}")
    return AuthorizedKeys(listings, warnings)


def _listing(line: str) -> Listing:
    if key := _key(line):
        return Listing(key)
    if not (parts := _OPTIONS_THEN_KEY.fullmatch(line)) or not (key := _key(parts[2])):
        raise ValueError(f"isn't a public key. {ONE_A_LINE}")
    listing, ignored = Listing(key), set()
    for option in _OPTION.findall(parts[1]):
        name, _, value = option.partition("=")
        name, value = name.lower(), value.strip('"')
        if name == "expiry-time":
            listing.expires = min(listing.expires, _moment(value))
        elif name == "from":
            if not value:
                raise ValueError('has a from with no address. Write it as from="192.168.1.0/24".')
            listing.origins.append(HostPatternList(value))
        elif name in FOR_CERTIFICATES:
            listing.shut_out(f"{name} isn't honoured, because this server takes no certificates")
        elif name in NOT_HONOURED:
            ignored.add(name)
        elif name == "pty":
            ignored -= {"restrict", "no-pty"}
        elif name not in ALREADY_SO:
            listing.shut_out(f"{name} is no option that OpenSSH has. Check its spelling")
    if listing.expired:
        listing.remarks.append("lets nobody in: its expiry-time has passed.")
    elif listing.usable:
        listing.remarks += [f"has {name}, which isn't honoured: {NOT_HONOURED[name]}." for name in sorted(ignored)]
    return listing


def _key(text: str) -> asyncssh.SSHKey | None:
    try:
        return asyncssh.import_public_key(text)
    except ValueError:
        return None


def _moment(text: str) -> float:
    try:
        if not (parts := _EXPIRY.fullmatch(text)):
            raise ValueError(text)
        year, month, day, hour, minute, second = (int(part or 0) for part in parts.groups()[:6])
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC if parts[7] else None).timestamp()
    except (ValueError, OverflowError):
        cure = "Write it as YYYYMMDD, YYYYMMDDHHMM or YYYYMMDDHHMMSS, with a Z after it for UTC."
        raise ValueError(f'has expiry-time="{text}", which isn\'t a date. {cure}') from None

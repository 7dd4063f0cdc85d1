"""One connection, from its first byte until it has proved who it is and asked for the game."""

import asyncio
import hashlib
import hmac
import logging
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import asyncssh
from asyncssh.packet import SSHPacket

from sabacc_tui.ssh.authorized_keys import AuthorizedKeys
from sabacc_tui.ssh.limits import origin
from sabacc_tui.ssh.session import Channel, Session
from sabacc_tui.ssh.throttled_transport import SIP, ThrottledTransport

if TYPE_CHECKING:
    from sabacc_tui.ssh.server import Server

# Seconds that a client has to read its last words and hang up.
PARTING = 2.0

log = logging.getLogger("sabacc")

Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]


@dataclass(frozen=True, slots=True)
class AccessPolicy:
    """Who may come in. With neither, anyone; with both, either will do."""

    keys: AuthorizedKeys | None = None
    password: str = ""

    @property
    def open(self) -> bool:
        return not (self.keys or self.password)

    def lists(self, key: asyncssh.SSHKey, address: str) -> bool:
        return self.keys is not None and self.keys.admit(key, address)

    def opens_to(self, word: str) -> bool:
        # SSH normalises a password on its way, and digests make the comparison blind to its length.
        given, wanted = (
            hashlib.sha256(unicodedata.normalize("NFKC", text).encode(errors="replace")).digest()
            for text in (word, self.password)
        )
        return bool(self.password) and hmac.compare_digest(given, wanted)


def _first_choices(kexinit: bytes) -> tuple[list[bytes], bool]:
    """The key exchange and the kind of host key that one side prefers, and whether it has started on them."""
    packet = SSHPacket(kexinit)
    packet.get_bytes(1 + 16)  # Its type and its cookie.
    exchanges, host_keys, *_ = [packet.get_namelist() for _ in range(10)]
    return [*exchanges[:1], *host_keys[:1]], packet.get_boolean()


class Connection(asyncssh.SSHServer):
    """Forwarding of every kind is refused by the methods that this leaves as they are."""

    def __init__(self, server: "Server") -> None:
        self.server, self._lock = server, server.lock
        # Set only once a signature by it has been checked.
        self.key: bytes | None = None
        self.session: Session | None = None
        self.refusal = ""
        self.gone = asyncio.Event()
        self._offered: asyncssh.SSHKey | None = None
        self._tries = 0
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh, self.wire = conn, ThrottledTransport(conn, self.server.limits)
        self._peer = (conn.get_extra_info("peername") or ["0.0.0.0"])[0]
        self.address = origin(self._peer)
        # asyncssh shows us a key before it looks at the signature, and never says how that went.
        self._verify = conn.validate_public_key
        conn.validate_public_key = self._prove  # type: ignore[method-assign]
        # The one call that asyncssh makes between judging a client's guess and acting on it.
        self._choose_host_key = conn.choose_server_host_key
        conn.choose_server_host_key = self._judge_guess  # type: ignore[method-assign]
        seconds = self.server.limits.login_seconds
        self._allow(seconds, f"Logging in took more than {seconds:g} seconds. Connect again.")
        self.server.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stay()
        self.server.connections.discard(self)
        self.gone.set()

    def stay(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def part(self, why: str = "Goodbye.") -> None:
        if not self.gone.is_set():
            self._allow(PARTING, why)

    def _allow(self, seconds: float, why: str) -> None:
        self.stay()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.turn_away, why)

    def turn_away(self, why: str) -> None:
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def _judge_guess(self, peer_host_key_algs: Sequence[bytes]) -> bool:
        """Dropbear starts a key exchange on a guess, and starts again unless both sides' first choices are the same.

        That is RFC 4253, section 7. asyncssh accepts any guess that it supports, and so takes the second start for
        a breach of the protocol.
        """
        theirs, guessed = _first_choices(self.ssh._client_kexinit)
        ours, _ = _first_choices(self.ssh._server_kexinit)
        self.ssh._ignore_first_kex = guessed and theirs != ours
        return self._choose_host_key(peer_host_key_algs)

    def begin_auth(self, username: str) -> bool:
        if self.refusal:
            log.info("%s was refused: %s", self.address, self.refusal)
            self.turn_away(self.refusal)
        elif self._lock.keys and not self._lock.password:
            self.ssh.send_auth_banner("This Sabacc server lets in only the keys that its host has listed.\n")
        return True

    def public_key_auth_supported(self) -> bool:
        return not self.key or bool(self._lock.keys)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key
        # On a server with a password, an unlisted key opens nothing but still says who this is.
        return self._admits(key) or bool(self._lock.password and not self.key)

    def _admits(self, key: asyncssh.SSHKey) -> bool:
        return self._lock.open or self._lock.lists(key, self._peer)

    async def _prove(self, username: str, key_data: bytes, msg: bytes, signature: bytes) -> bool:
        self._offered = None
        if not await self._verify(username, key_data, msg, signature) or not (key := self._offered):
            return False
        if not msg:
            # Only a question, "would this key do?", which anyone can ask about anyone's key.
            return True
        self.key = key.public_data
        return self._admits(key)

    def kbdint_auth_supported(self) -> bool:
        return self._lock.open or bool(self._lock.password)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        return self._lock.open or ("", "", "", [("Password for this Sabacc server: ", False)])

    def validate_kbdint_response(self, username: str, responses: asyncssh.auth.KbdIntResponse) -> bool:
        return len(responses) == 1 and self.validate_password(username, responses[0])

    def password_auth_supported(self) -> bool:
        return bool(self._lock.password)

    def validate_password(self, username: str, password: str) -> bool:
        guesses = self.server.people.guesses[self.address]
        if guesses.left < 1:
            self.turn_away("Too many wrong passwords have come from your address. Try again in a minute.")
            return False
        if self._lock.opens_to(password):
            return True
        guesses.spend()
        self._tries += 1
        log.info("%s gave a wrong password.", self.address)
        if self._tries >= self.server.limits.password_tries:
            self.turn_away("That isn't the password. Ask the host for it.")
        return False

    def session_requested(self) -> tuple[Channel, Session]:
        if self.refusal or self.session:
            why = self.refusal or "A connection carries one game. Connect again for another."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, why)
        channel = Channel(self.ssh, packet=SIP)
        self.session = Session(self, channel)
        return channel, self.session

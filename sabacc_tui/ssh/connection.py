"""One connection, from its first byte until it has proved who it is and asked for the game."""

import hashlib
import hmac
import logging
import unicodedata
from dataclasses import dataclass

import asyncssh

from sabacc_tui.server.limits import Limits
from sabacc_tui.server.server import Server
from sabacc_tui.ssh.authorized_keys import AuthorizedKeys
from sabacc_tui.ssh.link import Channel, Link
from sabacc_tui.ssh.session import SshSession
from sabacc_tui.text import clean

TOO_MANY_PASSWORDS = "Too many wrong passwords have come from your address. Try again in a minute."
WRONG_PASSWORD = "That isn't the password. Ask the host for it."

log = logging.getLogger("sabacc")

Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]

# asyncssh puts logins and passwords through SASLprep, which refuses emoji, letters newer than 2002 and mixed
# directions, and drops joiners. It has no option for that. `AccessPolicy.accepts` normalises a password.
vars(asyncssh.connection)["saslprep"] = clean
vars(asyncssh.auth)["saslprep"] = str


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

    def accepts(self, word: str) -> bool:
        # Keyboards compose accents in different ways, and digests make the comparison blind to its length.
        given, wanted = (
            hashlib.sha256(unicodedata.normalize("NFKC", text).encode(errors="replace")).digest()
            for text in (word, self.password)
        )
        return bool(self.password) and hmac.compare_digest(given, wanted)


class Connection(asyncssh.SSHServer):
    """One client's SSH connection and login. The methods that it leaves as they are refuse all forwarding."""

    def __init__(self, server: Server, policy: AccessPolicy, limits: Limits, connections: set["Connection"]) -> None:
        self._server, self.policy, self._limits, self._connections = server, policy, limits, connections
        # Set only once a signature by it has been checked.
        self.key: bytes | None = None
        self.session: SshSession | None = None
        self.refusal = ""
        self._offered: asyncssh.SSHKey | None = None
        self._admitted: asyncssh.SSHKey | None = None
        self._proving = False
        self._tries = 0

    @property
    def unlisted(self) -> bool:
        """Whether the key that let it in would no longer do so."""
        return self._admitted is not None and not self._admits(self._admitted)

    def end(self, why: str, status: int = 0) -> None:
        if self.session and self.session.task:
            self.session.end(why, status)
        else:
            self.link.disconnect(why)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.link = Link(conn, self._limits)
        # asyncssh shows us a key before it looks at the signature, and never says how that went.
        self._verify = conn.validate_public_key
        conn.validate_public_key = self._prove  # type: ignore[method-assign]
        seconds = self._limits.login_seconds
        self.link.disconnect_soon(f"Logging in took more than {seconds:g} seconds. Connect again.", seconds)
        self._count_in()

    def _count_in(self) -> None:
        self.refusal = self._server.connections.admit(self, self.link.address)
        if self.refusal and sum(bool(other.refusal) for other in self._connections) >= self._limits.turning_away:
            self.link.ssh.abort()
            return
        self._connections.add(self)
        if self.refusal:
            self.link.disconnect_soon(self.refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self.link.keep_open()
        self._connections.discard(self)
        self._server.connections.release(self)
        self.link.gone.set()

    def begin_auth(self, username: str) -> bool:
        if self.refusal:
            log.info("%s was refused: %s", self.link.address, self.refusal)
            self.link.disconnect(self.refusal)
        elif self.policy.keys and not self.policy.password:
            self.link.ssh.send_auth_banner("This Sabacc server lets in only the keys that its host has listed.\n")
        return True

    def public_key_auth_supported(self) -> bool:
        return not self.key or bool(self.policy.keys)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        if not self._proving:
            # asyncssh has gone round `_prove`, and would take a yes as leave to come in.
            return False
        self._offered = key
        # On a server with a password, an unlisted key opens nothing but still says who this is.
        return self._admits(key) or bool(self.policy.password and not self.key)

    def _admits(self, key: asyncssh.SSHKey) -> bool:
        return self.policy.open or self.policy.lists(key, self.link.peer)

    async def _prove(self, username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes) -> bool:
        self._offered, self._proving = None, True
        try:
            valid = await self._verify(username, alg, key_data, msg, signature)
        finally:
            self._proving = False
        if not valid or not (key := self._offered):
            return False
        if not msg:
            # Only a question, "would this key do?", which anyone can ask about anyone's key.
            return True
        self.key = key.public_data
        self._admitted = key if self._admits(key) else None
        return self._admitted is not None

    def kbdint_auth_supported(self) -> bool:
        return self.policy.open or bool(self.policy.password)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        return self.policy.open or ("", "", "", [("Password for this Sabacc server: ", False)])

    def validate_kbdint_response(self, username: str, responses: asyncssh.auth.KbdIntResponse) -> bool:
        return len(responses) == 1 and self.validate_password(username, responses[0])

    def password_auth_supported(self) -> bool:
        return bool(self.policy.password)

    def validate_password(self, username: str, password: str) -> bool:
        guesses = self._server.people.guesses[self.link.address]
        if guesses.left < 1:
            self.link.disconnect(TOO_MANY_PASSWORDS)
            return False
        if self.policy.accepts(password):
            return True
        guesses.spend()
        self._tries += 1
        log.info("%s gave a wrong password.", self.link.address)
        if self._tries >= self._limits.password_tries:
            self.link.disconnect(WRONG_PASSWORD)
        return False

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], SshSession]:
        if self.refusal or self.session:
            why = self.refusal or "A connection carries one game. Connect again for another."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, why)
        channel = Channel(self.link, self._limits)
        self.session = SshSession(self._server, channel, self.key)
        return channel.ssh, self.session

"""What one client may cost the server, and the meters that hold it to that."""

import ipaddress
from dataclasses import dataclass
from time import monotonic

from sabacc_tui.text import counted

USUAL_WINDOW = (80, 24)
# Seconds that a client has to read its last words and hang up.
LAST_WORDS = 2.0


class Refused(Exception):
    """Why somebody can't come in, in words meant for them."""


@dataclass(frozen=True, slots=True)
class Rate:
    burst: int
    a_second: float


@dataclass(frozen=True, slots=True)
class Limits:
    connections: int = 200
    per_address: int = 20
    # Everyone who comes through a tunnel or a proxy has this machine's own address.
    from_loopback: int = 200
    # Connections over a limit that are kept just long enough to be told why.
    turning_away: int = 20
    players: int = 100_000
    newcomers: Rate = Rate(60, 1 / 60)
    login_seconds: float = 60
    password_tries: int = 3
    # Wrong passwords and unknown guest codes, for each address.
    guesses: Rate = Rate(10, 1 / 60)
    keys: Rate = Rate(200, 40)
    layouts: Rate = Rate(5, 1)
    typed_bytes: Rate = Rate(16_384, 4096)
    wire_bytes: Rate = Rate(65_536, 16_384)
    window: tuple[int, int] = (320, 100)
    backlog: int = 262_144
    keepalive_seconds: float = 15
    keepalives_missed: int = 3

    def clamped(self, width: int, height: int) -> tuple[int, int]:
        """A window's size within the limits. A client that doesn't know its size sends zeros, and gets the usual."""
        return min(width or USUAL_WINDOW[0], self.window[0]), min(height or USUAL_WINDOW[1], self.window[1])


class Connections:
    """The address of each connection that has been let in, by any way."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._addresses: dict[object, str] = {}

    def admit(self, connection: object, address: str) -> str:
        """Counts it in, or says why not."""
        limits, inside = self._limits, list(self._addresses.values())
        most = limits.from_loopback if is_loopback(address) else limits.per_address
        if len(inside) >= limits.connections:
            return f"This server is full, at {counted(limits.connections, 'connection')}. Try again later."
        if inside.count(address) >= most:
            return f"Your address has {counted(most, 'connection')} here, which is the limit. Close one first."
        self._addresses[connection] = address
        return ""

    def release(self, connection: object) -> None:
        self._addresses.pop(connection, None)


class Meter:
    """An allowance that refills steadily."""

    def __init__(self, rate: Rate) -> None:
        self.rate = rate
        self._left, self._when = float(rate.burst), monotonic()

    @property
    def left(self) -> float:
        return min(self.rate.burst, self._left + (monotonic() - self._when) * self.rate.a_second)

    def spend(self, amount: int = 1) -> None:
        self._left, self._when = self.left - amount, monotonic()

    def allows(self, amount: int = 1) -> bool:
        """Spends the amount if it is there to spend, and returns whether it was."""
        if enough := self.left >= amount:
            self.spend(amount)
        return enough


class Meters:
    """A meter for each address. The longest unused is forgotten first."""

    MOST = 10_000

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._meters: dict[str, Meter] = {}

    def __getitem__(self, address: str) -> Meter:
        meter = self._meters.pop(address) if address in self._meters else Meter(self._rate)
        self._meters[address] = meter
        if len(self._meters) > self.MOST:
            del self._meters[next(iter(self._meters))]
        return meter


def origin(address: str) -> str:
    """The address that limits are counted against. One IPv6 customer has a whole /64."""
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv4Address) or parsed.is_loopback:
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False).network_address)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

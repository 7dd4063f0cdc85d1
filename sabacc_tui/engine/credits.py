"""Credits come in chips."""

CHIP = 3
MOST_CREDITS = 3_000_000


def in_chips(credits: float) -> int:
    return int(credits) // CHIP * CHIP

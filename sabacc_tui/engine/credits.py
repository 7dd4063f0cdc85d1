"""Credits come in chips. The annotations here are the limits that a file's numbers are held to."""

from typing import Annotated

from msgspec import Meta

CHIP = 3
MOST_CREDITS = 3_000_000
MOST_STORED = 10**12

Count = Annotated[int, Meta(ge=0, le=MOST_STORED)]
Credits = Annotated[int, Meta(ge=0, lt=MOST_STORED, multiple_of=CHIP)]
Net = Annotated[int, Meta(ge=-(10**18), le=10**18)]


def in_chips(credits: float) -> int:
    return int(credits) // CHIP * CHIP

"""Who is who in the sentences that tell a bout."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Voice:
    names: Mapping[int, str]
    you: int | None = None

    def who(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def verb(self, seat: int, verb: str) -> str:
        if seat == self.you:
            return verb
        irregular = {"are": "is", "have": "has"}
        return irregular.get(verb) or verb + ("es" if verb.endswith(("ch", "sh", "ss", "o")) else "s")

    def does(self, seat: int, verb: str) -> str:
        """'You draw' or 'Vex draws'."""
        return f"{self.who(seat)} {self.verb(seat, verb)}"

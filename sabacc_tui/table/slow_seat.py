"""What a slow table remembers of each person while they are away. Field names are keys in a server's books."""

from dataclasses import dataclass

from sabacc_tui.table.orders import Order


@dataclass(frozen=True, slots=True)
class SlowSeat:
    # What tells the question that they are asked from any other, even after a restart. Empty if there is none.
    asked: str = ""
    # When the answer is due, in the seconds for which the server has been running.
    due: float = 0
    misses: int = 0
    # How far they have watched, as a bout's number and a count of its events, and the last line of chat they saw.
    seen: tuple[int, int] = (0, 0)
    heard: int = 0
    # Whether they have been shown the question, how their bout ended, and how the night did.
    saw_question: bool = False
    saw_result: bool = False
    saw_the_end: bool = False
    orders: tuple[Order, ...] = ()
    # Whether the next hand waits for them.
    pauses: bool = False
    # Why an order was cancelled or a move was made for them, until they have been told.
    news: tuple[str, ...] = ()
    # Why they aren't playing, if the table has yet to begin or they sit out.
    idle: str = ""

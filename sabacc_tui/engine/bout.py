"""The one shape of every game. Saving, replay, bots and screens are written against this."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Chance, Illegal, Luck, Move, Play, Roll, Step, number
from sabacc_tui.engine.voice import Voice

FEWEST_SEATS, MOST_SEATS = 2, 8


class Venue(Protocol):
    """Where a bout is played, in a game for which that matters."""

    @property
    def name(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    credits: int


@dataclass(frozen=True, slots=True)
class Setup:
    """The table before a bout. Seats count from 1."""

    game: str
    seats: tuple[Seat, ...]
    dealer: int
    ante: int
    rules: HouseRules
    hand: int = 1
    sabacc_pot: int = 0
    venue: Venue | None = None

    @property
    def names(self) -> dict[int, str]:
        return {number: seat.name for number, seat in enumerate(self.seats, 1)}


class Status(StrEnum):
    IN = "in"
    FOLDED = "folded"
    BOMBED = "bombed"
    CAUGHT = "caught"
    BROKE = "broke"
    WON = "won"
    LOST = "lost"


class Occasion(StrEnum):
    """Something public that a seat might remark on."""

    BET = "bet"
    RAISE = "raise"
    ALL_IN = "all in"
    FOLD = "fold"
    CALL = "call"
    WIN = "win"
    BUST = "bust"
    CAUGHT = "caught"
    THROW = "throw"
    BROKE = "broke"
    # Winning a brawl, and losing one.
    FLOORS = "floors"
    FLOORED = "floored"


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened."""

    def seen_by(self, seat: int | None) -> "Event | None":
        """This event without what that seat, or a spectator, may not know; None if that is all of it."""
        return self

    def tell(self, voice: Voice) -> str:
        """A sentence for the log, or nothing if it isn't worth a line."""
        return ""

    def tell_briefly(self, voice: Voice) -> str:
        """Its sentence in as few words as will do, for someone who hears every one."""
        return self.tell(voice)

    def occasion(self) -> tuple[int, Occasion] | None:
        """The seat that this gives something to say."""
        return None

    def change_for(self, voice: Voice) -> str:
        """How this alters the listener's hand or what they know of it, if it does. It cancels a standing order."""
        return ""


@dataclass(frozen=True, slots=True)
class Ending:
    """How a bout ended for one seat. All of it is public."""

    credits: int
    status: Status
    summary: str
    won: int = 0
    # What it adds to the game's tallies.
    tally: Mapping[str, int] = field(default_factory=dict)
    # Whether it lost with a hand so good that it bears a grudge.
    bad_beat: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    seats: Mapping[int, Ending]
    ante: int
    sabacc_pot: int


class Section(NamedTuple):
    """A part of a forum post."""

    title: str
    lines: Sequence[str]


class Foresight(NamedTuple):
    """What a seat's own trick has shown it, in a career."""

    # The card that it would draw, from each deck.
    next_cards: tuple[Any, ...] = ()
    # Cards that a rival holds.
    rivals_cards: tuple[Any, ...] = ()


# Not frozen, which would cost a tenth of a simulation's time. Even so, nothing may change a view.
@dataclass(slots=True)
class View(ABC):
    """What one seat knows, or a spectator if `seat` is None. What is legal depends on nothing else."""

    # Whether seats can bet and fold in this game.
    HAS_BETTING: ClassVar[bool] = False
    # The moves that leave a hand as it is, in a game where a seat can stand.
    STANDING: ClassVar[tuple[Move, ...]] = ()

    seat: int | None
    setup: Setup
    log: tuple[Event, ...]
    waiting_for: tuple[int, ...]
    result: Result | None
    foresight: Foresight = field(default=Foresight(), kw_only=True)

    @property
    def voice(self) -> Voice:
        return Voice(self.setup.names, self.seat)

    @property
    def my_move(self) -> bool:
        return self.seat in self.waiting_for

    @property
    def secret(self) -> bool:
        """Whether a friend at the same keyboard must look away."""
        return not self.result

    @property
    def grace(self) -> float:
        """Seconds before a turn clock starts, for a move that comes after much to watch."""
        return 0

    @abstractmethod
    def credits(self, seat: int) -> int:
        """What a seat has, apart from what it has at stake."""

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Legal moves, with every kind among them; a range of amounts is given by its two ends."""

    @abstractmethod
    def objection(self, move: Move) -> str | None:
        """Why the rules forbid this move, given that it is this seat's turn."""

    def facts(self) -> dict[str, object]:
        """The view as plain values, for a bot that is another program. The keys are a public format."""
        return {}

    def own_story(self) -> list[Section]:
        """The bout as a post, if the game has a better way to tell it than event by event."""
        return []

    def bluffs(self) -> dict[int, str]:
        """The seats that bet on a poor hand and then had to show it, each with a few words on how."""
        return {}

    def safe_move(self) -> Move | None:
        """A move that risks nothing, for a player whose time has run out; None if a bot should decide."""
        return None

    def refusal(self, move: Move) -> str | None:
        """Why this move is not allowed now, or None."""
        if self.seat in self.waiting_for:
            return self.objection(move)
        if self.result:
            return "It's over."
        if len(self.waiting_for) == 1:
            return f"It's {self.voice.whose(self.waiting_for[0])} move."
        return "There is nothing for you to do just now."


@dataclass(frozen=True, slots=True)
class Question:
    """A move that any of these seats may make. A game may add what it is asking."""

    seats: tuple[int, ...]


T = TypeVar("T")
V = TypeVar("V", bound=View, covariant=True)

# Rules as a generator, which yields wherever a seat or chance has a say. For a chance it is sent the luck that fell,
# for a seat its move, and for a question the `Play` that answered. Whatever it is sent is legal.
Script = Generator[Chance | int | Question, Any, T]


class Bout(ABC, Generic[V]):
    """A hand, a game or a brawl. It runs its rules' script, one step at a time."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.steps: list[Step] = []
        self.events: list[Event] = []
        self.result: Result | None = None
        self.chances_fallen: defaultdict[int, int] = defaultdict(int)
        self.on_event: Callable[[Event], None] | None = None
        self._logs: dict[int | None, tuple[int, tuple[Event, ...]]] = {}
        self._views: dict[int | None, V] = {}

    @abstractmethod
    def report(self) -> dict[str, object]:
        """The position with nothing hidden, for `replay --json`."""

    @abstractmethod
    def _view(self, seat: int | None) -> V: ...

    @abstractmethod
    def _parse_move(self, words: list[str]) -> Move | None: ...

    def _parse_luck(self, words: list[str]) -> Luck | None:
        return None

    def score(self, seat: int) -> float:
        """How well a seat did in a finished bout, for comparing bots: the antes that it won."""
        assert self.result
        return (self.result.seats[seat].credits - self.setup.seats[seat - 1].credits) / self.setup.ante

    def steps_seen_by(self, seat: int) -> list[str]:
        """The record with `?` for what this seat didn't see, which until a game says more is all but its own moves."""
        return [str(step) for step in self.steps if isinstance(step, Play) and step.seat == seat]

    def public_report(self) -> dict[str, object]:
        """The report with None for what a spectator doesn't know, which until a game says more is everything."""
        return dict.fromkeys(self.report())

    def event_counts(self) -> Mapping[str, int]:
        """What `simulate` counts besides the score, by title."""
        return {}

    def seats_in_play(self) -> Sequence[int]:
        """The seats that hold a hand which could still win."""
        return list(self.setup.names)

    def decks_to_draw_from(self) -> Sequence[Sequence[Any]]:
        """The cards that are left in each deck, which only a trick may look at."""
        return ()

    @property
    def deals(self) -> int:
        """How often fresh hands have been dealt, in a game whose bout has several rounds of them."""
        return 0

    def chance(self) -> Chance | None:
        """The luck that must fall before anybody moves."""
        return self._chance

    def waiting_for(self) -> tuple[int, ...]:
        """The seats that may move now, ascending."""
        return self._waiting

    def view(self, seat: int | None) -> V:
        if seat not in self._views:
            self._views[seat] = self._view(seat)
        return self._views[seat]

    def log(self, seat: int | None) -> tuple[Event, ...]:
        read, log = self._logs.get(seat, (0, ()))
        news = []
        for event in self.events[read:]:
            if seen := event.seen_by(seat):
                news.append(seen)
        log += tuple(news)
        self._logs[seat] = len(self.events), log
        return log

    def parse(self, text: str) -> Step:
        match text.lower().split():
            case ["roll", face]:
                return Roll(number(face))
            case [seat, *words] if seat.isdigit():
                if move := self._parse_move(words):
                    return Play(number(seat), move)
            case words if luck := self._parse_luck(words):
                return luck
        raise Illegal("This game has no such step. Check its spelling, and that no seat, card or amount is missing.")

    def refusal(self, step: Step) -> str | None:
        if self.result:
            return "It's already over."
        if self._chance:
            return self._chance.refusal(step)
        if not isinstance(step, Play):
            return f"A move by seat {self.waiting_for()[0]} comes next."
        if not 1 <= step.seat <= len(self.setup.seats):
            return f"There is no seat {step.seat}."
        return self.view(step.seat).refusal(step.move)

    def apply(self, step: Step) -> None:
        """Take a step, or raise `Illegal` and change nothing."""
        if reason := self.refusal(step):
            raise Illegal(reason)
        self.steps.append(step)
        if self._chance:
            self.chances_fallen[self._chance.seat] += 1
        self._resume(step.move if isinstance(step, Play) and not self._question else step)

    def fall(self, way: int) -> None:
        """Let the chance that is due fall in one of its ways, which needs no checking."""
        assert self._chance
        luck = self._chance.outcome(way)
        self.steps.append(luck)
        self.chances_fallen[self._chance.seat] += 1
        self._resume(luck)

    def _start(self, script: Script[None]) -> None:
        """Run the rules as far as their first step. They must set `result` before they end."""
        self._script = script
        self._resume(None)

    def _resume(self, answer: Step | Move | None) -> None:
        # In the middle of a step, a view waits for nothing.
        self._chance: Chance | None = None
        self._question: Question | None = None
        self._waiting: tuple[int, ...] = ()
        try:
            needed = self._script.send(answer)
        except StopIteration:
            assert self.result
        else:
            if isinstance(needed, int):
                self._waiting = (needed,)
            elif isinstance(needed, Question):
                self._question, self._waiting = needed, needed.seats
            else:
                self._chance = needed
        self._views.clear()

    def _ask_each(self, seats: Sequence[int], take: Callable[[Play], None]) -> Script[None]:
        """Let each of these seats make one move, in any order."""
        undecided = tuple(sorted(seats))
        while undecided:
            play = yield Question(undecided)
            # One seat's move leaves the question to the others open.
            self._waiting = undecided = tuple(seat for seat in undecided if seat != play.seat)
            take(play)

    def _announce(self, event: Event) -> None:
        """Log an event, just after making the change that it explains: watchers take their views now."""
        self.events.append(event)
        if self.on_event:
            self._views.clear()
            self.on_event(event)

"""The `[night]` table of a save."""

from dataclasses import asdict, fields
from typing import Any

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.model.night import (
    LATEST_LEFT,
    LONGEST_CLOCK,
    LONGEST_NIGHT,
    MOST_REMEMBERED,
    Grudge,
    Night,
    Note,
    Player,
    TableOptions,
)
from sabacc_tui.model.tallies import EARLIER, Tallies
from sabacc_tui.schema import (
    BoolField,
    ChoiceField,
    Field,
    IntField,
    Invalid,
    ListField,
    PatternField,
    TableField,
    TextField,
    quoted,
)
from sabacc_tui.storage.records import COUNT, CREDITS

MOST_TALLIES = 200


class TalliesField(Field):
    """Any game and any key, so that nothing that a game counts can make a file faulty."""

    allowed = f"a table of up to {MOST_TALLIES} counts for each game"

    def read(self, value: object, place: str) -> Tallies:
        if not isinstance(value, dict) or len(value) > MOST_TALLIES:
            raise self.invalid(value, place)
        if not all(isinstance(counts, dict) for counts in value.values()):
            # Format 1 kept all the games together.
            return {EARLIER: self._counts(value, place)}
        return {game: self._counts(counts, f"{place}: {quoted(game)}") for game, counts in value.items()}

    def _counts(self, counts: dict[str, object], place: str) -> dict[str, int]:
        if len(counts) > MOST_TALLIES:
            raise self.invalid(counts, place)
        return {key: COUNT.read(count, f"{place}: {quoted(key)}") for key, count in counts.items()}


class Numbers(Field):
    """A run of numbers in one string, which is many times quicker to read and write than a TOML list."""

    allowed = "numbers with spaces between them"

    def read(self, value: object, place: str) -> tuple[int, ...]:
        return tuple(map(int, PatternField(r"(?:[0-9]{1,15}(?: |$))*+", self.allowed).read(value, place).split()))


class Bits(Field):
    allowed = "hexadecimal digits in quotes"

    def read(self, value: object, place: str) -> int:
        return int(PatternField(r"[0-9a-f]{1,1000}", self.allowed).read(value, place), 16)


_ID = TextField(64)
_WORDS = TextField(300)


class Wordings(Field):
    allowed = "a table of words by player id"

    def read(self, value: object, place: str) -> dict[str, str]:
        if not isinstance(value, dict) or len(value) > MOST_SEATS:
            raise self.invalid(value, place)
        return {player: _WORDS.read(words, f"{place}: {quoted(player)}") for player, words in value.items()}


class NoteField(Field):
    allowed = "some text in quotes, or a table"

    def read(self, value: object, place: str) -> Note:
        if not isinstance(value, dict):
            return Note(_WORDS.read(value, place))
        return Note(**TableField({"words": _WORDS, "to": Wordings()}, required=("words",)).read(value, place))


_PLAYER = TableField(
    {
        "id": _ID,
        "name": TextField(),
        "credits": CREDITS,
        "bought": CREDITS,
        "bot": ChoiceField(("", *LEVELS)),
        "rebuys": Numbers(),
        "trend": Numbers(),
        "last": TextField(80, may_be_empty=True),
        "tally": TalliesField(),
        "away": BoolField(),
        "leaving": BoolField(),
        "place": IntField(0, MOST_SEATS),
        "left_with": CREDITS,
    },
    required=("id", "name", "credits", "bought"),
)
_ROOM = TableField(
    {
        "opener": _ID,
        "bots": ChoiceField(LEVELS),
        "code": TextField(may_be_empty=True),
        "clock": IntField(0, LONGEST_CLOCK),
        "coach": BoolField(),
    },
    required=("opener",),
)
_GRUDGE = TableField(
    {"thrower": _ID, "target": _ID, "why": ChoiceField(("cheat", "beaten", "fleeced")), "thrown": BoolField()},
    required=("thrower", "target", "why"),
)
_NIGHT = TableField(
    {
        "name": TextField(),
        "seed": TextField(200),
        "game": ChoiceField(GAMES),
        # A bout's seats and its dealer may all be leaving, each with a taker.
        "players": ListField(_PLAYER, 2 * MOST_SEATS + 1, FEWEST_SEATS),
        "dealer": _ID,
        "ante": IntField(CHIP, CREDITS.most, CHIP),
        "sabacc_pot": CREDITS,
        "sitting": ListField(_ID, MOST_SEATS),
        "bouts": COUNT,
        "hands": COUNT,
        "settled": BoolField(),
        "ended": BoolField(),
        "pot_trend": Numbers(),
        "unclaimed": COUNT,
        "notes": ListField(NoteField(), 100),
        "room": _ROOM,
        "left": ListField(_PLAYER, LATEST_LEFT + MOST_REMEMBERED),
        "grudge": _GRUDGE,
        "last_trouble": COUNT,
        "brawling": BoolField(),
        "id": TextField(64, may_be_empty=True),
        "length": IntField(0, LONGEST_NIGHT),
        "knockout": BoolField(),
        "entrants": ListField(_ID, MOST_SEATS),
        "yet_to_move": ListField(_ID, MOST_SEATS),
        "newcomers": BoolField(),
        "said": Bits(),
    },
    required=("name", "seed", "game", "players", "dealer", "ante", "sitting", "settled"),
)


def night_from(table: object) -> Night:
    found = _NIGHT.read(table, "night")
    for key in ("players", "left"):
        found[key] = tuple(Player(**player) for player in found.get(key, ()))
    found["room"] = TableOptions(**found["room"]) if "room" in found else None
    found["grudge"] = Grudge(**found["grudge"]) if "grudge" in found else None
    night = Night(**found)
    if (grudge := night.grudge) and not (
        night.settled and len({grudge.thrower, grudge.target} & {*night.sitting}) == 2
    ):
        raise Invalid("night: a grudge is between two of the ids in sitting, after their hand is settled.")
    if not FEWEST_SEATS <= len(night.seated) <= MOST_SEATS:
        raise Invalid(f"night: players must fill {FEWEST_SEATS} to {MOST_SEATS} seats.")
    ids = {player.id for player in night.players}
    everyone = [player.id for player in (*night.players, *night.left)]
    repeated = len(set(everyone)) < len(everyone) or len(set(night.sitting)) < len(night.sitting)
    if repeated or not ids.issuperset((night.dealer, *night.sitting, *night.entrants)):
        raise Invalid(
            "night: each player needs an id of their own, and dealer, sitting and entrants must name those ids."
        )
    return night


def night_table(night: Night) -> dict[str, Any]:
    table = _table(night, _NIGHT)
    table |= {key: asdict(table[key]) for key in ("room", "grudge") if key in table}
    table |= {key: [_table(player, _PLAYER) for player in table[key]] for key in ("players", "left")}
    table["notes"] = [asdict(note) if note.to else note.words for note in night.notes]
    table["said"] = f"{night.said:x}" if night.said else ""
    optional = ("left", "newcomers", "said", "yet_to_move")
    return {key: value for key, value in table.items() if value or key not in optional}


def _table(entry: Night | Player, kind: TableField) -> dict[str, Any]:
    table = {key.name: value for key in fields(entry) if (value := getattr(entry, key.name)) is not None}
    return table | {key: " ".join(map(str, table[key])) for key in table if isinstance(kind.keys[key], Numbers)}

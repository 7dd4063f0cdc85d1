"""A cantina, and the files that people write them in."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from textwrap import shorten
from typing import Any

from sabacc_tui.career.tricks import CHAMPIONS_TRICKS
from sabacc_tui.catalog import GAMES, GameField
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.engine.bout import MOST_SEATS
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.house_rules import HouseRules, credits
from sabacc_tui.model.house_rules import RulesField, flattened
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.model.tallies import declared
from sabacc_tui.schema import BadFile, BoolField, ChoiceField, IntField, ListField, TableField, TextField
from sabacc_tui.storage.themes import MARKS, ROLES, Colour
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.text import clean, counted, listed, spanned

OURS = Path(__file__).parent / "cantinas"
WORLDS = ("city", "ocean", "desert", "rock", "gas", "ship")
MOST_CANTINAS = 40
# The open table's length, unless a file gives one.
USUAL_HANDS = 6


@dataclass(frozen=True, slots=True)
class Regular:
    name: str
    level: str


@dataclass(frozen=True, slots=True)
class Champion(Regular):
    trick: str = CHAMPIONS_TRICKS[0]
    # How often they use it when they can, in %.
    cheats: int = 50
    # What they say to a stranger, to a player from an earlier run, and to one whom they have beaten in this run.
    greets: str = "Sit down."
    knows: str = "I remember you."
    again: str = "Back for more?"
    # After the player's last visit, if it had a brawl that they lost, or a trick that was caught.
    sore: str = "Cards, this time. Only cards."
    wary: str = "Sleeves up, where I can see them."
    # On being accused, rightly and wrongly.
    exposed: str = "That proves nothing."
    wronged: str = "Look to your own hands."
    wins: str = "Come again."
    loses: str = "The marker is yours."


@dataclass(frozen=True, slots=True)
class Goal:
    """A tally to bring to at `least` some count in one visit, or to keep to at `most` one through a whole visit."""

    trophy: str
    words: str
    tally: str
    pays: int = 0
    least: int = 1
    most: int | None = None

    def is_met(self, counts: Mapping[str, int], played_out: bool) -> bool:
        count = counts.get(self.tally, 0)
        return count >= self.least if self.most is None else played_out and count <= self.most


@dataclass(frozen=True, slots=True)
class Cantina:
    # Its file's name, which a career knows it by.
    key: str
    name: str
    order: int
    # One for each hand in turn, and then round again.
    games: tuple[str, ...]
    buy_in: int
    champion: Champion
    regulars: tuple[Regular, ...] = ()
    place: str = ""
    about: str = ""
    hands: int = 0
    knockout: bool = False
    # How much of a larger bankroll goes on the table.
    most_buy_in: int = 0
    sabacc_pot: int = 0
    purse: int = 0
    rules: HouseRules = field(default_factory=HouseRules)
    goals: tuple[Goal, ...] = ()
    tips: tuple[str, ...] = ()
    world: str = "desert"
    colour: str = "#c98f4e"
    mark: str = "diamonds"
    look: Mapping[str, str] = field(default_factory=dict)
    # The name and the words of what a route has changed.
    twist: tuple[str, str] | None = None

    @property
    def length(self) -> int:
        return self.hands or USUAL_HANDS

    @property
    def card_back(self) -> str:
        return self.look.get("card_back", self.colour)

    @property
    def playing(self) -> str:
        """Its games and its length, in a few words."""
        games = [GAMES[game] for game in dict.fromkeys(self.games)]
        titles = games[0].title if len(games) == 1 else f"{len(games)} games in turn"
        return f"{titles}, {counted(self.length, games[0].bout)} and a duel"

    def stack_for(self, bankroll: int) -> int:
        return max(min(bankroll, self.most_buy_in), self.buy_in)

    def trophy_id(self, goal: Goal) -> str:
        return f"{self.key}/{goal.trophy}"


def describe(cantina: Cantina) -> Iterator[str]:
    """What a file has been taken to mean."""
    rivals = listed(f"{rival.name} ({rival.level})" for rival in (cantina.champion, *cantina.regulars))
    yield f"{cantina.name}, at {cantina.order} on the road: {cantina.playing}, against {rivals}."
    yield f"{cantina.champion.name} uses {cantina.champion.trick} at {cantina.champion.cheats}% of their chances."
    yield f"Buy-in {cantina.buy_in:,}, purse {cantina.purse:,}, Sabacc pot {cantina.sabacc_pot:,}."
    for game in dict.fromkeys(cantina.games):
        yield f"{GAMES[game].title}: {'; '.join(GAMES[game].summary(cantina.rules))}."
    for goal in cantina.goals:
        count = f"at least {goal.least:,}" if goal.most is None else f"at most {goal.most:,}"
        yield f"{goal.trophy}: {goal.words} ({goal.tally} {count}), for {goal.pays:,}."


_RIVAL = {"name": TextField(12), "level": ChoiceField(LEVELS)}
_SAYINGS = ("greets", "knows", "again", "sore", "wary", "exposed", "wronged", "wins", "loses")


def _cantina_field() -> TableField:
    tally, count = ChoiceField(declared()), IntField(0, 10**6)
    goal = {"trophy": TextField(20), "words": TextField(32), "tally": tally, "pays": credits()}
    trick = {"trick": ChoiceField(CHAMPIONS_TRICKS), "cheats": IntField(0, 100)}
    game = GameField([name for name, game in GAMES.items() if game.mixes])
    return TableField(
        {
            "name": TextField(28),
            "place": TextField(12),
            "about": TextField(76),
            "order": IntField(1, 1000),
            "game": ListField(game, 60, 1, lone=True),
            "hands": IntField(1, 200),
            "knockout": BoolField(),
            "buy_in": credits(CHIP),
            "most_buy_in": credits(CHIP),
            "sabacc_pot": credits(),
            "purse": credits(),
            "tie_break": TextField(may_be_empty=True),
            "world": ChoiceField(WORLDS),
            "colour": Colour(),
            "mark": ChoiceField(MARKS),
            "tips": ListField(TextField(150), 20, lone=True),
            "champion": TableField(_RIVAL | trick | dict.fromkeys(_SAYINGS, TextField(70)), required=_RIVAL),
            "regulars": ListField(TableField(_RIVAL, required=_RIVAL), MOST_SEATS - 2, lone=True),
            "goals": ListField(
                TableField(goal | {"least": replace(count, least=1), "most": count}, ("trophy", "words", "tally")),
                3,
                lone=True,
            ),
            "rules": RulesField(),
            "look": TableField(dict.fromkeys(ROLES, Colour())),
        },
        required=("name", "order", "game", "buy_in", "champion"),
        headings=("cantina",),
    )


def _clashes(found: Mapping[str, Any]) -> Iterator[str]:
    buy_in, rules = found["buy_in"], found.get("rules", HouseRules())
    if rules.starting_ante > buy_in:
        yield f"buy_in is {buy_in}, but starting_ante is {rules.starting_ante}. Buy in for at least one ante."
    if rules.starting_credits not in (buy_in, HouseRules().starting_credits):
        yield "rules: starting_credits has no use here, where each seat has the buy_in. Leave it out."
    if found.get("most_buy_in", buy_in) < buy_in:
        yield f"most_buy_in is {found['most_buy_in']}, but buy_in is {buy_in}. Make it no smaller."
    rivals, goals = [found["champion"], *found.get("regulars", ())], found.get("goals", ())
    for game in map(GAMES.__getitem__, dict.fromkeys(found["game"])):
        if len(rivals) + 1 not in game.seats:
            yield f"{game.title} is for {spanned(game.seats)} seats, but there are {len(rivals) + 1}. Change regulars."
    for what, names in (("name", [one["name"] for one in rivals]), ("trophy", [goal["trophy"] for goal in goals])):
        if twice := {name for name in names if [other.casefold() for other in names].count(name.casefold()) > 1}:
            yield f"The {what} {listed(sorted(twice))} is used twice. Change one."
    for number, goal in enumerate(goals, 1):
        if "least" in goal and "most" in goal:
            yield f"goals #{number} has both least and most. Keep one."


def _as_patron(rival: Mapping[str, Any]) -> dict[str, Any]:
    """The rival with a patron's name spelt as the patron's, so that `vex` is Vex, with her face and her style."""
    name = next((patron for patron in PATRONS if patron.casefold() == rival["name"].casefold()), rival["name"])
    return {**rival, "name": name}


def read_cantina(file: Path) -> Cantina:
    return cantina_from(read_toml(file, typed=True), clean(file.stem) or "cantina", file)


def cantina_from(table: object, key: str, file: Path) -> Cantina:
    found = _cantina_field().check(table, file)
    if faults := list(_clashes(found)):
        raise BadFile(file, *faults)
    found["games"] = found.pop("game")
    # A duel has no ties, but older files have this.
    found.pop("tie_break", None)
    found["champion"] = Champion(**_as_patron(found["champion"]))
    found["regulars"] = tuple(Regular(**_as_patron(rival)) for rival in found.get("regulars", ()))
    found["goals"] = tuple(Goal(**goal) for goal in found.get("goals", ()))
    found["rules"] = replace(found.get("rules", HouseRules()), starting_credits=found["buy_in"], rebuys=False)
    found.setdefault("place", shorten(found["name"], 12, placeholder="") or clean(found["name"], 12))
    return Cantina(key=key, **found)


def cantina_table(cantina: Cantina) -> dict[str, Any]:
    """What a file would hold for it."""
    table: dict[str, Any] = asdict(cantina) | {"game": cantina.games, "rules": flattened(cantina.rules)}
    del table["key"], table["games"], table["twist"]
    for goal in table["goals"]:
        del goal["most" if goal["most"] is None else "least"]
    return {key: value for key, value in table.items() if value}

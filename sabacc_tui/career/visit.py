"""A visit: the open table among the regulars, for money, and then the duel with the champion, for the marker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from sabacc_tui.cardkit.tallies import BEST_POT
from sabacc_tui.career.cantina import Cantina, Regular
from sabacc_tui.career.cheating import Cheating
from sabacc_tui.career.run import Run
from sabacc_tui.career.terms import Terms
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.engine.bout import Result
from sabacc_tui.engine.credits import Count, Credits
from sabacc_tui.engine.game import Measure
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.night import Night, Player
from sabacc_tui.model.tallies import added, totals
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.saves import Save
from sabacc_tui.table import books
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.formats import FixedLength, Format
from sabacc_tui.table.knockout import Knockout
from sabacc_tui.table.names import unlike
from sabacc_tui.table.seating import newcomer
from sabacc_tui.text import counted

PLAYER, CHAMPION = "p1", "champion"
# The hands at the open table before a challenge, if it has so many.
HANDS_FIRST = 3
# The house stakes the player with so many of a duel's first ante, and deals each in with at most `CAP` antes a hand.
DUEL_ANTE, DUEL_ANTES, CAP = 6, 20, 6
# And the champion with so many on each leg. They climb faster than a player's can without a plan.
CHAMPIONS_ANTES = (20, 20, 26, 34, 44, 56)
# Each tenth of a buy-in that is won or lost at the open table is an ante in the duel, up to so many.
SWING = 5
# So is each tenth more than the buy-in that is brought to it, where that is allowed.
MOST_BROUGHT = 15


@dataclass(frozen=True, slots=True)
class Takings:
    """How the player left the open table."""

    bought: Credits
    credits: Credits
    tally: Mapping[str, Count] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Visit:
    cantina: str
    save: Save
    # The patrons whom the player has beaten in a brawl tonight, and those who have beaten the player.
    beat: tuple[str, ...] = ()
    beaten_by: tuple[str, ...] = ()
    # Once there are these, the save is the duel's.
    takings: Takings | None = None
    cheating: Cheating = field(default_factory=Cheating)
    # Whether the route gave it a twist and chose its goals, as it didn't in earlier releases.
    dressed: bool = False

    @property
    def me(self) -> Player:
        return self.save.night.player(PLAYER)

    @property
    def at_the_open_table(self) -> Takings:
        return self.takings or Takings(self.me.bought, self.me.credits, totals(self.me.tally))

    @property
    def counts(self) -> dict[str, int]:
        return counts_of(self.me, self.takings)

    @property
    def duel_is_due(self) -> bool:
        """Nobody stakes a player who has been cleaned out."""
        return self.save.night.ended and not self.takings and self.me.credits > 0

    @property
    def is_over(self) -> bool:
        return self.save.night.ended and not self.duel_is_due

    @property
    def won(self) -> bool:
        return bool(self.takings and self.is_over and self.me.credits)


def counts_of(me: Player, takings: Takings | None) -> dict[str, int]:
    """The player's tallies at both tables. A duel's chips are the house's, so its pots don't count."""
    if not takings:
        return totals(me.tally)
    return totals(added(me.tally, {"": takings.tally})) | {BEST_POT.key: takings.tally.get(BEST_POT.key, 0)}


class OpenTable(Format):
    """The house picks each game, and it ends before anyone has to watch bots play on. To end it is to challenge."""

    house_picks_game, tells_places = True, False

    def __init__(self, cantina: Cantina) -> None:
        self.cantina = cantina

    def progress(self, night: Night) -> str:
        return FixedLength().progress(night) if night.length else super().progress(night)

    def after_bout(self, before: Night, night: Night, result: Result) -> Night:
        night = super().after_bout(before, night, result)
        if self.is_played_out(night):
            return night
        return replace(night, game=self.cantina.games[night.hands % len(self.cantina.games)])

    def is_played_out(self, night: Night) -> bool:
        solvent = [player.id for player in night.players if player.credits]
        return PLAYER not in solvent or len(solvent) == 1 or 0 < night.length <= night.hands

    def change_refusal(self, night: Night) -> str | None:
        more = min(HANDS_FIRST, night.length or HANDS_FIRST) - night.hands
        bout = f"more {GAMES[night.game].bout}"
        return f"Play {counted(more, bout)} before you challenge {self.cantina.champion.name}." if more > 0 else None


class KnockoutTable(OpenTable, Knockout):
    pass


class Duel(KnockoutTable):
    house_stakes, hands_an_ante = True, 2

    def progress(self, night: Night) -> str:
        if not night.cap:
            return ""
        return f"The ante doubles in {counted(self.hands_an_ante - night.hands % self.hands_an_ante, 'hand')}"

    def change_refusal(self, night: Night) -> str | None:
        return "A duel goes on until one of you is broke. To go on another day, just quit: it is saved."


def format_of(cantina: Cantina, visit: Visit) -> OpenTable:
    if visit.takings:
        return Duel(cantina)
    return KnockoutTable(cantina) if visit.save.night.knockout else OpenTable(cantina)


def champion_at(cantina: Cantina, run: Run) -> Regular:
    """A champion who has lost a brawl plays a level lower."""
    champion, levels = cantina.champion, list(LEVELS)
    if champion.name in run.licking_wounds(cantina.key):
        return replace(champion, level=levels[max(levels.index(champion.level) - 1, 0)])
    return champion


def regulars_at(cantina: Cantina, run: Run) -> list[Regular]:
    """One who lost a brawl stays away. If that leaves nobody, the champion sits down early."""
    hurt = run.licking_wounds(cantina.key)
    return [regular for regular in cantina.regulars if regular.name not in hurt] or [champion_at(cantina, run)]


def _begun(night: Night, players: Sequence[Player], rules: HouseRules, format: Format) -> Save:
    night = format.begin(replace(night, players=tuple(players), dealer=players[-1].id, ante=rules.starting_ante))
    return Save(Record.of(begin(books.setup_for(night, rules))), night)


def new_visit(terms: Terms, name: str, stack: int) -> Visit:
    run, cantina = terms.run, terms.cantina
    seed = make_seed(f"{run.seed}:{len(run.stops)}:{cantina.key}")
    regulars = enumerate(regulars_at(cantina, run), 2)
    rivals = [newcomer(f"p{number}", rival.name, cantina.buy_in, rival.level) for number, rival in regulars]
    Random(seed).shuffle(rivals)
    names = (rival.name for rival in (cantina.champion, *cantina.regulars))
    name = unlike(name, names, lambda one, other: one.casefold() == other.casefold())
    me = replace(newcomer(PLAYER, name, stack), guarded=terms.guarded)
    night = Night(cantina.name, seed, cantina.games[0], (), "", DUEL_ANTE, cantina.sabacc_pot)
    night = replace(night, length=cantina.length, knockout=cantina.knockout)
    save = _begun(night, [me, *rivals], cantina.rules, OpenTable(cantina))
    return Visit(cantina.key, save, cheating=Cheating(run.as_played_by.least_suspicion), dressed=True)


def is_one_bout(cantina: Cantina) -> bool:
    """Whether its duel is a single game, which has a winner of its own."""
    return all(GAMES[game].measure is Measure.WINS for game in cantina.games)


def champions_antes(run: Run) -> int:
    return CHAMPIONS_ANTES[run.leg] + sum(heat.champion_antes for heat in run.heats)


def duel_stacks(terms: Terms, takings: Takings) -> tuple[int, int]:
    """What the house stakes the player with, and the champion."""
    cantina = terms.cantina
    if is_one_bout(cantina):
        _, stake = GAMES[cantina.games[0]].knockout_stake(DUEL_ANTE)
        return stake, stake
    brought = 10 * (takings.bought - cantina.buy_in) // cantina.buy_in
    won = int(10 * (takings.credits - takings.bought) / cantina.buy_in)
    mine = DUEL_ANTES + min(brought, MOST_BROUGHT) + min(max(won, -SWING), SWING)
    mine += sum(charm.duel_antes for charm in terms.charms)
    return mine * DUEL_ANTE, champions_antes(terms.run) * DUEL_ANTE


def with_duel(terms: Terms, visit: Visit) -> Visit:
    """The visit with its duel dealt. Suspicion follows the player into it."""
    cantina, takings, before = terms.cantina, visit.at_the_open_table, visit.save.night
    champion, (mine, theirs) = champion_at(cantina, terms.run), duel_stacks(terms, takings)
    me = replace(newcomer(PLAYER, visit.me.name, mine), guarded=terms.guarded)
    rules = replace(visit.save.record.setup.rules, starting_ante=DUEL_ANTE, starting_credits=mine, bet_limit=0)
    night = Night(cantina.name, make_seed(f"{before.seed}:duel"), cantina.games[0], (), "", DUEL_ANTE, knockout=True)
    night = replace(night, cap=0 if is_one_bout(cantina) else CAP, said=before.said)
    players = [me, newcomer(CHAMPION, champion.name, theirs, champion.level)]
    save = _begun(night, players, replace(rules, brawl_stake=3 * DUEL_ANTE), Duel(cantina))
    return replace(visit, save=save, takings=takings, cheating=replace(visit.cheating, house_paid=0, drink=False))

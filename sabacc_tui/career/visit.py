"""A visit: a night at one cantina's table, whose game and length are the house's."""

from dataclasses import dataclass, replace
from random import Random

from sabacc_tui.career.cantina import Cantina, Regular
from sabacc_tui.career.run import Run, VisitOutcome
from sabacc_tui.catalog import begin
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.engine.bout import Result, Status
from sabacc_tui.model.night import Night, Player
from sabacc_tui.model.tallies import totals
from sabacc_tui.storage.saves import Save
from sabacc_tui.table import books
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.formats import FixedLength, Format
from sabacc_tui.table.knockout import Knockout
from sabacc_tui.table.names import unlike
from sabacc_tui.table.seating import newcomer
from sabacc_tui.table.table import Table

PLAYER, CHAMPION = "p1", "champion"


@dataclass(frozen=True, slots=True)
class Visit:
    cantina: str
    save: Save
    # The patrons whom the player has beaten in a brawl tonight, and those who have beaten the player.
    beat: tuple[str, ...] = ()
    beaten_by: tuple[str, ...] = ()


class VisitFormat(Format):
    """The format of a visit: the house picks each game, and it ends before anyone has to watch bots play on."""

    house_picks_game = True

    def __init__(self, cantina: Cantina, beat: tuple[str, ...] = (), beaten_by: tuple[str, ...] = ()) -> None:
        self.cantina, self.beat, self.beaten_by = cantina, beat, beaten_by

    def visit(self, save: Save) -> Visit:
        return Visit(self.cantina.key, save, self.beat, self.beaten_by)

    def progress(self, night: Night) -> str:
        return FixedLength().progress(night) if night.length else super().progress(night)

    def after_bout(self, before: Night, night: Night, result: Result) -> Night:
        night = super().after_bout(before, night, result)
        winners = [night.player_at(seat) for seat, ending in result.seats.items() if ending.status is Status.WON]
        for winner in winners if night.brawling else ():
            rival = next(night.player(other).name for other in night.sitting if other != PLAYER)
            if winner.bot:
                self.beaten_by += (rival,)
            else:
                self.beat += (rival,)
        if is_over(night):
            return night
        return replace(night, game=self.cantina.games[night.hands % len(self.cantina.games)])

    def is_played_out(self, night: Night) -> bool:
        return is_over(night)


class KnockoutVisit(VisitFormat, Knockout):
    pass


def format_at(cantina: Cantina, visit: Visit | None = None) -> VisitFormat:
    """The format of a new visit, or of one that is under way."""
    if not visit:
        return (KnockoutVisit if cantina.knockout else VisitFormat)(cantina)
    return (KnockoutVisit if visit.save.night.knockout else VisitFormat)(cantina, visit.beat, visit.beaten_by)


def is_over(night: Night) -> bool:
    solvent = [player.id for player in night.players if player.credits]
    return PLAYER not in solvent or len(solvent) == 1 or 0 < night.length <= night.hands


def rivals_at(cantina: Cantina, run: Run) -> list[Regular]:
    """The champion first. A regular who lost a brawl stays away, and a champion who did plays a level lower."""
    hurt, champion, levels = run.licking_wounds(cantina), cantina.champion, list(LEVELS)
    if champion.name in hurt:
        champion = replace(champion, level=levels[max(levels.index(champion.level) - 1, 0)])
    return [champion, *(regular for regular in cantina.regulars if regular.name not in hurt)]


def new_visit(cantina: Cantina, run: Run, name: str, stack: int) -> Table:
    seed = make_seed(f"{run.seed}:{len(run.stops)}:{cantina.key}")
    rivals = [
        newcomer(f"p{number + 1}" if number else CHAMPION, rival.name, cantina.buy_in, rival.level)
        for number, rival in enumerate(rivals_at(cantina, run))
    ]
    Random(seed).shuffle(rivals)
    name = unlike(name, (rival.name for rival in rivals), lambda one, other: one.casefold() == other.casefold())
    night = Night(
        name=cantina.name,
        seed=seed,
        game=cantina.games[0],
        players=(newcomer(PLAYER, name, stack), *rivals),
        dealer=rivals[-1].id,
        ante=cantina.rules.starting_ante,
        sabacc_pot=cantina.sabacc_pot,
        length=cantina.hands,
        knockout=cantina.knockout,
    )
    night = (format := format_at(cantina)).begin(night)
    return Table(night, begin(books.setup_for(night, cantina.rules)), format)


def lead(cantina: Cantina, me: Player, champion: Player) -> tuple[int, int]:
    """The player's lead over the champion: in credits, then in whatever breaks a tie. Above (0, 0) is ahead."""
    mine, theirs = (totals(player.tally).get(cantina.tie_break, 0) for player in (me, champion))
    return me.credits - champion.credits, mine - theirs


def outcome_of(cantina: Cantina, night: Night) -> VisitOutcome:
    """How a visit came out, apart from its brawls."""
    me, champion, stayed = night.player(PLAYER), night.player(CHAMPION), is_over(night)
    return VisitOutcome(
        bought=me.bought,
        credits=me.credits,
        champion_credits=champion.credits,
        place=me.place or 1 + sum(player.credits > me.credits for player in night.players),
        played_out=stayed and me.credits > 0,
        ahead=stayed and me.credits > 0 and lead(cantina, me, champion) > (0, 0),
        counts=totals(me.tally),
    )

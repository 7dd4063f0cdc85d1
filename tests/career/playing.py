"""Short ways through a career.

A table in any state is `table_at(...)`, then `until(table, ...)`. `keep_visit(table)` puts it where the app finds it.
"""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from sabacc_tui.career import fence, progress
from sabacc_tui.career.cantina import Cantina, Champion, Regular
from sabacc_tui.career.charm import Charm
from sabacc_tui.career.cheating import Accuse, AskCoach, TakeOption, UseTrick
from sabacc_tui.career.content import read_content
from sabacc_tui.career.file import Career, CareerSlot
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.route import offers
from sabacc_tui.career.run import BANKROLL, new_run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.table import VisitTable
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import CHAMPION, PLAYER, new_visit, with_duel
from sabacc_tui.catalog import GAMES
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table import books
from sabacc_tui.table.frames import Fight, NewHand
from sabacc_tui.table.opening import with_new_id

CONTENT, FAULTS = read_content()
ROAD, FINAL = CONTENT.road, CONTENT.final
DIVE, DOCKS, OUTPOST, KESSEL, CLOUDS = map(CONTENT.cantina, ("dive", "docks", "outpost", "kessel", "clouds"))

SMALLEST = """\
name = "The Annex"
order = 5
game = "denon"
hands = 1
buy_in = 30
champion = { name = "Odo", level = "novice" }
"""

SMALLEST_CHARM = """\
name = "Lucky Sock"
about = "The house pays an ante for each hand that you win."
price = 30
when = "won"
pays = 1
"""


# Runs, without playing any cards.


def _ended(visit, **credits):
    night = replace(visit.save.night, settled=True, ended=True)
    for player, amount in credits.items():
        night = books.with_player(night, replace(night.player(player), credits=amount))
    return replace(visit, save=replace(visit.save, night=night))


def finished(terms, stack, credits=None, won=True, tally=None, **changes):
    """A visit that is over. By default the player breaks even and wins the duel. With no credits there is no duel."""
    visit = _ended(new_visit(terms, "Ana", stack), **{PLAYER: stack if credits is None else credits})
    if visit.duel_is_due:
        visit = _ended(with_duel(terms, visit), **{CHAMPION if won else PLAYER: 0})
        visit = replace(visit, takings=replace(visit.takings, tally=tally or {}))
    return replace(visit, **changes)


def visited(run, cantina=None, content=CONTENT, **outcome):
    """The run after a visit that went as `finished` says, by default to the first cantina on offer."""
    cantina = cantina or offers(run, content)[0]
    run, stack = progress.buy_in(run, content, cantina)
    return progress.settle(run, content, cantina, finished(Terms(run, content, cantina), stack, **outcome))


def with_markers(count, bankroll=3000, seed="test", **changes):
    """A run that isn't a first one, unless `first=True`. `changes` are other fields of it, such as `slots`."""
    run = fence.restocked(replace(new_run(seed), bankroll=3000, first=changes.get("first", False)), CONTENT)
    for _ in range(count):
        run = visited(run)
    return replace(run, bankroll=bankroll, **changes)


# Tables.


def table_for(terms, visit):
    table = VisitTable(terms, visit, visit.save.night, visit.save.record.replay())
    table.advance()
    return table


def table_at(cantina, *slots, duel=False, seed="test", run=None, content=CONTENT, **cheating):
    """A table with no twist and its first hand dealt. `slots` are tricks' and charms' keys."""
    run = replace(run or with_markers(0, seed=seed), slots=slots)
    run, stack = progress.buy_in(run, content, cantina)
    terms = Terms(run, content, cantina)
    visit = replace(new_visit(terms, "Ana", stack), dressed=False)
    visit = with_duel(terms, _ended(visit)) if duel else visit
    return table_for(terms, replace(visit, cheating=replace(visit.cheating, **cheating)))


def play(table, move, player=PLAYER):
    assert table.play(player, move, table.question(player))


def plain_move(table, player=PLAYER):
    """A novice's move, whoever makes it, which is quick. The player declines what tricks they can, and never fights."""
    if table.night.grudge or table.night.brawling:
        return table.bot_task(player)()
    if table.night.settled:
        return NewHand()
    frame = table.frame(player)
    if player == PLAYER and frame.offer:
        return TakeOption(0)
    luck = Random(f"{table.night.seed}:{table.night.bouts}:{len(table.bout.steps)}")
    return GAMES[frame.view.setup.game].bots()["novice"](frame.view, luck)


def step(table, choose=plain_move):
    """Make one move. `choose(table)` gives the player's."""
    player = table.waiting_for()[0]
    play(table, choose(table) if player == PLAYER else plain_move(table, player), player)
    return table


def until(table, wanted, choose=plain_move):
    """Play until `wanted(the player's frame)`. Returns the table, or None if its night ends first."""
    while not wanted(table.frame(PLAYER)):
        if table.night.ended:
            return None
        step(table, choose)
    return table


def found(cantina, *slots, wanted, choose=plain_move, **options):
    """`table_at` and `until`, with the first seed for which it comes about."""
    tables = (until(table_at(cantina, *slots, seed=str(seed), **options), wanted, choose) for seed in range(200))
    return next(table for table in tables if table)


def can_use(trick):
    """For `until` and `found`."""
    return lambda frame: not frame.offer and any(held.trick is trick and not held.refusal for held in frame.tricks)


def offered(trick):
    """For `until` and `found`."""
    return lambda frame: frame.offer and frame.offer.trick is trick


def play_out(table, choose=plain_move):
    table.advance()
    return until(table, lambda frame: frame.night.ended, choose)


# The local player's files.


def _keep(career):
    with CareerSlot(Profile.local().career_file) as slot:
        slot.keep(career)


def keep(run, shelf=None):
    _keep(Career(run, shelf or Shelf()))


def keep_visit(table, shelf=None):
    """Store a career that is at this table."""
    visit, terms = table.visit(), table.terms
    visit = replace(visit, save=replace(visit.save, night=with_new_id(visit.save.night)))
    _keep(Career(terms.run, shelf or Shelf(), visit, terms.content.road, terms.content.charms))


def _write(folder, usual_text, usual_name, text=None, name=None):
    file = Profile.local().config / folder / f"{name or usual_name}.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(usual_text if text is None else text)
    return file


write_cantina = partial(_write, "cantinas", SMALLEST, "annex")
write_charm = partial(_write, "charms", SMALLEST_CHARM, "sock")


def opened(seed=None):
    keeper = Keeper(Profile.local())
    keeper.open(seed)
    return keeper


def seated(keeper):
    """The visit in progress, or else one at the first cantina on offer."""
    visit, _ = keeper.sit_down(offers(keeper.career.run, keeper.content)[0], "Ana")
    visit.table.advance()
    return visit


def leave(visit):
    visit.slot.write(visit.table.save(), visit.table.unarchived)
    visit.slot.release()


def finish_visit(keeper):
    """Play what is left of the visit in progress, and settle it."""
    keeper.open()
    while keeper.career.visit:
        play_out((visit := seated(keeper)).table)
        leave(visit)
        keeper.open()
    return keeper


def accounted_for(run):
    """What the bankroll should be between visits."""
    return BANKROLL + sum(stop.net - stop.repaid for stop in run.stops) + sum(one.credits for one in run.dealings)


# Random play.


def reckless(luck):
    """For `choose`: a player who tries any trick, option, accusation and fight, whatever the risk."""

    def choose(table):
        frame = table.frame(PLAYER)
        if frame.offer:
            return TakeOption(luck.randrange(len(frame.offer.options)))
        moves = [UseTrick(held.trick.key) for held in frame.tricks if not held.armed and luck.random() < 0.3]
        moves += [move for move in (Accuse(), AskCoach(), Fight()) if luck.random() < 0.03]
        return next((move for move in moves if not frame.refusal(move)), None) or plain_move(table)

    return choose


# Cantinas and charms whose numbers are a test's own.


def cantina_of(*games, trick="second-deal", cheats=0, **rules):
    """Novices with deep stacks, and a champion who is honest unless `cheats` says otherwise."""
    champion, regulars = (
        Champion("Odo", "novice", trick, cheats),
        (Regular("Kip", "novice"), Regular("Juno", "novice")),
    )
    hands = 1 if games == ("kessel",) else 4
    return Cantina("test", "The Test", 5, games, 300, champion, regulars, hands=hands, rules=house_rules(rules))


def with_charms(*effects):
    """For `table_at`: content whose charms have the keys "0", "1" and so on."""
    return replace(CONTENT, charms=tuple(Charm(str(key), f"C{key}", "", 30, **one) for key, one in enumerate(effects)))


def heard(table):
    """A list that gathers the table's events from now on."""
    table.on_event = (events := []).append
    return events


each_game = pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.mixes])

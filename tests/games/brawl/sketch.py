"""Positions from a sketch: a map's letters, with ABCD for seat 1, WXYZ for seat 2, GHIJ gawkers and ST troopers."""

import re
from dataclasses import replace

from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.games.brawl.rules.arena import Arena, Figure, Map
from sabacc_tui.games.brawl.rules.bout import Brawl
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fight, Piece
from sabacc_tui.games.brawl.rules.ground import ground_of
from sabacc_tui.games.brawl.rules.setting_up import leader
from sabacc_tui.games.brawl.rules.squares import at, name
from sabacc_tui.model.house_rules import house_rules
from tests.helpers import play

SIDES = {"ABCD": 1, "WXYZ": 2, "GHIJ": GAWKERS, "ST": TROOPERS}
POLICE = (Figure("storm", "Stormtrooper", 6, 10, 15, 5, 10), Figure("sand", "Sandtrooper", 9, 20, 15, 5, 20))


def figure(*abilities, **changes):
    """Unless changed it costs 10, has 30 hit points, does 10 damage, and hits another of its kind on a 10."""
    return replace(Figure("", "", 10, 30, 15, 5, 10, abilities), **changes)


def led(ours=40, theirs=40):
    """What makes a position a short brawl, with A and W leading on these hit points."""
    return {"A": replace(leader(1, ""), hit_points=ours), "W": replace(leader(2, ""), hit_points=theirs)}


def ground(sketch):
    return ground_of(Map("Sketch", tuple(re.sub("[A-Z]", ".", sketch).split())))


def table(map, patrons=(), credits=(300, 300), **rules):
    seats = Seat("Ana", credits[0]), Seat("Vex", credits[1])
    return Setup("brawl", seats, 2, 3, house_rules(rules), venue=Arena(map, patrons, POLICE))


def position(
    sketch, acted="", round=2, phase=1, points=(0, 0), credits=(300, 300), tension=0, brawl_rounds=30, **figures
):
    """Rows are parted by spaces. Seat 1 is the low roller, and is starting a phase in a round with no event."""
    fight = Fight(ground(sketch), round=round, last_active=round, initiative=(1, 2), phase=phase, left=2)
    fight.points = dict(enumerate(points, 1))
    for y, row in enumerate(sketch.split()):
        for x, letter in enumerate(row):
            for side in (side for letters, side in SIDES.items() if letter in letters):
                who = replace(figures.get(letter, figure()), id=letter.lower(), name=letter)
                fight.put(Piece(who, side, at(x, y), who.hit_points, letter in acted))
    setup = table(fight.ground.map, credits=credits, tension=tension, brawl_rounds=brawl_rounds)
    if fight.leaders:
        setup = replace(setup, venue=replace(setup.venue, patrons=(figure(id="sleeper", name="Sleeper"),), short=True))
    return Brawl(setup, fight)


def rolled(total, sketch, round=2, **details):
    """A round just opened on this sum, with seat 1 as the event's "you"."""
    low = max(1, total - 20)
    rolls = (low, total - low) if total <= 22 else (total - low, low)
    return play(position(sketch, round=round - 1, phase=0, **details), "roll {}, roll {}".format(*rolls))


def first_figure(total, sketch, **details):
    """The same for a low sum, once the high roller has let seat 1 start."""
    return play(rolled(total, sketch, **details), "2 second")


def piece(brawl, letter):
    return next((one for one in brawl.fight.pieces.values() if one.figure.name == letter), None)


def health(brawl, letter):
    return one.hit_points if (one := piece(brawl, letter)) else 0


def square(brawl, letter):
    return name(piece(brawl, letter).square)


def squad(brawl, side):
    return "".join(sorted(one.figure.name for one in brawl.fight.pieces.values() if one.side == side))


def points(brawl):
    return brawl.report()["points"]


def refusal(brawl, step):
    """Empty if the step is allowed."""
    return brawl.refusal(brawl.parse(step)) or ""


def offered(brawl, seat=1):
    return {str(move) for move in brawl.view(seat).moves()}

"""Short ways to set up a hand or a night."""

import re
from dataclasses import replace
from pathlib import Path

from sabacc_tui.catalog import GAMES, begin, coach_for
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.sabacc.rules.cards import card
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.schema import BoolField, ChoiceField, IntField, ListField
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.opening import NightPlan, new_table, open_new

ROOT = Path(__file__).parent.parent
RECORDS = ROOT / "tests" / "records"
ME = "p1"


def cards(names):
    return [card(name) for name in names.split()]


def setup(credits, game="sabacc", ante=3, hand=1, pot=0, **rules):
    seats = tuple(Seat(f"Seat{number}", amount) for number, amount in enumerate(credits, 1))
    return Setup(game, seats, len(seats), ante, house_rules(rules), hand, pot, GAMES[game].usual_venue())


def advise(view):
    return coach_for(view).advise(view)


def play(bout, steps):
    for step in re.split(r",\s+", steps):
        bout.apply(bout.parse(step))
    return bout


def dealt(*hands, credits=None, ante=3, **rules):
    """A hand just dealt by the last seat. Unless the rules given say otherwise, nothing shifts and all may call."""
    held = [hand.split() for hand in hands]
    rules = {"hand_size": len(held[0]), "shift_on": (), "call_turn": 1} | rules
    deals = [f"deal {seat} {name}" for lap in zip(*held, strict=True) for seat, name in enumerate(lap, 1)]
    bout = begin(setup(credits or [300] * len(hands), ante=ante, **rules))
    return play(bout, ", ".join([f"{len(hands)} ante {ante}", *deals]))


def denon(*deals):
    """A hand of Denon Rules just dealt: each seat's d20 and two d6."""
    rolls = [f"roll {face}" for deal in deals for face in deal]
    return play(begin(setup([300] * len(deals), "denon")), ", ".join([f"{len(deals)} ante 3", *rolls]))


def random_value(field, rng):
    """Numbers stay near their least, where bouts are short and limits bite."""
    match field:
        case IntField(least, most, step):
            return min(least + step * rng.randint(0, 5), most)
        case ChoiceField(options):
            return rng.choice(list(options))
        case BoolField():
            return rng.random() < 0.5
        case ListField(item, most, least):
            return tuple(random_value(item, rng) for _ in range(rng.randint(least, min(least + 4, most))))
    raise TypeError(f"Say how to draw a random {field}.")


def random_rules(owner, rng):
    """Values for the house rules of the night or of a game. Some keep their defaults."""
    while True:
        values = {key: random_value(rule.field, rng) for key, rule in owner.declared().items() if rng.random() < 0.75}
        if not list(owner(**values).clashes()):
            return values


def random_setup(rng, game="sabacc"):
    """The last two seats always have credits."""
    others = [rng.choice((0, 3, 6, 30, 300, 300)) for _ in range(rng.choice(GAMES[game].seats) - 2)]
    drawn = setup(
        [*others, rng.choice((3, 300)), rng.choice((9, 300))],
        game,
        ante=rng.choice((3, 6)),
        hand=rng.choice((1, 7)),
        pot=rng.choice((0, 99)),
        **random_rules(HouseRules, rng),
        **random_rules(GAMES[game].rules, rng),
    )
    venues = GAMES[game].venues
    return replace(drawn, venue=venues().for_trouble(drawn.rules)) if venues else drawn


def random_step(bout, rng):
    if chance := bout.chance():
        return chance.outcome(rng.randrange(chance.ways))
    seat = rng.choice(bout.waiting_for())
    return Play(seat, rng.choice(bout.view(seat).moves()))


def positions(bout, rng):
    """The same bout at each position of a random playthrough, the last included."""
    while not bout.result:
        yield bout
        bout.apply(random_step(bout, rng))
    yield bout


def leak_in_view(patch, bout_class, secret):
    """Make every view carry `secret(bout)`, in a field that no bot reads."""
    honest = bout_class._view

    def leaky(bout, seat):
        view = honest(bout, seat)
        return replace(view, setup=replace(view.setup, venue=(view.setup.venue, secret(bout))))

    patch.setattr(bout_class, "_view", leaky)


def plan(seats=3, seed="test", name="Ana", **rules):
    return NightPlan("sabacc", name, seats, "regular", house_rules(rules), seed)


def started(**choices):
    table = new_table(plan(**choices))
    table.advance()
    return table


def answer(table, move, player=ME):
    table.play(player, move, table.question(player))


def advance(table, moves=1):
    """Bots think; the person takes the first move offered, keeps the peace, and asks for each next hand."""
    for _ in range(moves):
        if bot := table.bot_to_move():
            answer(table, table.bot_task(bot)(), bot)
        else:
            frame = table.frame(ME)
            peace = table.bot_task(ME)() if frame.night.grudge else NewHand()
            answer(table, peace if frame.night.between else frame.view.moves()[0])
    return table


def finish_hand(table):
    while not table.night.settled:
        advance(table)
    return table


def saved_night(saves, moves=4, **choices):
    """A night saved after every move, still open."""
    opened = open_new(saves, plan(**choices))
    opened.table.advance()
    for _ in range(moves):
        opened.slot.write(advance(opened.table).save())
    return opened

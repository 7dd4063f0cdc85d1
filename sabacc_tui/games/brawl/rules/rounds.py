"""The rounds of a brawl: initiative, the event, the phases and Escalating Tension."""

from sabacc_tui.engine.bout import Question, Script
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.actions import activate
from sabacc_tui.games.brawl.rules.arena import Arena
from sabacc_tui.games.brawl.rules.confusion import confusion_for
from sabacc_tui.games.brawl.rules.confusion_effects import carry_out, free_edges, opening_question, wants_a_gawker
from sabacc_tui.games.brawl.rules.fight import GAWKERS, PHASE, SEATS, Fight, rival
from sabacc_tui.games.brawl.rules.questions import Picking, Starting
from sabacc_tui.games.brawl.rules.referee import Over, Referee
from sabacc_tui.games.brawl.rules.setting_up import GAWKER_COSTS, outside, walk_in
from sabacc_tui.games.brawl.rules.squares import Squares, each, together
from sabacc_tui.games.brawl.rules.steps import First

QUIET_ROUNDS = 3


def fight_on(referee: Referee, arena: Arena, tension: int) -> Script[None]:
    """Plays rounds until `Over`: from a round's start, or from between activations if the fight has a phase."""
    fight = referee.fight
    while True:
        if not fight.phase:
            yield from _open_round(referee, arena)
        while fight.ready(1) or fight.ready(2):
            if not (fight.left and fight.ready(fight.phase)):
                fight.phase, fight.left = rival(fight.phase), PHASE
                continue
            yield from activate(referee, fight.phase)
            fight.left -= 1
            referee.check_end()
        fight.phase = 0
        if not (arena.short and fight.round == fight.last_round):
            yield from _escalate(referee, tension)
        if fight.round == fight.last_round:
            raise Over(f"After round {fight.round} the bar closes.")
        if fight.round - fight.last_active == QUIET_ROUNDS:
            raise Over(f"Nobody has struck a blow for {QUIET_ROUNDS} rounds.")


def _open_round(referee: Referee, arena: Arena) -> Script[None]:
    fight = referee.fight
    fight.initiative = yield from referee.roll_off()
    fight.round += 1
    fight.pieces = {square: piece._replace(acted=False) for square, piece in fight.pieces.items()}
    if fight.sides[GAWKERS]:
        fight.last_active = fight.round
    fight.confusion, low = confusion_for(sum(fight.initiative))
    high_roller = rival(fight.low_roller)
    fight.favoured, fight.first_gone = fight.low_roller if low else high_roller, False
    if arena.short and wants_a_gawker(fight) and outside(fight, arena):
        yield from walk_in(referee, arena, GAWKER_COSTS, GAWKERS, free_edges(fight) or fight.free)
    question = opening_question(fight, arena.troopers)
    referee.announce(events.RoundBegan(fight.round, fight.initiative, fight.confusion, fight.favoured, bool(question)))
    if isinstance(question, Question):
        yield from carry_out(referee, question)
    referee.check_end()
    first = isinstance((yield Starting((high_roller,))).move, First)
    fight.phase, fight.left = high_roller if first else fight.low_roller, PHASE
    referee.announce(events.Started(fight.phase))


def next_to_join(fight: Fight, seat: int) -> Squares:
    """The gawkers nearest to a squad, or for an empty squad those furthest from the other."""
    squad, sign = (fight.sides[seat], 1) if fight.sides[seat] else (fight.sides[rival(seat)], -1)
    ranks = {square: sign * fight.ground.nearest(squad, square) for square in each(fight.sides[GAWKERS])}
    best = min(ranks.values(), default=0)
    return together(square for square, rank in ranks.items() if rank == best)


def _escalate(referee: Referee, tension: int) -> Script[None]:
    fight = referee.fight
    behind = min(SEATS, key=lambda seat: (fight.points[seat], seat != fight.low_roller))
    for seat in (behind, rival(behind)) * tension:
        if nearest := next_to_join(fight, seat):
            tied = nearest.bit_count() > 1
            square = (yield Picking((seat,), None, {seat: nearest})).move.square if tied else each(nearest)[0]
            referee.join(fight.pieces[square], seat, "is drawn in")

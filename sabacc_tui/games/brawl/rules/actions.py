"""Carrying out an activation: the walk, the attacks that it provokes, and the action."""

from sabacc_tui.engine.bout import Script
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.activation import Activation, Rest
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.attacks import BRIBE_SAVE, DIE, GRENADE, POISON, SAVE, Blow, aim, grenade_scorer
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import Piece, rival
from sabacc_tui.games.brawl.rules.questions import Activating
from sabacc_tui.games.brawl.rules.referee import Referee
from sabacc_tui.games.brawl.rules.squares import Square
from sabacc_tui.games.brawl.rules.steps import Act, Action


def activate(referee: Referee, seat: int) -> Script[None]:
    fight = referee.fight
    act: Act = (yield Activating((seat,))).move
    perk = fight.perk(fight.pieces[act.square])
    piece = fight.put(fight.pieces[act.square]._replace(acted=True))
    fight.first_gone |= perk is not None
    if not (act.path or act.action):
        referee.announce(events.Waited(piece))
    elif rest := (yield from _carry_out(referee, act, perk)):
        yield from _carry_out(referee, (yield Activating((seat,), rest)).move, rest.perk)


def _carry_out(referee: Referee, act: Act, perk: Confusion | None) -> Script[Rest | None]:
    fight = referee.fight
    activation = Activation(fight, fight.pieces[act.square], Rest(act.square, perk, may_move=True, may_attack=True))
    # Nothing that a walk provokes can change the blow, so it is aimed as it was shown to the player.
    blow = activation.blow(act.intent) if act.action in (Action.ATTACK, Action.JAB) else None
    yield from _walk(referee, activation, act.path)
    if not act.action or not (piece := fight.pieces.get(act.end)):
        return None
    target = fight.pieces[act.target]
    if blow:
        yield from _attack(referee, blow._replace(attacker=piece), converts=activation.converts(target))
    else:
        yield from (_bribe if act.action is Action.BRIBE else _throw)(referee, piece, target)
    if act.path or act.square not in fight.pieces:
        return None
    swung = bool(blow and any(bonus.name == Ability.MIGHTY_SWING for bonus in blow.bonuses))
    again = bool(blow) and piece.can(Ability.DOUBLE_ATTACK)
    rest = Rest(act.square, None if target.side == piece.side else perk, may_move=not swung, may_attack=again)
    return rest if len(Activation(fight, fight.pieces[act.square], rest).intents()) > 1 else None


def _walk(referee: Referee, activation: Activation, path: tuple[Square, ...]) -> Script[None]:
    fight, here, walked = referee.fight, activation.piece.square, 0
    route = (here, *path)

    def go(steps: int) -> None:
        nonlocal here, walked
        # It can't be shown on an ally's square, so it waits on the last free one. Its own is free to come back to.
        while route[steps] != here and route[steps] in fight.pieces:
            steps -= 1
        if steps > walked:
            piece = fight.lift(here)
            here = fight.put(piece._replace(square=route[steps])).square
            referee.announce(events.Walked(piece, route[walked + 1 : steps + 1]))
            walked = steps

    for square, enemy in activation.reach.provoked(path):
        go(route.index(square))
        yield from _attack(referee, aim(fight, enemy, fight.pieces[here]), free=True)
        if here not in fight.pieces:
            return
    go(len(path))


def _attack(referee: Referee, blow: Blow, free: bool = False, converts: bool = False) -> Script[None]:
    fight, side, target = referee.fight, blow.attacker.side, blow.target
    fight.last_active = fight.round
    roll = yield from referee.roll()
    parry = (yield from referee.roll()) if roll >= blow.needs and blow.may_parry else 0
    landed = roll >= blow.needs and parry < SAVE
    converted = landed and converts
    damage = poison = 0
    if landed and not converted:
        poison = (yield from referee.roll()) if blow.poisons else 0
        damage = blow.damage(roll) + POISON * (0 < poison < SAVE)
    target = referee.wound(target, damage)
    referee.announce(events.Attacked(blow, free=free, roll=roll, parry=parry, poison=poison, damage=damage))
    if converted:
        referee.join(target, side, "sees sense")
    elif not target.hit_points:
        double = target.side == side or (roll == DIE and fight.confusion is Confusion.ATTENTION)
        referee.fell(target, blow.attacker, side, 1 + double)
    elif blow.offends:
        referee.join(target, rival(side), "takes offence")


def _bribe(referee: Referee, piece: Piece, target: Piece) -> Script[None]:
    roll = yield from referee.roll()
    referee.announce(events.Bribed(piece, target, roll))
    if roll >= BRIBE_SAVE:
        referee.join(target, piece.side, "pockets the credits")
    else:
        yield from _attack(referee, aim(referee.fight, target, piece), free=True)


def _throw(referee: Referee, piece: Piece, target: Piece) -> Script[None]:
    fight = referee.fight
    fight.last_active = fight.round
    referee.announce(events.Threw(piece, target))
    for victim in (target, *fight.on(fight.ground.adjacent[target.square] & fight.taken)):
        roll = yield from referee.roll()
        hurt = referee.wound(victim, GRENADE * (roll < SAVE))
        referee.announce(events.Blasted(hurt, roll))
        if not hurt.hit_points:
            referee.fell(hurt, piece, grenade_scorer(piece, hurt))

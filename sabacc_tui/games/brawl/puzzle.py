"""A phase as a puzzle: two of yours must fell two enemies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from sabacc_tui.description.puzzle import MOST_DECISIONS, Model, Outcome
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.arenas import short_arena
from sabacc_tui.games.brawl.rules.activation import Activation, Rest
from sabacc_tui.games.brawl.rules.arena import Ability, Figure
from sabacc_tui.games.brawl.rules.attacks import DIE, Blow, Bonus, aim
from sabacc_tui.games.brawl.rules.fight import PHASE, SEATS, Fight, Piece
from sabacc_tui.games.brawl.rules.ground import ground_of
from sabacc_tui.games.brawl.rules.squares import Square, at, each, has, name
from sabacc_tui.games.brawl.rules.steps import Action
from sabacc_tui.games.brawl.rules.walking import RUN, WALK
from sabacc_tui.text import listed, percent

MINE, THEIRS = SEATS
# What a figure's stated chances don't show already.
_ABILITIES = {Ability.DOUBLE_ATTACK: "twice if it stays put", Ability.CHARGING: f"it may walk {RUN}"}
_BONUSES = {"after a walk": Bonus(Ability.MOMENTUM), "if it stays put": Bonus(Ability.MIGHTY_SWING, attack=0)}
# Without a Loner, a safe walk that ends in no attack can't help, so attacks are the only moves to search.
_LEFT_OUT = {Ability.LONER, Ability.POISON}
# An enemy with these would need more facts than a phone has room for.
_TOUGH = {Ability.PARRY, Ability.DROID}
# Enemies come wounded to one of these, so that any patron can be felled and the odds vary.
HIT_POINTS = (10, 10, 20, 20, 30)
# The puzzle is in the order of the blows, so those who give them should mostly land them.
LEAST_ATTACK, MOST_DEFENSE = 4, 16


@dataclass(frozen=True, slots=True)
class Attack(Move):
    blow: Blow
    spot: Square
    safe: bool

    def __hash__(self) -> int:
        return hash((self.blow.attacker.square, self.spot, self.blow.target.square))


class Wait(Move):
    """All that is left to a figure with nobody in reach."""


class Room(NamedTuple):
    pieces: tuple[Piece, ...]
    # The square of a figure whose Double Attack has a blow to come.
    again: Square | None = None

    @property
    def over(self) -> bool:
        return self.again is None and all(piece.acted for piece in self.pieces if piece.side == MINE)

    def fight(self) -> Fight:
        fight = Fight(ground_of(short_arena().map), round=2, phase=MINE, left=PHASE)
        for piece in self.pieces:
            fight.put(piece)
        return fight


def tag(piece: Piece) -> str:
    letters = piece.figure.name[:2]
    return letters if piece.side == MINE else letters.upper()


def spelled(start: Room, words: str) -> str:
    """Words with each figure's name in place of its tag. One of yours, such as "It", could also be a word."""
    words = re.sub(r"(\S+) (\w\d): (\d+) HP", r"The enemy \1 on \2 has \3 hit points", words)
    words = words.replace(f"A {DIE} does", f"Rolling a {DIE} on the die does")
    for piece in start.pieces:
        follows = r" (?:goes to|attacks|hits)\b" if piece.side == MINE else r"\b"
        words = re.sub(rf"\b{re.escape(tag(piece))}(?={follows})", piece.figure.name, words)
    return words


def in_words(room: Room) -> list[str]:
    """What the picture shows and the facts don't."""
    fight = room.fight()
    ground, corner = fight.ground, name(at(fight.ground.width - 1, fight.ground.height - 1))
    table = listed(map(name, each(ground.low)))
    told = [f"The room runs from a1 to {corner}, with a table on {table}. Beside includes diagonals."]
    for piece in fight.on(fight.sides[MINE]):
        beside = listed(one.figure.name for one in fight.on(ground.adjacent[piece.square] & fight.sides[THEIRS]))
        done = ", and has acted" * (piece.acted and piece.square != room.again)
        told.append(f"Your {piece.figure.name} is on {name(piece.square)}{beside and f', beside {beside}'}{done}.")
    return told


def _odds(blow: Blow, *more: Bonus) -> str:
    blow = blow._replace(bonuses=(*blow.bonuses, *more))
    return f"{percent(blow.chance)} for {blow.damage()}"


def _attacks(fight: Fight, piece: Piece, rest: Rest | None = None) -> Iterator[Move]:
    activation = Activation(fight, piece, rest)
    safe = activation.reach.safe(activation.charge) | 1 << piece.square
    for intent in activation.action_intents():
        if intent.action is Action.ATTACK:
            yield Attack(activation.blow(intent), intent.spot, has(safe, intent.spot))


@cache
def _casts() -> tuple[list[Figure], list[Figure]]:
    patrons = [figure for figure in short_arena().patrons if not _LEFT_OUT & set(figure.abilities)]
    strong = [figure for figure in patrons if figure.attack >= LEAST_ATTACK and figure.abilities]
    plain = [figure for figure in patrons if not _TOUGH & set(figure.abilities)]
    return strong, [one for one in plain if one.defense <= MOST_DEFENSE]


class FellBoth(Model[Room]):
    goal = "Fell both this phase, provoking nobody."
    lure = "the likeliest to fell someone now"
    least_chance = 0.25

    def __init__(self, luck: Random, decisions: int) -> None:
        ground, (strong, weak) = ground_of(short_arena().map), _casts()
        floor, twice = ground.open & ~ground.low, decisions == MOST_DECISIONS
        figures: list[Figure] = []
        while len({figure.name[:2].lower() for figure in figures}) < 2 * PHASE:
            first = luck.choice([one for one in strong if (Ability.DOUBLE_ATTACK in one.abilities) == twice])
            second = luck.choice([one for one in strong if Ability.DOUBLE_ATTACK not in one.abilities])
            figures = [*luck.sample(weak, PHASE), first, second]
        fight = Room(()).fight()
        for figure, side in zip(figures, (THEIRS, THEIRS, MINE, MINE), strict=True):
            squares = floor & ~fight.taken
            if twice and figure != second and fight.taken:
                # A Double Attack is only a choice with both enemies in reach.
                for square in fight.pieces:
                    squares = squares & ground.adjacent[square] or squares
            acted = side == THEIRS and luck.random() < 0.5
            left = min(luck.choice(HIT_POINTS), figure.hit_points) if side == THEIRS else figure.hit_points
            fight.put(Piece(figure, side, luck.choice(each(squares)), left, acted))
        self.start = Room(tuple(reversed(fight.pieces.values())))
        self._moves: dict[Room, list[Move]] = {}

    def moves(self, state: Room) -> list[Move]:
        if (moves := self._moves.get(state)) is None:
            fight, moves = state.fight(), []
            if state.again is not None:
                rest = Rest(state.again, None, may_move=False, may_attack=True)
                moves += _attacks(fight, fight.pieces[state.again], rest)
            if not moves and fight.sides[THEIRS] and not state.over:
                moves = [move for piece in fight.ready(MINE) for move in _attacks(fight, piece)] or [Wait()]
            self._moves[state] = moves
        return moves

    def outcomes(self, state: Room, move: Move) -> Iterator[Outcome[Room]]:
        if not (isinstance(move, Attack) and move.safe):
            yield 1, [Room(tuple(piece._replace(acted=True) for piece in state.pieces))]
            return
        attacker, target = move.blow.attacker, move.blow.target
        again = attacker.can(Ability.DOUBLE_ATTACK) and move.spot == attacker.square and not attacker.acted
        wounds = {target.hit_points: 1 - move.blow.chance}
        for damage, chance in move.blow.outcomes():
            left = max(target.hit_points - damage, 0)
            wounds[left] = wounds.get(left, 0) + chance
        for left, chance in wounds.items():
            changed = {
                attacker.square: attacker._replace(square=move.spot, acted=True),
                target.square: target._replace(hit_points=left),
            }
            pieces = (changed.get(piece.square, piece) for piece in state.pieces)
            yield chance, [Room(tuple(piece for piece in pieces if piece.hit_points), move.spot if again else None)]

    def estimate(self, state: Room) -> float:
        standing = sum(piece.side == THEIRS for piece in state.pieces)
        return 0 if standing and state.over else 1 - standing / PHASE

    def label(self, state: Room, move: Move) -> str:
        if not isinstance(move, Attack):
            return "nobody is in reach"
        attacker, target = move.blow.attacker, move.blow.target
        walk = "" if move.spot == attacker.square else f" goes to {name(move.spot)} and"
        return f"{tag(attacker)}{walk} attacks {tag(target)}"

    def tell(self, state: Room, move: Move, after: Room) -> str:
        if not (isinstance(move, Attack) and move.safe):
            return "every way there provokes an attack"
        target = move.blow.target
        if not (left := after.fight().pieces.get(target.square)):
            return f"{tag(target)} falls"
        return "a miss" if left == target else f"{tag(target)} is down to {left.hit_points}"

    def ending(self, state: Room) -> str:
        standing = [tag(piece) for piece in state.pieces if piece.side == THEIRS]
        return f"which leaves {listed(standing)} standing" if standing else "so both are down"

    def facts(self, state: Room) -> list[str]:
        fight = state.fight()
        enemies = fight.on(fight.sides[THEIRS])
        if not enemies:
            return ["Both are down."]
        facts = [" ".join(f"{tag(one)} {name(one.square)}: {one.hit_points} HP." for one in enemies)]
        if state.over:
            return facts
        facts += [
            f"Each may walk {WALK}, then hit.",
            "Diagonals cost 2, the table double. Enemies block.",
            "A step from beside an enemy provokes.",
        ]
        for piece in fight.on(fight.sides[MINE]):
            if not piece.acted or piece.square == state.again:
                blows = [aim(fight, piece, enemy) for enemy in enemies]
                hits = [f"{tag(blow.target)} {_odds(blow)}" for blow in blows]
                extras = [words for ability, words in _ABILITIES.items() if piece.can(ability) and not piece.acted]
                for when, bonus in _BONUSES.items():
                    if piece.can(Ability(bonus.name)) and not piece.acted:
                        extras.append(f"{when}, {listed(dict.fromkeys(_odds(blow, bonus) for blow in blows), 'or')}")
                facts.append("; ".join([f"{tag(piece)} hits {listed(hits, 'or')}", *extras]) + ".")
        return [*facts, f"A {DIE} does double damage."]

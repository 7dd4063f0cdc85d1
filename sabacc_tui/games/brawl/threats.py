"""Whom a figure's enemies could attack with their next activations."""

from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.fight import Fight, Piece
from sabacc_tui.games.brawl.rules.squares import Square, Squares, each, has, together
from sabacc_tui.games.brawl.rules.steps import Action
from sabacc_tui.games.brawl.rules.walking import WALK


def _enemies(fight: Fight, side: int) -> list[Activation]:
    return [Activation(fight, enemy) for enemy in fight.on(fight.enemies(side))]


def _spots(enemy: Activation, budget: int) -> Squares:
    return enemy.reach.within(budget) | 1 << enemy.piece.square


def threatened(fight: Fight, piece: Piece) -> Squares:
    """The squares that an enemy can walk up to and strike, and those that a shooter sees from where it stands."""
    fight, ground, squares = fight.copy(), fight.ground, 0
    fight.lift(piece.square)
    for enemy in _enemies(fight, piece.side):
        squares |= ground.around(_spots(enemy, enemy.charge))
        if enemy.shoots:
            squares |= together(square for square in each(ground.open) if ground.sight(enemy.piece.square, square))
    return squares


def attackers(fight: Fight, piece: Piece, spot: Square) -> list[Piece]:
    """Those who could attack it if it stood there."""
    fight, ground = fight.copy(), fight.ground
    fight.put(fight.lift(piece.square)._replace(square=spot))

    def reaches(enemy: Activation) -> bool:
        if _spots(enemy, enemy.charge) & ground.adjacent[spot]:
            return True
        stands = each(_spots(enemy, WALK)) if enemy.shoots else []
        return any(ground.sight(stand, spot) and has(enemy.targets(stand, Action.ATTACK), spot) for stand in stands)

    return [enemy.piece for enemy in _enemies(fight, piece.side) if reaches(enemy)]

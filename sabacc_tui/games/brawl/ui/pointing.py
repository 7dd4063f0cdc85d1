"""The next key on the way to a move, for the lesson."""

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.orders import Orders
from sabacc_tui.games.brawl.rules.squares import Square, where
from sabacc_tui.games.brawl.rules.steps import Act, Place, SquareMove
from sabacc_tui.games.brawl.ui.keys import TARGET_KEYS
from sabacc_tui.ui.play.board import Pointer


def _towards(cursor: Square, square: Square) -> Pointer:
    (x, y), (to_x, to_y) = where(cursor), where(square)
    if x != to_x:
        return Pointer("left" if to_x < x else "right", f"move the cursor: {abs(to_x - x)} more that way")
    return Pointer("up" if to_y < y else "down", f"move the cursor: {abs(to_y - y)} more that way")


def next_key(orders: Orders, move: Move) -> Pointer:
    def name(square: Square) -> str:
        return orders.fight.pieces[square].figure.name

    if isinstance(move, Place) and orders.cursor != move.square:
        return _towards(orders.cursor, move.square)
    if isinstance(move, SquareMove):
        return Pointer("enter") if orders.cursor == move.square else Pointer("tab", f"find the {name(move.square)}")
    if not (isinstance(move, Act) and orders.activation):
        return Pointer("enter") if orders.view.moves()[orders.choice] == move else Pointer("up", "change your choice")
    if orders.activation.piece.square != move.square:
        return Pointer("tab", f"choose your {name(move.square)}")
    if orders.spot not in (None, move.end):
        return Pointer("u", "undo that move")
    if move.action:
        key = dict(zip(orders.targets, TARGET_KEYS, strict=False)).get(move.target, "t")
        return Pointer("enter") if orders.cursor == move.target else Pointer(key, f"aim at the {name(move.target)}")
    if orders.cursor != move.end:
        return _towards(orders.cursor, move.end)
    return Pointer("enter", "walk there" if orders.spot is None else "")

"""The next key on the way to a move, from wherever the learner has wandered to on the board."""

from typing import Any, NamedTuple

from sabacc_tui.games.brawl.squares import Square, where
from sabacc_tui.games.brawl.steps import Act, SquareMove
from sabacc_tui.games.denon.posts import Post
from sabacc_tui.games.sabacc.steps import Bet, Call, Check, Draw, Fold, Raise, See, Stand, Switch
from sabacc_tui.games.steps import Move
from sabacc_tui.ui.brawl.board import BrawlBoard
from sabacc_tui.ui.brawl.orders import Orders
from sabacc_tui.ui.denon.board import DenonBoard
from sabacc_tui.ui.denon.draft import CARD, CORE, SKIFTER, Draft, Row
from sabacc_tui.ui.denon.options import CARD_WORDS, SKIFTER_WORDS
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.sabacc.board import CardBoard
from sabacc_tui.ui.sabacc.faces import short_name

_CARD_KEYS = {Check: "k", See: "e", Fold: "f", Draw: "d", Stand: "s", Switch: "w", Call: "c"}


class Pointer(NamedTuple):
    key: str
    # What it does, or nothing for the key that makes the move: the lesson has its own words for that.
    to: str = ""


def point(board: Board[Any], move: Move) -> Pointer:
    if isinstance(board, CardBoard):
        return _at_cards(board, move)
    if isinstance(board, DenonBoard) and board.draft and isinstance(move, Post):
        return _at_dice(board.draft, move)
    if isinstance(board, BrawlBoard) and board.orders:
        return _in_a_brawl(board.orders, move)
    return Pointer("enter")


def _at_cards(board: CardBoard, move: Move) -> Pointer:
    if isinstance(move, Bet | Raise):
        if not board.wager:
            return Pointer("b", "place a bet")
        if board.wager.amount != move.amount:
            over = board.wager.amount - move.amount
            key = "right" if over < 0 else "down" if over >= 15 else "left"
            return Pointer(key, f"bring it {'up' if over < 0 else 'down'} to {move.amount}")
        return Pointer("enter")
    if isinstance(move, Switch) and board.active_card != move.card:
        key = "left" if board.view.cards.index(move.card) < board.active else "right"
        return Pointer(key, f"make the {short_name(move.card)} your Active Card")
    return Pointer(_CARD_KEYS[type(move)])


def _at_dice(draft: Draft, post: Post) -> Pointer:
    goal = Draft(draft.held, draft.flashing)
    goal.copy(post)
    # Each row that is not yet as it should be: its name, and how to mend it.
    wrong: dict[Row, tuple[str, Pointer]] = {}
    if draft.core != goal.core:
        key = "space" if goal.core == draft.held.core else "left" if draft.core < goal.core else "right"
        wrong[CORE] = "your Core Value", Pointer(key, f"lock {goal.core} of Core Value in the InterField")
    for place in sorted(draft.locked ^ goal.locked):
        title = draft.held.specials[place].title
        wrong[place] = title, Pointer("space", f"{'lock' if place in goal.locked else 'unlock'} {title}")
    if draft.card != goal.card:
        wrong[CARD] = "the Card row", Pointer("right", f"pick “{CARD_WORDS[goal.card]}”")
    if draft.skifter != goal.skifter:
        wrong[SKIFTER] = "the Skifter row", Pointer("right", f"pick “{SKIFTER_WORDS[goal.skifter]}”")
    if not wrong:
        return Pointer("enter")
    if draft.row in wrong:
        return wrong[draft.row][1]
    row = next(iter(wrong))
    return Pointer("up" if draft.rows.index(row) < draft.rows.index(draft.row) else "down", f"go to {wrong[row][0]}")


def _in_a_brawl(orders: Orders, move: Move) -> Pointer:
    def name(square: Square) -> str:
        return orders.fight.pieces[square].figure.name

    if isinstance(move, SquareMove):
        return Pointer("enter") if orders.cursor == move.square else Pointer("tab", f"find the {name(move.square)}")
    if not (isinstance(move, Act) and orders.activation):
        return Pointer("enter") if orders.view.moves()[orders.choice] == move else Pointer("up", "change your choice")
    if orders.activation.piece.square != move.square:
        return Pointer("tab", f"choose your {name(move.square)}")
    if orders.spot not in (None, move.end):
        return Pointer("u", "undo that move")
    if move.deed:
        return Pointer("enter") if orders.cursor == move.target else Pointer("t", f"aim at the {name(move.target)}")
    (x, y), (to_x, to_y) = where(orders.cursor), where(move.end)
    if x != to_x:
        return Pointer("left" if to_x < x else "right", f"move the cursor: {abs(to_x - x)} more that way")
    if y != to_y:
        return Pointer("up" if to_y < y else "down", f"move the cursor: {abs(to_y - y)} more that way")
    return Pointer("enter", "walk there" if orders.spot is None else "")

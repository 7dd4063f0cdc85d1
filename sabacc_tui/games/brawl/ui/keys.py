"""The keys that answer each of a brawl's questions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sabacc_tui.games.brawl.orders import Orders
from sabacc_tui.games.brawl.rules.questions import Picking, Starting
from sabacc_tui.games.brawl.rules.squares import has
from sabacc_tui.games.brawl.rules.steps import Act, Action, Pick, Place, Scatter
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.ui import words
from sabacc_tui.ui.base import nothing
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.play.coach import play_for_me
from sabacc_tui.ui.widgets.keys import Key

_ARROWS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
# The first four digits are the tabs', and most other letters are taken.
TARGET_KEYS = "567890efikopsvwy"
# Enter's button keeps one width, so that the others stay put as the cursor moves.
_ENTER_WIDTH = len("Find a target")
_ACTION_KEYS = {Action.JAB: "j", Action.BRIBE: "b", Action.GRENADE: "g"}


def order_keys(
    board: Board[BrawlView],
    orders: Orders,
    set_up_by_hand: Callable[[], object] | None,
    toggle_threats: Callable[[], object],
) -> list[Key]:
    """The keys for giving orders, Enter's first. `set_up_by_hand` is None once the player has chosen that."""
    view, auto = orders.view, Key("a", "Play for me", partial(play_for_me, board), button=True, answers=True)
    if labels := words.choices(view):
        # A phone has no rows to list these two in.
        others = [1 - orders.choice] if board.narrow and isinstance(view.question, Starting) else []
        return [
            board.move_key("enter", labels[orders.choice], view.moves()[orders.choice]),
            *(board.move_key("o", labels[place], view.moves()[place]) for place in others),
            auto,
            *(Key(key, "choose", partial(_choose, orders, by, len(labels))) for key, by in (("up", -1), ("down", 1))),
            Key("tab", "", partial(_choose, orders, 1, len(labels))),
        ]
    if not view.fight.round and set_up_by_hand:
        return [
            board.move_key("enter", "Quick set-up", Scatter()),
            Key("m", "Place by hand", set_up_by_hand, button=True),
            replace(auto, label="", button=False),
        ]
    cursor = [Key(key, "cursor", partial(orders.step, *by)) for key, by in _ARROWS.items()]
    cycling = [Key("tab", "next", orders.next_figure), Key("shift+tab", "", partial(orders.next_figure, -1))]
    if orders.activation:
        aiming = Key("t", "", orders.next_target, None if orders.targets else "Nobody is in reach.")
        targets = [
            Key(key, "", partial(orders.aim_at, square))
            for key, square in zip(TARGET_KEYS, orders.targets, strict=False)
        ]
        cancel = [Key("escape", "cancel", orders.cancel)] if orders.aiming else []
        threats = Key("d", "threats", toggle_threats)
        return [*_activation_keys(board, orders, auto), *cursor, *cycling, aiming, *targets, threats, *cancel]
    if isinstance(view.question, Picking):
        piece = view.fight.pieces.get(orders.cursor)
        label = f"Pick {piece.figure.name}" if piece and has(orders.open, orders.cursor) else "Pick"
        return [board.move_key("enter", label, Pick(orders.cursor)), auto, *cursor, *cycling]
    rest = auto if view.fight.round else board.move_key("a", "Place the rest for me", Scatter())
    return [board.move_key("enter", "Place here", Place(orders.cursor)), rest, *cursor, *cycling]


def _choose(orders: Orders, by: int, count: int) -> None:
    orders.choice = (orders.choice + by) % count


def _activation_keys(board: Board[BrawlView], orders: Orders, auto: Key) -> list[Key]:
    activation, cursor = orders.activation, orders.cursor
    assert activation
    deeds = [
        board.move_key(key, action.title(), act)
        for action, key in _ACTION_KEYS.items()
        if (act := orders.attack(action, cursor))
    ]
    target = orders.fight.pieces.get(cursor)
    if target and target.side == activation.piece.side and (punch := orders.attack(Action.ATTACK, cursor)):
        deeds.append(board.move_key("z", "Sucker punch", punch))
    undo = Key("u", "Undo", orders.undo, None if orders.spot is not None else "There is no move to undo.", not deeds)
    enter = _enter(board, orders)
    return [
        enter if deeds or board.narrow else replace(enter, label=enter.label.ljust(_ENTER_WIDTH)),
        *deeds,
        board.move_key("x", "End" if deeds else "End activation", orders.ending),
        undo,
        auto,
        *([board.move_key("space", "", orders.ending, button=False)] if activation.rest else []),
    ]


def _enter(board: Board[BrawlView], orders: Orders) -> Key:
    activation, cursor, view = orders.activation, orders.cursor, orders.view
    assert activation
    piece = orders.fight.pieces.get(cursor)

    def local(label: str, action: Callable[[], object], refusal: str | None = None) -> Key:
        return Key("enter", label, action, refusal, button=True)

    if cursor == orders.spot and activation.duty:
        if not orders.targets:
            return local("Go back", orders.undo)
        return local("Find a target", orders.next_target)
    if cursor == orders.spot:
        return board.move_key("enter", "Stop here", orders.ending)
    if cursor == activation.piece.square:
        nobody = None if orders.targets else "Nobody is in reach. Pick a square with the arrows."
        return local("Find a target", orders.next_target, nobody)
    if cursor in view.activations and not (
        piece and piece.side != activation.piece.side and orders.attack(Action.ATTACK, cursor)
    ):
        return local("Choose", partial(orders.choose, cursor))
    if not piece:
        reachable = has(activation.reach.within(activation.run), cursor)
        too_far = f"{'You' if activation.piece.figure.leader else 'It'} can't get there."
        return local("Move here", partial(orders.walk_to, cursor), None if reachable else too_far)
    if piece.side == activation.piece.side:
        return local("Choose", nothing, view.why_idle(cursor))
    if act := orders.attack(Action.ATTACK, cursor):
        return board.move_key("enter", "Attack", act)
    walk = orders.ending
    beside = has(orders.fight.ground.adjacent[walk.end], cursor) or activation.shoots
    refusal = activation.objection(Act(walk.square, walk.path, Action.ATTACK, cursor)) if beside else None
    duty = activation.duty if not has(orders.fight.sides[0], cursor) else ""
    return local("Attack", nothing, refusal or duty or f"{piece.figure.name} is out of reach.")

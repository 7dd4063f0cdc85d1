"""Two dice, rolling or waiting to be picked."""

from functools import partial

from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR
from sabacc_tui.games.kessel.rules.steps import Pick
from sabacc_tui.games.kessel.rules.view import Phase
from sabacc_tui.games.kessel.ui.board import DIE_KEYS, KesselBoard
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.felt import draw_die
from sabacc_tui.ui.widgets.page import page_of


def has_dice(board: KesselBoard) -> bool:
    return bool(board.view.dice) or isinstance(board.moving, events.Rolled)


def draw_dice(canvas: Canvas, board: KesselBoard) -> None:
    """Each over the hand that it would make, if there is a row for that."""
    view, progress, rolling = board.view, board.model.progress, isinstance(board.moving, events.Rolled)
    half, top = min(canvas.width // 2, 17), max((canvas.height - 4) // 2, 0)
    for place, key in enumerate(DIE_KEYS):
        spot = canvas.window(canvas.width // 2 + (place - 1) * half, 0, half, canvas.height)
        face = (int(progress * 11) * 5 + 3 * place) % 6 + 1 if rolling else view.dice[place]
        hop = (int(progress * 9) + place) % 2 if rolling and top and progress < 0.8 else 0
        if canvas.height < 3 or half < 8:
            spot.centre((canvas.height - 1) // 2, (f" {face} ", "text bold reverse"))
        else:
            draw_die(spot.window((half - 7) // 2, top - hop, 7, 3), face, 6, "text")
        if rolling or not view.my_move:
            continue
        if view.phase is Phase.REVEAL and IMPOSTOR not in (hand := view.picking(face)):
            ink = "accent bold" if Pick(face) == view.safe_move() else "text"
            spot.centre(top + 3, (view.ranking.describe(hand), ink))
        spot.on_click(partial(page_of(board).press, board.move_key(key, "", Pick(face)).by_mouse()), height=spot.height)

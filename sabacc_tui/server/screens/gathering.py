"""A shared table before its first deal: who has come, who is ready, and the talk."""

from collections.abc import Sequence

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import Player
from sabacc_tui.server.listing import rules_in_brief
from sabacc_tui.table.frames import Frame, NightView
from sabacc_tui.text import counted
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, wrap
from sabacc_tui.ui.paint.scene import SMALLEST_SCENE, title_scene
from sabacc_tui.ui.play.log import draw_log
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.painted import Painted

SEATS_HEIGHT, TALK_HEIGHT = 10, 10


class Gathering(Painted):
    def __init__(self, table: TableScreen) -> None:
        super().__init__()
        self.table = table

    def paint(self, canvas: Canvas) -> None:
        frame = self.table.model.frame
        if app_of(self).narrow:
            y = _draw_briefly(canvas, frame)
        else:
            y = max(canvas.height - SEATS_HEIGHT - TALK_HEIGHT, 0)
            if y >= SMALLEST_SCENE:
                canvas.copy(title_scene(canvas.width, y, canvas.palette))
            else:
                y = 0
            _draw_in_full(canvas.window(0, y, canvas.width, SEATS_HEIGHT), frame)
            y += SEATS_HEIGHT
        draw_log(canvas.window(0, y, canvas.width, canvas.height - y).frame("Table talk"), self.table.board)


def _draw_seats(canvas: Canvas, players: Sequence[Player], night: NightView) -> None:
    for y, player in enumerate(players):
        end = canvas.right(canvas.width, y, _state(player, night))
        name = "A free seat" if player.bot else player.name
        canvas.put(0, y, fit(name, end - 1), "muted" if player.bot else "text bold")


def _draw_in_full(canvas: Canvas, frame: Frame) -> None:
    night = frame.night
    game, half = GAMES[night.game], canvas.width // 2
    _draw_seats(canvas.window(0, 0, half, canvas.height).frame(night.name), night.seated, night)
    about = canvas.window(half, 0, canvas.width - half, canvas.height).frame(night.format.title(night))
    about.paragraph(about.paragraph(0, game.pitch) + 1, "\n".join(rules_in_brief(frame)), "muted")


def _draw_briefly(canvas: Canvas, frame: Frame) -> int:
    """Draws the people, and as much about the game as leaves room to talk. Returns the row after them."""
    night = frame.night
    people = [player for player in night.seated if not player.bot]
    free = len(night.seated) - len(people)
    about = [
        f"{night.format.title(night)}, {counted(free, 'free seat') if free else 'full'}",
        *rules_in_brief(frame),
    ]
    lines = wrap("\n".join(about), canvas.width - 4)[: max(canvas.height - len(people) - 7, 1)]
    height = len(people) + len(lines) + 2
    inside = canvas.window(0, 0, canvas.width, height).frame(night.name)
    _draw_seats(inside, people, night)
    inside.paragraph(len(people), "\n".join(lines), "muted")
    return height


def _state(player: Player, night: NightView) -> Span:
    if player.bot:
        return f"{player.name} keeps it warm", "muted"
    if where := night.whereabouts(player):
        return where, "muted"
    if night.room and night.room.slow:
        return "has a seat", "good bold"
    return ("not ready yet", "accent") if player.id in night.asked else ("ready", "good bold")

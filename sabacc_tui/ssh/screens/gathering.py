"""A shared table before its first deal: who has come, who is ready, and the talk."""

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import Player
from sabacc_tui.table.frames import NightView
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit
from sabacc_tui.ui.play.log import draw_log
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.painted import Painted

SEATS_HEIGHT = 10


class Gathering(Painted):
    def __init__(self, table: TableScreen) -> None:
        super().__init__()
        self.table = table

    def paint(self, canvas: Canvas) -> None:
        night, half = self.table.model.frame.night, canvas.width // 2
        seats = canvas.window(0, 0, half, SEATS_HEIGHT).frame(fit(night.name, half - 8))
        for y, player in enumerate(night.seated):
            end = seats.right(seats.width, y, _state(player, night))
            name = "A free seat" if player.bot else player.name
            seats.put(0, y, fit(name, end - 1), "muted" if player.bot else "text bold")
        game = GAMES[night.game]
        about = canvas.window(half, 0, canvas.width - half, SEATS_HEIGHT).frame(game.title)
        for y, line in enumerate(game.summary(night.rules), about.paragraph(0, game.pitch) + 1):
            about.put(0, y, fit(line, about.width), "muted")
        talk = canvas.window(0, SEATS_HEIGHT, canvas.width, canvas.height - SEATS_HEIGHT)
        draw_log(talk.frame("Table talk"), self.table.board)


def _state(player: Player, night: NightView) -> Span:
    if player.bot:
        return f"{player.name} keeps it warm", "muted"
    if player.away:
        return "sitting out", "muted"
    return ("not ready yet", "accent") if player.id in night.asked else ("ready", "good bold")

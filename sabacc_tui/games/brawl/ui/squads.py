"""Lists: every figure on the map, and at the end who felled whom."""

from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, rival
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.panel import draw_health
from sabacc_tui.games.brawl.ui.tiles import colours
from sabacc_tui.games.brawl.ui.words import ability_names
from sabacc_tui.text import capital, signed
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.lettering import draw_number
from sabacc_tui.ui.play.board import Pane


class Squads(Pane[BrawlBoard]):
    def paint(self, canvas: Canvas) -> None:
        fight, mine = self.board.view.fight, self.board.mine
        inside = canvas.frame("Everyone in the room")
        for x, title in {21: "Pts", 25: "Health", 41: "Atk Dmg Def", 54: "Abilities"}.items():
            inside.put(x, 0, title, "muted")
        pieces = [piece for side in (mine, rival(mine), TROOPERS, GAWKERS) for piece in fight.on(fight.sides[side])]
        self.board.scrolled = max(min(self.board.scrolled, len(pieces) - inside.height + 1), 0)
        for y, piece in enumerate(pieces[self.board.scrolled :], 1):
            figure, (sign, ink) = piece.figure, colours(piece.side, mine)
            name, pen = (figure.name.lower(), ink) if piece.acted else (figure.name, f"{ink} bold")
            inside.put(0, y, fit(sign + name, 20), pen)
            inside.put(21, y, f"{figure.cost:>3}")
            draw_health(inside, 25, y, piece, ink)
            inside.put(41, y, f"{signed(figure.attack):>3}{figure.damage:>4}{figure.defense:>4}")
            inside.put(54, y, fit(ability_names(figure, inside.width - 54), inside.width - 54), "shift")


class Aftermath(Pane[BrawlBoard]):
    def paint(self, canvas: Canvas) -> None:
        view, voice, mine = self.board.view, self.board.model.voice, self.board.mine
        if not isinstance(ended := view.log[-1], events.Ended):
            return
        width, top = min(canvas.width, 110), 1 if canvas.height > 24 else 0
        canvas = canvas.window((canvas.width - width) // 2, top, width, min(canvas.height, 30))
        canvas.centre(0, (ended.headline(voice), "accent bold"))
        canvas.centre(1, (ended.why, "muted"))
        for place, seat in enumerate((mine, rival(mine))):
            ink = colours(seat, mine).ink
            box = canvas.window(place * (width // 2), 2, width // 2, canvas.height - 2)
            inside = box.frame(("★ " if seat == ended.winner else "") + voice.who(seat), title_ink=f"{ink} bold")
            draw_number(inside.window(0, 0, inside.width, 3), view.fight.points[seat], ink)
            actions = [row for event in view.log if (row := _scored(event, seat, inside.width - 4))]
            if len(actions) > (room := inside.height - 4):
                rest = actions[room - 1 :]
                actions[room - 1 :] = [(f"and {len(rest)} more", sum(points for _, points in rest))]
            for y, (what, points) in enumerate(actions, 4):
                inside.put(0, y, fit(what, inside.width - 4))
                inside.right(inside.width, y, (signed(points), f"{ink} bold"))


def _scored(event: object, seat: int, width: int) -> tuple[str, int] | None:
    match event:
        case events.Felled(fallen) if fallen.scorer == seat:
            by, victim = fallen.by.figure.name, fallen.piece.figure.name
            return f"{by if len(by + victim) + 3 <= width else by.split()[-1]} ✕ {victim}", fallen.points
        case events.Scored(scorer, points, why) if scorer == seat:
            return capital(why) if points > 0 else f"Paid back {why}", points
    return None

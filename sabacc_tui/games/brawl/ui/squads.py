"""Lists: every figure on the map, and at the end who felled whom."""

from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fallen, Piece, rival
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.leaders import draw_leaders
from sabacc_tui.games.brawl.ui.lists import draw_member, draw_rule, numbers
from sabacc_tui.games.brawl.ui.tiles import side_ink
from sabacc_tui.games.brawl.ui.words import shortened, worth
from sabacc_tui.games.brawl.words import ABILITIES
from sabacc_tui.text import capital, counted, signed
from sabacc_tui.ui.paint.canvas import Canvas, fit, wrap
from sabacc_tui.ui.paint.lettering import draw_number
from sabacc_tui.ui.play.board import Pane
from sabacc_tui.ui.widgets.painted import draw_centred

# The columns of a figure's name and health, and of its numbers.
MEMBER, NUMBERS = 32, 34
# From this many rows, the aftermath has large faces.
FACES = 18


class Squads(Pane[BrawlBoard]):
    def paint(self, canvas: Canvas) -> None:
        board, fight, mine = self.board, self.board.view.fight, self.board.mine
        inside = canvas.frame("Everyone in the room")
        pieces = [piece for side in (mine, rival(mine), TROOPERS, GAWKERS) for piece in fight.on(fight.sides[side])]
        blocks = [self._about(piece, inside) for piece in pieces]
        heights = [height for height, _ in blocks]
        last = next((top for top in range(len(pieces)) if sum(heights[top:]) <= inside.height), len(pieces) - 1)
        board.scrolled, y = max(min(board.scrolled, last), 0), 0
        for place in range(board.scrolled, len(pieces)):
            piece, (height, about) = pieces[place], blocks[place]
            if y + height > inside.height:
                canvas.right(canvas.width - 2, canvas.height - 1, (f" ▼ {len(pieces) - place} more ", "accent"))
                break
            facts = [*numbers(piece.figure), (f"  {worth(piece.figure)}", "muted")]
            if inside.width < MEMBER + NUMBERS + 2:
                draw_member(inside.window(0, y, inside.width, 1), piece, board)
                inside.write(3, y + 1, *facts)
            else:
                draw_member(inside.window(0, y, MEMBER, 1), piece, board)
                inside.write(MEMBER + 2, y, *facts)
            for x, row, line, ink in about:
                inside.put(x, y + row, line, ink)
            y += height

    def _about(self, piece: Piece, inside: Canvas) -> tuple[int, list[tuple[int, int, str, str]]]:
        """A figure's height, and where each line about its abilities goes."""
        figure, beside = piece.figure, MEMBER + NUMBERS + 2
        if inside.width - beside >= 40:
            lines = [(f"{ability}: {ABILITIES[ability]}", "shift") for ability in figure.abilities]
            x, top, lines = beside, 0, lines or [(figure.line, "muted")]
        else:
            x, top = 3, 2 if inside.width < beside else 1
            lines = [(", ".join(figure.abilities), "shift")] if figure.abilities else []
        rows = [(line, ink) for text, ink in lines for line in wrap(text, inside.width - x)]
        return max(top + len(rows), 1), [(x, row, *line) for row, line in enumerate(rows, top)]


class Aftermath(Pane[BrawlBoard]):
    def paint(self, canvas: Canvas) -> None:
        view, voice, mine = self.board.view, self.board.model.voice, self.board.mine
        if not isinstance(ended := view.log[-1], events.Ended):
            return
        y = draw_centred(canvas, draw_centred(canvas, 0, ended.headline(voice), "accent bold"), ended.why, "muted")
        canvas = canvas.window(1, 0, canvas.width - 2, canvas.height)
        if self.board.short:
            y += draw_leaders(canvas.window(0, y, canvas.width, canvas.height), self.board, canvas.height >= FACES)
        scores = {
            seat: [row for event in view.log if (row := _scored(event, seat, canvas.width - 4))]
            for seat in (mine, rival(mine))
        }
        large = not self.board.short and canvas.height - y >= sum(map(len, scores.values())) + 10
        for seat, actions in scores.items():
            ink, points = side_ink(seat, mine), view.fight.points[seat]
            # The first list leaves the second what it needs, or half.
            kept = min(len(scores[rival(mine)]) + 1, (canvas.height - y) // 2) if seat == mine else 0
            draw_rule(canvas, y, "", "" if large or self.board.short else counted(points, "point"))
            name = fit(voice.who(seat), canvas.width - 14)
            canvas.window(0, y, canvas.width, 1).portrays(self.board.night.sitting[seat - 1])
            canvas.put(0, y, f"★ {name} " if seat == ended.winner else f"{name} ", f"{ink} bold")
            if large:
                draw_number(canvas.window(0, y + 1, canvas.width, 3), points, ink)
            y += 5 if large else 1
            # A knockout has no points, and comes first.
            actions.sort(key=lambda action: action[1] != 0)
            if len(actions) > (room := max(canvas.height - y - kept, 1)):
                rest = actions[room - 1 :]
                more = f"and {len(rest)} more" if rest[0][1] else f"A knockout, and {len(rest) - 1} more"
                actions[room - 1 :] = [(more, sum(points for _, points in rest))]
            for what, scored in actions:
                canvas.put(0, y, fit(what, canvas.width - 4))
                canvas.right(canvas.width, y, (signed(scored) if scored else "KO", f"{ink} bold"))
                y += 1


def _gainer(fallen: Fallen) -> int:
    return rival(fallen.piece.side) if fallen.piece.figure.leader else fallen.scorer


def _scored(event: object, seat: int, width: int) -> tuple[str, int] | None:
    match event:
        case events.Felled(fallen) if seat == _gainer(fallen):
            by, victim = fallen.by.figure.name, fallen.piece.figure.name
            by = by if len(by + victim) + 3 <= width else by.split()[-1]
            return f"{by} ✕ {shortened(victim, width - len(by) - 3)}", fallen.points
        case events.Scored(scorer, points, why) if scorer == seat:
            return capital(why) if points > 0 else f"Paid back {why}", points
    return None

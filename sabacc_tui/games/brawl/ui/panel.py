"""Beside the map: the round's event, the figure in hand, and whatever is under the cursor."""

from functools import partial

from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.activation import Plan
from sabacc_tui.games.brawl.rules.arena import BAR, CRATE, STREET, TABLE, WALL
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Placing, Recalling, Summoning
from sabacc_tui.games.brawl.rules.squares import where
from sabacc_tui.games.brawl.rules.steps import Action
from sabacc_tui.games.brawl.ui import words
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.orders import Orders
from sabacc_tui.games.brawl.ui.tiles import colours
from sabacc_tui.text import signed
from sabacc_tui.ui.paint.canvas import Canvas, fit, wrap
from sabacc_tui.ui.play.board import Pane
from sabacc_tui.ui.play.log import draw_log

_TERRAIN = {
    WALL: "Wall",
    TABLE: "Table: double cost",
    BAR: "Bar: double cost",
    CRATE: "Crate: double cost",
    STREET: "Street",
}
HEALTH = 8


def draw_health(canvas: Canvas, x: int, y: int, piece: Piece, ink: str) -> int:
    full = -(-piece.hit_points * HEALTH // piece.figure.hit_points)
    health = f" {piece.hit_points}/{piece.figure.hit_points}"
    return canvas.write(x, y, ("■" * full, ink), ("·" * (HEALTH - full), "muted"), (health, "text bold"))


def draw_figure(box: Canvas, piece: Piece, mine: int, notes: list[tuple[str, str]]) -> None:
    """Its numbers, then the notes, and then as much about it as there is room for."""
    figure, (sign, ink) = piece.figure, colours(piece.side, mine)
    inside = box.frame(f"{sign}{figure.name}".strip(), title_ink=f"{'text' if piece.side == GAWKERS else ink} bold")
    box.right(box.width - 2, 0, (f" {figure.cost} pts ", "muted"))
    state = "gawker" if piece.side == GAWKERS else "has acted" if piece.acted else ""
    draw_health(inside, 0, 0, piece, ink)
    inside.right(inside.width, 0, (state, "muted"))
    x = 0
    for label, value in (("Atk", signed(figure.attack)), ("Dmg", figure.damage), ("Def", figure.defense)):
        x = inside.write(x, 1, (f"{label} ", "muted"), (str(value), "text bold")) + 3
    room = inside.height - 2 - len(notes)
    explained = [
        line for ability in figure.abilities for line in wrap(f"{ability}: {words.ABILITIES[ability]}", inside.width)
    ]
    names = wrap(words.ability_names(figure, inside.width * max(room, 1)), inside.width) if figure.abilities else []
    lines = [(line, "shift") for line in (explained if len(explained) <= room else names)]
    if len(lines) > max(room, 1):
        lines[max(room, 1) - 1 :] = [(" ".join(line for line, _ in lines[max(room, 1) - 1 :]), "shift")]
    character = [(line, "muted") for line in wrap(figure.line, inside.width)]
    if len(lines) + len(character) <= room:
        notes = [*notes, *character]
    for y, (line, tone) in enumerate([*lines, *notes], 2):
        inside.put(0, y, fit(line, inside.width), tone)


class Panel(Pane[BrawlBoard]):
    def paint(self, canvas: Canvas) -> None:
        board, orders = self.board, self.board.orders
        y = self._draw_event(canvas)
        rest = min(canvas.height - y, 18)
        if orders and (labels := words.choices(board.view)):
            self._draw_choices(canvas.window(0, y, canvas.width, rest), orders, labels)
        else:
            tall = 8 if rest >= 18 else 5
            upper = canvas.window(0, y, canvas.width, tall)
            self._draw_actor(upper, canvas.window(0, y + tall, canvas.width, rest - tall))
        if canvas.height - y - rest > 3:
            draw_log(canvas.window(0, y + rest, canvas.width, canvas.height - y - rest).frame("Log"), board)

    def _draw_event(self, canvas: Canvas) -> int:
        if began := self.board.round_began:
            title, effect = began.confusion.title, began.effect(self.board.model.voice)
        else:
            title, effect = self.board.view.fight.ground.map.name, "Fell figures to score their cost. Most points wins."
        lines = wrap(effect, canvas.width - 4)
        inside = canvas.window(0, 0, canvas.width, max(len(lines), 3) + 2).frame(ink="accent" if began else "line")
        padded = fit(f" {title} " if len(title) <= canvas.width - 6 else title, canvas.width - 2)
        canvas.put(1 if padded == title else 2, 0, padded, "accent bold")
        inside.paragraph(0, effect)
        return inside.height + 2

    def _draw_actor(self, upper: Canvas, lower: Canvas) -> None:
        board, orders, fight = self.board, self.board.orders, self.board.view.fight
        question, event = board.view.question, board.frame.event
        actor, other = None, fight.pieces.get(board.cursor) if board.pointing else None
        if orders and orders.activation:
            actor = orders.activation.piece
        elif orders and isinstance(question, Placing):
            actor = Piece(question.figure, question.side, 0, question.figure.hit_points)
        elif not orders and isinstance(event, events.Attacked):
            actor, other = event.blow.attacker, fight.pieces.get(event.blow.target.square)
        elif not orders and isinstance(event, events.Walked | events.Joined | events.Placed | events.Waited):
            actor = event.piece
        if actor:
            draw_figure(upper, actor, board.mine, [])
        else:
            self._draw_legend(upper.frame("Who is who"))
        notes = self._notes(orders) if orders else []
        if other and other != actor:
            draw_figure(lower, other, board.mine, notes[: lower.height - 5])
        elif notes or (board.pointing and not other):
            x, y = where(board.cursor)
            inside = lower.frame(_TERRAIN.get(fight.ground.map.rows[y][x], "Floor"), title_ink="muted")
            for row, (line, ink) in enumerate(notes):
                inside.put(0, row, fit(line, inside.width), ink)
            if not notes:
                self._draw_legend(inside.window(0, 1, inside.width, 3))
        elif actor:
            self._draw_legend(lower.frame("Who is who"))

    def _draw_legend(self, canvas: Canvas) -> None:
        voice, mine = self.board.model.voice, self.board.mine
        x = 0
        for seat in (mine, rival(mine)):
            sign, ink = colours(seat, mine)
            x = canvas.put(canvas.put(x, 0, f"{sign}A", "background bold", ink) + 1, 0, fit(voice.who(seat), 11)) + 2
        x = canvas.write(0, 1, ("a", "text bold"), (" gawker ", "muted"), ("*a", "text bold"), (" in reach ", "muted"))
        if self.board.view.fight.sides[TROOPERS]:
            canvas.write(x, 1, ("!A", "text bold reverse"), (" trooper", "muted"))
        x = canvas.write(0, 2, ("+a", "good bold"), (" has acted  ", "muted"))
        canvas.write(x, 2, ("+a", "good bold underline"), (" hurt", "muted"))

    def _notes(self, orders: Orders) -> list[tuple[str, str]]:
        if not (act := orders.pointed) or not orders.activation:
            return []
        notes = [(f"✕ {fit(b.attacker.figure.name, 17)} {words.odds(b)}", "bad") for _, b in orders.provoked(act)]
        if act.action is Action.ATTACK:
            blow = orders.activation.blow(Plan(act.end, act.action, act.target))
            notes.append((", ".join([f"Needs {blow.needs}+", *(bonus.name for bonus in blow.bonuses)]), "accent"))
            if blow.target.side == GAWKERS:
                notes.append(("Left up, it joins the enemy.", "muted"))
        return notes

    def _draw_choices(self, canvas: Canvas, orders: Orders, labels: list[str]) -> None:
        if isinstance(question := orders.view.question, Recalling):
            figure = question.fallen[orders.choice].piece.figure
            piece = Piece(figure, orders.view.seat or 0, 0, figure.hit_points)
            draw_figure(canvas.window(0, canvas.height - 5, canvas.width, 5), piece, self.board.mine, [])
            canvas = canvas.window(0, 0, canvas.width, canvas.height - 5)
        elif isinstance(question, Summoning):
            kinds = list(dict.fromkeys(question.groups[orders.choice]))
            for y, kind in enumerate(kinds, canvas.height - len(kinds)):
                numbers = f" {kind.cost} pts {kind.hit_points} hp {signed(kind.attack)}/{kind.damage}"
                canvas.write(1, y, (fit(kind.name, canvas.width - len(numbers) - 1), "text bold"), (numbers, "muted"))
            canvas = canvas.window(0, 0, canvas.width, canvas.height - len(kinds))
        inside = canvas.window(0, 0, canvas.width, min(canvas.height, len(labels) + 2)).frame("Choose")
        if (spare := canvas.height - len(labels) - 2) >= 5:
            self._draw_legend(canvas.window(0, canvas.height - spare, canvas.width, 5).frame("Who is who"))
        top = max(orders.choice + 1 - inside.height, 0)
        for y, label in enumerate(labels[top:]):
            chosen = top + y == orders.choice
            inside.put(0, y, fit(f"{'▸' if chosen else ' '}{label}", inside.width), "accent bold" if chosen else "text")
            inside.on_click(partial(self.board.click_choice, top + y), y=y)

"""Beside the map, or under it on a phone: the score, the event, the squads, the targets and the figure pointed at."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from sabacc_tui.games.brawl.orders import Orders
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Placing, Recalling, Starting, Summoning
from sabacc_tui.games.brawl.rules.squares import Square
from sabacc_tui.games.brawl.ui import words
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.feed import draw_feed
from sabacc_tui.games.brawl.ui.keys import TARGET_KEYS
from sabacc_tui.games.brawl.ui.leaders import draw_leaders, draw_leaders_in_a_row, goal
from sabacc_tui.games.brawl.ui.lists import draw_card, draw_member, draw_rule, draw_score, health_spans, numbers
from sabacc_tui.games.brawl.ui.tiles import draw_tag
from sabacc_tui.text import percent, signed
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, span_width
from sabacc_tui.ui.play.board import Pane

# Columns for a figure in a squad too large to list by name, and for a target on a phone.
MEMBER, CHIP = 11, 9
# From this many rows, the panel has the feed and the long form of a figure's card.
TALL = 26
# An event's title and effect, on a phone.
EVENT_ROWS = 3


def _page(count: int, place: int, room: int) -> range:
    """The part of a list that holds a place."""
    top = min(place // max(room, 1) * room, max(count - room, 0))
    return range(top, min(top + room, count))


def _columns(squads: list[list[Piece]], rows: int, most: int) -> list[list[Piece]]:
    """Lays squads out in one column if that holds everybody, or else one each, or else in as many as will go in."""

    def cut(pieces: list[Piece]) -> list[list[Piece]]:
        even = ceil(len(pieces) / min(ceil(len(pieces) / rows), most))
        return [pieces[top : top + min(even, rows)] for top in range(0, len(pieces), min(even, rows))]

    packed = cut([piece for squad in squads for piece in squad])
    apart = [column for squad in squads for column in cut(squad)]
    return apart if len(packed) > 1 and len(apart) <= most else packed[:most]


def _below(canvas: Canvas, y: int, height: int | None = None) -> Canvas:
    return canvas.window(0, y, canvas.width, max(canvas.height - y, 0) if height is None else height)


def _chosen_in_brief(orders: Orders) -> list[Span]:
    match orders.view.question:
        case Recalling(fallen=fallen):
            figure = fallen[orders.choice].piece.figure
            return [*numbers(figure), (f"  {figure.hit_points} hp", "text")]
        case Summoning(groups=groups):
            group = groups[orders.choice]
            cost, hit_points = sum(one.cost for one in group), sum(one.hit_points for one in group)
            return [(f"{cost} pts and {hit_points} hp in all", "muted")]
    return []


class Panel(Pane[BrawlBoard]):
    def paint(self, canvas: Canvas) -> None:
        if self.board.narrow:
            self._paint_strip(canvas.window(1, 0, canvas.width - 2, canvas.height))
        else:
            self._paint_column(canvas.window(1, 0, canvas.width - (2 if canvas.width > 32 else 1), canvas.height))

    def _paint_column(self, canvas: Canvas) -> None:
        """Draws the panel as one column, in which nothing changes its height as the cursor moves."""
        board, orders = self.board, self.board.orders
        tall, targets = canvas.height >= TALL, len(orders.targets) if orders else 0
        if board.short:
            y = draw_leaders(canvas, board, large=tall)
            y = canvas.flow(y, *goal(board), (f" after round {board.view.fight.last_round}.", "muted"))
        else:
            draw_score(canvas, 0, board)
            y = 1
        y = self._draw_event(canvas, y, in_full=tall or board.event_is_news)
        if orders and (labels := words.choices(board.view)):
            y = self._draw_choices(canvas, y, orders, labels)
        card = 0
        if board.pointing or self._actor:
            card = 7 if tall else 5
        if board.short and targets:
            # The targets matter more than the end of a card.
            card = max(min(card, canvas.height - y - min(targets, 3) - 1), 3)
        free = canvas.height - y - card
        fight = board.view.fight
        fighters = (fight.taken ^ fight.sides[GAWKERS] ^ fight.leaders).bit_count()
        listed = min(targets + 1, max(free - fighters - 1, 4), 9 if tall else 7) if targets else 0
        y += self._draw_squads(_below(canvas, y, free - listed))
        if orders and listed:
            self._draw_targets(_below(canvas, y, listed), orders)
        y += listed
        if card:
            self._draw_pointed(_below(canvas, y, card))
        if tall and canvas.height - y - card > 1:
            draw_rule(canvas, y + card, "Lately")
            draw_feed(_below(canvas, y + card + 1), board)
        elif not card and not board.commentary.under_way and canvas.height - y > 2:
            draw_rule(canvas, canvas.height - 3, "")
            _below(canvas, canvas.height - 2).flow(0, *words.legend(board.short))

    def _paint_strip(self, canvas: Canvas) -> None:
        board, orders = self.board, self.board.orders
        starting = orders and isinstance(board.view.question, Starting)
        # The event matters more than the score, if there is room for only one.
        if canvas.height == EVENT_ROWS and (starting or not (orders or board.commentary.under_way)):
            self._draw_event(canvas, 0, in_full=True)
            return
        if board.short:
            draw_leaders_in_a_row(canvas, board)
        else:
            draw_score(canvas, 0, board)
        y = 1
        if starting:
            self._draw_event(canvas, y, in_full=True)
            return
        if orders and (labels := words.choices(board.view)) and canvas.height > 1:
            for y, place in enumerate(_page(len(labels), orders.choice, canvas.height - 2), 1):
                self._draw_choice(_below(canvas, y, 1), orders, place, labels[place])
            _below(canvas, canvas.height - 1).flow(0, *_chosen_in_brief(orders))
            canvas.right(canvas.width, 1, (f"{orders.choice + 1} of {len(labels)}", "muted"))
            return
        piece = self._pointed_piece
        if board.short and not (orders and (orders.aiming or orders.open)):
            y += _below(canvas, y, 1).flow(0, *goal(board), (".", "muted"))
        elif piece and not (board.short and orders and orders.activation and piece == orders.activation.piece):
            spans = [*numbers(piece.figure), (f"  {piece.hit_points} hp", "text")]
            x = 0 if piece.square < 0 else draw_tag(canvas, 0, y, board.commentary.named(piece), board.mine) + 1
            canvas.put(x, y, words.shortened(piece.figure.name, canvas.width - span_width(spans) - x - 1), "text bold")
            canvas.right(canvas.width, y, *spans)
            y += 1
        if orders and orders.activation:
            if orders.targets:
                self._draw_chips(_below(canvas, y, 1), orders)
                y += 1
            canvas.write(0, y, words.danger(orders))
            y += 1
        if piece and piece.figure.abilities and orders and (orders.aiming or not orders.activation):
            for text, ink in words.about(piece.figure, canvas.width, canvas.height - y):
                y = canvas.paragraph(y, text, ink)
        elif board.event_is_news:
            self._draw_event(canvas, y, in_full=canvas.height - y > 2)
        else:
            draw_feed(_below(canvas, y), board)

    def _draw_event(self, canvas: Canvas, y: int, in_full: bool) -> int:
        """Draws the round's event, and returns the row after it. A click tells it in full."""
        title, effect = self.board.event_words
        canvas.put(0, y, fit(f"★ {title}" if len(title) + 2 <= canvas.width else title, canvas.width), "accent bold")
        canvas.on_click(partial(app_of(self).ask, title, effect), y=y)
        return canvas.paragraph(y + 1, effect) if in_full else y + 1

    def _draw_squads(self, canvas: Canvas) -> int:
        """Draws the squads, by name if there are rows enough or else side by side, and returns the rows taken."""
        board, fight, orders = self.board, self.board.view.fight, self.board.orders
        sides = (fight.on(fight.sides[side] & ~fight.leaders) for side in (board.mine, rival(board.mine), TROOPERS))
        squads = [sorted(squad, key=board.commentary.tag) for squad in sides if squad]
        if not squads or canvas.height < 2:
            return 0
        columns = _columns(squads, canvas.height - 1, (canvas.width + 2) // MEMBER)
        hidden = sum(map(len, squads)) - sum(map(len, columns))
        draw_rule(canvas, 0, "Squads", f"{hidden} more on tab 2" if hidden else "● yet to act")
        width = (canvas.width + 2) // len(columns)
        for place, column in enumerate(columns):
            for y, piece in enumerate(column, 1):
                row = canvas.window(place * width, y, width - 2, 1)
                if len(columns) == 1:
                    in_hand = orders and orders.activation and orders.activation.piece == piece
                    draw_member(row, piece, board, "accent bold" if in_hand else "")
                else:
                    x = draw_tag(row, 0, 0, board.commentary.named(piece), board.mine)
                    spans = health_spans(piece, board.mine)
                    row.write(x, 0, *([(" ", "text"), *spans] if len(columns) == 2 else spans[2:]))
                self.clickable(row, partial(board.point_at, piece.square))
        return max(map(len, columns)) + 1

    def _target_page(self, orders: Orders, room: int) -> Sequence[tuple[str, Square]]:
        targets = orders.targets
        page = _page(len(targets), targets.index(orders.cursor) if orders.cursor in targets else 0, room)
        return [(TARGET_KEYS[place : place + 1] or " ", targets[place]) for place in page]

    def _draw_targets(self, canvas: Canvas, orders: Orders) -> None:
        board, page = self.board, self._target_page(orders, canvas.height - 1)
        title = "Targets" if len(page) == len(orders.targets) else "Targets, t more"
        draw_rule(canvas, 0, title, "hit fells pts")
        self.clickable(canvas, orders.next_target)
        for y, (key, square) in enumerate(page, 1):
            piece, (hit, fells) = orders.fight.pieces[square], orders.odds(square)
            ink = "accent bold" if square == orders.cursor else "text"
            worth = "KO" if piece.figure.leader else piece.figure.cost
            canvas.put(0, y, "▸" if square == orders.cursor else key, "accent bold")
            draw_tag(canvas, 2, y, board.commentary.named(piece), board.mine)
            x = canvas.right(canvas.width, y, (f"{percent(hit):>4}{percent(fells):>6}{worth:>4}", ink))
            if orders.provokes(square):
                x = canvas.right(x, y, (" provokes", "bad bold"))
            canvas.put(5, y, words.shortened(piece.figure.name, x - 5), ink)
            self.clickable(canvas, partial(board.point_at, square), y=y)

    def _draw_chips(self, canvas: Canvas, orders: Orders) -> None:
        page = self._target_page(orders, (canvas.width - 6) // CHIP)
        for place, (_, square) in enumerate(page):
            chip, aimed = canvas.window(place * CHIP, 0, CHIP, 1), square == orders.cursor
            chip.put(0, 0, "▸" if aimed else "→", "accent bold" if aimed else "muted")
            draw_tag(chip, 1, 0, self.board.commentary.named(orders.fight.pieces[square]), self.board.mine)
            odds = percent(orders.odds(square)[0]), "accent bold" if aimed else "text"
            chip.write(4, 0, odds, ("✕" * orders.provokes(square), "bad bold"))
            self.clickable(chip, partial(self.board.point_at, square))
        if more := len(orders.targets) - len(page):
            x = canvas.right(canvas.width, 0, (f"{more} more", "accent"))
            following = orders.targets[(orders.targets.index(page[-1][1]) + 1) % len(orders.targets)]
            self.clickable(canvas, partial(self.board.point_at, following), x)

    @property
    def _placing(self) -> Piece | None:
        question = self.board.view.question
        if self.board.pointing and isinstance(question, Placing):
            return Piece(question.figure, question.side, -1, question.figure.hit_points)
        return None

    @property
    def _actor(self) -> Piece | None:
        """Whose order is being played out."""
        match None if self.board.orders else self.board.moving or self.board.frame.event:
            case events.Walked(piece, path):
                return piece if self.board.moving else piece._replace(square=path[-1])
            case events.Attacked(blow):
                return blow.attacker
            case events.Felled(fallen):
                return self.board.view.fight.pieces.get(fallen.by.square)
        return None

    @property
    def _pointed_piece(self) -> Piece | None:
        """The figure under the cursor, or else the one in hand."""
        if not (self.board.pointing and (orders := self.board.orders)):
            return None
        return orders.under_cursor or (orders.activation.piece if orders.activation else self._placing)

    def _draw_pointed(self, canvas: Canvas) -> None:
        draw_rule(canvas, 0, "")
        if (orders := self.board.orders) and orders.activation:
            warning, ink = words.danger(orders)
            canvas.put(0, 0, f"{warning} ", ink)
        if piece := self._pointed_piece or self._actor:
            draw_card(_below(canvas, 1), piece, self.board, on_map=piece.square >= 0)

    def _draw_choice(self, row: Canvas, orders: Orders, place: int, label: str) -> None:
        chosen = place == orders.choice
        row.put(0, 0, fit(f"{'▸' if chosen else ' '}{label}", row.width), "accent bold" if chosen else "text")
        row.on_click(partial(self.board.click_choice, place))

    def _draw_choices(self, canvas: Canvas, y: int, orders: Orders, labels: list[str]) -> int:
        """Draws the choices and what there is to say about the chosen one, and returns the row after them."""
        question = orders.view.question
        draw_rule(canvas, y, "Choose")
        y += 1
        for place in _page(len(labels), orders.choice, max(canvas.height - y - 5, 2)):
            self._draw_choice(_below(canvas, y, 1), orders, place, labels[place])
            y += 1
        if isinstance(question, Recalling):
            figure = question.fallen[orders.choice].piece.figure
            draw_rule(canvas, y, "")
            draw_card(_below(canvas, y + 1, 4), Piece(figure, GAWKERS, -1, figure.hit_points), self.board, on_map=False)
        elif isinstance(question, Summoning):
            draw_rule(canvas, y, "")
            for row, kind in enumerate(dict.fromkeys(question.groups[orders.choice]), y + 1):
                facts = f" {kind.cost} pts {kind.hit_points} hp {signed(kind.attack)}/{kind.damage}"
                name = words.shortened(kind.name, canvas.width - len(facts))
                canvas.write(0, row, (name, "text bold"), (facts, "muted"))
        return y if isinstance(question, Starting) else y + 5
